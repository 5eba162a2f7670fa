package main

import (
	"bufio"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"terrain-editor/brush"
	"terrain-editor/editor"
	"terrain-editor/io/export"
	"terrain-editor/io/export/verify"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

var kills = flag.Int("kills", 12, "how many processes TestKillsLeaveNothingBroken kills")

// victimKind and victimFolder tell a copy of this program what to write until it is killed.
const victimKind, victimFolder = "TERRAIN_EDITOR_TEST_VICTIM", "TERRAIN_EDITOR_TEST_FOLDER"

// edition returns the next of an endless series of terrains, which differ everywhere.
func edition(t *testing.T, d *editor.Document, n int) *editor.Document {
	if d == nil {
		var err error
		d, err = editor.NewFlat(image.Pt(300, 150), mesh.Spacing{X: 1, Z: 1}, mesh.Range{High: 400})
		meshtest.Must(t, err)
	}
	meshtest.Must(t, d.Do(t.Context(), editor.Stroke{
		Brush:  brush.Settings{Kind: brush.Raise, Radius: 500, Strength: 1, Falloff: 1},
		Points: []brush.Point{{X: float64(n * 37 % 300), Z: 75}},
	}))
	return d
}

func exportTo(t *testing.T, folder string, d *editor.Document) {
	_, err := export.Write(t.Context(), folder, d.Surface(), export.Options{Settings: export.Settings{Patch: 64, LODs: 1}, Range: d.Range()})
	meshtest.Must(t, err)
}

// writeUntilKilled prints "[" before each write and "]" after it.
func writeUntilKilled(t *testing.T, kind, folder string) {
	var (
		d         *editor.Document
		autosaver = editor.NewAutosaver(folder, nil)
	)
	for n := range 1000 {
		if kind == "compaction" && d != nil { // another name makes the journal start again
			d.MarkSaved(d.Snapshot(), fmt.Sprint(n))
		}
		d = edition(t, d, n)
		fmt.Print("[")
		switch kind {
		case "save":
			meshtest.Must(t, d.Snapshot().Save(t.Context(), filepath.Join(folder, "a.terrain"), nil))
		case "autosave", "compaction":
			autosaver.Follow(d)
			_, err := autosaver.Flush()
			meshtest.Must(t, err)
		case "export":
			exportTo(t, folder, d)
		}
		fmt.Print("]")
	}
}

// kill stops a victim at some share of the way through a write, going by how long the one before
// took. It returns how many writes were finished, and whether another had begun.
func kill(t *testing.T, kind, folder string, write int, share float64) (finished int, inside bool) {
	victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env, victim.Stderr = append(os.Environ(), victimKind+"="+kind, victimFolder+"="+folder), os.Stderr
	pipe, err := victim.StdoutPipe()
	meshtest.Must(t, err)
	meshtest.Must(t, victim.Start())
	var (
		said  []byte
		began time.Time
		took  = time.Millisecond
	)
	for in := bufio.NewReader(pipe); ; {
		mark, err := in.ReadByte()
		if err != nil {
			break
		}
		if said = append(said, mark); mark == ']' {
			took = time.Since(began)
		} else if began = time.Now(); len(said) == 2*write+1 {
			time.Sleep(time.Duration(share * float64(took)))
			meshtest.Must(t, victim.Process.Kill())
		}
	}
	if err := victim.Wait(); err == nil || strings.Trim(string(said), "[]") != "" {
		t.Fatalf("the victim ended by itself: %v: %s", err, said)
	}
	return len(said) / 2, len(said)%2 == 1
}

func TestKillsLeaveNothingBroken(t *testing.T) {
	if kind := os.Getenv(victimKind); kind != "" {
		writeUntilKilled(t, kind, os.Getenv(victimFolder))
		return
	}
	var editions []*editor.Document
	series := func(n int) *editor.Document {
		for len(editions) <= n {
			var last *editor.Document
			if len(editions) > 0 {
				last = editions[len(editions)-1].Branch()
			}
			editions = append(editions, edition(t, last, len(editions)))
		}
		return editions[n]
	}
	random, tally := rand.New(rand.NewPCG(9, 9)), map[string]int{}
	for i := range *kills {
		kind, folder, write := []string{"save", "autosave", "compaction", "export"}[i%4], t.TempDir(), random.IntN(5)
		finished, inside := kill(t, kind, folder, write, random.Float64())
		// is reports whether d is the last edition that was finished or the one after, less some.
		is := func(d *editor.Document, less int) bool {
			return slices.ContainsFunc([]int{finished - 1 - less, finished - less}, func(n int) bool {
				return n >= 0 && slices.Equal(meshtest.Samples(t, d.Surface()), meshtest.Samples(t, series(n).Surface()))
			})
		}
		if tally[kind]++; inside {
			tally[kind+", inside a write"]++
		}
		for _, pattern := range []string{"*.tmp", "*/*.tmp"} {
			if litter, _ := filepath.Glob(filepath.Join(folder, pattern)); len(litter) > 0 {
				tally[kind+", while replacing a file"]++
			}
		}
		when := fmt.Sprintf("kill %d, after %d of %s", i, finished, kind)
		switch kind {
		case "save":
			for less, name := range []string{"a.terrain", "a.terrain" + project.BackupSuffix} {
				path := filepath.Join(folder, name)
				if _, err := os.Stat(path); err != nil && finished <= less {
					continue
				}
				if d, err := editor.Open(t.Context(), path, editor.OpenOptions{}); err != nil || !is(d, less) {
					t.Fatalf("%s: %s is wrong: %v", when, name, err)
				}
			}
		case "autosave", "compaction":
			lost := editor.FindLost(folder)
			if len(lost) == 0 && finished == 0 {
				continue
			} else if len(lost) != 1 {
				t.Fatalf("%s: found %+v", when, lost)
			}
			d, err := lost[0].Recover(t.Context(), nil)
			if err != nil || !is(d, 0) {
				t.Fatalf("%s: the recovered work is wrong: %v", when, err)
			}
			autosaver := editor.NewAutosaver(folder, nil)
			autosaver.Follow(d)
			autosaver.Discard()
			autosaver.Close()
		case "export":
			passes := func(against *mesh.Surface) bool {
				report, err := verify.Folder(t.Context(), folder, verify.Options{Against: against})
				return err == nil && report.FailureCount == 0
			}
			if !passes(nil) {
				tally[kind+", seen to be unfinished"]++
			} else if !passes(new(series(finished).Surface())) && (finished == 0 || !passes(new(series(finished-1).Surface()))) {
				t.Fatalf("%s: a mixed export passes for whole", when)
			}
			if exportTo(t, folder, series(0)); !passes(new(series(0).Surface())) || passes(new(series(1).Surface())) {
				t.Fatalf("%s: the next export is wrong, or editions cannot be told apart", when)
			}
		}
	}
	t.Log(tally)
}

func TestSalvageOpensWhatIsLeft(t *testing.T) {
	enterFolderWithRamp(t)
	mustRunLine(t, "convert ramp.png a.terrain")
	mustRunLine(t, "convert ramp.png a.terrain")
	file, err := os.ReadFile("a.terrain")
	meshtest.Must(t, err)
	meshtest.Must(t, os.WriteFile("a.terrain", file[:len(file)-30], 0o666))
	if got := runLine(t.Context(), "info a.terrain"); got.status != exitFailure || !strings.Contains(got.stderr, "--salvage") || !strings.Contains(got.stderr, "a.terrain.bak") {
		t.Errorf("without the flag: %+v", got)
	}
	if got := mustRunLine(t, "convert a.terrain a.terrain --salvage"); !strings.Contains(got.stderr, "index is damaged") || !strings.Contains(got.stderr, "a.terrain.damaged") {
		t.Errorf("with the flag: %+v", got)
	}
	if kept, _ := os.ReadFile("a.terrain.damaged"); len(kept) != len(file)-30 {
		t.Error("the damaged file is gone")
	}
	mustRunLine(t, "info a.terrain")
}
