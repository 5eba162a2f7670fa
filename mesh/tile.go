package mesh

import (
	"errors"
	"image"
	"iter"
	"math"
)

const (
	tileShift = 7
	tileSide  = 1 << tileShift
	tileMask  = tileSide - 1
)

var errNotFinite = errors.New("a height is not a finite number")

// tile is a square of samples, cut short at the field's east and south edges.
type tile struct {
	samples   []float32 // sample (x, z) is samples[z*stride+x]; nil when all equal low
	stride    int
	low, high float32
	owner     uint64
}

func constantTile(value float32) *tile { return &tile{low: value, high: value} }

func tilesAcross(samples int) int { return (samples + tileMask) >> tileShift }

// tilesIn yields the index and the whole bounds of each tile that overlaps region.
func (f *Field) tilesIn(region image.Rectangle) iter.Seq2[int, image.Rectangle] {
	return func(yield func(int, image.Rectangle) bool) {
		inside := region.Intersect(f.Bounds())
		for z := inside.Min.Y &^ tileMask; z < inside.Max.Y; z += tileSide {
			for x := inside.Min.X &^ tileMask; x < inside.Max.X; x += tileSide {
				bounds := image.Rect(x, z, min(x+tileSide, f.width), min(z+tileSide, f.height))
				if !yield((z>>tileShift)*f.columns+x>>tileShift, bounds) {
					return
				}
			}
		}
	}
}

// writable returns tile index as an array that f alone holds.
func (f *Field) writable(index int, size image.Point) *tile {
	old, owner := f.tiles[index], f.owner.Load()
	if old.samples != nil && old.owner == owner {
		return old
	}
	fresh := &tile{samples: make([]float32, size.X*size.Y), stride: size.X, owner: owner}
	if old.samples != nil {
		copy(fresh.samples, old.samples)
	} else if old.low != 0 {
		fill(fresh.samples, old.low)
	}
	f.tiles[index] = fresh
	return fresh
}

// measure refreshes the extremes after a write, and frees the array of a level tile.
func (t *tile) measure() {
	low, high := t.samples[0], t.samples[0]
	for _, v := range t.samples {
		if v < low {
			low = v
		}
		if v > high {
			high = v
		}
	}
	t.low, t.high = low, high
	if low == high {
		t.samples = nil
	}
}

func fill(samples []float32, value float32) {
	for i := range samples {
		samples[i] = value
	}
}

func allFinite(samples []float32) bool {
	const exponent = 0x7f800000
	for _, v := range samples {
		if math.Float32bits(v)&exponent == exponent {
			return false
		}
	}
	return true
}
