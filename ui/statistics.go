package ui

import (
	"fmt"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// series is the latest values of one figure, oldest first.
type series [180]float32

func (s *series) add(value float32) {
	copy(s[:], s[1:])
	s[len(s)-1] = value
}

func (s *series) latest() float32 { return s[len(s)-1] }

// statistics covers the frames in which the terrain was drawn anew.
type statistics struct {
	frameTime, updateTime, triangles, splits, merges series
}

func (s *statistics) record(result render.Result, frameTime time.Duration) {
	if !result.Redrawn {
		return
	}
	s.frameTime.add(milliseconds(frameTime))
	s.updateTime.add(milliseconds(result.UpdateTime))
	s.triangles.add(float32(result.Triangles))
	s.splits.add(float32(result.Mesh.Splits))
	s.merges.add(float32(result.Mesh.Merges))
}

type curve struct {
	name   string
	values *series
	format string
}

func (a *app) drawStatistics() {
	k, s, result := a.kit, &a.statistics, a.viewport.result
	a.plot(curve{"Frame", &s.frameTime, "%.1f ms"}, curve{"ROAM", &s.updateTime, "%.2f ms"})
	a.plot(curve{"Triangles", &s.triangles, "%.0f"})
	a.plot(curve{"Splits", &s.splits, "%.0f"}, curve{"Merges", &s.merges, "%.0f"})
	k.Row("Error in view", "The most that the mesh is off, as it looks. Above the tolerance, the triangle budget is the limit.").
		Value(fmt.Sprintf("%.2f px", result.Mesh.Pixels))
	k.Row("Memory", "").Value(byteSize(result.TextureBytes) + " textures, " + byteSize(a.doc.UndoBytes()) + " undo")
}

// plot draws one or two curves from zero to their peak, each named with its latest value.
func (a *app) plot(curves ...curve) {
	k, list := a.kit, imgui.WindowDrawList()
	corner, size := imgui.CursorScreenPos(), imgui.NewVec2(imgui.ContentRegionAvail().X, k.Px(54))
	imgui.Dummy(size)
	k.Mark(curves[0].name)
	list.AddRectFilledV(corner, corner.Add(size), widget.Packed(widget.Chrome, 1), k.Px(4), 0)
	var peak float32 = 1e-6
	for _, c := range curves {
		peak = max(peak, slices.Max(c.values[:]))
	}
	k.Tip("Peak: "+fmt.Sprintf(curves[0].format, peak), "")
	margin, caption := k.Px(5), corner.Add(k.Size(6, 3))
	room := imgui.NewVec2(size.X-2*margin, size.Y-2*margin-imgui.TextLineHeight())
	for i, c := range curves {
		colour := widget.Packed([]imgui.Vec4{widget.Accent, widget.Warning}[i], 1)
		for frame, value := range c.values {
			list.PathLineTo(corner.Add(imgui.NewVec2(margin+room.X*float32(frame)/float32(len(c.values)-1), size.Y-margin-room.Y*value/peak)))
		}
		list.PathStrokeV(colour, 0, k.Px(1))
		list.AddTextVec2(caption, colour, c.name+"  "+fmt.Sprintf(c.format, c.values.latest()))
		caption.X += size.X / 2
	}
}
