package tileset_test

import (
	"image"
	"math"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func rough(t testing.TB, width, height int, spacing mesh.Spacing) mesh.Surface {
	return mesh.NewSurface(meshtest.Rough(t, width, height, 7), spacing)
}

func write(t testing.TB, surface mesh.Surface, options export.Options) string {
	t.Helper()
	dir := t.TempDir()
	_, err := export.Write(t.Context(), dir, surface, options)
	meshtest.Must(t, err)
	return dir
}

func open(t testing.TB, location string, options tileset.Options) *tileset.Export {
	t.Helper()
	e, err := tileset.Open(t.Context(), location, options)
	meshtest.Must(t, err)
	t.Cleanup(func() { meshtest.Must(t, e.Close()) })
	return e
}

func load(t testing.TB, source tileset.Source, index image.Point, part tileset.Part, level int) *tileset.Piece {
	t.Helper()
	piece, err := source.Load(t.Context(), tileset.Request{Index: index, Part: part, Level: level})
	meshtest.Must(t, err)
	return piece
}

func points(r image.Rectangle) (all []image.Point) {
	for i := range r.Dx() * r.Dy() {
		all = append(all, r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())))
	}
	return all
}

var square = mesh.Spacing{X: 2, Z: 2}

func TestEveryTileExportGivesItsSamplesAtEveryLevel(t *testing.T) {
	for name, c := range map[string]struct {
		export.Settings
		width, height, patch int
	}{
		"png":               {export.Settings{Format: export.PNG, Patch: 16}, 41, 33, 16},
		"r16, one level":    {export.Settings{Format: export.R16, Patch: 16, LODs: 1, Centre: true}, 34, 18, 16},
		"r32, odd patch":    {export.Settings{Format: export.R32, Patch: 13, LODs: 16}, 30, 27, 13},
		"exr":               {export.Settings{Format: export.EXR, Tiles: image.Pt(2, 2)}, 41, 41, 20},
		"one small patch":   {export.Settings{Format: export.PNG}, 2, 7, 6},
		"large patches":     {export.Settings{Format: export.R32, Patch: 260, LODs: 10}, 530, 270, 128},
		"unity":             {export.Settings{Preset: export.Unity, Patch: 32}, 65, 97, 32},
		"unity, large":      {export.Settings{Preset: export.Unity, Patch: 512}, 513, 513, 128},
		"unreal":            {export.Settings{Preset: export.Unreal, Centre: true}, 505, 505, 128},
		"terrain3d":         {export.Settings{Preset: export.Terrain3D}, 64, 128, 127},
		"terrain3d, 16-bit": {export.Settings{Preset: export.Terrain3D, Format: export.R16}, 320, 64, 128},
	} {
		t.Run(name, func(t *testing.T) {
			surface := rough(t, c.width, c.height, square)
			e := open(t, write(t, surface, export.Options{Settings: c.Settings}), tileset.Options{})
			l, tolerance := e.Layout(), 0.004
			if c.Format == export.R32 || c.Format == export.EXR {
				tolerance = 0
			}
			if far := l.Position(l.Cells.Max); l.Patch != c.patch || l.Meshes || l.Cells.Max != image.Pt(c.width-1, c.height-1) || c.Centre != (far == l.Origin.Mul(-1)) {
				t.Fatalf("the layout is %+v", l)
			}
			for _, index := range points(l.Patches()) {
				region, finest := l.Region(index), load(t, e, index, tileset.GroundPart, 0).Tile
				for level := range 10 {
					piece := load(t, e, index, tileset.GroundPart, level)
					for i, at := range points(image.Rectangle{Max: piece.Tile.Size()}) {
						sample, got := piece.Tile.Sample(at.X, at.Y), piece.Tile.Heights[i]
						want := surface.At(region.Min.X+sample.X, region.Min.Y+sample.Y)
						if math.Abs(float64(got-want)) > tolerance || got != finest.At(sample) || float64(got) < piece.Heights.Low || float64(got) > piece.Heights.High {
							t.Fatalf("patch %v at level %d has %g at %v, within %v; want %g", index, level, got, sample, piece.Heights, want)
						}
					}
				}
			}
		})
	}
}

func TestFloatTilesKeepHeightsThatLookLikeLevelsOrVoids(t *testing.T) {
	for _, heights := range [][2]float32{{0.25, 0.5}, {-9999, 10}, {-32768, 3}, {7, 7}} {
		field := meshtest.Field(t, 9, 9, func(x, _ int) float32 { return heights[min(x, 1)] })
		e := open(t, write(t, mesh.NewSurface(field, square), export.Options{Settings: export.Settings{Format: export.EXR}}), tileset.Options{})
		if got := load(t, e, image.Point{}, tileset.GroundPart, 0).Tile.Heights; [2]float32(got) != heights {
			t.Errorf("%v came back as %v", heights, got[:2])
		}
	}
}

func TestEveryMeshExportIsWithinItsRecordedErrors(t *testing.T) {
	for name, settings := range map[string]export.Settings{
		"glb":            {Patch: 16},
		"glb, skirts":    {Patch: 16, Mesher: export.ROAM, Centre: true},
		"glb, scene":     {Patch: 13, Scene: true, Collision: true, Seams: export.Skirt},
		"obj":            {Patch: 13, Format: export.OBJ, Centre: true, LODs: 1},
		"obj, scene":     {Patch: 16, Format: export.OBJ, Scene: true, Mesher: export.Grid, LODs: 5},
		"godot":          {Patch: 16, Preset: export.Godot},
		"over 1024 long": {Patch: 2000, LODs: 2},
	} {
		t.Run(name, func(t *testing.T) {
			surface := rough(t, 41, 30, mesh.Spacing{X: 0.7, Z: 1.3})
			if settings.Preset != "" {
				surface = rough(t, 41, 30, square)
			} else if settings.Patch > 1024 {
				surface = rough(t, 1100, 3, square)
			}
			e := open(t, write(t, surface, export.Options{Settings: settings}), tileset.Options{})
			l := e.Layout()
			for _, index := range points(l.Patches()) {
				patch, ok := e.Patch(index)
				if !ok || !l.Meshes || patch.Maps || len(patch.Errors) == 0 {
					t.Fatalf("patch %v is %+v", index, patch)
				}
				for level, recorded := range patch.Errors {
					m, region, worst := load(t, e, index, tileset.GroundPart, level).Mesh, l.Region(index), 0.0
					for _, sample := range points(image.Rectangle{Min: region.Min, Max: region.Max.Add(image.Pt(1, 1))}) {
						at := l.Position(sample)
						height, normal := m.Ground(at[0], at[2])
						if worst = max(worst, math.Abs(height-float64(surface.At(sample.X, sample.Y)))); !(normal[1] > 0) {
							t.Fatalf("the normal at %v is %v", sample, normal)
						}
					}
					if !(math.Abs(worst-recorded) < 2e-3) {
						t.Errorf("patch %v at level %d is off by %g, and the manifest says %g", index, level, worst, recorded)
					}
				}
			}
		})
	}
}
