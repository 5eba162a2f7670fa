package ui

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// chord is a key with its modifiers; the zero value is no key. Shortcuts come straight from GLFW's
// events: ImGui keeps one set of modifiers a frame, and so loses a Ctrl that is let go within a slow one.
type chord struct {
	key         glfw.Key
	ctrl, shift bool // ctrl is Cmd on a Mac
}

func plain(key glfw.Key) chord { return chord{key: key} }

func ctrl(key glfw.Key) chord { return chord{key: key, ctrl: true} }

func ctrlShift(key glfw.Key) chord { return chord{key: key, ctrl: true, shift: true} }

func keys(chords ...chord) []chord { return chords }

// keyNames has the keys that can be bound. Esc, Enter and Space have fixed meanings.
var keyNames = func() map[glfw.Key]string {
	names := map[glfw.Key]string{
		glfw.KeyDelete: "Delete", glfw.KeyBackspace: "Backspace", glfw.KeyInsert: "Insert", glfw.KeyHome: "Home", glfw.KeyEnd: "End",
		glfw.KeyPageUp: "Page Up", glfw.KeyPageDown: "Page Down",
		glfw.KeyLeft: "Left", glfw.KeyRight: "Right", glfw.KeyUp: "Up", glfw.KeyDown: "Down",
		glfw.KeyKPAdd: "Pad plus", glfw.KeyKPSubtract: "Pad minus",
	}
	for _, printed := range "',-./0123456789;=ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]`" {
		names[glfw.Key(printed)] = string(printed) // GLFW numbers these as ASCII does
	}
	for i := range 12 {
		names[glfw.KeyF1+glfw.Key(i)] = fmt.Sprint("F", i+1)
	}
	for i := range 10 {
		names[glfw.KeyKP0+glfw.Key(i)] = fmt.Sprint("Pad ", i)
	}
	return names
}()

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
	return chord{key, mods&primary != 0, mods&glfw.ModShift != 0}, keyNames[key] != "" && mods&^(primary|glfw.ModShift) == 0
}

func (c chord) String() string {
	name := keyNames[c.key]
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

// parseChord reads what String writes. Anything else is no key.
func parseChord(text string) (c chord) {
	text, c.ctrl = strings.CutPrefix(strings.Replace(text, "Cmd+", "Ctrl+", 1), "Ctrl+")
	text, c.shift = strings.CutPrefix(text, "Shift+")
	for key, name := range keyNames {
		if name == text {
			c.key = key
			return c
		}
	}
	return chord{}
}

// keystroke is a key going down, or repeating because it is held.
type keystroke struct {
	chord
	repeat bool
}

func (a *app) runShortcuts() {
	pressed := a.pressed
	a.pressed = nil
	for _, stroke := range pressed {
		if sheet, ok := a.topModal().(*shortcutSheet); ok {
			sheet.take(a, stroke.chord)
		}
		c := a.commands.boundTo(stroke.chord)
		if c != nil && c.run != nil && (c.repeats || !stroke.repeat) && (a.keyboardFree() || len(a.modals) == 0 && c.whileTyping && stroke.ctrl) {
			a.perform(c)
		}
	}
}

// keyboardFree reports whether keys are not meant for a text field or a modal window.
func (a *app) keyboardFree() bool { return len(a.modals) == 0 && !imgui.CurrentIO().WantTextInput() }

// isHeld reports whether a command's key is down, whatever the modifiers.
func (s *shell) isHeld(c *command) bool { return len(c.keys) > 0 && s.held[c.keys[0].key] }
