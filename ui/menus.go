package ui

import (
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/ui/internal/widget"
)

// menuBar draws menus, and holds what was picked until they are closed.
type menuBar struct {
	*app
	picked func()
}

func (a *app) drawMenuBar() {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, a.kit.Size(8, 7))
	shown := imgui.BeginMainMenuBar()
	if imgui.PopStyleVar(); !shown {
		return
	}
	c, m := &a.commands, &menuBar{app: a}
	m.menu("Menu", "File", func() {
		m.items(c.newTerrain, c.open)
		m.menu("File menu", "Open recent", m.recentFiles)
		m.items(nil, c.importFile, c.replaceSource, c.drape, nil, c.save, c.saveAs, c.saveRecipe, nil, c.export, nil, c.quit)
	})
	m.menu("Menu", "Edit", func() { m.items(c.undo, c.redo, nil, c.duplicate, c.remove, nil, c.preferences) })
	m.menu("Menu", "Terrain", func() { m.items(slices.Concat(c.operations, []*command{nil, c.resample, c.repair, c.extend})...) })
	m.menu("Menu", "Tools", func() {
		for i, group := range c.tools {
			if i > 0 {
				imgui.Separator()
			}
			m.items(group...)
		}
	})
	m.menu("Menu", "View", func() {
		m.items(slices.Concat([]*command{c.frame, nil}, c.cameras, []*command{nil, c.wireframe, c.variance, c.fullMesh, c.freeze})...)
	})
	m.menu("Menu", "Window", func() {
		for _, name := range slices.Concat(lowerPanels, upperPanels) {
			if shown := a.panelShown(name); m.item(name, "", shown, true) {
				a.setPanelShown(name, !shown)
			}
		}
		m.items(nil, c.resetLayout)
	})
	m.menu("Menu", "Help", func() { m.items(c.welcome, c.shortcuts, c.about) })
	if imgui.EndMainMenuBar(); m.picked != nil {
		m.picked()
	}
}

func (m *menuBar) menu(within, label string, contents func()) {
	if m.kit.Scope(within); !imgui.BeginMenu(label) {
		m.kit.Mark(label)
		return
	}
	m.kit.Scope(label + " menu")
	contents()
	imgui.EndMenu()
	m.kit.Scope(within)
}

func (m *menuBar) item(label, shortcut string, checked, enabled bool) bool {
	defer m.kit.Mark(label)
	return imgui.MenuItemBoolV(label, shortcut, checked, enabled)
}

// items lists commands. A nil one is a separator.
func (m *menuBar) items(commands ...*command) {
	for _, c := range commands {
		if c == nil {
			imgui.Separator()
			continue
		}
		if m.item(c.label, c.shortcut(), c.isChecked(), c.isEnabled()) {
			m.picked = func() { m.perform(c) }
		}
		m.kit.Tip(c.tip, "")
	}
}

func (m *menuBar) recentFiles() {
	if len(m.prefs.Recent) == 0 {
		m.item("None yet", "", false, false)
		return
	}
	imgui.Dummy(m.kit.Size(260, 0))
	for i, path := range m.prefs.Recent {
		imgui.PushIDInt(int32(i))
		if m.kit.Entry(widget.Normal, filepath.Base(path), false) {
			m.picked = func() { m.afterSaving(func() { m.open(path) }) }
		}
		m.kit.Tip(path, "")
		imgui.PopID()
	}
	if imgui.Separator(); m.item("Clear the list", "", false, true) {
		m.prefs.Recent = nil
	}
}
