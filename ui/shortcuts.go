package ui

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/ui/internal/widget"
)

// rebind gives the commands their usual keys, and then those that the user chose, by label.
func (c *commands) rebind(chosen map[string]string) {
	var taken []chord
	for text := range maps.Values(chosen) {
		taken = append(taken, parseChord(text))
	}
	for _, one := range c.all {
		text, changed := chosen[one.label]
		if one.keys = nil; !changed {
			one.keys = slices.DeleteFunc(slices.Clone(one.usual), func(key chord) bool { return slices.Contains(taken, key) })
		} else if key := parseChord(text); key != (chord{}) {
			one.keys = keys(key)
		}
	}
}

// shortcutSheet lists the mouse's uses and every command's key, and changes the keys.
type shortcutSheet struct {
	asking *command // for a key
	remark string
}

func (m *shortcutSheet) heading() (string, float32) { return "Keys and mouse", 900 }

// take binds a key, or none, to the command that is asking for one.
func (m *shortcutSheet) take(a *app, key chord) {
	if m.asking == nil {
		return
	}
	if m.asking.run == nil {
		key = plain(key.key)
	}
	m.remark = ""
	if other := a.commands.boundTo(key); other != nil && other != m.asking {
		m.remark = key.String() + " was taken from " + strings.TrimSuffix(other.label, "...") + "."
		if _, chosen := a.prefs.Keys[other.label]; chosen {
			a.prefs.Keys[other.label] = ""
		}
	}
	if a.prefs.Keys == nil {
		a.prefs.Keys = map[string]string{}
	}
	a.prefs.Keys[m.asking.label], m.asking = key.String(), nil
	a.commands.rebind(a.prefs.Keys)
	a.prefs.save()
}

func (m *shortcutSheet) draw(a *app) bool {
	k := a.kit
	if imgui.BeginChildStrV("sheet", imgui.NewVec2(0, max(imgui.MainViewport().Size().Y-k.Px(170), k.Px(90))), 0, 0) {
		k.Row("Left drag", "").Value("Use the tool. Ctrl inverts, Shift smooths, and Esc cancels.")
		k.Row("Middle drag", "").Value("Orbit; pan with Shift. Alt+left and Space+left do the same.")
		k.Row("Right drag", "").Value("Look round, and fly with the keys below. The wheel then sets the speed.")
		k.Row("Wheel", "").Value("Zoom to the cursor.")
		m.drawKeys(a)
	}
	imgui.EndChild()
	if m.asking != nil {
		k.Line(widget.Accent, "Press the new key for "+strings.TrimSuffix(m.asking.label, "...")+". Esc keeps the old one.")
		if k.Button("No key", "") {
			m.take(a, chord{})
		} else if a.escaped {
			m.asking = nil
		}
		return false
	}
	k.Line(widget.Muted, cmp.Or(m.remark, "Click a key to change it."))
	closed := k.Primary("Close", true) || enterPressed() || a.escapePressed()
	if imgui.SameLine(); k.Button("Reset keys", "") {
		a.prefs.Keys, m.remark = nil, ""
		a.commands.rebind(nil)
	}
	return closed
}

func (m *shortcutSheet) drawKeys(a *app) {
	const keyWidth, columnWidth = 104, 280
	k, group, column := a.kit, "", 0
	columns := max(1, int(imgui.WindowWidth()/k.Px(columnWidth)))
	for _, c := range a.commands.all {
		if c.group != group {
			group, column = c.group, 0
			k.Section(group)
		}
		if column%columns > 0 {
			imgui.SameLineV(float32(column%columns)*k.Px(columnWidth), 0)
		}
		column++
		if k.KeyButton(c.label, c.shortcut(), keyWidth, c == m.asking) {
			m.asking = c
		}
		imgui.SameLine()
		imgui.TextUnformatted(strings.TrimSuffix(c.label, "..."))
	}
}
