package ui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/ui/internal/widget"
)

// bar draws a strip along one side of the window.
func (s *shell) bar(name string, side imgui.Dir, thickness float32, padding imgui.Vec2, flags imgui.WindowFlags, contents func()) {
	imgui.PushStyleColorVec4(imgui.ColWindowBg, widget.Chrome)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	shown := imgui.InternalBeginViewportSideBar(name, imgui.MainViewport(), side, thickness, flags|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleVarV(2)
	imgui.PopStyleColor()
	if shown {
		s.kit.Scope(name)
		contents()
	}
	imgui.End()
}

func (a *app) drawToolStrip() {
	const side, gap, columns = 32, 3, 2
	k, c := a.kit, &a.commands
	groups := append(slices.Clone(c.tools), []*command{c.undo, c.redo, c.save, c.export})
	width, height := columns*(k.Px(side)+k.Px(gap))+k.Px(12-gap), k.Px(12)
	for _, group := range groups {
		height += float32((len(group)+columns-1)/columns)*k.Px(side+gap) + k.Px(2*gap)
	}
	flags := imgui.WindowFlagsNoScrollbar
	if height > imgui.MainViewport().WorkSize().Y {
		width, flags = width+imgui.CurrentStyle().ScrollbarSize(), 0
	}
	a.bar("Tools", imgui.DirLeft, width, k.Size(6, 6), flags, func() {
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, k.Size(gap, gap))
		defer imgui.PopStyleVar()
		for i, group := range groups {
			if i > 0 {
				imgui.Separator()
			}
			for j, member := range group {
				if j%columns > 0 {
					imgui.SameLine()
				}
				a.iconButton(member, side)
			}
		}
	})
}

func (a *app) drawStatusBar() {
	k, v := a.kit, &a.viewport
	a.bar("Status", imgui.DirDown, imgui.TextLineHeight()+2*k.Px(6), k.Size(12, 6), imgui.WindowFlagsNoScrollbar, func() {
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
		return a.commands.walkingHint()
	case a.operation != nil:
		return "Drag to orbit the preview. Apply keeps it, Esc drops it."
	}
	return a.tools.current.hint + " Middle drag orbits, right drag looks."
}
