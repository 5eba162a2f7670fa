//go:build linux

package ui

import (
	"fmt"
	"image"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// patience is how long anything may take before the window counts as stuck. It measures nothing.
const patience = 90 * time.Second

// driver runs the real window, and uses it through the X server as a person would.
type driver struct {
	t      *testing.T
	window *window
	id     string // the X window's
	calls  chan func()
	closed chan struct{}
}

// launch opens a small window on path, with preferences kept in a folder of the test's.
func launch(t *testing.T, path string) *driver {
	t.Helper()
	prefs := preferences{Width: 1100, Height: 720, Welcomed: true, Folder: t.TempDir(), path: filepath.Join(t.TempDir(), "preferences.json")}
	prefs.save()
	return launchWith(t, path, prefs.path)
}

func launchWith(t *testing.T, path, preferencesFile string) *driver {
	t.Helper()
	return drive(t, func() (*window, error) { return openWindow(Options{Path: path}, preferencesFile) })
}

// drive takes over the window that open returns. If that is the viewer's, functions are given a nil app.
func drive(t *testing.T, open func() (*window, error)) *driver {
	t.Helper()
	d := &driver{t: t, calls: make(chan func(), 1), closed: make(chan struct{})}
	opened := make(chan error)
	mainThread <- func() {
		defer close(d.closed)
		w, err := open()
		d.window = w
		if opened <- err; err != nil {
			return
		}
		defer w.close()
		d.serve()
	}
	if err := <-opened; err != nil {
		t.Fatalf("no window: %v", err)
	}
	t.Cleanup(d.close)
	d.id = d.activate(productName + "$")
	d.settle()
	return d
}

func (d *driver) serve() {
	s := d.window.shell
	s.kit.Places = map[string]image.Rectangle{}
	for !s.quitting {
		if err := d.window.turn(); err != nil {
			d.t.Error(err)
			return
		}
		select {
		case call := <-d.calls:
			call()
		default:
		}
	}
}

func (d *driver) close() {
	d.xdotool("mouseup", "1", "mouseup", "2", "mouseup", "3")
	select {
	case <-d.closed:
	default:
		d.inspect(func(*app) { d.window.shell.quitting = true })
		<-d.closed
	}
}

// inspect runs look on the window's thread, between frames.
func (d *driver) inspect(look func(a *app)) {
	d.t.Helper()
	done := make(chan struct{})
	d.calls <- func() { look(d.window.app); close(done) }
	glfw.PostEmptyEvent()
	select {
	case <-done:
	case <-d.closed:
		<-time.After(time.Millisecond)
		select {
		case <-done:
		default:
			d.t.Fatal("the window has closed")
		}
	case <-time.After(patience):
		d.t.Fatal("the window does not answer")
	}
}

func get[T any](d *driver, look func(a *app) T) (value T) {
	d.t.Helper()
	d.inspect(func(a *app) { value = look(a) })
	return value
}

func (d *driver) waitFor(what string, condition func(a *app) bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !get(d, condition); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("waited in vain for %s; on screen: %q", what, d.labels())
		}
	}
}

func (d *driver) labels() []string {
	return get(d, func(*app) []string { return slices.Sorted(maps.Keys(d.window.shell.kit.Places)) })
}

// digest waits until the window has reacted to all the input sent so far.
func (d *driver) digest() {
	d.t.Helper()
	// Asking for the pointer is a round trip to the server, so every earlier event has arrived.
	d.inspect(func(*app) { d.window.handle.GetCursorPos(); glfw.PollEvents() })
	d.waitFor("input to be handled", func(*app) bool { return d.window.owed == 0 })
}

// settle also waits for background tasks.
func (d *driver) settle() {
	d.t.Helper()
	d.digest()
	d.waitFor("tasks to end", func(a *app) bool { return (a == nil || len(a.tasks) == 0) && d.window.owed == 0 })
}

func (d *driver) xdotool(arguments ...string) string {
	d.t.Helper()
	output, err := exec.Command("timeout", append([]string{fmt.Sprint(patience.Seconds()), "xdotool"}, arguments...)...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("xdotool %q: %v: %s", arguments, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (d *driver) send(arguments ...string) {
	d.t.Helper()
	d.xdotool(arguments...)
	d.digest()
}

func (d *driver) press(keys ...string) {
	d.t.Helper()
	for _, key := range keys {
		d.send("key", key)
		d.settle()
	}
}

func (d *driver) moveTo(p image.Point) {
	d.t.Helper()
	corner := get(d, func(*app) image.Point { return image.Pt(d.window.handle.GetPos()) })
	d.send("mousemove", strconv.Itoa(corner.X+p.X), strconv.Itoa(corner.Y+p.Y))
}

// find waits for the widget called "Window/Label", and returns where it is.
func (d *driver) find(label string) image.Rectangle {
	d.t.Helper()
	d.waitFor(label, func(*app) bool { return !d.window.shell.kit.Places[label].Empty() })
	d.digest() // a new window takes a few frames to find its size
	return get(d, func(*app) image.Rectangle { return d.window.shell.kit.Places[label] })
}

// shows reports whether a widget or a text with all these parts in its path is on screen.
func (d *driver) shows(parts ...string) bool {
	return slices.ContainsFunc(d.labels(), func(label string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(label, part) })
	})
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

func (d *driver) click(labels ...string) {
	d.t.Helper()
	for _, label := range labels {
		d.moveTo(middle(d.find(label)))
		d.send("click", "1")
		d.settle()
	}
}

// fill replaces the contents of a field.
func (d *driver) fill(label, text string) {
	d.t.Helper()
	d.click(label)
	d.send("type", "--", text)
}

// slide types a value into a slider.
func (d *driver) slide(label, text string) {
	d.t.Helper()
	d.moveTo(middle(d.find(label)))
	d.holding("ctrl", func() { d.send("click", "1") })
	d.send("type", "--", text)
	d.press("Return")
}

func (d *driver) holding(key string, act func()) {
	d.t.Helper()
	d.send("keydown", key)
	defer d.send("keyup", key)
	act()
}

func (d *driver) drag(button string, from image.Point, through ...image.Point) {
	d.t.Helper()
	d.moveTo(from)
	d.send("mousedown", button)
	for _, p := range through {
		d.moveTo(p)
	}
	d.send("mouseup", button)
}

// ground returns where the ground at (x, z), in metres, is in the window.
func (d *driver) ground(x, z float64) image.Point {
	at := get(d, func(a *app) imgui.Vec2 {
		height, _ := a.doc.Surface().Ground(x, z)
		at, _ := a.viewport.project(mgl64.Vec3{x, height, z})
		return at
	})
	return image.Pt(int(at.X+0.5), int(at.Y+0.5))
}

// Titles of GTK's dialogs.
const (
	openDialog = "^Open File$"
	saveDialog = "^Save File$"
)

// chooseFile presses a shortcut, or clicks an item of the File menu, and answers the native
// dialog that comes up. GTK does not say when it is ready and can swallow Return for good, so a
// dialog that stays open is closed and asked for again.
func (d *driver) chooseFile(dialog, path, command string) {
	d.t.Helper()
	d.inspect(func(a *app) { a.prefs.Folder = filepath.Dir(path) })
	closes := func() bool {
		for range 50 {
			// The search also fails when a window vanishes under it, and then says so.
			output, err := exec.Command("xdotool", "search", "--onlyvisible", "--name", dialog).CombinedOutput()
			if err != nil && len(output) == 0 {
				return true
			}
			time.Sleep(200 * time.Millisecond)
		}
		return false
	}
	for attempt := 1; attempt <= 5; attempt++ {
		if strings.HasPrefix(command, "ctrl+") {
			d.xdotool("key", command)
		} else {
			d.click("Menu/File")
			d.moveTo(middle(d.find("File menu/" + command)))
			d.xdotool("click", "1")
		}
		d.activate(dialog)
		pause := time.Duration(attempt) * 700 * time.Millisecond
		if time.Sleep(pause); dialog == openDialog {
			d.xdotool("key", "ctrl+l")
		}
		d.xdotool("key", "ctrl+a", "type", "--delay", "40", filepath.Base(path))
		time.Sleep(pause)
		d.xdotool("key", "Return")
		accepted := closes()
		if !accepted {
			d.t.Logf("the dialog did not take %s at attempt %d", path, attempt)
			d.xdotool("key", "Escape")
			if !closes() {
				d.xdotool("key", "alt+F4")
				closes()
			}
		}
		d.activate(productName + "$")
		if d.settle(); accepted {
			return
		}
	}
	d.t.FailNow()
}

// activate waits for the window whose title matches, gives it the keyboard, and returns its id.
func (d *driver) activate(title string) string {
	d.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if output, err := exec.Command("xdotool", "search", "--onlyvisible", "--limit", "1", "--name", title).Output(); err == nil {
			id := strings.TrimSpace(string(output))
			d.xdotool("windowactivate", "--sync", id)
			return id
		}
	}
	d.t.Fatalf("no window is called %s", title)
	return ""
}

// drop hands files to GLFW's drop callback, since xdotool cannot be the source of a drag.
func (d *driver) drop(paths ...string) {
	d.t.Helper()
	d.inspect(func(*app) {
		callback := d.window.handle.SetDropCallback(nil)
		d.window.handle.SetDropCallback(callback)
		callback(d.window.handle, paths)
	})
	d.settle()
}

func (d *driver) surface() mesh.Surface {
	return get(d, func(a *app) mesh.Surface { return a.doc.Surface().Snapshot() })
}

func (d *driver) scene() editor.Scene {
	return get(d, func(a *app) editor.Scene { return a.doc.Scene() })
}

func (d *driver) title() string { return d.xdotool("getwindowname", d.id) }

func (d *driver) wantSurface(when string, want mesh.Surface) {
	d.t.Helper()
	if got := d.surface(); got.Size() != want.Size() || !slices.Equal(meshtest.Samples(d.t, got), meshtest.Samples(d.t, want)) {
		d.t.Fatalf("%s, the heights are not the ones expected", when)
	}
}
