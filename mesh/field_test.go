package mesh_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func drawRegion(t *rapid.T, within image.Rectangle) image.Rectangle {
	x := rapid.IntRange(within.Min.X, within.Max.X-1).Draw(t, "x")
	z := rapid.IntRange(within.Min.Y, within.Max.Y-1).Draw(t, "z")
	return image.Rect(x, z, rapid.IntRange(x+1, within.Max.X).Draw(t, "east"), rapid.IntRange(z+1, within.Max.Y).Draw(t, "south"))
}

func TestFieldsAndSnapshotsBehaveLikePlainArrays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(2, 300).Draw(t, "w"), rapid.IntRange(2, 300).Draw(t, "h")
		first, err := mesh.NewField(w, h, 3)
		meshtest.Must(t, err)
		fields, models := []*mesh.Field{first}, [][]float32{slices.Repeat([]float32{3}, w*h)}
		for step := range 8 {
			i := rapid.IntRange(0, len(fields)-1).Draw(t, "field")
			if rapid.Bool().Draw(t, "snapshot") {
				fields, models = append(fields, fields[i].Snapshot()), append(models, slices.Clone(models[i]))
			}
			region, variety := drawRegion(t, first.Bounds()), rapid.SampledFrom([]int{1, 97}).Draw(t, "variety")
			src := make([]float32, region.Dx()*region.Dy())
			for k := range src {
				src[k] = float32(step - k%variety)
				models[i][(region.Min.Y+k/region.Dx())*w+region.Min.X+k%region.Dx()] = src[k]
			}
			meshtest.Must(t, fields[i].Write(region, src))
		}
		for i, f := range fields {
			want := func(x, z int) float32 { return models[i][min(max(z, 0), h-1)*w+min(max(x, 0), w-1)] }
			region := drawRegion(t, f.Bounds().Inset(-20))
			got, strided := make([]float32, region.Dx()*region.Dy()), make([]float32, region.Dx()*region.Dy())
			meshtest.Must(t, f.Read(region, got))
			meshtest.Must(t, f.ReadEvery(region.Min, 3, region.Size(), strided))
			for k := range got {
				dx, dz := k%region.Dx(), k/region.Dx()
				x, z := region.Min.X+dx, region.Min.Y+dz
				if got[k] != want(x, z) || f.At(x, z) != want(x, z) || strided[k] != want(x+2*dx, z+2*dz) {
					t.Fatalf("field %d differs at %d, %d", i, x, z)
				}
			}
			if low, high := f.Extremes(f.Bounds()); low != slices.Min(models[i]) || high != slices.Max(models[i]) {
				t.Fatalf("field %d has extremes %v, %v", i, low, high)
			}
			if f.Equal(first) != slices.Equal(models[i], models[0]) {
				t.Fatalf("Equal is wrong for field %d", i)
			}
		}
	})
}

func TestBadWritesChangeNothing(t *testing.T) {
	f := meshtest.Rough(t, 10, 10, 1)
	before := f.Snapshot()
	for name, err := range map[string]error{
		"NaN":      f.Write(image.Rect(0, 0, 2, 1), []float32{1, float32(math.NaN())}),
		"infinity": f.Write(image.Rect(0, 0, 2, 1), []float32{1, float32(math.Inf(-1))}),
		"outside":  f.Write(image.Rect(9, 0, 11, 1), []float32{1, 2}),
		"short":    f.Write(image.Rect(0, 0, 2, 2), []float32{1, 2}),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if !f.Equal(before) {
		t.Error("a refused write changed the field")
	}
}

func TestOnlyChangedTilesCostMemory(t *testing.T) {
	const pointers, tile = 8 * 8 * 8, 128 * 128 * 4
	f := meshtest.Field(t, 1024, 1024, func(x, z int) float32 { return float32(x + z) })
	before := f.Snapshot()
	meshtest.Must(t, f.Write(image.Rect(5, 5, 6, 6), []float32{-1}))
	meshtest.Must(t, f.Write(image.Rect(500, 500, 501, 501), []float32{1000})) // as it was
	if got := mesh.ExtraBytes([]*mesh.Field{before}, []*mesh.Field{f}); got != pointers+tile {
		t.Errorf("a snapshot one tile behind costs %d bytes", got)
	}
	meshtest.Must(t, f.Write(f.Bounds(), make([]float32, 1024*1024)))
	if got := mesh.ExtraBytes([]*mesh.Field{f}, nil); got != pointers {
		t.Errorf("a level field costs %d bytes", got)
	}
}

func TestSizeLimits(t *testing.T) {
	for size, allowed := range map[image.Point]bool{
		{2, 2}: true, {65537, 2}: true, {16385, 16385}: true,
		{1, 9}: false, {-4, -4}: false, {65538, 2}: false, {16386, 16385}: false,
	} {
		if err := mesh.CheckSize(size.X, size.Y); (err == nil) != allowed {
			t.Errorf("%v: %v", size, err)
		}
	}
}

func TestEqualInLooksOnlyAtItsRegion(t *testing.T) {
	level := func(height float32) *mesh.Field {
		return meshtest.Field(t, 300, 200, func(int, int) float32 { return height })
	}
	for _, before := range []*mesh.Field{level(2), meshtest.Rough(t, 300, 200, 1)} {
		after := before.Snapshot()
		meshtest.Must(t, after.Write(image.Rect(260, 130, 261, 131), []float32{999}))
		for region, want := range map[image.Rectangle]bool{
			image.Rect(-5, -5, 260, 400): true, image.Rect(261, 0, 300, 200): true, image.Rect(0, 0, 300, 130): true,
			image.Rect(260, 130, 261, 131): false, image.Rect(-5, -5, 400, 400): false,
		} {
			if before.EqualIn(after, region) != want || after.EqualIn(before, region) != want {
				t.Errorf("in %v, want %v", region, want)
			}
		}
	}
	if all := image.Rect(0, 0, 300, 200); level(1).EqualIn(level(2), all) || !level(1).EqualIn(level(1), all) {
		t.Error("level fields compare wrongly")
	}
}
