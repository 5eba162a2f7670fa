//go:build linux

package ui

import (
	"flag"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"terrain-editor/editor"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/ui/internal/native"
)

var (
	monkeyEvents = flag.Int("events", 700, "how many input events TestRandomInput sends")
	monkeySeed   = flag.Uint64("seed", 1, "the seed of TestRandomInput")
)

// anyFile answers every file dialog at once, with a file that may not suit it.
type anyFile struct {
	random *rand.Rand
	folder string
	paths  []string
}

func (f anyFile) Open(string, string, ...native.Filter) (string, error) {
	return f.paths[f.random.IntN(len(f.paths))], nil
}

func (f anyFile) Save(string, string, string, native.Filter) (string, error) {
	return filepath.Join(f.folder, "saved %s"), nil
}

func (f anyFile) Folder(string) (string, error) { return filepath.Join(f.folder, "chosen"), nil }

// monkey makes up input. Most of it is aimed at what is on screen, so that it gets somewhere.
type monkey struct {
	*driver
	random *rand.Rand
	events int
	aimed  map[string]int // how often at each control
}

var (
	monkeyKeys = strings.Fields(`1 2 3 4 5 6 7 8 9 0 b c f g h k l m n o p r t u v x w e bracketleft bracketright minus equal comma
		Delete Return Return Escape Escape Tab F1 ctrl+z ctrl+z ctrl+z ctrl+y ctrl+d ctrl+s ctrl+e ctrl+r ctrl+i`)
	monkeyTexts = []string{"0", "1", "-3", "0.01", "17", "65", "200", "1e30", "nan", "%s%n", "a##b", "é"}
	// slowChoices are sizes that would only make the run long.
	slowChoices = regexp.MustCompile(`/[0-9]{4,} (×|pixels)|Quality/|Scale/`)
)

func pickOne[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// act returns the arguments for xdotool of one thing that a hand might do.
func (m *monkey) act() (arguments []string) {
	var places map[string]image.Rectangle
	var corner image.Point
	var typing bool
	m.inspect(func(a *app) {
		places, corner, typing = maps.Clone(a.kit.Places), image.Pt(m.window.handle.GetPos()), a.typing
		if top := a.topModal(); top != nil {
			title, _ := top.heading()
			maps.DeleteFunc(places, func(label string, _ image.Rectangle) bool { return !strings.HasPrefix(label, title) })
		}
	})
	maps.DeleteFunc(places, func(label string, r image.Rectangle) bool { return r.Empty() || slowChoices.MatchString(label) })
	send := func(event ...string) { arguments, m.events = append(arguments, event...), m.events+1 }
	moveIn := func(r image.Rectangle) {
		at := corner.Add(r.Min).Add(image.Pt(m.random.IntN(r.Dx()), m.random.IntN(r.Dy())))
		send("mousemove", fmt.Sprint(at.X), fmt.Sprint(at.Y))
	}
	ground, sculptable := places["Viewport/Ground"]
	labels := slices.Sorted(maps.Keys(places))
	switch roll := m.random.IntN(100); {
	case typing && roll < 80:
		send("key", "ctrl+a")
		send("type", "--", pickOne(m.random, monkeyTexts))
	case roll < 15 || len(labels) == 0:
		send("key", pickOne(m.random, monkeyKeys))
	case roll < 35 && sculptable:
		button, key := pickOne(m.random, []string{"1", "1", "1", "1", "2", "3"}), pickOne(m.random, []string{"ctrl", "shift", "Menu", "Menu", "Menu"})
		moveIn(ground.Inset(min(ground.Dx(), ground.Dy()) / 4))
		send("keydown", key)
		send("mousedown", button)
		for range m.random.IntN(4) {
			arguments = append(arguments, "sleep", "0.03")
			moveIn(ground)
		}
		send("mouseup", button)
		send("keyup", key)
	default:
		// Of a few controls, the one least tried. Open menus and lists come first.
		if open := slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return !strings.Contains(l, " menu/") && strings.Count(l, "/") < 2 }); len(open) > 0 && roll < 90 {
			labels = open
		}
		label := pickOne(m.random, labels)
		for range 3 {
			if other := pickOne(m.random, labels); m.aimed[other] < m.aimed[label] {
				label = other
			}
		}
		m.aimed[label]++
		moveIn(places[label])
		button := pickOne(m.random, []string{"1", "1", "1", "1", "1", "1", "1", "4", "5", "5"})
		send("mousedown", button)
		send("mouseup", button)
	}
	return arguments
}

func (m *monkey) run(until int, start string) {
	for m.events < until {
		m.xdotool(m.act()...)
		m.waitFor("the input to be taken", func(*app) bool { return m.window.owed < framesPerInput })
		if size := get(m.driver, func(a *app) image.Point { return a.doc.Surface().Size() }); size.X*size.Y > 300*300 {
			m.restart(start)
		}
	}
}

// calm ends whatever is under way.
func (m *monkey) calm() {
	m.inspect(func(a *app) {
		a.dismissModals()
		a.closeOperation()
		a.takeTool(toolGroups[0][0])
		a.export.open = false
	})
	m.settle()
	m.inspect(func(a *app) { a.dismissModals() })
}

func (m *monkey) restart(path string) {
	m.calm()
	m.inspect(func(a *app) { a.load(path, editor.OpenOptions{}) })
	m.settle()
}

// resting returns the memory in use, by Go and by the whole process, with a fresh document.
func (m *monkey) resting(path string) (heap, resident int64) {
	m.restart(path)
	runtime.GC() // twice empties the pools
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	statm, err := os.ReadFile("/proc/self/statm")
	meshtest.Must(m.t, err)
	_, err = fmt.Sscan(string(statm), new(int64), &resident)
	meshtest.Must(m.t, err)
	return int64(stats.HeapAlloc), resident * int64(os.Getpagesize())
}

// A panic or an OpenGL error ends the window, and so the test.
func TestRandomInput(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder) // typed names of folders are relative
	hills, _ := paint(t, "hills.png")
	rubbish := filepath.Join(folder, "rubbish.png")
	meshtest.Must(t, os.WriteFile(rubbish, []byte("not a picture"), 0o600))
	m := &monkey{driver: launch(t, hills), random: rand.New(rand.NewPCG(*monkeySeed, 0)), aimed: map[string]int{}}
	m.inspect(func(a *app) {
		a.dialogs = anyFile{rand.New(rand.NewPCG(*monkeySeed, 1)), folder, []string{"", hills, hills, rubbish, filepath.Join(folder, "saved %s.terrain")}}
		a.commands.quit.run = func() {}
	})
	const rounds = 4
	var heaps, residents [rounds]int64
	for round := range rounds {
		m.run(*monkeyEvents*(round+1)/rounds, hills)
		m.calm()
		path := filepath.Join(folder, "last.terrain")
		m.inspect(func(a *app) { a.saveTo(path, nil) })
		m.settle()
		saved, err := editor.Open(t.Context(), path, editor.OpenOptions{})
		meshtest.Must(t, err)
		m.wantSurface("reopened", saved.Surface())
		heaps[round], residents[round] = m.resting(hills)
		t.Logf("%d events, %d controls: heap %s, resident %s", m.events, len(m.aimed), byteSize(heaps[round]), byteSize(residents[round]))
	}
	// Caches of textures and shaders fill at first, within bounds.
	const heapRoom, residentRoom = 100 << 20, 400 << 20
	if heaps[rounds-1] > heaps[1]+heapRoom || residents[rounds-1] > residents[1]+residentRoom {
		t.Errorf("memory grows: heaps %v, resident %v", heaps, residents)
	}
}
