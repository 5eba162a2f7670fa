package render

import (
	"image"
	"testing"
)

func TestAFixedMeshTakesROAMsPlace(t *testing.T) {
	s := newStudio(t, level(t, 65, 65, 50), 2)
	s.lookDown()
	part := func(x float32) MeshPart {
		return MeshPart{
			Box:       s.ground.Box(s.ground.Bounds()),
			Positions: [][3]float32{{x, 50, 0}, {x, 50, 64}, {x + 64, 50, 0}},
			Indices:   []uint32{0, 1, 2},
		}
	}
	s.Fixed = &FixedMesh{Parts: []MeshPart{part(0), {}, part(64)}}
	if got := s.settle().Triangles; got != 2 {
		t.Errorf("%d triangles were drawn", got)
	}
	for sample, covered := range map[image.Point]bool{{8, 8}: true, {40, 8}: true, {28, 28}: false, {32, 56}: false} {
		if got := s.at(s.ground.Vertex(sample).Elem()); green(got) != covered {
			t.Errorf("at sample %v the picture is %v", sample, got)
		}
	}
}
