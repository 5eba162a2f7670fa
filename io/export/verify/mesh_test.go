package verify

import (
	"bytes"
	"image"
	"math"
	"regexp"
	"slices"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestFaultsInAMeshAreFoundWithoutTheSource(t *testing.T) {
	// Every sample is a vertex.
	settings := export.Settings{Mesher: export.Grid, LODs: 1}
	shift := func(x, z float32, axis int, by float32) func(*specimen, *primitive) {
		return func(s *specimen, p *primitive) { p.positions[3*s.vertexAt(*p, x, z)+axis] += by }
	}
	tests := map[string]struct {
		damage func(*specimen, *primitive)
		says   []string
	}{
		"border vertex raised":      {shift(0, 5, 1, 0.001), []string{"west seam", "patch (0, 1)", "sample (16, 21)", "crack"}},
		"border vertex moved along": {shift(5, 0, 0, 0.01), []string{"off its sample, (21, 16)"}},
		"border vertex moved out":   {shift(0, 5, 0, -2), []string{"(15, 21)", "outside the patch"}},
		"vertex not finite":         {shift(3, 3, 1, float32(math.NaN())), []string{"not finite"}},
		"flipped triangle":          {func(_ *specimen, p *primitive) { slices.Reverse(p.indices[:3]) }, []string{"(16, 16)", "faces down"}},
		"degenerate triangle":       {func(_ *specimen, p *primitive) { p.indices[1] = p.indices[0] }, []string{"degenerate"}},
		"doubled triangle":          {func(_ *specimen, p *primitive) { copy(p.indices, p.indices[300:303]) }, []string{"triangles overlap"}},
		"index out of range":        {func(_ *specimen, p *primitive) { p.indices[4] = 17 * 17 }, []string{"triangle 1 names vertex 289"}},
		"border normal turned": {
			func(s *specimen, p *primitive) { p.normals[3*s.vertexAt(*p, 5, 0)] *= -1 },
			[]string{"north seam", "sample (21, 16)", "normals"},
		},
		"normal downward": {func(s *specimen, p *primitive) { p.normals[3*s.vertexAt(*p, 5, 5)+1] *= -1 }, []string{"(21, 21)", "upward"}},
		"texture shifted": {func(s *specimen, p *primitive) { p.uvs[2*s.vertexAt(*p, 5, 5)] += 0.01 }, []string{"(21, 21)", "texture"}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			for _, settings.Scene = range []bool{false, true} {
				s := newSpecimen(t, settings)
				level := s.entry(middle).Levels[0]
				s.editGLB(level, func(m *model) { test.damage(s, &m.surface) })
				s.expect(nil, middle, append(test.says, level.File)...)
			}
		})
	}
}

func TestEveryPairOfLevelsIsCompared(t *testing.T) {
	s := newSpecimen(t, export.Settings{})
	s.editGLB(s.entry(middle).Levels[2], func(m *model) { m.surface.positions[3*s.vertexAt(m.surface, 16, 0)+1] -= 0.25 })
	east := s.entry(image.Pt(2, 1))
	for _, level := range east.Levels {
		s.expect(nil, image.Pt(2, 1), level.File+": the west seam with "+s.entry(middle).Levels[2].File, "sample (32, 16)")
	}
}

func TestCollisionMeshesAreChecked(t *testing.T) {
	s := newSpecimen(t, export.Settings{Collision: true, LODs: 1})
	s.editGLB(*s.entry(middle).Collision, func(m *model) { m.surface.positions[3*s.vertexAt(m.surface, 0, 0)+1]++ })
	s.expect(nil, middle, s.entry(middle).Collision.File, "crack")
}

func TestBordersWithDifferentVerticesAreNotLocked(t *testing.T) {
	s := newSpecimen(t, export.Settings{Mesher: export.Grid, LODs: 2})
	s.Seams = "lock"
	s.saveManifest()
	s.expect(nil, middle, "west seam", "sample (16, 17)", "only one side has a vertex")
}

func TestAFaultIsNamedBesideAWrongHash(t *testing.T) {
	s := newSpecimen(t, export.Settings{LODs: 1})
	files := slices.Clone(s.Files)
	s.editGLB(s.entry(middle).Levels[0], func(m *model) { slices.Reverse(m.surface.indices[:3]) })
	s.Files = files
	s.saveManifest()
	s.expect(nil, middle, "hash")
	s.expect(nil, middle, "faces down")
}

func TestBrokenBoundsAreFound(t *testing.T) {
	s := newSpecimen(t, export.Settings{MaxError: new(5.0)})
	var spike image.Point // a sample that no level has a vertex on, so that only the error can show it
	s.editGLB(s.entry(middle).Levels[0], func(m *model) {
		used := make(map[image.Point]bool)
		for p := range slices.Chunk(m.surface.positions, 3) {
			used[image.Pt(int(p[0]/2), int(p[2]/3))] = true
		}
		for spike = image.Pt(1, 7); used[spike]; spike.X++ {
		}
	})
	spike = spike.Add(image.Pt(16, 16))
	field := s.source.Field()
	meshtest.Must(t, field.Write(image.Rectangle{spike, spike.Add(image.Pt(1, 1))}, []float32{field.At(spike.X, spike.Y) + 11}))
	spiked := mesh.NewSurface(field, s.source.Spacing())
	s.expect(&spiked, middle, "lod0", "sample "+place(spike), "max_error")
	s.expect(&spiked, middle, "lod0", "breaks the bound of 5 m")

	level := &s.entry(middle).Levels[1]
	for _, factor := range []float64{0.5, 2.01} {
		level.MaxError *= factor
		s.saveManifest()
		s.expect(&s.source, middle, level.File, "max_error")
	}
	level.MaxError, level.Triangles = 10.1, level.Triangles+1
	s.saveManifest()
	s.expect(nil, middle, level.File, "breaks the bound of 10 m")
	s.expect(nil, middle, level.File, "triangles, and the manifest says")
}

func TestAnInnerVertexIsComparedWithTheSource(t *testing.T) {
	s := newSpecimen(t, export.Settings{Mesher: export.Grid, LODs: 1})
	s.editGLB(s.entry(middle).Levels[0], func(m *model) { m.surface.positions[3*s.vertexAt(m.surface, 4, 9)+1] += 0.01 })
	s.expectNone(nil)
	s.expect(&s.source, middle, "vertex on sample (20, 25)")
}

func TestFaultySkirtsAreFound(t *testing.T) {
	tests := map[string]func(skirt *primitive){
		"too short": func(skirt *primitive) { // a vertex of the border is followed by the one below it
			for pair := range slices.Chunk(skirt.positions, 6) {
				pair[4] = pair[1] - 0.001
			}
		},
		"faces inward":        func(skirt *primitive) { slices.Reverse(skirt.indices[:3]) },
		"a gap or an overlap": func(skirt *primitive) { skirt.positions[1] -= 0.01 },
		"does not hang":       func(skirt *primitive) { skirt.positions[3] += 2 },
	}
	for says, damage := range tests {
		s := newSpecimen(t, export.Settings{Mesher: export.Grid})
		level := s.entry(middle).Levels[2]
		s.editGLB(level, func(m *model) { damage(&m.skirt) })
		s.expect(nil, middle, level.File, "skirt", "at sample (", says)
	}
}

func TestFaultsInOBJAreFound(t *testing.T) {
	face := regexp.MustCompile(`(?m)^f (\S+) (\S+) (\S+)\n`)
	firstFace := func(replacement string) func([]byte) []byte {
		return func(text []byte) []byte {
			old := face.Find(text)
			return bytes.Replace(text, old, face.ReplaceAll(old, []byte(replacement)), 1)
		}
	}
	for says, damage := range map[string]func([]byte) []byte{
		"faces down":          firstFace("f $3 $2 $1\n"),
		"a gap or an overlap": firstFace(""),
		"not a triangle":      firstFace("f $1 $2 $3 $1\n"),
		"names no vertex":     firstFace("f $1 $2 9999\n"),
		"off its sample":      func(text []byte) []byte { return bytes.Replace(text, []byte("\nv 32 "), []byte("\nv 32.1 "), 1) },
		"triangles overlap":   func(text []byte) []byte { return append(text, bytes.Join(face.FindAll(text, -1), nil)...) },
	} {
		s := newSpecimen(t, export.Settings{Format: export.OBJ, LODs: 1})
		name := s.entry(middle).Levels[0].File
		s.replace(name, damage(s.read(name)))
		s.expect(nil, middle, name, says)
	}
}

func TestAPatchInTheWrongPlaceIsFound(t *testing.T) {
	s := newSpecimen(t, export.Settings{LODs: 1})
	name := s.entry(middle).Levels[0].File
	s.replace(name, s.read(s.Patches[0].Levels[0].File))
	s.expect(nil, middle, name, "its node is at [0 0 0]")
	s.entry(middle).Origin = [3]float64{}
	s.saveManifest()
	s.expect(nil, middle, "north-west corner, sample (16, 16)")
}
