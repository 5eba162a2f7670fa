package roam

import (
	"context"
	"image"
	"math"
	"sync"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

const (
	chunkSide  = 4 * exactSide // centres measured from one window
	apron      = exactSide / 2
	windowSide = chunkSide + 2*apron
)

// window is the heights around one chunk, row by row. In float64, a plane through three
// samples is evaluated without rounding, so that level ground and slopes measure exactly zero.
type window struct {
	read    [windowSide * windowSide]float32
	heights [windowSide * windowSide]float64
}

var windows = sync.Pool{New: func() any { return new(window) }}

// fineTiers lists the exactly measured tiers, finest first.
var fineTiers = func() (tiers []tier) {
	for reach := 1; reach < exactSide; reach *= 2 {
		pair := tiersOf(reach)
		tiers = append(tiers, pair[:]...)
	}
	return tiers
}()

// measureFine stores each affected diamond's error over the samples strictly inside it.
// Those on its sides lie on its children's hypotenuses, and nestFine brings them in.
func (v *Variance) measureFine(ctx context.Context, surface mesh.Surface, changed image.Rectangle, progress parallel.Progress) error {
	region := fineTiers[len(fineTiers)-1].affectedBy(changed).Intersect(image.Rectangle{Max: v.padded})
	chunks := region.Size().Add(image.Pt(chunkSide-1, chunkSide-1)).Div(chunkSide)
	step := progress.Steps(chunks.X * chunks.Y)
	return parallel.Each(ctx, chunks.X*chunks.Y, func(_ *struct{}, i int) error {
		defer step()
		w := windows.Get().(*window)
		defer windows.Put(w)
		corner := region.Min.Add(image.Pt(i%chunks.X, i/chunks.X).Mul(chunkSide))
		chunk := image.Rectangle{corner, corner.Add(image.Pt(chunkSide, chunkSide))}.Intersect(region)
		around := chunk.Inset(-apron)
		if err := w.load(surface, around); err != nil {
			return err
		}
		for _, t := range fineTiers {
			centres := t.affectedBy(changed).Intersect(chunk)
			for first := range t.rows(centres) {
				codes := v.fine[first.Y*v.padded.X:][first.X:centres.Max.X]
				w.measureRow(t, first, (first.Y-around.Min.Y)*windowSide+first.X-around.Min.X, codes)
			}
		}
		return nil
	})
}

func (w *window) load(surface mesh.Surface, region image.Rectangle) error {
	width := region.Dx()
	if err := surface.Read(region, w.read[:width*region.Dy()]); err != nil {
		return err
	}
	for z := range region.Dy() {
		row := w.heights[z*windowSide:][:width]
		for x, h := range w.read[z*width:][:width] {
			row[x] = float64(h)
		}
	}
	return nil
}

// magnitude returns the bits of |x|. They are ordered as the numbers are, and integer
// maxima compile to conditional moves where float maxima would branch.
func magnitude(x float64) uint64 { return math.Float64bits(x) &^ (1 << 63) }

// measureRow measures the diamonds of one row. The first is at sample first and at index in w.
func (w *window) measureRow(t tier, first image.Point, index int, codes []errorCode) {
	h := &w.heights
	along, across := 1, windowSide
	if first.X&t.reach == 0 {
		along, across = across, along
	}
	for i := 0; i < len(codes); i += 2 * t.reach {
		c := index + i
		var worst uint64
		if t.square {
			along = 1 - (first.X+i^first.Y)&(2*t.reach)/t.reach // -1 mirrors a rising diagonal
		}
		switch {
		case t.reach == 1 && t.square:
			worst = magnitude(h[c] - (h[c-along-across]+h[c+along+across])/2)
		case t.reach == 1:
			worst = magnitude(h[c] - (h[c-along]+h[c+along])/2)
		case t.square:
			worst = w.squareError(c, along, t.reach)
		default:
			worst = w.edgeError(c, along, across, t.reach)
		}
		codes[i] = encodeError(worst)
	}
}

// edgeError measures the edge diamond at index c, whose hypotenuse runs in steps of along.
func (w *window) edgeError(c, along, across, reach int) (worst uint64) {
	h, perCell := &w.heights, 1/float64(reach)
	a, b := h[c-reach*along], h[c+reach*along]
	middle, slope := (a+b)/2, (b-a)/2*perCell
	for i, plane := c-(reach-1)*along, a+slope; i != c+reach*along; i, plane = i+along, plane+slope {
		worst = max(worst, magnitude(h[i]-plane))
	}
	// Each pass takes one line on both sides of the hypotenuse.
	rise, otherRise := (h[c+reach*across]-middle)*perCell+slope, (h[c-reach*across]-middle)*perCell+slope
	start, otherStart := a+slope, a+slope
	for line := 1; line < reach; line++ {
		start, otherStart = start+rise, otherStart+otherRise
		i := c - (reach-1-line)*along + line*across
		plane, otherPlane, mirror := start, otherStart, 2*line*across
		for range 2*(reach-line) - 1 {
			worst = max(worst, max(magnitude(h[i]-plane), magnitude(h[i-mirror]-otherPlane)))
			i, plane, otherPlane = i+along, plane+slope, otherPlane+slope
		}
	}
	return worst
}

// squareError measures the square diamond at index c, whose diagonal runs south in steps of east.
func (w *window) squareError(c, east, reach int) (worst uint64) {
	h, perCell := &w.heights, 0.5/float64(reach)
	diagonal := windowSide + east
	first, last := c-reach*diagonal, c+reach*diagonal
	a, b := h[first], h[last]
	slope := (b - a) * perCell
	// The two triangles mirror each other through the centre, so one pass takes a row of each.
	fall, otherFall := (h[first+2*reach*east]-a)*perCell, (h[last-2*reach*east]-b)*perCell
	start, otherStart := a, b
	for row := 1; row < 2*reach; row++ {
		start, otherStart = start+slope, otherStart-slope
		i, plane, otherPlane := first+row*diagonal, start, otherStart
		for range 2*reach - row {
			worst = max(worst, max(magnitude(h[i]-plane), magnitude(h[2*c-i]-otherPlane)))
			i, plane, otherPlane = i+east, plane+fall, otherPlane+otherFall
		}
	}
	return worst
}

// nestFine raises each affected diamond to the bounds of its children, finest tier first.
func (v *Variance) nestFine(ctx context.Context, changed image.Rectangle) error {
	const bandRows = 1024 // enough that a dab is not worth sharing out
	for _, t := range fineTiers[1:] {
		region := t.affectedBy(changed).Intersect(image.Rectangle{Max: v.padded})
		err := parallel.Each(ctx, (region.Dy()+bandRows-1)/bandRows, func(_ *struct{}, i int) error {
			band := region
			band.Min.Y += i * bandRows
			band.Max.Y = min(band.Min.Y+bandRows, region.Max.Y)
			for first := range t.rows(band) {
				v.nestRow(t, first, band.Max.X)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (v *Variance) nestRow(t tier, first image.Point, end int) {
	width, z := v.padded.X, first.Y
	row := func(z int) []errorCode { return v.fine[z*width:][:width] }
	own := row(z)
	if t.square {
		north, south := row(z-t.reach), row(z+t.reach)
		for x := first.X; x < end; x += 2 * t.reach {
			own[x] = max(own[x], own[x-t.reach], own[x+t.reach], north[x], south[x])
		}
		return
	}
	// On the table's border, the children that exist stand in for those that do not.
	half := t.reach / 2
	north, south := row(max(z-half, half)), row(min(z+half, v.padded.Y-1-half))
	for x := first.X; x < end; x += 2 * t.reach {
		west, east := max(x-half, half), min(x+half, width-1-half)
		own[x] = max(own[x], north[west], north[east], south[west], south[east])
	}
}
