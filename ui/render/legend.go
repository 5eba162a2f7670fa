package render

import (
	"fmt"
	"math"
	"strconv"

	"terrain-editor/mesh"
	"terrain-editor/ui/render/internal/paint"
)

// colours returns the even stops of an overlay's scale.
func (o Overlay) colours() [][3]float32 {
	switch o {
	case VarianceMetres, VariancePixels:
		return [][3]float32{
			{0.16, 0.2, 0.52}, {0.15, 0.45, 0.78}, {0.2, 0.72, 0.72}, {0.55, 0.84, 0.42}, {0.98, 0.86, 0.3}, {0.97, 0.53, 0.18}, {0.82, 0.14, 0.16},
		}
	case Depth:
		return [][3]float32{
			{0.1, 0.08, 0.25}, {0.26, 0.15, 0.5}, {0.18, 0.36, 0.72}, {0.14, 0.62, 0.7}, {0.4, 0.8, 0.4}, {0.98, 0.82, 0.25}, {0.95, 0.4, 0.22}, {1, 0.88, 0.92},
		}
	case Level:
		return [][3]float32{
			{0.9, 0.27, 0.22}, {0.98, 0.6, 0.2}, {0.96, 0.88, 0.3}, {0.42, 0.78, 0.35}, {0.2, 0.74, 0.78}, {0.25, 0.45, 0.88}, {0.55, 0.36, 0.8}, {0.92, 0.6, 0.82},
		}
	case Flow:
		return [][3]float32{{0.86, 0.83, 0.74}, {0.72, 0.82, 0.76}, {0.38, 0.72, 0.8}, {0.12, 0.45, 0.78}, {0.05, 0.15, 0.5}}
	case Deposit:
		return [][3]float32{{0.7, 0.73, 0.76}, {0.95, 0.87, 0.55}, {0.95, 0.62, 0.2}, {0.76, 0.3, 0.12}, {0.4, 0.1, 0.12}}
	case Slope:
		// The limit is in the middle, where the colour jumps.
		const half = 32
		var colours [][3]float32
		for _, ends := range [][][3]float32{{{0.16, 0.55, 0.5}, {0.55, 0.8, 0.45}, {0.96, 0.92, 0.5}}, {{0.95, 0.3, 0.2}, {0.42, 0.06, 0.3}}} {
			for _, c := range paint.Gradient(paint.Even(ends), half) {
				colours = append(colours, [3]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255})
			}
		}
		return colours
	default:
		return nil
	}
}

// roundUp returns the least of 1, 2 and 5 times a power of ten that is not below v.
func roundUp(v float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(v)))
	for _, step := range []float64{1, 2, 5} {
		if step*decade >= v {
			return step * decade
		}
	}
	return 10 * decade
}

// resolve fills in the options that were left to the renderer.
func (r *Renderer) resolve(o Options, heights mesh.Range) Options {
	if o.ContourMetres <= 0 {
		o.ContourMetres = roundUp(heights.Span() / 24)
	}
	if o.GridMetres <= 0 {
		o.GridMetres = roundUp(r.extent() / 40)
	}
	if o.PatchCells <= 0 {
		o.PatchCells = defaultPatchCells
	}
	if o.SlopeLimit <= 0 {
		o.SlopeLimit = defaultSlopeLimit
	}
	o.SlopeLimit = min(o.SlopeLimit, 89.9)
	return o
}

// overlayTop returns the value at the far end of the overlay's scale.
func (r *Renderer) overlayTop(f Frame) float64 {
	switch f.Options.Overlay {
	case VarianceMetres:
		return roundUp(f.Range.Span() / 8)
	case VariancePixels:
		return 2 * max(f.Options.Limits.Pixels, 0.01)
	case Deposit:
		var deepest float32
		if f.Deposit != nil {
			_, deepest = f.Deposit.Extremes(f.Deposit.Bounds())
		}
		return roundUp(max(float64(deepest)/2, 0.01)) // the deepest is a speck
	default:
		return float64(max(r.mesh.MaxDepth(), 1))
	}
}

// number prints three significant figures, without an exponent.
func number(v float64) string {
	scale := math.Pow(10, max(2-math.Floor(math.Log10(v)), 0))
	return strconv.FormatFloat(math.Round(v*scale)/scale, 'f', -1, 64)
}

func (r *Renderer) legends(f Frame) []Legend {
	var legends []Legend
	o, top := f.Options, r.overlayTop(f)
	add := func(title string, colours [][3]float32, labels ...string) {
		legends = append(legends, Legend{title, colours, labels})
	}
	switch colours := o.Overlay.colours(); o.Overlay {
	case VarianceMetres:
		add("Error bound (m)", colours, number(top/1000), number(top/100), number(top/10), number(top))
	case VariancePixels:
		add("Error bound (pixels)", colours, "0", number(top/2), number(top))
	case Depth:
		add("Tree depth (splits)", colours, "0", number(top/2), number(top))
	case Slope:
		add("Slope: walkable up to "+number(o.SlopeLimit)+"°", colours, "0°", number(o.SlopeLimit)+"°", "90°")
	case Flow:
		add("Flow of water", colours, "Dry", "Stream", "River")
	case Deposit:
		add("Sediment (m)", colours, "0", number(top/4), number(top))
	case NoOverlay, Level:
	}
	if o.Contours {
		add(fmt.Sprintf("Contours every %s m, bold every %s m", number(o.ContourMetres), number(5*o.ContourMetres)), nil)
	}
	if o.Grid {
		add(fmt.Sprintf("Grid every %s m, bold every %s m", number(o.GridMetres), number(10*o.GridMetres)), nil)
	}
	if o.Patches {
		add(fmt.Sprintf("Patches of %d cells, numbered x,z", o.PatchCells), nil)
	}
	if o.Wireframe && o.Style == Solid {
		add(fmt.Sprintf("Wireframe: %d triangles", r.main.triangles), nil)
	}
	return legends
}
