package ui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/ui/internal/widget"
)

func (a *app) drawMenuBar() {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, a.kit.Size(8, 7))
	shown := imgui.BeginMainMenuBar()
	if imgui.PopStyleVar(); !shown {
		return
	}
	c := &a.commands
	var picked *command
	menu := func(label string, contents func()) {
		open := imgui.BeginMenu(label)
		if !open {
			a.kit.Scope("Menu")
			a.kit.Mark(label)
			return
		}
		a.kit.Scope(label + " menu")
		contents()
		imgui.EndMenu()
	}
	item := func(label, shortcut string, checked, enabled bool) bool {
		defer a.kit.Mark(label)
		return imgui.MenuItemBoolV(label, shortcut, checked, enabled)
	}
	// A nil command is a separator.
	items := func(commands ...*command) {
		for _, c := range commands {
			if c == nil {
				imgui.Separator()
			} else if item(c.label, c.shortcut(), c.isChecked(), c.isEnabled()) {
				picked = c
			}
		}
	}
	menu("File", func() {
		items(c.newTerrain, c.open, c.importFile, c.replaceSource, nil, c.save, c.saveAs, nil, c.export, nil, c.quit)
	})
	menu("Edit", func() { items(c.undo, c.redo, nil, c.resample, c.repair) })
	menu("Tools", func() { items(c.tools...) })
	menu("View", func() {
		items(c.frame, nil)
		items(c.cameras...)
		items(nil, c.wireframe, c.variance, c.fullMesh, c.freeze)
	})
	menu("Window", func() {
		for _, name := range slices.Concat(lowerPanels, upperPanels) {
			if shown := a.panelShown(name); item(name, "", shown, true) {
				a.setPanelShown(name, !shown)
			}
		}
		items(nil, c.resetLayout, nil)
		if item("Scale like the display", "", a.prefs.Scale == 0, true) {
			a.prefs.Scale = 0
		}
		for _, scale := range []float32{1, 1.25, 1.5, 2} {
			if item(fmt.Sprintf("Scale %.0f%%", 100*scale), "", a.prefs.Scale == scale, true) {
				a.prefs.Scale = scale
			}
		}
	})
	menu("Help", func() { items(c.controls) })
	imgui.EndMainMenuBar()
	if picked != nil {
		a.perform(picked)
	}
}

// bar draws a strip along one side of the window.
func (a *app) bar(name string, side imgui.Dir, thickness float32, padding imgui.Vec2, contents func()) {
	imgui.PushStyleColorVec4(imgui.ColWindowBg, widget.Chrome)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	shown := imgui.InternalBeginViewportSideBar(name, imgui.MainViewport(), side, thickness, imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleVarV(2)
	imgui.PopStyleColor()
	if shown {
		a.kit.Scope(name)
		contents()
	}
	imgui.End()
}

func (a *app) drawToolStrip() {
	const side = 36
	c := &a.commands
	a.bar("Tools", imgui.DirLeft, a.kit.Px(side)+2*a.kit.Px(6), a.kit.Size(6, 6), func() {
		for i, group := range [][]*command{c.tools, {c.undo, c.redo}, {c.importFile, c.resample, c.save, c.export}} {
			if i > 0 {
				imgui.Separator()
			}
			for _, member := range group {
				a.iconButton(member, side)
			}
		}
	})
}

func (a *app) drawStatusBar() {
	k, v := a.kit, &a.viewport
	a.bar("Status", imgui.DirDown, imgui.TextLineHeight()+2*k.Px(6), k.Size(12, 6), func() {
		position := ""
		if v.onGround {
			position = fmt.Sprintf("X %.1f   Z %.1f   Height %.2f m", v.cursor[0], v.cursor[2], v.cursor[1])
		}
		fields := []struct {
			name, text string
			width      float32
		}{
			{"Position", position, 290},
			{"Triangles", grouped(v.result.Triangles) + " triangles", 150},
			{"Frame time", fmt.Sprintf("%.1f ms", a.statistics.frameTime.latest()), 80},
		}
		// In a narrow window, the last fields make way for the message.
		var x float32
		for ; len(fields) > 0; fields = fields[:len(fields)-1] {
			x = imgui.WindowWidth()
			for _, field := range fields {
				x -= k.Px(field.width)
			}
			if x >= k.Px(300) {
				break
			}
		}
		if len(fields) == 0 {
			x = imgui.WindowWidth()
		}

		corner := imgui.WindowPos()
		imgui.PushClipRect(corner, corner.Add(imgui.NewVec2(x-k.Px(16), imgui.WindowHeight())), true)
		switch {
		case len(a.tasks) > 0:
			k.Line(widget.Accent, fmt.Sprintf("%s: %.0f%%", a.tasks[0].label, 100*a.tasks[0].job.Progress()))
		case a.notice != "":
			k.Line(widget.Normal, a.notice)
		default:
			k.Line(widget.Muted, a.hint())
		}
		imgui.PopClipRect()
		for _, field := range fields {
			imgui.SameLineV(x, 0)
			k.Line(widget.Normal, field.text)
			k.Mark(field.name)
			x += k.Px(field.width)
		}
	})
}

// hint says what the mouse does now.
func (a *app) hint() string {
	switch {
	case a.viewport.avatar != nil:
		return "WASD walks, Shift runs, right drag looks, Esc leaves."
	case a.tools.current == vertexTool:
		return "Click a vertex and drag it up or down. Shift+click picks more."
	}
	return "Drag to sculpt; Ctrl inverts, Shift smooths. Middle drag orbits, right drag looks. F1 lists the controls."
}

type controlsModal struct{}

func (m *controlsModal) heading() (string, float32) { return "Controls", 520 }

func (m *controlsModal) draw(a *app) bool {
	section := func(title string, rows ...[2]string) {
		a.kit.Section(title)
		for _, row := range rows {
			a.kit.Row(row[0], "").Value(row[1])
		}
	}
	section("Sculpting",
		[2]string{"Left drag", "Sculpt. Ctrl inverts, Shift smooths, Esc cancels."},
		[2]string{"1 to 5", "Raise, Lower, Smooth, Flatten, Vertex"},
		[2]string{"[  and  ]", "Brush size"},
		[2]string{"-  and  =", "Brush strength"})
	section("Moving",
		[2]string{"Middle drag", "Orbit; pan with Shift. Alt+left and Space+left do the same."},
		[2]string{"Right drag", "Look, with WASD and QE to fly and the wheel for speed"},
		[2]string{"Wheel", "Zoom to the cursor"},
		[2]string{"F", "Frame the terrain"},
		[2]string{"7, 8, 9, 0", "Orbit, fly, top view, walk"})
	section("Seeing",
		[2]string{"X, V", "Wireframe, variance"},
		[2]string{"M, P", "Full trimesh, freeze mesh"})
	imgui.Spacing()
	return a.kit.Primary("Close", true) || enterPressed() || a.escapePressed()
}
