// Package mesh holds the height field and the geometry done on it.
//
// Lengths are metres. X is east, Y up and Z south. Sample (0, 0) is the north-west corner and
// the world origin. Regions of samples are half-open [image.Rectangle] values whose Y is Z, and
// a buffer for a region holds its rows north to south, without padding.
package mesh

import (
	"fmt"
	"image"
	"math"
	"slices"
	"sync/atomic"
)

const (
	// MaxSide is the most samples along one side of a terrain.
	MaxSide = 65537
	// MaxSamples is the most samples that [CheckSize] allows in all.
	MaxSamples = 16385 * 16385
)

// CheckSize returns an error that names the limit if a terrain cannot have this many samples.
func CheckSize(width, height int) error {
	if err := CheckSides(width, height); err != nil {
		return err
	}
	if width*height > MaxSamples {
		return fmt.Errorf("%d x %d samples is too large: the limit is 16385 x 16385 in all", width, height)
	}
	return nil
}

// CheckSides is [CheckSize] without the limit on samples in all, which a user may raise.
// It is all that this package enforces: whoever takes a size from outside checks the total.
func CheckSides(width, height int) error {
	switch {
	case width < 2 || height < 2:
		return fmt.Errorf("%d x %d samples is too small: a terrain needs at least 2 x 2", width, height)
	case width > MaxSide || height > MaxSide:
		return fmt.Errorf("%d x %d samples is too large: the limit is %d a side", width, height, MaxSide)
	}
	return nil
}

// Field is a grid of finite float32 samples, held in copy-on-write tiles. Make one with [NewField].
//
// Any number of goroutines may read a Field or take snapshots of it. Several may write at once if each
// keeps to its own blocks of the whole field, from [Field.Blocks], and nothing reads those meanwhile.
type Field struct {
	width, height int
	columns       int           // tiles in a row
	tiles         []*tile       // tile (column, row) is tiles[row*columns+column]
	owner         atomic.Uint64 // only tiles that carry this mark may change in place
}

// owners issues the marks that tell a field's private tiles from shared ones.
var owners atomic.Uint64

// NewField returns a field with every sample set to value. It takes a pointer's memory per tile.
func NewField(width, height int, value float32) (*Field, error) {
	if err := CheckSides(width, height); err != nil {
		return nil, err
	}
	if !allFinite([]float32{value}) {
		return nil, errNotFinite
	}
	f := &Field{width: width, height: height, columns: tilesAcross(width)}
	f.tiles = slices.Repeat([]*tile{constantTile(value)}, f.columns*tilesAcross(height))
	f.disown()
	return f, nil
}

// disown makes every present tile read-only for f.
func (f *Field) disown() { f.owner.Store(owners.Add(1)) }

// Size returns the number of samples west to east (X) and north to south (Y).
func (f *Field) Size() image.Point { return image.Pt(f.width, f.height) }

// Bounds returns the region of all samples.
func (f *Field) Bounds() image.Rectangle { return image.Rect(0, 0, f.width, f.height) }

// Snapshot returns an independent copy, which shares its samples with f until either is written.
func (f *Field) Snapshot() *Field {
	f.disown()
	twin := &Field{width: f.width, height: f.height, columns: f.columns, tiles: slices.Clone(f.tiles)}
	twin.disown()
	return twin
}

// At returns one sample. Positions outside the field give the nearest edge sample.
// Use [Field.Read] for more than a few.
func (f *Field) At(x, z int) float32 {
	x, z = min(max(x, 0), f.width-1), min(max(z, 0), f.height-1)
	t := f.tiles[(z>>tileShift)*f.columns+x>>tileShift]
	if t.samples == nil {
		return t.low
	}
	return t.samples[(z&tileMask)*t.stride+x&tileMask]
}

// Extremes returns values that no sample in region lies below or above. They are the true
// lowest and highest for the whole field and for any block of the whole field; see [Field.Blocks].
// Outside the field its edge samples repeat. For an empty region, low may be above high.
func (f *Field) Extremes(region image.Rectangle) (low, high float32) {
	low, high = math.MaxFloat32, -math.MaxFloat32
	for index := range f.tilesIn(f.nearest(region)) {
		t := f.tiles[index]
		low, high = min(low, t.low), max(high, t.high)
	}
	return low, high
}

// Blocks cuts the part of region inside the field into pieces that can be written independently.
// Each lies within one block of the whole field. Their size is not promised.
func (f *Field) Blocks(region image.Rectangle) []image.Rectangle {
	var blocks []image.Rectangle
	for _, bounds := range f.tilesIn(region) {
		blocks = append(blocks, bounds.Intersect(region))
	}
	return blocks
}

// nearest returns the samples that reading region would use.
func (f *Field) nearest(region image.Rectangle) image.Rectangle {
	return image.Rect(
		min(max(region.Min.X, 0), f.width-1), min(max(region.Min.Y, 0), f.height-1),
		min(max(region.Max.X, 1), f.width), min(max(region.Max.Y, 1), f.height))
}

// ExtraBytes returns the memory that keeping fields costs when others are kept anyway.
// What snapshots share counts once.
func ExtraBytes(fields, others []*Field) int64 {
	const pointerBytes = 8
	var total int64
	counted := slices.Clone(others)
	for _, f := range fields {
		if slices.Contains(counted, f) {
			continue
		}
		alike := slices.DeleteFunc(slices.Clone(counted), func(g *Field) bool { return g.Size() != f.Size() })
		total += int64(len(f.tiles)) * pointerBytes
		for index, t := range f.tiles {
			if t.samples != nil && !slices.ContainsFunc(alike, func(g *Field) bool { return g.tiles[index] == t }) {
				total += int64(len(t.samples)) * 4
			}
		}
		counted = append(counted, f)
	}
	return total
}
