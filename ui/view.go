package ui

import (
	"time"

	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

var (
	styleOptions = []widget.Option[render.Style]{
		{Value: render.Solid, Label: "Solid"}, {Value: render.Lines, Label: "Lines"}, {Value: render.Points, Label: "Points"},
	}
	overlayOptions = []widget.Option[render.Overlay]{
		{Value: render.NoOverlay, Label: "Natural"},
		{Value: render.VarianceMetres, Label: "Variance in metres"},
		{Value: render.VariancePixels, Label: "Variance in pixels"},
		{Value: render.Depth, Label: "Tree depth"},
		{Value: render.Slope, Label: "Slope"},
		{Value: render.Flow, Label: "Erosion's flow"},
		{Value: render.Deposit, Label: "Erosion's deposit"},
	}
	qualityOptions = []widget.Option[render.Quality]{
		{Value: render.Low, Label: "Low"}, {Value: render.Medium, Label: "Medium"}, {Value: render.High, Label: "High"},
	}
	intervalOptions = func() []widget.Option[float64] {
		options := []widget.Option[float64]{{Label: "Automatic"}}
		for _, length := range []float64{0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000} {
			options = append(options, widget.Option[float64]{Value: length, Label: metres(length)})
		}
		return options
	}()
	textureOptions = func() (options []widget.Option[int64]) {
		for mebibytes := 16; mebibytes <= 512; mebibytes *= 2 {
			options = append(options, widget.Option[int64]{Value: int64(mebibytes) << 20, Label: grouped(mebibytes) + " MiB"})
		}
		return options
	}()
)

func (a *app) drawViewPanel() {
	k, o, c := a.kit, &a.viewport.options, &a.commands
	k.Section("Overlays")
	widget.Choose(k.Row("Colour by", "What the ground's colour shows.").Shortcut(c.variance.shortcut()+" for variance"), &o.Overlay, overlayOptions)
	if o.Overlay == render.Slope {
		a.slopeLimitRow()
	}
	a.checkbox(c.wireframe)
	k.SecondColumn()
	k.Row("Patch grid", "The patches of the export, with their indices.").Check(&o.Patches)
	k.Row("Contours", "Lines of equal height.").Check(&o.Contours)
	k.SecondColumn()
	k.Row("Metric grid", "Squares of a round size.").Check(&o.Grid)
	k.Row("Materials", "Texture the ground, if it has materials.").Check(&o.Materials)
	k.SecondColumn()
	k.Row("Props", "").Check(&o.Props)
	if o.Contours {
		widget.Choose(k.Row("Contours every", ""), &o.ContourMetres, intervalOptions)
	}
	if o.Grid {
		widget.Choose(k.Row("Grid every", ""), &o.GridMetres, intervalOptions)
	}

	k.Section("Mesh")
	widget.Choose(k.Row("Draw as", ""), &o.Style, styleOptions)
	k.Row("Pixel tolerance", "ROAM adds triangles until no error looks larger than this.").LogSlider(&o.Limits.Pixels, 0.1, 32, "%.2f px")
	if budget := float64(o.Limits.Triangles); k.Row("Triangle budget", "ROAM never uses more, whatever the tolerance.").LogSlider(&budget, 100, 2e6, "%.0f") {
		o.Limits.Triangles = int(budget)
	}
	if ms := float64(milliseconds(o.Limits.Time)); k.Row("Time budget", "What one frame may spend on splits and merges.").LogSlider(&ms, 0.5, 100, "%.1f ms") {
		o.Limits.Time = time.Duration(ms * float64(time.Millisecond))
	}
	a.checkbox(c.fullMesh)
	k.SecondColumn()
	a.checkbox(c.freeze)
	k.Row("Morph", "Slide vertices in and out, so that nothing pops.").Check(&o.Limits.Morph)
	k.SecondColumn()
	k.Row("Shadows", "").Check(&o.Shadows)

	k.Section("Picture")
	widget.Choose(k.Row("Quality", "Low keeps software rendering usable, and is chosen by itself there."), &o.Quality, qualityOptions)
	widget.Choose(k.Row("Texture cache", "The most video memory that shading may use."), &o.TextureBytes, textureOptions)
}
