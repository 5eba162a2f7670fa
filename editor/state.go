package editor

import (
	"context"
	"reflect"
	"slices"
	"unsafe"

	"terrain-editor/brush/spline"
	"terrain-editor/editor/internal/chunked"
	"terrain-editor/editor/internal/damage"
	"terrain-editor/editor/props"
	"terrain-editor/io/project"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/mesh/splat"
	"terrain-editor/roam"
)

// Bytes a sample.
const sampleBytes, varianceBytes = 4, 2

// state is everything that undo restores. Once a command or gesture has finished making it,
// neither it nor its fields are written again, so states share freely and any goroutine may read
// them. The exception is *shape, which belongs to the document's goroutine.
type state struct {
	base      project.Base
	smoothed  *mesh.Field // the source de-terraced, kept for the next replay; may be nil
	link      link
	layers    []layer     // from the bottom up; never empty
	composite *mesh.Field // the layers over the base, sharing its tiles where they are blank
	mask      *mesh.Field // nil if nothing is protected
	spacing   mesh.Spacing
	heights   mesh.Range
	scene     Scene
	unknown   []project.Section
	shape     *shape

	materials   []splat.Material
	paint, laid byMaterial // by the brush, and by paths
	drape       texture.Drape
	props       *chunked.List[props.Placement]
	wind        props.Wind
}

// byMaterial holds each material's share of the ground. Nil is none.
type byMaterial = [splat.MaxMaterials]*mesh.Field

// newState returns ground that nothing has been done to.
func newState(ground *mesh.Field, spacing mesh.Spacing, heights mesh.Range) *state {
	return &state{
		base: project.Base{Source: ground, Result: ground}, composite: ground,
		layers: []layer{newLayer(defaultNames[SculptLayer], SculptLayer, ground)},
		link:   link{Range: pairOf(heights)}, spacing: spacing, heights: heights, scene: DefaultScene(heights), shape: new(shape),
		wind: props.DefaultWind(),
	}
}

func (s *state) surface() mesh.Surface { return mesh.NewSurface(s.composite, s.spacing) }

// draft returns a copy whose members may be replaced. The fields are still the same ones.
func (s *state) draft() *state {
	next := *s
	next.layers = slices.Clone(s.layers)
	return &next
}

// overlays lists the grids that were made by hand and belong to no layer. Any may be nil.
func (s *state) overlays() []**mesh.Field {
	grids := []**mesh.Field{&s.mask}
	for m := range s.paint {
		grids = append(grids, &s.paint[m])
	}
	return grids
}

// grids lists all that lies over the base and cannot be worked out again. Any may be nil.
func (s *state) grids() []**mesh.Field {
	grids := s.overlays()
	for i := range s.layers {
		grids = append(grids, s.layers[i].grids()...)
	}
	return grids
}

// fields lists every grid, those most likely to share tiles first.
func (s *state) fields() []*mesh.Field {
	fields := []*mesh.Field{s.base.Source, s.base.Result, s.composite}
	for i := range s.layers {
		fields = append(fields, s.layers[i].below)
	}
	for _, grid := range s.grids() {
		fields = append(fields, *grid)
	}
	return slices.DeleteFunc(append(fields, s.laid[:]...), func(f *mesh.Field) bool { return f == nil })
}

func sameGrid(a, b *mesh.Field) bool { return a == b || a != nil && b != nil && a.Equal(b) }

func sameGrids(a, b []**mesh.Field) bool {
	return slices.EqualFunc(a, b, func(a, b **mesh.Field) bool { return sameGrid(*a, *b) })
}

// equal reports whether going from one state to the other would change nothing.
func (s *state) equal(other *state) bool {
	return s.shape == other.shape && s.base.Source == other.base.Source &&
		s.props == other.props && s.wind == other.wind && s.drape == other.drape &&
		slices.EqualFunc(s.layers, other.layers, func(a, b layer) bool { return a.equal(&b) }) &&
		sameGrids(s.overlays(), other.overlays()) && reflect.DeepEqual(s.materials, other.materials) &&
		reflect.DeepEqual(s.scene, other.scene) && reflect.DeepEqual(s.link, other.link)
}

// bytesBeside returns the memory that keeping s costs when other is kept anyway.
func (s *state) bytesBeside(other *state) int64 {
	const bookkeeping = 2048
	total := bookkeeping + int64(len(s.layers))*int64(unsafe.Sizeof(layer{})) +
		mesh.ExtraBytes(s.fields(), other.fields()) + s.props.BytesBeside(other.props)
	if s.smoothed != nil && s.smoothed != other.smoothed && s.smoothed != s.base.Result {
		total += sampleBytes * int64(area(s.smoothed.Bounds()))
	}
	if s.shape != other.shape {
		total += varianceBytes * int64(area(s.composite.Bounds()))
	}
	kept := other.courses()
	for _, course := range s.courses() {
		if !slices.Contains(kept, course) {
			total += course.Bytes()
		}
	}
	return total
}

func (s *state) courses() (courses []*spline.Course) {
	for i := range s.layers {
		courses = append(courses, s.layers[i].courses...)
	}
	return courses
}

// shape is shared by a run of states that differ only in regions. It holds the variance of the
// one shown last, so that undoing a resample finds the old table still there.
type shape struct {
	variance *roam.Variance // nil until first needed
	stale    damage.Set     // changed since variance was up to date
}

func (s *shape) catchUp(ctx context.Context, surface mesh.Surface, progress parallel.Progress) (_ *roam.Variance, err error) {
	if s.variance == nil {
		s.stale = nil
		s.variance, err = roam.NewVariance(ctx, surface, progress)
		return s.variance, err
	}
	for _, part := range s.stale {
		if err := s.variance.Update(surface, part); err != nil {
			return nil, err
		}
	}
	s.stale = nil
	return s.variance, nil
}
