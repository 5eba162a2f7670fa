package editor

import (
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"

	"terrain-editor/brush/spline"
	"terrain-editor/editor/internal/check"
	"terrain-editor/editor/internal/damage"
	"terrain-editor/mesh"
)

// LayerKind says what a layer holds.
type LayerKind string

// The kinds of layer.
const (
	SculptLayer LayerKind = "sculpt" // the work of brushes, or of an operation on the whole terrain
	PathLayer   LayerKind = "paths"  // roads, rivers and ridges, which reshape whatever lies below
)

// Layer describes one layer of the stack.
type Layer struct {
	Name           string
	Kind           LayerKind
	Hidden, Locked bool
	Opacity        float64       // 0 to 1
	Paths          []spline.Path // of a PathLayer, applied in order
}

// layer is a layer with its samples. Its slices are replaced, never written.
type layer struct {
	Layer
	// A sculpt layer gives below*(1-coverage) + offset. One made by erosion also has flow and deposit.
	offset, coverage, flow, deposit *mesh.Field
	// A path layer keeps the ground below it, and a course on that ground for each path.
	below   *mesh.Field
	courses []*spline.Course
}

func newLayer(name string, kind LayerKind, ground *mesh.Field) layer {
	l := layer{Layer: Layer{Name: name, Kind: kind, Opacity: 1}}
	if kind == SculptLayer {
		l.offset = blank(ground)
		l.coverage = l.offset
	}
	return l
}

// Layers returns a copy of the stack, from the bottom up. It is never empty.
func (d *Document) Layers() []Layer {
	layers := make([]Layer, len(d.state.layers))
	for i := range layers {
		layers[i] = d.state.layers[i].Layer
		layers[i].Paths = cloneEach(layers[i].Paths, clonePath)
	}
	return layers
}

// ActiveLayer returns the index of the layer that brushes change.
func (d *Document) ActiveLayer() int {
	if d.Editing() {
		return d.gesture.edit.active
	}
	return d.active
}

// SelectLayer makes another layer active, after committing any open gesture. It is no undo step,
// and ignores an index that names no layer.
func (d *Document) SelectLayer(index int) {
	if index == d.ActiveLayer() {
		return
	}
	_ = d.Commit() // a gesture that fails is rolled back
	if _, err := d.state.layer(index); err == nil {
		d.active = index
	}
}

// CanSculpt returns nil, or why the active layer refuses strokes and what to do about it.
func (d *Document) CanSculpt() error { return d.state.layers[d.ActiveLayer()].canSculpt() }

// Flow returns where water ran, from 0 to 1, in the topmost visible erosion layer. It is nil if
// there is none, and must not be written to.
func (d *Document) Flow() *mesh.Field { return d.state.eroded().flow }

// Deposit returns the metres of sediment that go with [Document.Flow].
func (d *Document) Deposit() *mesh.Field { return d.state.eroded().deposit }

// eroded returns the topmost visible layer that has erosion's maps, or else one without any.
func (s *state) eroded() *layer {
	for i := len(s.layers) - 1; i >= 0; i-- {
		if l := &s.layers[i]; l.flow != nil && l.visible() {
			return l
		}
	}
	return new(layer)
}

func (s *state) layer(index int) (*layer, error) {
	if index < 0 || index >= len(s.layers) {
		return nil, fmt.Errorf("there is no layer %d: they run from 0 to %d", index, len(s.layers)-1)
	}
	return &s.layers[index], nil
}

func (l *layer) visible() bool { return !l.Hidden && l.Opacity > 0 }

func (l *layer) unlocked() error {
	if l.Locked {
		return fmt.Errorf("the layer %q is locked: unlock it first", l.Name)
	}
	return nil
}

// editable refuses a change that would not be seen, or is not wanted.
func (l *layer) editable() error {
	switch {
	case l.Hidden:
		return fmt.Errorf("the layer %q is hidden: show it first", l.Name)
	case l.Opacity == 0:
		return fmt.Errorf("the layer %q has an opacity of 0: raise it first", l.Name)
	}
	return l.unlocked()
}

func (l *layer) canSculpt() error {
	if l.Kind == PathLayer {
		return fmt.Errorf("the layer %q holds paths: choose a sculpt layer, or add one", l.Name)
	}
	return l.editable()
}

// grids lists the samples that a layer owns. Any may be nil.
func (l *layer) grids() []**mesh.Field {
	return []**mesh.Field{&l.offset, &l.coverage, &l.flow, &l.deposit}
}

func (l *layer) equal(other *layer) bool {
	return reflect.DeepEqual(l.Layer, other.Layer) && sameGrids(l.grids(), other.grids())
}

// reach returns where a layer changes the ground.
func (l *layer) reach(ground *mesh.Field) (reach damage.Set) {
	if !l.visible() {
		return nil
	}
	for _, course := range l.courses {
		reach.Add(touched(ground, course, nil)...)
	}
	reach.Add(filled(l.offset)...)
	reach.Add(filled(l.coverage)...)
	return reach
}

// lay changes b.heights, which are those below the layer, into those above it. Products are
// converted to forbid fusing, which would differ by processor.
func (l *layer) lay(b *buffers, block image.Rectangle) error {
	if !l.visible() {
		return nil
	}
	if l.Kind == PathLayer {
		l.layPaths(b, block)
		return nil
	}
	heights, opacity := b.heights, float32(l.Opacity)
	if !isZero(l.coverage, block) {
		if err := l.coverage.Read(block, b.coverage); err != nil {
			return err
		}
		for i, coverage := range b.coverage[:len(heights)] {
			heights[i] *= 1 - float32(opacity*coverage)
		}
	}
	if !isZero(l.offset, block) {
		if err := l.offset.Read(block, b.offset); err != nil {
			return err
		}
		for i, offset := range b.offset[:len(heights)] {
			heights[i] += float32(opacity * offset)
		}
	}
	return nil
}

func (l *layer) layPaths(b *buffers, block image.Rectangle) {
	reshaped := b.heights
	if l.Opacity < 1 {
		reshaped = b.offset
		copy(reshaped, b.heights)
	}
	for _, course := range l.courses {
		if course.Touches(block) {
			course.Reshape(block, reshaped)
		}
	}
	if opacity := float32(l.Opacity); l.Opacity < 1 {
		for i, below := range b.heights {
			b.heights[i] += float32(opacity * (reshaped[i] - below))
		}
	}
}

func (k LayerKind) check() error {
	if k != SculptLayer && k != PathLayer {
		return fmt.Errorf("layer kind %q is not %s or %s", k, SculptLayer, PathLayer)
	}
	return nil
}

func (l Layer) check() error {
	switch err := l.Kind.check(); {
	case err != nil:
		return err
	case l.Name == "":
		return errors.New("a layer needs a name")
	}
	return check.Between("opacity", l.Opacity, 0, 1)
}

// unusedName returns name, with a number after it if it is taken.
func unusedName(name string, taken []string) string {
	candidate := name
	for n := 2; slices.Contains(taken, candidate); n++ {
		candidate = fmt.Sprintf("%s %d", name, n)
	}
	return candidate
}

// cloneEach returns a list of copies, which is nil if it is empty.
func cloneEach[T any](list []T, clone func(T) T) (copies []T) {
	for _, item := range list {
		copies = append(copies, clone(item))
	}
	return copies
}

// clonePointer returns a pointer to a copy, or nil for nil.
func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}
