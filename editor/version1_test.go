package editor

import (
	"encoding/binary"
	"errors"
	"flag"
	"hash/crc32"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"terrain-editor/brush"
	"terrain-editor/brush/erosion"
	"terrain-editor/brush/spline"
	"terrain-editor/editor/camera"
	"terrain-editor/editor/props"
	"terrain-editor/io/export"
	"terrain-editor/io/heightmap"
	"terrain-editor/io/project"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

// everything is a project of format version 1 that uses every feature. Files in the wild do not
// change, so neither may it, nor the values below: a new feature gets a new file.
const everything = "testdata/everything-v1.terrain"

var remakeEverything = flag.Bool("remake-version-1", false, "write "+everything+" anew, which defeats its purpose")

// described is all that the file holds but samples.
type described struct {
	Spacing    mesh.Spacing
	Range      mesh.Range
	Transforms []project.Transform
	Layers     []Layer
	Active     int
	Materials  []splat.Material
	Drape      texture.Drape
	Props      []props.Placement
	Wind       props.Wind
	Scene      Scene
	Export     ExportSetup
	Link       link
	Unknown    []project.Section
}

func version1(folder string) described {
	file := func(name string) string { return filepath.Join(folder, filepath.FromSlash(name)) }
	return described{
		Spacing: mesh.Spacing{X: 2, Z: 2.5}, Range: mesh.Range{Low: -20, High: 80},
		Transforms: []project.Transform{
			{Deterrace: &project.Deterrace{Step: 0.5, Sea: -1}}, {Crop: &project.Crop{West: 1, North: 0.5, East: 18, South: 29}},
			{Extend: &project.Extend{West: -1, North: 0.5, East: 16, South: 30}},
			{Extend: &project.Extend{West: -2, North: 0.5, East: 18, South: 31}}, {Resample: &project.Resample{Width: 24, Height: 260}},
			{Orient: &project.Orient{FlipX: true, Turns: 1}}, {Remap: &project.Remap{From: [2]float64{0, 40}, To: [2]float64{-20, 80}}},
			{Invert: &project.Invert{Range: [2]float64{-20, 80}}},
			{Curve: &project.Curve{Range: [2]float64{-20, 80}, Points: [][2]float64{{0, 0}, {0.5, 0.3}, {1, 1}}}}, {Shift: &project.Shift{By: 1.5}},
		},
		Layers: []Layer{
			{Name: `Höhen "100%s"`, Kind: SculptLayer, Opacity: 0.75},
			{Name: "Erosion", Kind: SculptLayer, Locked: true, Opacity: 1},
			{Name: "山", Kind: SculptLayer, Hidden: true, Opacity: 1},
			{Name: "Ways", Kind: PathLayer, Opacity: 0.9, Paths: []spline.Path{
				{Name: "High road", Kind: spline.Road, Points: []spline.Point{{X: 20, Z: 10}, {X: 90, Z: 40, Lift: 2}, {X: 150, Z: 20}}, Width: 6, Shoulder: 4, Profile: "flat", Depth: 0.1, Grade: 12, Material: "Gravel"},
				{Name: "Brook", Kind: spline.River, Points: []spline.Point{{X: 200, Z: 5}, {X: 220, Z: 50}}, Width: 8, Shoulder: 5, Profile: "round", Depth: 2},
				{Name: "Dyke", Kind: spline.Ridge, Points: []spline.Point{{X: 300, Z: 10}, {X: 360, Z: 10}}, Width: 10, Shoulder: 3, Profile: "sharp", Depth: 5, Symmetry: "mirror-z"},
			}},
			{Name: "No ways yet", Kind: PathLayer, Hidden: true, Locked: true, Opacity: 0},
		},
		Active: 2,
		Materials: []splat.Material{
			{Name: "Grass", Colour: "builtin:grass", Metres: 4, Tint: [3]float32{0.5, 1, 0.25}},
			{Name: "Rock", Colour: file("art/rock.png"), Normal: file("art/rock n.png"), Metres: 12, Height: &splat.Band{Low: 5, High: 70, Fade: 3},
				Slope: &splat.Band{Low: 40, High: 90, Fade: 10}, Curvature: &splat.Band{Low: -5, High: 30, Fade: 2}, Flow: &splat.Band{High: 0.5, Fade: 0.1}},
			{Name: "Gravel", Metres: 2, PaintOnly: true},
		},
		Drape: texture.Drape{Path: file("../photo.jpg"), Opacity: 0.6, Frame: [2][3]float64{{0, 1, 0}, {-0.5, 0, 1}}},
		Props: []props.Placement{
			{Model: "builtin:tree", X: 30, Z: 20, Lift: -0.5, Yaw: 45, Scale: 1.5, Collision: props.Solid},
			{Model: "builtin:boat", X: 210, Z: 25, Scale: 1, Collision: props.None, Floats: true, Route: "Brook", Speed: -8},
			{Model: file("models/hütte.glb"), X: 400, Z: 40, Yaw: 300, Scale: 2, Collision: props.Walkable},
		},
		Wind: props.Wind{Speed: 35, From: 200},
		Scene: Scene{SunAzimuth: 100, SunElevation: 12, Haze: 0.3, Water: true, SeaLevel: 4,
			Ramp:      []RampStop{{0, [3]float32{0.8, 0.6, 0.4}}, {1, [3]float32{0.5, 0.2, 0.1}}},
			Bookmarks: []Bookmark{{"Gate", camera.Camera{Mode: camera.Fly, Eye: mgl64.Vec3{80, 60, 200}, Yaw: 0.5, Pitch: -0.3, Distance: 120}}}},
		Export: ExportSetup{Folder: "patches", Settings: export.Settings{
			Format: "obj", Mesher: "roam", Patch: 64, MaxError: new(0.25), LODs: 2, Seams: "skirt", Scene: true, Collision: true, Centre: true,
			TileRange: mesh.Range{Low: -50, High: 150}, Normals: "down", Slopes: true, Images: []string{"roads.png"}, NoSplat: true, NoProps: true, ColourSize: 256,
		}},
		Link: link{Path: file("painted.r16"), Files: []string{file("painted.r16")}, Linked: true, Range: [2]float64{0, 40}, Scaled: true, Given: [2]float64{0, 40},
			Reading: heightmap.Reading{RawSize: image.Pt(20, 30), RawType: "u16le", NoData: new(65535.0), SingleTile: true, MaxSamples: 1 << 30},
			Step:    0.5, Terraced: true, Assumed: []string{"It is little-endian."}, Voids: 3, Raw: true},
		Unknown: []project.Section{{Name: "notes", Data: []byte("kept \x00\xff as it is")}},
	}
}

func makeVersion1(t *testing.T, want described) {
	source := meshtest.Field(t, 20, 30, func(x, z int) float32 { return float32((x*x+3*z)%60) / 2 })
	s := newState(source, want.Spacing, want.Range)
	must(t, s.replay(t.Context(), chainOf(project.Base{Source: source, Transforms: want.Transforms}), nil))
	base := s.base
	d := newDocument(newState(base.Result, want.Spacing, want.Range), "", "")
	d.state.base, d.state.link, d.state.unknown, d.state.drape = base, want.Link, want.Unknown, want.Drape
	paint := held(brush.Paint, 100, 30, 20, 0.1)
	paint.Brush.Material = 2
	do(t, d, SetMaterials{want.Materials}, SetScene{want.Scene}, SetWind{want.Wind}, AddProps{want.Props},
		held(brush.Raise, 60, 30, 25, 0.3), held(brush.Flatten, 510, 30, 25, 0.1), paint, held(brush.Protect, 450, 30, 20, 0.1),
		Erode{erosion.DefaultHydraulic()}, AddLayer{}, held(brush.Lower, 250, 30, 20, 0.5), AddLayer{Kind: PathLayer})
	for _, path := range want.Layers[3].Paths {
		do(t, d, AddPath{path})
	}
	do(t, d, AddLayer{Kind: PathLayer})
	for i, l := range want.Layers {
		do(t, d, l.setting(i))
	}
	d.SelectLayer(want.Active)
	must(t, errors.Join(os.MkdirAll(filepath.Dir(everything), 0o777), os.RemoveAll(everything), d.SetExport(want.Export)))
	must(t, d.Snapshot().Save(t.Context(), everything, nil))
}

func TestAVersionOneProjectWithEverythingStillOpens(t *testing.T) {
	want := version1(absolute("testdata"))
	if *remakeEverything {
		makeVersion1(t, want)
	}
	d, err := Open(t.Context(), everything, OpenOptions{})
	must(t, err)
	s := d.state
	got := described{s.spacing, d.Range(), s.base.Transforms, d.Layers(), d.ActiveLayer(), d.Cover().Materials, d.Drape(), d.Props(), d.Wind(), d.Scene(), d.Export(), s.link, s.unknown}
	if diff := cmp.Diff(want, got); diff != "" || len(d.Warnings()) > 0 || d.Modified() {
		t.Errorf("warnings %q, modified %v, and:\n%s", d.Warnings(), d.Modified(), diff)
	}
	// Stored samples come back exactly.
	for name, grid := range map[string]struct {
		field *mesh.Field
		sum   uint32
	}{
		"source": {s.base.Source, 0xc7f87f8c}, "result": {s.base.Result, 0x3ebdcc60},
		"offset": {s.layers[0].offset, 0xe41f0e0b}, "coverage": {s.layers[0].coverage, 0xe66ed8b8},
		"eroded": {s.layers[1].offset, 0xc3d4a487}, "hidden": {s.layers[2].offset, 0x27dd1b44},
		"flow": {d.Flow(), 0x96575ded}, "deposit": {d.Deposit(), 0x3b0f6894}, "mask": {d.Mask(), 0xf9cf452c}, "paint": {s.paint[2], 0x4220881e},
	} {
		sum := crc32.NewIEEE()
		must(t, binary.Write(sum, binary.LittleEndian, samplesOf(t, grid.field)))
		if sum.Sum32() != grid.sum {
			t.Errorf("the checksum of %s is %#x", name, sum.Sum32())
		}
	}
	// The transforms still mean what they did, so a reload moves nothing.
	again := newState(s.base.Source, s.spacing, s.heights)
	must(t, again.replay(t.Context(), chainOf(s.base), nil))
	if diff := cmp.Diff(samplesOf(t, s.base.Result), samplesOf(t, again.base.Result), cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		t.Errorf("replaying the transforms gives another base:\n%s", diff)
	}
	// The ground is worked out from them: on the hill, the flat, the hidden pit, the road, the brook and both dykes.
	for at, want := range map[image.Point]float64{{30, 18}: 29.250, {257, 12}: 31.344, {125, 12}: 7.356, {45, 16}: 28.933, {105, 11}: -0.601, {165, 4}: 16.186, {165, 19}: 14.937} {
		if got := s.composite.At(at.X, at.Y); math.Abs(float64(got)-want) > 0.01 {
			t.Errorf("the height at %v is %.3f", at, got)
		}
	}
}
