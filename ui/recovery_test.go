//go:build linux

package ui

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"terrain-editor/editor"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/parallel"
)

// mishap tells a copy of this program how to end, by the name of the project that it gives.
const mishap = "TERRAIN_EDITOR_TEST_MISHAP"

type brokenModal struct{}

func (brokenModal) heading() (string, float32) { return "Broken", 100 }
func (brokenModal) draw(*app) bool             { panic("out of luck") }

// meetMishap edits a project in a real window, which then ends badly at once.
func meetMishap(t *testing.T, path string) {
	w, err := openWindow(Options{Version: "1.2.3"}, "")
	meshtest.Must(t, err)
	a := w.app
	doc, err := editor.Open(t.Context(), path, editor.OpenOptions{})
	meshtest.Must(t, err)
	a.adopt(doc)
	a.recovery.offer = nil
	for _, height := range []float64{11, 77} { // the second is not yet due for the journal
		a.do(editor.SetVertexHeight{Vertices: []image.Point{{3, 4}}, Height: height})
		meshtest.Must(t, w.draw())
	}
	ctx, signal := context.WithCancel(t.Context())
	t.Cleanup(signal)
	switch filepath.Base(path) {
	case "frame.terrain":
		a.push(brokenModal{})
	case "signal.terrain":
		signal()
	case "worker.terrain":
		runtime.GOMAXPROCS(2)
		// The second job starts from within the frame loop.
		idle := func(context.Context, parallel.Progress) (int, error) { return 0, nil }
		startTask(a, "Waiting", "", idle, func(int) {
			editor.StartJob(func(ctx context.Context, _ parallel.Progress) (int, error) {
				return 0, parallel.Each(ctx, 2, func(*int, int) error { panic("out of luck") })
			}, nil)
		})
	}
	fmt.Println(w.run(ctx))
	os.Exit(1)
}

func TestWorkOutlivesMishapsAndDamage(t *testing.T) {
	if path := os.Getenv(mishap); path != "" {
		mainThread <- func() { meetMishap(t, path) }
		select {}
	}
	folder := t.TempDir()
	t.Setenv("XDG_STATE_HOME", folder)
	flat, err := editor.NewFlat(image.Pt(300, 20), mesh.Spacing{X: 1, Z: 1}, mesh.Range{High: 80})
	meshtest.Must(t, err)
	for _, name := range []string{"signal", "frame", "worker"} {
		path := filepath.Join(folder, name+projectExtension)
		meshtest.Must(t, flat.Snapshot().Save(t.Context(), path, nil))
		victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout="+patience.String())
		victim.Env = append(os.Environ(), mishap+"="+path)
		output, _ := victim.CombinedOutput()
		if !strings.Contains(string(output), "your unsaved work is kept in "+folder) {
			t.Fatalf("after a mishap in a %s: %s", name, output)
		}
		if name != "signal" {
			report, _ := os.ReadFile(string(regexp.MustCompile(`/\S+\.txt`).Find(output)))
			if !regexp.MustCompile(`(?s)1\.2\.3.*out of luck.*recovery_test\.go`).Match(report) {
				t.Errorf("after a panic in a %s: %s\nthe report is %q", name, output, report)
			}
		}
	}

	d := launch(t, "")
	if d.find("Recover signal.terrain/Recover"); !d.shows("A report of the crash") {
		t.Error("the report is not mentioned")
	}
	d.click("Recover frame.terrain/Discard", "Discard work/Discard", "Recover worker.terrain/Recover")
	if height := d.surface().Field().At(3, 4); height != 77 || d.title() != "*worker.terrain - "+productName {
		t.Errorf("recovered %s, with a height of %g", d.title(), height)
	}
	d.press("ctrl+s")
	d.waitFor("the journal to go", func(*app) bool {
		journals, _ := filepath.Glob(filepath.Join(stateFolder(), "*", "journal"))
		return len(journals) == 1
	})
	if lost := editor.FindLost(stateFolder()); len(lost) != 1 || lost[0].Name != "signal.terrain" {
		t.Errorf("left for later: %+v", lost)
	}

	path := filepath.Join(folder, "worker.terrain")
	file, err := os.ReadFile(path)
	meshtest.Must(t, errors.Join(err, os.WriteFile(path, file[:len(file)-9], 0o666)))
	for button, want := range map[string]float32{"Open the rest": 77, "Open the backup": 10} {
		d.inspect(func(a *app) { a.open(path) })
		d.click("Damaged project/" + button)
		if height, path := d.surface().Field().At(3, 4), get(d, func(a *app) string { return a.doc.Path() }); height != want || path != "" {
			t.Errorf("%s gave a height of %g, to be saved in %q", button, height, path)
		}
	}
}

func TestAProjectThatOpensInPartSaysSoAndOutlivesSaving(t *testing.T) {
	ground, path := meshtest.Rough(t, 9, 9, 1), filepath.Join(t.TempDir(), "a.terrain")
	meshtest.Must(t, project.Write(t.Context(), path, &project.Project{
		Spacing: mesh.Spacing{X: 1, Z: 1}, Range: mesh.Range{High: 80}, Base: project.Base{Source: ground, Result: ground}, Props: []byte(`{"props": 7}`),
	}, nil))
	original, err := os.ReadFile(path)
	meshtest.Must(t, err)
	d := launch(t, path)
	if d.find("Opened in part/OK"); !d.shows("The saved props are unusable") {
		t.Error("the props are not mentioned")
	}
	d.click("Opened in part/OK")
	for _, want := range []string{"Saved " + path + ", and kept the damaged file as a.terrain.damaged", "Saved " + path} {
		d.inspect(func(a *app) { a.save(false, nil) })
		d.waitFor(want, func(a *app) bool { return a.notice == want })
	}
	if kept, err := os.ReadFile(path + ".damaged"); string(kept) != string(original) {
		t.Errorf("the original is lost: %v", err)
	}
}
