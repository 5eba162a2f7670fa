package editor

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"terrain-editor/brush"
	"terrain-editor/editor/internal/claim"
	"terrain-editor/io/project"
)

func flush(t testing.TB, a *Autosaver, d *Document) string {
	t.Helper()
	a.Follow(d)
	path, err := a.Flush()
	must(t, err)
	return path
}

// peek reads a journal that is still in use.
func peek(t *testing.T, journal string) *Document {
	t.Helper()
	d, err := (&slot{folder: filepath.Dir(journal)}).recover(t.Context(), nil)
	must(t, err)
	return d
}

func wantJournals(t *testing.T, folder string, count int, when string) []string {
	t.Helper()
	journals, _ := filepath.Glob(filepath.Join(folder, "*", "journal"))
	if entries, _ := os.ReadDir(folder); len(journals) != count || len(entries) != count {
		t.Fatalf("%s, there are %d journals in %d folders, want %d", when, len(journals), len(entries), count)
	}
	return journals
}

func TestTheJournalHoldsWhateverWasCommitted(t *testing.T) {
	for seed := range uint64(3) {
		g, a := newDesigner(t, seed), NewAutosaver(t.TempDir(), nil)
		for step := range 60 {
			g.act()
			if journal := flush(t, a, g.d); journal != "" && step%4 == 3 {
				wantLikeness(t, peek(t, journal), look(t, g.d.Branch()), "from the journal")
			}
		}
		a.Close()
	}
}

func TestAutosavingKeepsItsPace(t *testing.T) {
	folder, file, d := filepath.Join(t.TempDir(), "state"), filepath.Join(t.TempDir(), "a.terrain"), rough(t, 40, 40)
	must(t, d.Snapshot().Save(t.Context(), file, nil)) // the compressor's channels must not belong to the bubble
	synctest.Test(t, func(t *testing.T) {
		problems := 0
		a := NewAutosaver(folder, func() { problems++ })
		defer a.Close()
		pass := func(pause time.Duration) {
			a.Follow(d)
			time.Sleep(pause)
			synctest.Wait()
		}
		pass(time.Hour)
		if _, err := os.Stat(folder); err == nil {
			t.Error("an untouched document made the folder")
		}
		do(t, d, held(brush.Raise, 20, 20, 9, 0.1))
		first := look(t, d)
		pass(0)
		journal := wantJournals(t, folder, 1, "after an edit")[0]
		do(t, d, held(brush.Raise, 50, 20, 9, 0.1))
		second := look(t, d)
		begin(t, d, held(brush.Lower, 50, 50, 9, 0.1))
		pass(checkpointPause / 2)
		wantLikeness(t, peek(t, journal), first, "before the pause is over")
		pass(checkpointPause / 2)
		wantLikeness(t, peek(t, journal), second, "in a stroke")

		before, _ := os.ReadFile(journal)
		pass(time.Hour)
		if after, _ := os.ReadFile(journal); len(after) != len(before) {
			t.Error("the journal grew with nothing new")
		}
		d.MarkSaved(d.Snapshot(), file)
		pass(0)
		wantJournals(t, folder, 0, "after saving")

		must(t, errors.Join(os.Remove(folder), os.WriteFile(folder, nil, 0o600), d.Commit()))
		pass(time.Hour)
		if first, second := a.Problem(), a.Problem(); problems != 1 || first == nil || second != nil {
			t.Errorf("%d problems were told: %v, then %v", problems, first, second)
		}
		must(t, os.Remove(folder))
		pass(retryPause)
		wantLikeness(t, peek(t, wantJournals(t, folder, 1, "once it can be written")[0]), look(t, d), "after failures")

		d = rough(t, 9, 9)
		pass(0)
		wantJournals(t, folder, 0, "with another document")
	})
}

func TestALongStrokeIsKeptAsItGoes(t *testing.T) {
	for _, kind := range []brush.Kind{brush.Raise, brush.SetHeight, brush.Protect} {
		folder, d := t.TempDir(), rough(t, 40, 40)
		a, settings := NewAutosaver(folder, nil), held(kind, 0, 0, 9, 0.1).Brush
		must(t, d.BeginStroke(settings))
		extend := func(seconds float64) {
			must(t, d.ExtendStroke(brush.Point{X: 10 + 10*seconds, Z: 20, Seconds: 7 + seconds}))
			a.Follow(d)
		}
		extend(0)
		if extend(0.5); flush(t, a, d) != "" {
			t.Errorf("%s: half a second was worth a journal", kind)
		}
		for _, seconds := range []float64{1, 2.5} {
			extend(seconds)
			heights, mask := d.Surface().Field().Snapshot(), d.Mask()
			if mask != nil {
				mask = mask.Snapshot()
			}
			extend(seconds + 0.9) // which must not reach the copy
			if got := peek(t, flush(t, a, d)); !got.Surface().Field().Equal(heights) || !sameGrid(got.Mask(), mask) || sameGrid(d.Mask(), mask) && d.Surface().Field().Equal(heights) {
				t.Errorf("%s: the journal is not the stroke at %g seconds", kind, seconds)
			}
		}
		d.Rollback()
		flush(t, a, d)
		wantJournals(t, folder, 0, "after a stroke was given up")
		a.Close()
	}
}

func TestLostWorkIsOfferedToOneEditorAtATime(t *testing.T) {
	folder, source, file := t.TempDir(), filepath.Join(t.TempDir(), "painted.png"), filepath.Join(t.TempDir(), `100%s "höhe".terrain`)
	d, first := rough(t, 40, 40), NewAutosaver(folder, nil)
	d.state.link.attach(source, nil)
	d.MarkSaved(d.Snapshot(), file)
	do(t, d, held(brush.Raise, 20, 20, 9, 0.1))
	if flush(t, first, d); len(FindLost(folder)) > 0 {
		t.Error("a running editor's work is offered")
	}
	first.Close()
	lost := FindLost(folder)
	if len(lost) != 1 || lost[0].Name != filepath.Base(file) || lost[0].Path != file || time.Since(lost[0].Time) > time.Hour {
		t.Fatalf("found %+v", lost)
	}
	got, err := lost[0].Recover(t.Context(), nil)
	must(t, err)
	wantLikeness(t, got, look(t, d), "recovered")
	if !got.Modified() || got.Path() != file || got.Source().Path != source || !got.Source().Linked {
		t.Errorf("modified %v, path %s, source %+v", got.Modified(), got.Path(), got.Source())
	}
	if _, err := lost[0].Recover(t.Context(), nil); !errors.Is(err, claim.ErrTaken) || lost[0].Discard() == nil || len(FindLost(folder)) > 0 {
		t.Errorf("another editor can take it too: %v", err)
	}
	second := NewAutosaver(folder, nil)
	do(t, got, held(brush.Lower, 20, 20, 9, 0.1))
	flush(t, second, got)
	second.Close()
	wantLikeness(t, peek(t, wantJournals(t, folder, 1, "after a second crash")[0]), look(t, got), "after a second crash")
	must(t, FindLost(folder)[0].Discard())
	wantJournals(t, folder, 0, "discarded")
}

func TestSalvageRemakesTheBaseAndLeavesTheFileAlone(t *testing.T) {
	d, path := rough(t, 300, 40), filepath.Join(t.TempDir(), "a.terrain")
	do(t, d, Repair{Repairs{Invert: true, Turns: 1}}, held(brush.Raise, 20, 20, 9, 0.1))
	must(t, errors.Join(d.Snapshot().Save(t.Context(), path, nil), d.Snapshot().Save(t.Context(), path, nil)))
	file, err := os.ReadFile(path)
	must(t, err)
	file[len(file)*3/4]++
	must(t, os.WriteFile(path, file, 0o600))
	if _, err := Open(t.Context(), path, OpenOptions{}); !errors.Is(err, project.ErrDamaged) || !strings.Contains(err.Error(), "base/result") {
		t.Fatalf("opening gave %v", err)
	}
	for name, options := range map[string]OpenOptions{path: {Salvage: true}, path + project.BackupSuffix: {}} {
		got, err := Open(t.Context(), name, options)
		must(t, err)
		wantLikeness(t, got, look(t, d), name)
		if got.Path() != "" || got.Name() != "a.terrain" || !got.Modified() || len(got.Losses()) > 0 != options.Salvage {
			t.Errorf("%s: path %q, name %q, modified %v, losses %q", name, got.Path(), got.Name(), got.Modified(), got.Losses())
		}
	}
}

// BenchmarkCheckpoint follows dabs on the benchmark terrain. Only window-ns/op is spent on the document's goroutine.
func BenchmarkCheckpoint(b *testing.B) {
	d, a := benchmarkDocument(b), NewAutosaver(b.TempDir(), nil)
	defer a.Close()
	width, _ := d.Surface().Extent()
	var first, window, background time.Duration
	dab := func(i int) {
		must(b, d.Do(b.Context(), held(brush.Raise, width*float64(i%10)/10, width/2, width/100, 0.02)))
		start := time.Now()
		a.Follow(d)
		window += time.Since(start)
		flush(b, a, d)
		background += time.Since(start)
	}
	dab(0)
	first, window, background = background, 0, 0
	for i := 1; b.Loop(); i++ {
		dab(i)
	}
	b.ReportMetric(float64(window)/float64(b.N), "window-ns/op")
	b.ReportMetric(background.Seconds()*1000/float64(b.N), "background-ms/op")
	b.ReportMetric(first.Seconds()*1000, "first-ms")
}

func TestRecoveryRemembersThatTheFileWasReplaced(t *testing.T) {
	folder, path := t.TempDir(), save(t, rough(t, 40, 40), "shared.terrain")
	mine, theirs := open(t, path, OpenOptions{}), open(t, path, OpenOptions{})
	crash := func() Lost {
		a := NewAutosaver(folder, nil)
		do(t, mine, held(brush.Raise, 20, 20, 9, 0.1))
		flush(t, a, mine)
		a.Close()
		lost := FindLost(folder)[0]
		var err error
		mine, err = lost.Recover(t.Context(), nil)
		must(t, err)
		return lost
	}
	if crash().Outdated || mine.ChangedOnDisk() {
		t.Error("an untouched file counts as changed")
	}
	do(t, theirs, AddLayer{})
	must(t, theirs.Snapshot().Save(t.Context(), path, nil))
	theirs.MarkSaved(theirs.Snapshot(), path)
	for i := range 2 { // each journal is younger than the file
		if !crash().Outdated || !mine.ChangedOnDisk() || theirs.ChangedOnDisk() {
			t.Errorf("after crash %d, saving would replace the other's work without asking", i+1)
		}
	}
	mine.recovered.release()
	stale := FindLost(folder)[0]
	stale.Time = stale.Time.Add(-time.Minute)
	if stale.Discard() == nil || len(FindLost(folder)) != 1 {
		t.Error("an old offer discarded later work")
	}
}

func TestTheJournalComesBackAfterItsFolderIsRemoved(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a locked file cannot be removed")
	}
	folder, d := t.TempDir(), rough(t, 40, 40)
	a := NewAutosaver(folder, nil)
	for range 2 {
		do(t, d, held(brush.Raise, 20, 20, 9, 0.1))
		wantLikeness(t, peek(t, flush(t, a, d)), look(t, d), "from the journal")
		must(t, os.RemoveAll(folder))
	}
	a.Close()
}
