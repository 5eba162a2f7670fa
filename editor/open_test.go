package editor

import (
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"terrain-editor/assets"
	"terrain-editor/brush"
	"terrain-editor/editor/camera"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func save(t *testing.T, d *Document, name string) string {
	t.Helper()
	path, snapshot := filepath.Join(t.TempDir(), name), d.Snapshot()
	must(t, snapshot.Save(t.Context(), path, nil))
	d.MarkSaved(snapshot, path)
	return path
}

func open(t *testing.T, path string, options OpenOptions) *Document {
	t.Helper()
	d, err := Open(t.Context(), path, options)
	must(t, err)
	return d
}

func TestReopenedProjectCarriesOnTheSame(t *testing.T) {
	d, random := rough(t, 300, 140), rand.New(rand.NewPCG(5, 5))
	scene := d.Scene()
	scene.Bookmarks = []Bookmark{{`100% "höhe"`, camera.Framing(d.Surface().Box(d.Surface().Bounds()), 1.5)}}
	do(t, d, SetScene{scene})
	for range 4 {
		path := save(t, d, "named like a picture.png")
		again := open(t, path, OpenOptions{})
		if again.Modified() || again.Path() != path || again.Name() != "named like a picture.png" || !IsProject(path) {
			t.Errorf("reopened as %q at %q, modified %v", again.Name(), again.Path(), again.Modified())
		}
		for range 10 {
			wantLikeness(t, again, look(t, d), "after reopening")
			command := randomCommand(random, d)
			do(t, d, command)
			do(t, again, command)
		}
	}
}

func TestModifiedFollowsTheSavedStep(t *testing.T) {
	d := rough(t, 50, 50)
	do(t, d, held(brush.Raise, 20, 20, 20, 0))
	saved := look(t, d)
	begin(t, d, held(brush.Lower, 60, 60, 20, 0.1))
	path := save(t, d, "a.terrain")
	wantLikeness(t, open(t, path, OpenOptions{}), saved, "saved during a stroke")
	expect := func(want bool, when string) {
		t.Helper()
		if d.Modified() != want {
			t.Errorf("Modified is %v %s", !want, when)
		}
	}
	expect(true, "with the stroke open")
	d.Undo()
	expect(false, "at the saved step")
	d.Undo()
	expect(true, "before the saved step")
	do(t, d, held(brush.Smooth, 20, 20, 20, 0))
	expect(true, "on another branch")
	if d.MarkSaved(rough(t, 4, 4).Snapshot(), "other.terrain"); d.Path() != path {
		t.Error("another document's snapshot renamed this one")
	}
}

func TestOptionsApplyToHeightmapsAndProjects(t *testing.T) {
	picture := filepath.Join(t.TempDir(), "island.png")
	must(t, os.WriteFile(picture, assets.Island, 0o600))
	plain := open(t, picture, OpenOptions{})
	options := OpenOptions{Range: &mesh.Range{Low: -50, High: 950}, WorldSize: 4096, Size: image.Pt(129, 65)}
	fromPicture, fromProject := open(t, picture, options), open(t, save(t, plain, "island.terrain"), options)
	for _, d := range []*Document{fromPicture, fromProject} {
		if s := d.Surface(); s.Size() != options.Size || s.Spacing() != (mesh.Spacing{X: 32, Z: 64}) || d.Range() != *options.Range || d.Undo() {
			t.Errorf("%s: %v samples, spacing %v, range %v, or it could be undone", d.Name(), s.Size(), s.Spacing(), d.Range())
		}
	}
	want := meshtest.Samples(t, fromPicture.Surface())
	for i, h := range meshtest.Samples(t, fromProject.Surface()) {
		if max(h-want[i], want[i]-h) > 1e-3 {
			t.Fatalf("sample %d is %v from the project and %v from the picture", i, h, want[i])
		}
	}
	if fromPicture.Modified() || fromPicture.Path() != "" || !fromProject.Modified() {
		t.Error("only the project differs from a file that Save would replace")
	}
	for _, bad := range []OpenOptions{{Size: image.Pt(1, 1)}, {WorldSize: -5}, {Range: &mesh.Range{}}} {
		if _, err := Open(t.Context(), fromProject.Path(), bad); err == nil || !strings.Contains(err.Error(), "island.terrain") {
			t.Errorf("%+v gave %v", bad, err)
		}
	}
}

func TestProjectFromAnotherVersion(t *testing.T) {
	level := func(v float32) *mesh.Field { return meshtest.Field(t, 9, 9, func(_, _ int) float32 { return v }) }
	ground, path := level(10), filepath.Join(t.TempDir(), "later.terrain")
	written := &project.Project{
		Spacing: mesh.Spacing{X: 1, Z: 1}, Range: mesh.Range{High: 100}, Base: project.Base{Source: ground, Result: ground},
		Layers: []project.Layer{{Opacity: 1, Offset: level(2), Coverage: level(0)}, {Opacity: 1, Offset: level(1), Coverage: level(0.5)}},
		Scene:  []byte(`{"haze": 7}`), Active: 1, Unknown: []project.Section{{Name: "holes", Data: []byte("caves")}},
	}
	must(t, project.Write(t.Context(), path, written, nil))
	d := open(t, path, OpenOptions{})
	if h := d.Surface().At(3, 3); h != 7 || len(d.Warnings()) != 1 || !reflect.DeepEqual(d.Scene(), DefaultScene(d.Range())) {
		t.Errorf("height %v, warnings %q, scene %v", h, d.Warnings(), d.Scene())
	}
	do(t, d, Resample{image.Pt(17, 17)}, MoveVertices{Vertices: []image.Point{{3, 3}}, By: 4})
	read, err := project.Read(t.Context(), save(t, d, "again.terrain"), nil)
	must(t, err)
	if h := d.Surface().At(3, 3); h != 11 || len(read.Layers) != 2 || !reflect.DeepEqual(read.Unknown, written.Unknown) {
		t.Errorf("height %v, %d layers, other sections %q", h, len(read.Layers), read.Unknown)
	}
}

func TestNewDocumentsStandAboveTheSea(t *testing.T) {
	flat, err := NewFlat(image.Pt(80, 4000), mesh.Spacing{X: 1, Z: 1}, mesh.Range{Low: -10, High: 245})
	must(t, err)
	if sea, ground := flat.Scene().SeaLevel, flat.Surface().Range(); sea <= -10 || sea >= -9 || ground.Low <= sea || ground.Span() != 0 {
		t.Errorf("sea at %v, ground %v", sea, ground)
	}
	island, err := Sample(t.Context())
	must(t, err)
	if sea, ground := island.Scene().SeaLevel, island.Surface().Range(); ground.Low >= sea || ground.High < 100 || island.Modified() {
		t.Errorf("the sample has its sea at %v and ground %v", sea, ground)
	}
	if _, err := NewFlat(image.Pt(9, 9), mesh.Spacing{}, mesh.Range{High: 1}); err == nil {
		t.Error("a terrain without spacing was made")
	}
}
