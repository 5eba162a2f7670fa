package verify

import (
	"fmt"
	"image"
	"math"

	"terrain-editor/mesh/parallel"
)

// rim is the outermost values of a height tile or a map.
type rim struct {
	name  string
	step  int         // samples from one value to the next, but for the last
	sides [4][]uint64 // a height's float32 bits, or a pixel's channels
}

// tile checks one level of a patch's heights, a row at a time.
type tile struct {
	*checker
	rim
	found  *findings
	region image.Rectangle
	size   image.Point

	finer, kept []float32 // what the level before says this one holds, and what this says of the next
	truth       []float32 // one row of the source
	worst       float64
	faulty      bool // one fault a tile is enough, as a wrong scale shows at every sample
}

// mipSize returns how many values are every step-th sample and the last.
func mipSize(region image.Rectangle, step int) image.Point {
	return image.Pt((region.Dx()-2)/step+2, (region.Dy()-2)/step+2)
}

// mostRasterBytes allows for the widest pixels, stored plain.
func mostRasterBytes(size image.Point) int64 { return 1<<20 + 20*int64(size.X+1)*int64(size.Y) }

func (c *checker) checkTiles(w *worker, p *patchResult, entry *patchEntry) error {
	if len(entry.Heights) == 0 || c.Levels != 0 && len(entry.Heights) != c.Levels {
		p.add(manifestName, "the patch has %d height tiles, and should have %d", len(entry.Heights), max(c.Levels, 1))
	}
	var finer []float32
	for n, level := range entry.Heights {
		t := tile{checker: c, rim: rim{name: level.File, step: 1 << n}, found: &p.findings, region: p.region, finer: finer}
		t.size, t.truth = mipSize(p.region, t.step), parallel.Resize(&w.source, p.region.Dx())
		if next := mipSize(p.region, 2*t.step); n+1 < len(entry.Heights) {
			t.kept = make([]float32, next.X*next.Y)
		}
		if got := image.Pt(level.Width, level.Height); got != t.size {
			p.add(level.File, "by the manifest, %v", wrongSize(got, t.size))
		}
		ok, err := t.read(w)
		if err != nil {
			return err
		}
		if finer = nil; !ok {
			p.rims = append(p.rims, nil)
			continue
		}
		finer, p.rims = t.kept, append(p.rims, new(t.rim))
		if n == 0 && c.source != nil {
			p.maxError, p.measured = t.worst, true
		}
	}
	return nil
}

// read returns an error only if the source cannot be read.
func (t *tile) read(w *worker) (ok bool, sourceErr error) {
	data, ok := t.folder.load(t.name, mostRasterBytes(t.size), &w.file, t.found)
	if !ok {
		return false, nil
	}
	t.sides[west], t.sides[east] = make([]uint64, t.size.Y), make([]uint64, t.size.Y)
	err := w.rasters.readHeights(t.name, data, t.size, func(row int, values []float32, quantised bool) {
		if t.Tiles.SouthFirst {
			row = t.size.Y - 1 - row
		}
		t.keepRim(row, values)
		t.compareMips(row, values)
		if t.source != nil && sourceErr == nil {
			sourceErr = t.compareSource(row, values, quantised)
		}
	})
	if err != nil {
		t.found.add(t.name, "%v", err)
	}
	return err == nil, sourceErr
}

func (t *tile) fault(column, row int, format string, args ...any) {
	if !t.faulty {
		t.faulty = true
		t.found.add(t.name, "sample %s %s", place(t.sample(column, row)), fmt.Sprintf(format, args...))
	}
}

func (t *tile) sample(column, row int) image.Point {
	end := last(t.region)
	return image.Pt(min(t.region.Min.X+column*t.step, end.X), min(t.region.Min.Y+row*t.step, end.Y))
}

func (t *tile) keepRim(row int, values []float32) {
	bits := func(value float32) uint64 { return uint64(math.Float32bits(value)) }
	t.sides[west][row], t.sides[east][row] = bits(values[0]), bits(values[len(values)-1])
	for column, value := range values {
		if value-value != 0 {
			t.fault(column, row, "is not finite")
		}
		switch row {
		case 0:
			t.sides[north] = append(t.sides[north], bits(value))
		case t.size.Y - 1:
			t.sides[south] = append(t.sides[south], bits(value))
		}
	}
}

// compareMips ties each level to the one before it, so that any two levels of neighbours meet.
func (t *tile) compareMips(row int, values []float32) {
	if t.finer != nil {
		for column, want := range t.finer[row*t.size.X:][:t.size.X] {
			if values[column] != want {
				t.fault(column, row, "holds %v, and %v in the level before", values[column], want)
			}
		}
	}
	if t.kept != nil && (row%2 == 0 || row == t.size.Y-1) {
		width := t.size.X/2 + 1
		for column := range width {
			t.kept[(row+1)/2*width+column] = values[min(2*column, t.size.X-1)]
		}
	}
}

func (t *tile) compareSource(row int, values []float32, quantised bool) error {
	z := t.sample(0, row).Y
	if err := t.source.Read(image.Rect(t.region.Min.X, z, t.region.Max.X, z+1), t.truth); err != nil {
		return err
	}
	low, high := t.Tiles.Range[0], t.Tiles.Range[1]
	zero, unit, allowed := 0.0, 1.0, 0.0
	if quantised {
		zero, unit = low, (high-low)/t.Tiles.Scale
		allowed = unit/2 + slack(unit)
	}
	for column, value := range values {
		got, want := zero+float64(value)*unit, float64(t.truth[min(column*t.step, len(t.truth)-1)])
		off := math.Abs(got - want)
		if off > t.worst {
			t.worst = off
		}
		if off > allowed && (!quantised || !t.Tiles.atEnd(value, got, want)) {
			t.fault(column, row, "is at %.7g m, and the source at %.7g m: more than %.3g m apart", got, want, allowed)
		}
	}
	return nil
}

// atEnd excuses a height inside the range that has no nearer value. Where the scale is 65536, that is
// the top half step; and float32 may have rounded a height at either end to just outside.
func (t *tilesEntry) atEnd(value float32, got, want float64) bool {
	return value == math.MaxUint16 && t.Scale <= 1<<16 && want > got && float32(want) <= float32(t.Range[1]) ||
		value == 0 && float32(want) == float32(t.Range[0])
}

// checkRims compares the tiles, and then the maps, on the two sides of a seam.
func (c *checker) checkRims(p, neighbour *patchResult, towards side) {
	compare := func(ours, theirs []*rim, describe func(uint64) string) {
		for i := range min(len(ours), len(theirs)) {
			if ours[i] == nil || theirs[i] == nil {
				continue
			}
			a, b := ours[i].sides[towards], theirs[i].sides[towards.opposite()]
			at := firstDifference(a, b)
			if at < 0 {
				continue
			}
			along := min(at*ours[i].step, towards.along(last(p.region).Sub(p.region.Min)))
			p.failSeam(neighbour, towards, ours[i].name, theirs[i].name, along, "the edges hold "+describe(a[at])+" and "+describe(b[at]))
		}
	}
	if c.Tiles != nil && c.Tiles.SharedEdges {
		compare(p.rims, neighbour.rims, func(bits uint64) string { return fmt.Sprint(math.Float32frombits(uint32(bits))) })
	}
	compare(p.maps[:], neighbour.maps[:], describePixel)
}

// firstDifference compares two edges of one length, and returns -1 if they are the same.
func firstDifference(a, b []uint64) int {
	for i := range a {
		if a[i] != b[i] {
			return i
		}
	}
	return -1
}
