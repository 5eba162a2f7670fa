package editor

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/editor/props"
)

var seeds = flag.Uint64("designers", 4, "how many random designers each property is tried on")

// saved returns the bytes of a document's project, saved in a folder.
func saved(t *testing.T, d *Document, folder string) []byte {
	t.Helper()
	path := filepath.Join(folder, "saved.terrain")
	must(t, d.Snapshot().Save(t.Context(), path, nil))
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// replay runs the recipe of one document, saved in a folder, on another. It returns its text.
func replay(t *testing.T, done, start *Document, folder string) string {
	t.Helper()
	text, err := done.Recipe(folder)
	must(t, err)
	path := filepath.Join(folder, "recipe.json")
	must(t, os.WriteFile(path, text, 0o600))
	recipe, err := ReadRecipe(path)
	if err == nil {
		err = recipe.Run(t.Context(), start, nil)
	}
	if err != nil || !bytes.Equal(saved(t, start, folder), saved(t, done, folder)) {
		t.Fatalf("%s\ngives another project, or fails: %v", text, err)
	}
	return string(text)
}

func TestTheRecipeOfAnythingGivesTheSameProject(t *testing.T) {
	for seed := range *seeds {
		g := newDesigner(t, 100+seed)
		for range 10 {
			g.act()
		}
		g.d.settle()
		start := g.d.Branch()
		g.d.history.limit = 1 << 20 // most steps are forgotten
		for range 90 {
			g.act()
		}
		must(t, g.d.Commit())
		if text := replay(t, g.d, start, g.folder); strings.Contains(text, filepath.Base(filepath.Dir(g.folder))) {
			t.Errorf("the recipe names its own folder:\n%s", text)
		}
	}
}

func TestAnythingIsSavedAndUndoneExactly(t *testing.T) {
	for seed := range *seeds {
		g := newDesigner(t, 200+seed)
		d := g.d
		timeline := []likeness{look(t, d)}
		for range 60 {
			d.SelectLayer(g.IntN(len(d.Layers())))
			err := d.Do(t.Context(), g.command())
			if labels, _ := d.History(); len(labels) == len(timeline) {
				timeline = append(timeline, look(t, d))
			} else if !look(t, d).is(timeline[len(labels)]) {
				t.Fatalf("seed %d: a command changed something and left no step; its error was %v", seed, err)
			}
		}
		wantCounted(t, d)
		saved(t, d, g.folder)
		reopened := open(t, filepath.Join(g.folder, "saved.terrain"), OpenOptions{})
		wantLikeness(t, reopened, look(t, d), "reopened")
		if !sameGrids(reopened.state.grids(), d.state.grids()) || reopened.ActiveLayer() != d.ActiveLayer() || reopened.Modified() || len(reopened.Warnings()) > 0 {
			t.Errorf("seed %d: the layers differ, or there are warnings: %q", seed, reopened.Warnings())
		}
		for range 12 {
			at := g.IntN(len(timeline))
			d.JumpTo(at)
			wantLikeness(t, d, timeline[at], "after a jump")
			if _, done := d.History(); done != at || d.ActiveLayer() >= len(d.Layers()) {
				t.Fatalf("seed %d: a jump to %d ended at %d, with layer %d active", seed, at, done, d.ActiveLayer())
			}
		}
	}
}

func TestARecipeFindsItsFilesAndKeepsWhatWasDone(t *testing.T) {
	folder := t.TempDir()
	source := paint(t, folder, "hills.png", 70, 50, dome)
	d, start := open(t, source, metreLevels), open(t, source, metreLevels)
	stamp := held(brush.Stamp, 60, 50, 30, 0)
	var err error
	// A file may have the name of a built-in pattern.
	stamp.Brush.Stamp, err = LoadPattern(t.Context(), paint(t, folder, brush.Stamps()[0].Name(), 30, 20, dome))
	must(t, err)
	placements := []props.Placement{props.Place("builtin:tree", 5, 5)}
	do(t, d, stamp, AddProps{placements}, SetLinked{false}, Reload{reread(t, d, paint(t, folder, "other.png", 35, 25, dome))})
	stamp.Points[0].X, placements[0].X = 0, 0 // the caller's to reuse
	if text := replay(t, d, start, folder); !strings.Contains(text, `"file": "other.png"`) {
		t.Errorf("the recipe is %s", text)
	}
}

func TestAThousandLargeStrokesStayWithinTheCap(t *testing.T) {
	d := rough(t, 140, 130)
	do(t, d, AddLayer{}, held(brush.Flatten, 100, 100, 60, 0.1))
	d.SelectLayer(0)
	d.history.limit = 4 << 20
	var recent []likeness
	for i := range 1000 {
		if i >= 940 {
			recent = append(recent, look(t, d))
		}
		do(t, d, held([]brush.Kind{brush.Raise, brush.Lower}[i%2], float64(i%280), float64(i%251), 150, 0))
		if d.UndoBytes() > d.history.limit {
			t.Fatalf("after %d strokes the history takes %d bytes", i+1, d.UndoBytes())
		}
	}
	wantCounted(t, d)
	labels, _ := d.History()
	if len(labels) < 10 || len(labels) > len(recent) {
		t.Fatalf("%d steps are remembered", len(labels))
	}
	for i := len(recent) - 1; d.Undo(); i-- {
		wantLikeness(t, d, recent[i], "undoing")
	}
}

// settle keeps what is shown and forgets the history. The document then counts as unmodified.
func (d *Document) settle() {
	_ = d.Commit()               // a gesture that fails is rolled back, which settles it too
	next := d.history.latest + 1 // older snapshots must not match
	d.history, d.savedExport = newHistory(d.state, d.active), d.export
	d.history.revision, d.history.latest, d.history.saved = next, next, next
}
