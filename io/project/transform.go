package project

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"terrain-editor/mesh"
)

// Transform is one step from a base's source to its result. Exactly one member is set. The first
// five kinds come in this order, Extend up to 64 times and the others once at most.
type Transform struct {
	Deterrace *Deterrace `json:"deterrace,omitempty"`
	Crop      *Crop      `json:"crop,omitempty"`
	Extend    *Extend    `json:"extend,omitempty"`
	Resample  *Resample  `json:"resample,omitempty"`
	Orient    *Orient    `json:"orient,omitempty"`
	Remap     *Remap     `json:"remap,omitempty"`
	Invert    *Invert    `json:"invert,omitempty"`
	Curve     *Curve     `json:"curve,omitempty"`
	Shift     *Shift     `json:"shift,omitempty"`
}

// Deterrace smooths heights that were rounded to levels.
type Deterrace struct {
	Step float64 `json:"step"` // metres between levels; 0 changes nothing
	Sea  float64 `json:"sea"`  // samples of this height keep it
}

// Crop keeps what lies between positions of the source, counted in samples. They need not be whole.
type Crop struct {
	West  float64 `json:"west"`
	North float64 `json:"north"`
	East  float64 `json:"east"`
	South float64 `json:"south"`
}

// Size returns the number of samples that comes nearest to keeping their spacing.
func (c Crop) Size() image.Point {
	return image.Pt(max(int(math.Round(c.East-c.West)), 1)+1, max(int(math.Round(c.South-c.North)), 1)+1)
}

// Extend takes the place of the Crop or Extend before it, or of the whole source, with a window that reaches
// beyond it. The window is counted in the source's samples too, and ground that carries on from the edge fills it.
type Extend = Crop

// Resample changes the number of samples.
type Resample struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Orient swaps west and east if asked to, and then makes 0 to 3 quarter turns clockwise.
type Orient struct {
	FlipX bool `json:"flip_x"`
	Turns int  `json:"turns"`
}

// Remap stretches heights so that one range becomes another.
type Remap struct {
	From [2]float64 `json:"from"`
	To   [2]float64 `json:"to"`
}

// Invert turns heights upside down, so that the ends of a range change places.
type Invert struct {
	Range [2]float64 `json:"range"`
}

// Curve bends heights through points of (in, out), each from 0 to 1 over a range.
type Curve struct {
	Range  [2]float64   `json:"range"`
	Points [][2]float64 `json:"points"`
}

// Check returns an error unless the points make a curve.
func (c Curve) Check() error {
	if len(c.Points) < 2 {
		return errors.New("a curve needs at least two points")
	}
	for i, p := range c.Points {
		if !(min(p[0], p[1]) >= 0 && max(p[0], p[1]) <= 1) {
			return fmt.Errorf("curve point %d (%g, %g) must lie between 0 and 1", i+1, p[0], p[1])
		}
		if i > 0 && p[0] <= c.Points[i-1][0] {
			return fmt.Errorf("curve point %d must have a higher input than the one before it", i+1)
		}
	}
	return rangeOf(c.Range).Check()
}

// Shift adds some metres to every height.
type Shift struct {
	By float64 `json:"by"`
}

// kinds says which members are set, in their order.
func (t Transform) kinds() []bool {
	return []bool{t.Deterrace != nil, t.Crop != nil, t.Extend != nil, t.Resample != nil, t.Orient != nil, t.Remap != nil, t.Invert != nil, t.Curve != nil, t.Shift != nil}
}

// Check returns an error unless a file can hold the transforms.
func (b Base) Check() error {
	_, err := b.resultSize()
	return err
}

// resultSize checks the transforms, and returns the size that they make of the source.
func (b Base) resultSize() (size image.Point, err error) {
	if err := checkOrder(b.Transforms); err != nil {
		return size, err
	}
	size = b.Source.Size()
	for i, t := range b.Transforms {
		if size, err = t.check(size); err != nil {
			return size, fmt.Errorf("transform %d: %w", i+1, err)
		}
	}
	return size, nil
}

func checkOrder(transforms []Transform) error {
	const orderedKinds = 5
	const mostExtends = 64 // a replay keeps each one's edge, of up to 7 MB, and consults all before it
	last, extends := -1, 0
	for i, t := range transforms {
		if t.Extend != nil {
			extends++
		}
		kinds := t.kinds()
		switch kind := slices.Index(kinds, true); {
		case kind < 0 || slices.Contains(kinds[kind+1:], true):
			return fmt.Errorf("transform %d: it must be of exactly one kind", i+1)
		case kind < last || kind == last && t.Extend == nil:
			return fmt.Errorf("transform %d: it is out of order", i+1)
		case extends > mostExtends:
			return fmt.Errorf("transform %d: there may be %d extensions at most", i+1, mostExtends)
		case kind < orderedKinds:
			last = kind
		}
	}
	return nil
}

// check returns the size that a transform of one kind makes of another.
func (t Transform) check(size image.Point) (image.Point, error) {
	switch {
	case t.Deterrace != nil && t.Deterrace.Step < 0:
		return size, errors.New("its step is negative")
	case t.Crop != nil:
		c := t.Crop
		if !(0 <= c.West && c.West < c.East && c.East <= float64(size.X-1) && 0 <= c.North && c.North < c.South && c.South <= float64(size.Y-1)) {
			return size, errors.New("its crop is not inside the source")
		}
		return c.Size(), nil
	case t.Extend != nil:
		const furthest = 1 << 30
		e := t.Extend
		if !(-furthest <= e.West && e.West < e.East && e.East <= furthest && -furthest <= e.North && e.North < e.South && e.South <= furthest) {
			return size, errors.New("its window is empty or too far away")
		}
		return e.Size(), nil
	case t.Resample != nil:
		return image.Pt(t.Resample.Width, t.Resample.Height), mesh.CheckSides(t.Resample.Width, t.Resample.Height)
	case t.Orient != nil && (t.Orient.Turns < 0 || t.Orient.Turns > 3):
		return size, errors.New("its turns are not between 0 and 3")
	case t.Orient != nil && t.Orient.Turns%2 == 1:
		return image.Pt(size.Y, size.X), nil
	case t.Remap != nil:
		return size, errors.Join(rangeOf(t.Remap.From).Check(), rangeOf(t.Remap.To).Check())
	case t.Invert != nil:
		return size, rangeOf(t.Invert.Range).Check()
	case t.Curve != nil:
		return size, t.Curve.Check()
	}
	return size, nil
}
