package tileset_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/texture"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

// stripes has five plain materials, each painted on a band from west to east. Only the last is red.
func stripes(t *testing.T, side int) (cover splat.Cover) {
	for i := range 5 {
		tint := [3]float32{float32(i / 4), 0.5, 0.1}
		cover.Materials = append(cover.Materials, splat.Material{Name: string(rune('a' + i)), Metres: float64(i + 1), Tint: tint, PaintOnly: i > 0})
		cover.Paint = append(cover.Paint, meshtest.Field(t, side, side, func(_, z int) float32 {
			if 5*z/side == i {
				return 1
			}
			return 0
		}))
	}
	return cover
}

func texelAt(p tileset.Picture, cells image.Rectangle, sample image.Point) []byte {
	last, local := p.Image.Rect.Max.Sub(image.Pt(1, 1)), sample.Sub(cells.Min)
	return p.Image.Pix[p.Image.PixOffset(last.X*local.X/cells.Dx(), last.Y*local.Y/cells.Dy()):][:4]
}

func TestMaterialsAndPropsStreamFromEveryPreset(t *testing.T) {
	for name, c := range map[string]struct {
		export.Settings
		side int
	}{
		"tiles":  {export.Settings{Format: export.PNG, Patch: 32, Centre: true}, 65},
		"meshes": {export.Settings{Patch: 32, LODs: 1, Mesher: export.Grid}, 65},
		"unity":  {export.Settings{Preset: export.Unity, Patch: 32}, 65},
		"unreal": {export.Settings{Preset: export.Unreal, Fit: export.Pad, Size: image.Pt(316, 316), ColourSize: 128}, 316},
	} {
		t.Run(name, func(t *testing.T) {
			surface, far := rough(t, c.side, c.side, square), 2*float64(c.side-1)
			standing := []export.Prop{{X: 3, Z: 5, Yaw: 30, Lift: 1}, {X: 64, Z: 64}, {X: far, Z: far}}
			for i := range standing {
				standing[i].Model, standing[i].Scale, standing[i].Collision = "builtin:turbine", 2, "walkable"
			}
			dir := write(t, surface, export.Options{Settings: c.Settings, Dressing: export.Dressing{Cover: stripes(t, c.side), Props: standing, Water: true, SeaLevel: -3}})
			e := open(t, dir, tileset.Options{})
			l, found := e.Layout(), []tileset.Prop(nil)
			if len(l.Materials) != 5 || l.Materials[2] != (tileset.Material{Name: "c", Metres: 3}) || !l.Water || l.SeaLevel != -3 {
				t.Fatalf("the layout is %+v", l)
			}
			for _, index := range points(l.Patches()) {
				load(t, e, index, tileset.GroundPart, 0)
				found = append(found, load(t, e, index, tileset.PropsPart, 0).Props...)
				for _, level := range []int{0, 3} {
					checkStripes(t, load(t, e, index, tileset.MapsPart, level).Maps, l.Region(index), c.side)
				}
			}
			if len(found) != len(standing) {
				t.Fatalf("there are %d props", len(found))
			}
			checkProps(t, found, standing, surface, &l)

			if colour, _, err := e.Textures(t.Context(), 4); err != nil || colour.Pix[0] <= colour.Pix[1] {
				t.Errorf("the last material is not red: %v", err)
			}
			plain := load(t, open(t, dir, tileset.Options{Skin: tileset.ColourSkin}), image.Point{}, tileset.MapsPart, 0).Maps
			rich := load(t, open(t, dir, tileset.Options{Skin: tileset.SplatSkin}), image.Point{}, tileset.MapsPart, 0).Maps
			if plain.Splat[0].Image != nil || rich.Colour.Image != nil || rich.Splat[1].Image == nil {
				t.Errorf("the options leave %+v and %+v", plain, rich)
			}
		})
	}
}

func checkStripes(t *testing.T, maps *tileset.Maps, cells image.Rectangle, side int) {
	t.Helper()
	for material := range 5 {
		sample := image.Pt(cells.Min.X+1, (2*material+1)*side/10)
		if !sample.In(cells) {
			continue
		}
		if share := texelAt(maps.Splat[material/4], cells, sample)[material%4]; share != 255 {
			t.Errorf("material %d has a share of %d at %v", material, share, sample)
		}
		if maps.Colour.Image == nil {
			t.Fatal("there is no colour")
		}
		if colour := texelAt(maps.Colour, cells, sample); (colour[0] > colour[1]) != (material == 4) {
			t.Errorf("material %d has the colour %v at %v", material, colour, sample)
		}
	}
}

func checkProps(t *testing.T, found []tileset.Prop, standing []export.Prop, surface mesh.Surface, l *tileset.Layout) {
	t.Helper()
	for i, got := range found {
		want, at := standing[i], got.Position.Sub(l.Origin)
		height, _ := surface.Ground(want.X, want.Z)
		if math.Hypot(at[0]-want.X, at[2]-want.Z)+math.Abs(at[1]-height-want.Lift) > 0.01 || got.Lift != want.Lift || got.Yaw != want.Yaw || got.Scale != 2 || got.Collision != "walkable" {
			t.Errorf("prop %d is %+v, want %+v on ground at %g", i, got, want, height)
		}
		if got.Model != found[0].Model || got.Model.Placeholder || len(got.Model.Features) == 0 {
			t.Errorf("prop %d does not share a model with the features of its meta file: %q", i, got.Model.Warnings)
		}
	}
}

func TestAnExportKeepsItsLookAndShowsItsDrape(t *testing.T) {
	var photo bytes.Buffer
	meshtest.Must(t, png.Encode(&photo, image.NewGray(image.Rect(0, 0, 4, 4))))
	drape := texture.Drape{Path: filepath.Join(t.TempDir(), "photo.png"), Opacity: 1}
	meshtest.Must(t, os.WriteFile(drape.Path, photo.Bytes(), 0o666))
	look := &export.Look{SunAzimuth: 100, SunElevation: 5, Haze: 0.75, Ramp: []export.RampStop{{Position: 0.5, Colour: [3]float32{1, 0.5, 0}}}}
	want := &tileset.Look{SunAzimuth: 100, SunElevation: 5, Haze: 0.75, Ramp: []tileset.RampStop{tileset.RampStop(look.Ramp[0])}}
	for _, drape := range []texture.Drape{{}, drape, {Path: drape.Path + ".gone", Opacity: 1}} {
		dressing := export.Dressing{Cover: splat.Cover{Materials: []splat.Material{{Name: "a", Metres: 1}}}, Drape: drape, Look: look}
		dir := write(t, rough(t, 9, 9, square), export.Options{Settings: export.Settings{Format: export.PNG, Patch: 8}, Dressing: dressing})
		e, draped := open(t, dir, tileset.Options{Skin: tileset.BestSkin}), filepath.Ext(drape.Path) == ".png"
		maps := load(t, e, image.Point{}, tileset.MapsPart, 0).Maps
		if l := e.Layout(); !reflect.DeepEqual(l.Look, want) || l.Draped != draped || (maps.Colour.Image != nil) != draped || (maps.Splat[0].Image == nil) != draped {
			t.Errorf("with the drape %q the layout is %+v, the look %+v and the maps %+v", drape.Path, l, l.Look, maps)
		}
	}
}
