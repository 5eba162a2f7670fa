package editor

import (
	"context"
	"image"
	"reflect"
	"slices"

	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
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
	layers    []project.Layer // from the bottom up; never empty
	composite *mesh.Field     // the layers over the base, sharing its tiles where they are blank
	spacing   mesh.Spacing
	heights   mesh.Range
	scene     Scene
	unknown   []project.Section
	shape     *shape
}

// newState returns ground that nothing has been done to.
func newState(ground *mesh.Field, spacing mesh.Spacing, heights mesh.Range) (*state, error) {
	layer, err := blankLayer(ground.Size())
	return &state{
		base: project.Base{Source: ground, Result: ground}, layers: []project.Layer{layer}, composite: ground,
		link: link{Range: pairOf(heights)}, spacing: spacing, heights: heights, scene: DefaultScene(heights), shape: new(shape),
	}, err
}

func (s *state) surface() mesh.Surface { return mesh.NewSurface(s.composite, s.spacing) }

// draft returns a copy whose members may be replaced. The fields are still the same ones.
func (s *state) draft() *state {
	next := *s
	next.layers = slices.Clone(s.layers)
	return &next
}

// fields lists those most likely to share tiles in the same order for every state.
func (s *state) fields() []*mesh.Field {
	fields := []*mesh.Field{s.base.Source, s.base.Result, s.composite}
	for _, layer := range s.layers {
		fields = append(fields, layer.Offset, layer.Coverage)
	}
	return fields
}

// equal reports whether going from one state to the other would change nothing.
func (s *state) equal(other *state) bool {
	return s.shape == other.shape && reflect.DeepEqual(s.scene, other.scene) &&
		reflect.DeepEqual(s.link, other.link) && slices.EqualFunc(s.fields(), other.fields(), func(a, b *mesh.Field) bool { return a == b || a.Equal(b) })
}

// bytesBeside returns the memory that keeping s costs when other is kept anyway.
func (s *state) bytesBeside(other *state) int64 {
	const bookkeeping = 1024
	total := bookkeeping + mesh.ExtraBytes(s.fields(), other.fields())
	if s.smoothed != nil && s.smoothed != other.smoothed && s.smoothed != s.base.Result {
		total += sampleBytes * int64(area(s.smoothed.Bounds()))
	}
	if s.shape != other.shape {
		total += varianceBytes * int64(area(s.composite.Bounds()))
	}
	return total
}

// shape is shared by a run of states that differ only in regions. It holds the variance of the
// one shown last, so that undoing a resample finds the old table still there.
type shape struct {
	variance *roam.Variance  // nil until first needed
	stale    image.Rectangle // changed since variance was up to date
}

func (s *shape) catchUp(ctx context.Context, surface mesh.Surface, progress parallel.Progress) (*roam.Variance, error) {
	var err error
	if s.variance == nil {
		s.variance, err = roam.NewVariance(ctx, surface, progress)
	} else {
		err = s.variance.Update(surface, s.stale)
	}
	if err != nil {
		return nil, err
	}
	s.stale = image.Rectangle{}
	return s.variance, nil
}
