package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// shell is what the editor and the viewer have in common: widgets, keys, and a picture to move about in.
type shell struct {
	kit      *widget.Kit
	prefs    *preferences
	wake     func() // ends the window's wait, from any goroutine
	commands commands
	viewport viewport
	notice   string // the last thing done, for the status bar

	// Set by the window between frames.
	pressed    []keystroke
	held       map[glfw.Key]bool
	trail      []imgui.Vec2 // where the pointer has been with the left button down, and no stroke has yet
	dropped    []string
	closeAsked bool

	wasBlocked bool // by a native dialog, in this frame
	moving     bool // the next frame will differ even without input
	changed    bool // something happened that input did not cause
	quitting   bool
}

func newShell(renderer *render.Renderer, prefs *preferences, wake func()) *shell {
	s := &shell{kit: widget.NewKit(), prefs: prefs, wake: wake, viewport: newViewport(renderer), held: map[glfw.Key]bool{}}
	s.viewport.options.Quality = prefs.quality(s.viewport.options.Quality)
	renderer.OnLoad(wake)
	return s
}

func (s *shell) takeChanged() bool {
	changed := s.changed
	s.changed = false
	return changed
}
