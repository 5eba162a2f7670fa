package ui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/ui/internal/widget"
)

// layersPanel is the Layers panel's state, and the History panel's.
type layersPanel struct {
	renaming bool // the active layer
	name     string
	shownAt  int // the step that the history's list last scrolled to
}

const listButton = 23

func settingsOf(index int, layer editor.Layer) editor.SetLayer {
	return editor.SetLayer{Index: index, Name: layer.Name, Hidden: layer.Hidden, Locked: layer.Locked, Opacity: layer.Opacity}
}

// listAction is a small button of a list.
func (a *app) listAction(icon *widget.Icon, label, tip string, enabled bool) bool {
	imgui.BeginDisabledV(!enabled)
	pressed := a.kit.IconButton(icon, label, listButton, false)
	imgui.EndDisabled()
	a.kit.Tip(tip, "")
	imgui.SameLineV(0, a.kit.Px(2))
	return pressed
}

func (a *app) drawLayersPanel() {
	k, layers, active := a.kit, a.doc.Layers(), a.doc.ActiveLayer()
	// The list then holds the operation's layer, which is not the document's yet.
	imgui.BeginDisabledV(a.operation != nil)
	defer imgui.EndDisabled()
	var command editor.Command
	offer := func(icon *widget.Icon, label, tip string, enabled bool, made editor.Command) {
		if a.listAction(icon, label, tip, enabled) {
			command = made
		}
	}
	offer(widget.Add, "Add layer", "Add a sculpt layer above this one.", true, editor.AddLayer{Kind: editor.SculptLayer})
	offer(widget.Path, "Add path layer", "Add a layer for paths above this one.", true, editor.AddLayer{Kind: editor.PathLayer})
	if a.listAction(widget.Rename, "Rename", "Rename this layer.", true) {
		a.layers.renaming, a.layers.name = true, layers[active].Name
	}
	offer(widget.Up, "Move up", "Move this layer up.", active < len(layers)-1, editor.MoveLayer{From: active, To: active + 1})
	offer(widget.Down, "Move down", "Move this layer down.", active > 0, editor.MoveLayer{From: active, To: active - 1})
	offer(widget.Merge, "Merge down", "Merge this layer into the one below.", active > 0, editor.MergeDown{Index: active})
	offer(widget.Delete, "Delete layer", "Delete this layer.", len(layers) > 1, editor.RemoveLayer{Index: active})
	set := settingsOf(active, layers[active])
	if percent := 100 * set.Opacity; k.Row("Opacity", "How much of this layer counts.").Bare(0).Slider(&percent, 0, 100, "Opacity %.0f%%") {
		set.Opacity = percent / 100
		a.adjust(set)
	}
	for i, layer := range slices.Backward(layers) {
		imgui.PushIDInt(int32(i))
		if made := a.drawLayer(i, layer, i == active); made != nil {
			command = made
		}
		imgui.PopID()
	}
	imgui.SetCursorPosX(k.Px(2*listButton + 14))
	k.Line(widget.Muted, "Base heightmap")
	if command != nil {
		a.tools.paths.selected, a.layers.renaming = false, false
		a.apply("Changing layers", command)
	}
}

// drawLayer shows one line of the list, and returns what the user asked of it, if anything.
func (a *app) drawLayer(index int, layer editor.Layer, active bool) (command editor.Command) {
	p, set := &a.layers, settingsOf(index, layer)
	toggle := func(value *bool, off, on *widget.Icon, label, tip string) {
		if *value {
			off = on
		}
		if a.listAction(off, label+" "+layer.Name, tip, true) {
			*value = !*value
			command = set
		}
	}
	toggle(&set.Hidden, widget.Shown, widget.Hidden, "Hide", "Show or hide this layer.")
	toggle(&set.Locked, widget.Unlocked, widget.Locked, "Lock", "A locked layer refuses edits.")
	imgui.SameLine()
	if active && p.renaming {
		if !imgui.IsAnyItemActive() && !a.typing {
			imgui.SetKeyboardFocusHere()
		}
		a.kit.Row("Name", "").Bare(0).Text(&p.name, "")
		if p.renaming = !imgui.IsItemDeactivated(); !p.renaming && p.name != layer.Name && p.name != "" {
			set.Name = p.name
			return set
		}
		return command
	}
	colour, text := widget.Normal, layer.Name
	if layer.Hidden {
		colour = widget.Muted
	}
	if layer.Kind == editor.PathLayer {
		text += "  (" + counted(len(layer.Paths), "path", "paths") + ")"
	}
	if layer.Opacity < 1 {
		text += fmt.Sprintf("  %.0f%%", 100*layer.Opacity)
	}
	if a.kit.Entry(colour, text, active) {
		a.endGesture()
		a.doc.SelectLayer(index)
		p.renaming, p.name = imgui.CurrentIO().MouseClickedLastCount()[0] == 2, layer.Name
	}
	a.kit.Tip("Brushes work in the selected layer. Double-click to rename it.", "")
	return command
}
