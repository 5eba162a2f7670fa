package ui

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/ui/internal/widget"
)

// drawCurve edits a curve by five points that move up and down. A straight line is nil.
func drawCurve(k *widget.Kit, curve *[]editor.CurvePoint) {
	points := slices.Clone(*curve)
	if points == nil {
		points = []editor.CurvePoint{{In: 0, Out: 0}, {In: 0.25, Out: 0.25}, {In: 0.5, Out: 0.5}, {In: 0.75, Out: 0.75}, {In: 1, Out: 1}}
	}
	list, margin := imgui.WindowDrawList(), k.Size(8, 8)
	corner, box := imgui.CursorScreenPos(), imgui.NewVec2(imgui.ContentRegionAvail().X-k.Px(96), k.Px(130))
	from, size := corner.Add(margin), box.Sub(margin).Sub(margin)
	place := func(in, out float64) imgui.Vec2 {
		return from.Add(imgui.NewVec2(float32(in)*size.X, float32(1-out)*size.Y))
	}
	imgui.InvisibleButton("curve", box)
	k.Mark("Curve")
	if imgui.IsItemActive() {
		pressed := imgui.MousePos().Sub(imgui.MouseDragDeltaV(imgui.MouseButtonLeft, 0))
		i := min(max(int((pressed.X-from.X)/size.X*float32(len(points)-1)+0.5), 0), len(points)-1)
		points[i].Out = float64(min(max(1-(imgui.MousePos().Y-from.Y)/size.Y, 0), 1))
		*curve = points
	} else {
		k.Tip("Old heights run left to right, and new ones upwards. Drag the points.", "")
	}
	list.AddRectFilledV(corner, corner.Add(box), widget.Packed(widget.Chrome, 1), k.Px(4), 0)
	list.AddLine(place(0, 0), place(1, 1), widget.Packed(widget.Muted, 0.3))
	const steps = 64
	for step := range steps + 1 {
		list.PathLineTo(place(float64(step)/steps, editor.CurveAt(points, float64(step)/steps)))
	}
	list.PathStrokeV(widget.Packed(widget.Accent, 1), 0, k.Px(1.5))
	for _, p := range points {
		list.AddCircleFilled(place(p.In, p.Out), k.Px(4), widget.Packed(widget.Bright, 1))
	}
	if imgui.SameLine(); k.Button("Straighten", "") {
		*curve = nil
	}
}
