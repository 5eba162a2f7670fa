package ui

import (
	"fmt"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// chord is a key with its modifiers. Shortcuts come straight from GLFW's events: ImGui keeps one
// set of modifiers a frame, and so loses a Ctrl that is let go within a slow one.
type chord struct {
	key         glfw.Key
	ctrl, shift bool // ctrl is Cmd on a Mac
}

func plain(key glfw.Key) chord { return chord{key: key} }

func ctrl(key glfw.Key) chord { return chord{key: key, ctrl: true} }

func ctrlShift(key glfw.Key) chord { return chord{key: key, ctrl: true, shift: true} }

func keys(chords ...chord) []chord { return chords }

// chordOf reads a key event. Letters go by what is printed on the key, whatever the layout.
func chordOf(key glfw.Key, scancode int, mods glfw.ModifierKey) (c chord, ok bool) {
	primary := glfw.ModControl
	if runtime.GOOS == "darwin" {
		primary = glfw.ModSuper
	}
	if key >= glfw.KeyApostrophe && key <= glfw.KeyGraveAccent {
		if name := glfw.GetKeyName(key, scancode); len(name) == 1 && name[0] >= 'a' && name[0] <= 'z' {
			key = glfw.KeyA + glfw.Key(name[0]-'a')
		}
	}
	return chord{key, mods&primary != 0, mods&glfw.ModShift != 0}, mods&^(primary|glfw.ModShift) == 0
}

func (c chord) String() string {
	name := string(rune(c.key)) // GLFW numbers printable keys as ASCII does
	if c.key >= glfw.KeyF1 {
		name = fmt.Sprint("F", int(c.key-glfw.KeyF1)+1)
	}
	if c.shift {
		name = "Shift+" + name
	}
	switch {
	case c.ctrl && runtime.GOOS == "darwin":
		return "Cmd+" + name
	case c.ctrl:
		return "Ctrl+" + name
	}
	return name
}
