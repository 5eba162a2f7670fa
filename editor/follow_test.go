package editor

import (
	"image"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/brush/spline"
	"terrain-editor/editor/camera"
	"terrain-editor/editor/props"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

// peak returns the mean position, in metres, of the highest samples of a grid.
func peak(t *testing.T, f *mesh.Field, spacing mesh.Spacing) (x, z float64) {
	_, high := f.Extremes(f.Bounds())
	var count float64
	for i, v := range samplesOf(t, f) {
		if v > 0.8*high {
			x, z, count = x+float64(i%f.Size().X)*spacing.X, z+float64(i/f.Size().X)*spacing.Z, count+1
		}
	}
	return x / count, z / count
}

// A hill in the base marks one place, and everything else is put on it. A prop faces a second prop.
func TestEverythingStaysOnItsGround(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 7))
		d := documentOf(t, meshtest.Field(t, 101, 81, func(x, z int) float32 { return float32(max(0, 8-math.Hypot(float64(x-60), float64(z-30)))) }))
		flag, way := props.Place("builtin:flag", 120, 60), road(200, 120, 60, 130, 70)
		flag.Yaw = 90
		scene := d.Scene()
		scene.Bookmarks = []Bookmark{{"Hill", camera.Camera{Mode: camera.Orbit, Eye: [3]float64{120, 0, 90}, Distance: 30}}}
		do(t, d, SetScene{scene})
		do(t, d, SetMaterials{splat.Defaults(d.Range(), 0)}, held(brush.Raise, 120, 60, 12, 0.1), held(brush.Paint, 120, 60, 12, 0.1),
			held(brush.Protect, 120, 60, 12, 0.1), AddPath{way}, SetDrape{texture.Drape{Path: "photo.png", Opacity: 1}},
			AddProps{[]props.Placement{flag, props.Place("builtin:tree", 130, 60)}})
		for range 6 {
			size, cell := d.Surface().Size(), d.Surface().Spacing()
			command := []Command{
				Repair{Repairs{Crop: image.Rect(3, 2, size.X-1, size.Y-4)}}, Repair{Repairs{FlipX: true, Turns: random.IntN(4)}},
				Repair{Repairs{FlipZ: true}}, Repair{Repairs{Turns: 1 + random.IntN(3), SquareCells: true}}, Extend{West: 30, North: 8, South: 17},
				Resample{image.Pt(90+random.IntN(60), 90+random.IntN(60))}, SetWorld{mesh.Spacing{X: cell.X * 1.3, Z: cell.Z}, mesh.Range{Low: -40, High: 160}},
				cropArea{Area{3.3, 1.7, d.state.world()[0] - 7, d.state.world()[1] - 3}, true},
			}[random.IntN(8)]
			do(t, d, command)
			s := d.state
			x, z := peak(t, s.base.Result, s.spacing)
			want := func(what string, gotX, gotZ float64) {
				if math.Hypot(gotX-x, gotZ-z) > 1.2*max(s.spacing.X, s.spacing.Z) {
					t.Fatalf("seed %d: after %+v the %s is at %v, %v and its hill at %v, %v", seed, command, what, gotX, gotZ, x, z)
				}
			}
			for what, f := range map[string]*mesh.Field{"mask": d.Mask(), "paint": d.Cover().Paint[0], "sculpting": s.layers[0].offset} {
				gotX, gotZ := peak(t, f, s.spacing)
				want(what, gotX, gotZ)
			}
			flag, tree, start := d.Props()[0], d.Props()[1], d.Routes()[0].Line[0]
			want("flag", flag.X, flag.Z)
			pivot := d.Scene().Bookmarks[0].Camera.Pivot()
			want("bookmark", pivot.X(), pivot.Z())
			want("road", start.X(), start.Z())
			if facing := bearing(tree.X-flag.X, tree.Z-flag.Z); math.Abs(facing-flag.Yaw) > 1e-9 {
				t.Fatalf("seed %d: after %+v the flag faces %v, not %v", seed, command, flag.Yaw, facing)
			}
			if u, v := d.Drape().Locate(flag.X/s.world()[0], flag.Z/s.world()[1]); math.Hypot(u-120.0/200, v-60.0/160) > 1e-9 {
				t.Fatalf("seed %d: after %+v the flag stands at %v, %v of the drape", seed, command, u, v)
			}
		}
	}
}

func TestSymmetricPathsKeepTheirCopies(t *testing.T) {
	d, way := documentOf(t, meshtest.Field(t, 101, 81, func(_, _ int) float32 { return 0 })), spline.Default(spline.Ridge, 200)
	way.Points, way.Symmetry = []spline.Point{{X: 30, Z: 40}, {X: 50, Z: 110}}, "mirror-x"
	do(t, d, AddPath{way}, AddProps{[]props.Placement{props.Place("builtin:tree", 100, 3), props.Place("builtin:rock", 100, 80)}})
	before := d.Surface().Snapshot()
	do(t, d, Repair{Repairs{Turns: 1}})
	if paths := d.Layers()[1].Paths; len(paths) != 1 || paths[0].Symmetry != "mirror-z" {
		t.Errorf("turned, the paths are %+v", paths)
	}
	do(t, d, Repair{Repairs{Turns: 3}}, Repair{Repairs{Crop: image.Rect(5, 4, 101, 81)}})
	if paths := d.Layers()[1].Paths; len(paths) != 2 || paths[1].Name != "Ridge 2" || len(d.Props()) != 1 {
		t.Errorf("cropped, the paths are %+v and the props %+v", paths, d.Props())
	}
	// A ridge's crags are its own, so only its bulk is compared.
	for _, x := range []int{20, 80} {
		if was, is := before.At(x, 37), d.Surface().At(x-5, 33); was < 1 || math.Abs(float64(is/was)-1) > 0.4 {
			t.Errorf("the ridge at column %d went from %v to %v m", x, was, is)
		}
	}
}

func TestHeightsInMetresStretchWithTheRange(t *testing.T) {
	d, river := rough(t, 60, 60), spline.Default(spline.River, 1000)
	river.Points = []spline.Point{{X: 10, Z: 10, Lift: 1}, {X: 100, Z: 100}}
	do(t, d, AddPath{river}, AddPath{road(1000, 10, 100, 100, 10)}, SetMaterials{[]splat.Material{{Name: "Snow", Metres: 1, Height: &splat.Band{Low: 30, High: 80, Fade: 2}}}})
	do(t, d, SetWorld{mesh.Spacing{X: 6, Z: 6}, mesh.Range{Low: 0, High: 300}})
	paths, band := d.Layers()[1].Paths, *d.Cover().Materials[0].Height
	if p := paths[0]; band != (splat.Band{Low: 150, High: 300, Fade: 6}) || p.Depth != 3*river.Depth || p.Width != 3*river.Width ||
		p.Points[0] != (spline.Point{X: 30, Z: 30, Lift: 3}) || math.Abs(paths[1].Grade-road(1000).Grade) > 1e-9 {
		t.Errorf("the band is %v and the paths %+v", band, paths)
	}
}

func TestExtendingSurvivesAllThatFollows(t *testing.T) {
	folder := t.TempDir()
	path := paint(t, folder, "hills.png", 71, 51, dome)
	d := open(t, path, metreLevels)
	do(t, d, Repair{Repairs{Crop: image.Rect(10, 5, 61, 46), Turns: 1}}, Resample{image.Pt(21, 26)}, held(brush.Raise, 0, 50, 20, 0.1))
	old := d.Surface().Snapshot()
	do(t, d, Extend{West: 41, North: 8, East: 20})
	if size := d.Surface().Size(); size != image.Pt(36, 28) {
		t.Fatalf("the size is %v", size)
	}
	wantInside(t, d, old, image.Pt(10, 2))

	// Each step is followed by a repaint and its reverse, which replay the base from its source.
	for _, command := range []Command{
		ClearMask{}, Repair{Repairs{Turns: 1, FlipZ: true}}, Repair{Repairs{Crop: image.Rect(1, 3, 25, 36)}}, Extend{South: 9, East: 30},
		Resample{image.Pt(80, 90)}, Repair{Repairs{Crop: image.Rect(0, 0, 40, 5)}}, Extend{South: 50},
	} {
		do(t, d, command)
		d = open(t, save(t, d, "extended.terrain"), OpenOptions{})
		before := d.Surface().Snapshot()
		for _, lift := range []float64{40, 0} {
			paint(t, folder, filepath.Base(path), 71, 51, func(u, v float64) float64 { return dome(u, v) + lift })
			do(t, d, Reload{reread(t, d, path)})
			checkHeights(t, d.Surface(), 1e-4, func(x, z int) float32 { return before.At(x, z) + float32(lift) })
		}
	}
	wantRefusal(t, d, Extend{West: -1}, "crop the terrain")
	wantRefusal(t, d, Extend{West: math.NaN()}, "NaN")
	wantRefusal(t, d, Extend{East: 1e300}, "too large")
}
