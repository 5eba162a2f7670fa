package ui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/ui/internal/widget"
)

// command is something that menus, buttons and keys all do.
type command struct {
	label   string // also names it in the preferences
	tip     string
	group   string // on the shortcut sheet
	icon    *widget.Icon
	keys    []chord // the first is the one shown
	usual   []chord // keys, before the user's changes
	enabled func() bool
	checked func() bool
	run     func() // nil for one that works while its key is held

	whileTyping bool // works in a text field too
	repeats     bool // while its key is held; it leaves a gesture alone
}

func (c *command) isEnabled() bool { return c.enabled == nil || c.enabled() }

func (c *command) isChecked() bool { return c.checked != nil && c.checked() }

func (c *command) shortcut() string {
	if len(c.keys) == 0 {
		return ""
	}
	return c.keys[0].String()
}

func pairOfKeys(less, more *command) string {
	if less.shortcut() == "" || more.shortcut() == "" {
		return less.shortcut() + more.shortcut()
	}
	return less.shortcut() + " and " + more.shortcut()
}

func (a *app) perform(c *command) {
	if a.doc.Editing() && !c.repeats {
		a.endGesture()
	}
	if c.isEnabled() {
		c.run()
	}
}

func (a *app) button(c *command) {
	pressed := a.kit.Button(c.label, "")
	if a.kit.Tip(c.tip, c.shortcut()); pressed {
		a.perform(c)
	}
}

func (a *app) iconButton(c *command, side float32) {
	if a.commandIcon(c, side) {
		a.perform(c)
	}
}

// commandIcon draws a command's button, and reports whether it was pressed.
func (s *shell) commandIcon(c *command, side float32) bool {
	imgui.BeginDisabledV(!c.isEnabled())
	pressed := s.kit.IconButton(c.icon, c.label, side, c.isChecked())
	imgui.EndDisabled()
	s.kit.Tip(strings.TrimSpace(strings.TrimSuffix(c.label, "...")+"\n"+c.tip), c.shortcut())
	return pressed
}

func (a *app) checkbox(c *command) {
	if checked := c.isChecked(); a.kit.Row(c.label, c.tip).Shortcut(c.shortcut()).Check(&checked) {
		a.perform(c)
	}
}
