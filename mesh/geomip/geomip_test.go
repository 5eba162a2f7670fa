package geomip_test

import (
	"image"
	"maps"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"terrain-editor/mesh"
	"terrain-editor/mesh/geomip"
	"terrain-editor/mesh/geomip/geomiptest"
	"terrain-editor/mesh/meshtest"
)

func cut(field *mesh.Field, first, cells image.Point, level int) *geomip.Tile {
	tile := geomip.NewTile(cells, level)
	for i := range tile.Heights {
		sample := tile.Sample(i%tile.Size().X, i/tile.Size().X).Add(first)
		tile.Heights[i] = field.At(sample.X, sample.Y)
	}
	return tile
}

// drawPatch returns a grid of any size with at least two levels, and a patch that may be smaller.
func drawPatch(t *rapid.T) (grid geomip.Grid, side int, cells image.Point) {
	side = rapid.IntRange(2, 40).Draw(t, "side")
	grid, err := geomip.NewGrid(side)
	meshtest.Must(t, err)
	length := rapid.OneOf(rapid.Just(side), rapid.IntRange(1, side))
	return grid, side, image.Pt(length.Draw(t, "width"), length.Draw(t, "depth"))
}

// blendValues are thousandths. A far smaller blend slides a vertex by less than float32 shows, and
// geomiptest.Border would take it for one of the border's.
var blendValues = rapid.OneOf(rapid.Just[float32](0), rapid.Just[float32](1),
	rapid.Map(rapid.IntRange(0, 1000), func(n int) float32 { return float32(n) / 1000 }))

func drawBlend(t *rapid.T) geomip.Blend {
	v := rapid.SliceOfN(blendValues, 5, 5).Draw(t, "blend")
	return geomip.Blend{West: v[0], North: v[1], East: v[2], South: v[3], Centre: v[4]}
}

func probes(cells image.Point, visit func(x, z float64)) {
	for i := range 60 {
		visit(math.Mod(0.31+0.7549*float64(i), 1)*float64(cells.X), math.Mod(0.17+0.5698*float64(i), 1)*float64(cells.Y))
	}
}

func TestEachLevelHasAQuarterOfTheTriangles(t *testing.T) {
	grid, err := geomip.NewGrid(128)
	meshtest.Must(t, err)
	if grid.Levels() != 8 || len(grid.Vertices()) != 129*129 {
		t.Fatalf("%d levels and %d vertices", grid.Levels(), len(grid.Vertices()))
	}
	for level := range grid.Levels() {
		if want := 32768 >> (2 * level); grid.Triangles(level) != want || len(grid.Indices(level)) != 3*want {
			t.Errorf("level %d has %d triangles and %d indices, want %d triangles", level, grid.Triangles(level), len(grid.Indices(level)), want)
		}
	}
	for _, cells := range []int{0, -1, 1025} {
		if _, err := geomip.NewGrid(cells); err == nil {
			t.Errorf("a grid of %d cells was made", cells)
		}
	}
}

func TestTrianglesCoverThePatchOnceAtAnyBlend(t *testing.T) {
	field := meshtest.Rough(t, 41, 41, 1)
	rapid.Check(t, func(t *rapid.T) {
		grid, _, cells := drawPatch(t)
		level, blend, area := rapid.IntRange(0, grid.Levels()-2).Draw(t, "level"), drawBlend(t), 0.0
		for _, triangle := range geomiptest.Draw(grid, cut(field, image.Point{}, cells, 0), level, blend) {
			if area += triangle.Area(); triangle.Area() < -1e-4 {
				t.Fatalf("%v faces down", triangle)
			}
		}
		if math.Abs(area-float64(cells.X*cells.Y)) > 1e-2 {
			t.Fatalf("the triangles cover %g cells of %v", area, cells)
		}
	})
}

func TestAFullBlendIsTheNextLevel(t *testing.T) {
	field := meshtest.Rough(t, 41, 41, 2)
	rapid.Check(t, func(t *rapid.T) {
		grid, _, cells := drawPatch(t)
		level := rapid.IntRange(0, grid.Levels()-2).Draw(t, "level")
		finer := cut(field, image.Point{}, cells, rapid.IntRange(0, level).Draw(t, "tile"))
		blended := geomiptest.Draw(grid, finer, level, geomip.Blend{West: 1, North: 1, East: 1, South: 1, Centre: 1})
		coarser := cut(field, image.Point{}, cells, level+1)
		next := geomiptest.Draw(grid, coarser, level+1, geomip.Blend{})
		probes(cells, func(x, z float64) {
			want, _, _ := coarser.Ground(x, z)
			if a, b := geomiptest.Height(blended, x, z), geomiptest.Height(next, x, z); !(math.Abs(a-want) < 1e-3 && math.Abs(b-want) < 1e-3) {
				t.Fatalf("at %g, %g the blended level is %g high, the next %g and its ground %g", x, z, a, b, want)
			}
		})
	})
}

func TestNeighboursAreWatertightAtAnyBlend(t *testing.T) {
	field := meshtest.Rough(t, 81, 81, 3)
	rapid.Check(t, func(t *rapid.T) {
		grid, side, cells := drawPatch(t)
		// The second patch is east or south of the first, which is whole that way.
		blends, levels := [2]geomip.Blend{drawBlend(t), drawBlend(t)}, [2]int{}
		axis, whole, first, common := 0, image.Pt(side, cells.Y), image.Pt(side, 0), [2]*float32{&blends[0].East, &blends[1].West}
		if rapid.Bool().Draw(t, "south") {
			axis, whole, first, common = 2, image.Pt(cells.X, side), image.Pt(0, side), [2]*float32{&blends[0].South, &blends[1].North}
		}
		level := rapid.IntRange(0, grid.Levels()-2).Draw(t, "level")
		levels[0], levels[1], *common[1] = level, level, *common[0]
		if coarser := rapid.IntRange(-2, 1).Draw(t, "coarser"); coarser >= 0 {
			levels[coarser], *common[coarser], *common[1-coarser] = level+1, 0, 1
			if level+1 == grid.Levels()-1 {
				blends[coarser] = geomip.Blend{}
			}
		}
		a := geomiptest.Border(geomiptest.Draw(grid, cut(field, image.Point{}, whole, 0), levels[0], blends[0]), axis, float32(side))
		b := geomiptest.Border(geomiptest.Draw(grid, cut(field, first, cells, levels[1]), levels[1], blends[1]), axis, 0)
		if len(a) == 0 || !maps.Equal(a, b) {
			t.Fatalf("one side has %v and the other %v", a, b)
		}
	})
}

func TestLevelZeroIsTheEditorsGround(t *testing.T) {
	cells := image.Pt(32, 21)
	field := meshtest.Rough(t, 33, 22, 4)
	surface, tile := mesh.NewSurface(field, mesh.Spacing{X: 1, Z: 1}), cut(field, image.Point{}, cells, 0)
	grid, err := geomip.NewGrid(32)
	meshtest.Must(t, err)
	triangles := geomiptest.Draw(grid, tile, 0, geomip.Blend{})
	probes(cells.Mul(2), func(x, z float64) {
		x, z = x-8, z-8 // some lie outside
		want, wantNormal := surface.Ground(x, z)
		got, east, south := tile.Ground(x, z)
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("at %g, %g the ground is %g, want %g", x, z, got, want)
		}
		if drawn := geomiptest.Height(triangles, x, z); !math.IsNaN(drawn) &&
			(math.Abs(drawn-want) > 1e-4 || mgl64.Vec3{-east, 1, -south}.Normalize().Sub(wantNormal).Len() > 1e-9) {
			t.Errorf("at %g, %g it is drawn at %g with rises %g, %g; want %g with normal %v", x, z, drawn, east, south, want, wantNormal)
		}
	})
}
