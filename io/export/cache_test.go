package export_test

import (
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// raised returns a copy of s with one sample higher.
func raised(t meshtest.Failer, s mesh.Surface, at image.Point, metres float32) mesh.Surface {
	t.Helper()
	field := s.Field()
	meshtest.Must(t, field.Write(image.Rectangle{at, at.Add(image.Pt(1, 1))}, []float32{s.At(at.X, at.Y) + metres}))
	return mesh.NewSurface(field, s.Spacing())
}

func TestCacheNeverChangesWhatIsWritten(t *testing.T) {
	forSeeds(t, 24, func(t *testing.T, random *rand.Rand) {
		dir, s := t.TempDir(), rough(t, 66, 50, random.Uint64())
		options := export.Options{Settings: anyMeshSettings(random), Range: mesh.Range{High: 900}, Cache: new(export.Cache)}
		options.Patch = 16
		mustWrite(t, dir, s, options)
		for range 5 {
			switch random.IntN(10) {
			case 0:
				options.Collision = !options.Collision
			case 1:
				options.Centre, dir = !options.Centre, oneOf(random, dir, t.TempDir())
			case 2:
				s = mesh.NewSurface(s.Field(), mesh.Spacing{X: 3, Z: s.Spacing().Z})
			case 3:
				options.Mesher, options.MaxError, options.MaxTriangles = export.TIN, nil, 1500
			case 4:
				options.Range.High *= 2
			default: // on or beside a seam, as often as not
				place := func() int { return 16*(1+random.IntN(2)) + oneOf(random, -1, 0, 1, 2, 5, 8) }
				s = raised(t, s, image.Pt(place(), place()), 300)
			}
			mustWrite(t, dir, s, options)
			fresh, uncached := t.TempDir(), options
			uncached.Cache = nil
			mustWrite(t, fresh, s, uncached)
			if diff := cmp.Diff(contents(t, fresh), contents(t, dir)); diff != "" {
				t.Fatalf("%+v: %s", options.Settings, diff)
			}
		}
	})
}

func TestCacheNeverChangesTilesMapsOrImages(t *testing.T) {
	forSeeds(t, 12, func(t *testing.T, random *rand.Rand) {
		dir, s, picture := t.TempDir(), rough(t, 65, 65, random.Uint64()), filepath.Join(t.TempDir(), "a.png")
		paint := func() {
			side := oneOf(random, 65, 128)
			grey := image.NewGray(image.Rect(0, 0, side, side))
			grey.Pix[random.IntN(len(grey.Pix))] = 255
			savePicture(t, picture, func(w io.Writer) error { return png.Encode(w, grey) })
		}
		paint()
		options := export.Options{Cache: new(export.Cache), Settings: export.Settings{
			Format: export.R16, Patch: 32, LODs: 2, Normals: export.GreenUp, Slopes: true, Images: []string{picture},
			TileRange: mesh.Range{Low: -5000, High: 5000},
		}}
		mustWrite(t, dir, s, options)
		for _, change := range random.Perm(12)[:8] {
			switch change {
			case 0:
				options.Format = oneOf(random, export.PNG, export.EXR, export.GLB)
			case 1:
				options.TileRange.High *= 2
			case 2:
				s = mesh.NewSurface(s.Field(), mesh.Spacing{X: 7, Z: 7})
			case 3:
				options.Normals = export.GreenDown
			case 4:
				options.Preset = oneOf(random, export.Unreal, export.Terrain3D)
			case 5:
				options.Patch = 16
			case 6:
				options.Fit, options.Size, options.Preset = oneOf(random, export.Pad, export.Resample), image.Pt(80, 80), ""
			case 7:
				paint()
			case 8:
				meshtest.Must(t, os.RemoveAll(filepath.Join(dir, oneOf(random, "image_a", "normals", "lod1"))))
			default:
				s = raised(t, s, image.Pt(32+random.IntN(5)-2, 32+random.IntN(5)-2), 300)
			}
			if options.Preset != "" {
				options.Fit, options.Size = "", image.Point{}
			}
			mustWrite(t, dir, s, options)
			fresh, uncached := t.TempDir(), options
			uncached.Cache = nil
			mustWrite(t, fresh, s, uncached)
			if diff := cmp.Diff(contents(t, fresh), contents(t, dir)); diff != "" {
				t.Fatalf("after change %d, %+v: %s", change, options.Settings, diff)
			}
		}
	})
}

func TestExportAgainRewritesOnlyWhatAnEditReaches(t *testing.T) {
	for _, cache := range []*export.Cache{nil, {}} {
		dir, s, options := t.TempDir(), rough(t, 97, 97, 1), patchesOf(32)
		options.Cache, options.MaxError, options.Range = cache, new(0.0), mesh.Range{High: 500}
		mustWrite(t, dir, s, options)
		if got := mustWrite(t, dir, s, options); got.Rewritten != 0 || got.Files != 10 {
			t.Errorf("without an edit: %+v", got)
		}
		if got := mustWrite(t, dir, raised(t, s, image.Pt(40, 40), 50), options); got.Rewritten != 2 {
			t.Errorf("%d files were rewritten for one patch and the manifest", got.Rewritten)
		}
	}
}

func TestCacheNoticesFilesChangedOnDisk(t *testing.T) {
	dir, s, options := t.TempDir(), rough(t, 97, 65, 1), patchesOf(32)
	options.Cache = new(export.Cache)
	mustWrite(t, dir, s, options)
	want := contents(t, dir)
	for range 10 { // some of these fall within one tick of the disk's clock
		sameSize := readFile(t, dir, "lod0/patch_00_00.glb")
		sameSize[len(sameSize)-9]++
		put(t, dir, "lod0/patch_00_00.glb", string(sameSize))
		meshtest.Must(t, os.Remove(filepath.Join(dir, "lod0/patch_02_01.glb")))
		if got := mustWrite(t, dir, s, options); got.Rewritten != 2 || !cmp.Equal(want, contents(t, dir)) {
			t.Fatalf("%d files were rewritten: %s", got.Rewritten, cmp.Diff(want, contents(t, dir)))
		}
	}
}
