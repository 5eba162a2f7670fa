package heightmap

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh/parallel"
)

const (
	// hugeValue and beyond is never a height: programs mark voids with the ends of what a float holds.
	hugeValue = 1e30
	// suspectGap is how far below all the ground a suspect must lie to count as a void.
	suspectGap = 1000
)

// suspects are what programs write for a void, often without declaring it, from the highest down.
var suspects = [...]float64{-9999, -10000, -32767, -32768, -99999, -999999, math.MinInt32}

// voidTest tells voids from heights among the values that a raster's Row gives.
type voidTest struct {
	declared float32 // NaN if there is none
	floor    float64 // at or below which are voids
}

func (t voidTest) isVoid(v float64) bool {
	return !(v > t.floor && v < hugeValue) || float32(v) == t.declared
}

// newVoidTest takes the user's no-data value, if there is one, in place of the file's.
func newVoidTest(r *raster.Raster, given *float64) voidTest {
	t := voidTest{declared: float32(math.NaN()), floor: -hugeValue}
	switch {
	case given != nil && !r.Metres && !r.Unitless && r.Bits > 0:
		white := r.Steps()
		if *given > white { // eight bits of precision in a 16-bit file
			white = max(white, math.MaxUint16)
		}
		t.declared = float32(*given / white)
	case given != nil:
		t.declared = float32(*given)
	case r.NoData != nil:
		t.declared = float32(*r.NoData)
	}
	return t
}

// extremes is the lowest and highest of some values. With none, low is above high.
type extremes struct{ low, high float64 }

func noExtremes() extremes { return extremes{math.Inf(1), math.Inf(-1)} }

func (e *extremes) add(v float64) {
	if v < e.low {
		e.low = v
	}
	if v > e.high {
		e.high = v
	}
}

func (e *extremes) merge(other extremes) {
	e.low, e.high = min(e.low, other.low), max(e.high, other.high)
}

// survey returns the extremes of a raster's heights, as stored. If guess is set it adds obvious
// undeclared voids to the test, and returns a sentence on them.
func (t *voidTest) survey(ctx context.Context, r *raster.Raster, blocks []image.Rectangle, guess bool) (ground extremes, assumed string, err error) {
	var merging sync.Mutex
	var suspected [len(suspects)]bool
	ground = noExtremes()
	test := *t
	err = parallel.Each(ctx, len(blocks), func(scratch *[]float64, index int) error {
		block := blocks[index]
		values, plain := parallel.Resize(scratch, block.Dx()), noExtremes()
		var seen [len(suspects)]bool
		for z := block.Min.Y; z < block.Max.Y; z++ {
			r.Row(values, block.Min.X, z)
			for _, v := range values {
				switch {
				case test.isVoid(v):
				case v <= suspects[0] && slices.Contains(suspects[:], v):
					seen[slices.Index(suspects[:], v)] = true
				default:
					plain.add(v)
				}
			}
		}
		merging.Lock()
		defer merging.Unlock()
		ground.merge(plain)
		for i := range seen {
			suspected[i] = suspected[i] || seen[i]
		}
		return nil
	})
	for i, v := range suspects {
		switch {
		case !suspected[i]:
		case guess && v+suspectGap < ground.low:
			t.floor = v
			return ground, fmt.Sprintf("%.0f lies far below all the ground, so it is taken for no-data; --nodata says otherwise", v), err
		default:
			ground.add(v)
		}
	}
	return ground, "", err
}
