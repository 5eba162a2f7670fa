package ui

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/editor/props"
	"terrain-editor/io/model"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// propSelection is the Props tool's state.
type propSelection struct {
	model  string   // what a click on the ground places
	loaded []string // files offered beside the built-in models and those in use
	picked []int    // the last is the one whose settings are shown

	held    []props.Placement // the picked ones, as the drag under way found them
	adds    bool              // held is not in the history yet
	turning bool
}

func newPropSelection() propSelection { return propSelection{model: model.Builtins()[0]} }

// pickedIndices returns the picked props that the document still has.
func (a *app) pickedIndices() []int {
	s, count := &a.tools.props, len(a.doc.Props())
	s.picked = slices.DeleteFunc(s.picked, func(i int) bool { return i >= count })
	return s.picked
}

// pickedProps returns copies of the picked props.
func (a *app) pickedProps() (picked []props.Placement) {
	for _, i := range a.pickedIndices() {
		picked = append(picked, a.doc.Props()[i])
	}
	return picked
}

// hoveredProp returns the prop under the pointer, unless the ground hides it.
func (a *app) hoveredProp() (index int, found bool) {
	v := &a.viewport
	ray := v.rayAt(imgui.MousePos())
	index, hit, found := a.dressing.world.Raycast(ray)
	hidden := v.onGround && v.cursor.Sub(ray.Origin).Len() < hit.Sub(ray.Origin).Len()
	return index, found && !hidden && v.options.Props
}

// placingProps is the behaviour of the Props tool.
type placingProps struct{ unseen }

func (placingProps) press(a *app) bool {
	s, v, io := &a.tools.props, &a.viewport, imgui.CurrentIO()
	index, found := a.hoveredProp()
	among := slices.Index(s.picked, index)
	s.adds, s.turning = false, io.KeyCtrl()
	switch {
	case s.turning && len(s.picked) > 0 && (!found || among >= 0):
	case found && io.KeyShift() && among >= 0:
		s.picked = slices.Delete(s.picked, among, among+1)
		return false
	case found && io.KeyShift():
		s.picked = append(s.picked, index)
	case found && among < 0:
		s.picked = []int{index}
	case found:
	case !v.onGround || io.KeyShift():
		return false
	default:
		a.holdGround()
		s.held, s.adds, s.picked = []props.Placement{props.Place(s.model, v.cursor[0], v.cursor[2])}, true, []int{len(a.doc.Props())}
		return a.showHeldProps(slices.Clone(s.held))
	}
	if s.held = a.pickedProps(); !v.onGround {
		v.cursor = a.onGround(s.held[0].X, s.held[0].Z)
	}
	a.holdGround()
	return true
}

func (a *app) showHeldProps(placements []props.Placement) bool {
	s := &a.tools.props
	var command editor.Command = editor.SetProps{Indices: slices.Clone(s.picked), Placements: placements}
	if s.adds {
		command = editor.AddProps{Placements: placements}
	}
	err := a.doc.Preview(command)
	a.abandonOn(err)
	return err == nil
}

func (placingProps) drag(a *app, _ float64, _ bool) {
	if !dragged() {
		return
	}
	s, extent := &a.tools.props, a.viewport.extent
	moved, by := slices.Clone(s.held), a.strokeGround(imgui.MousePos()).Sub(a.tools.stroke.from)
	pixels := imgui.MouseDragDelta().Mul(100 / a.kit.Px(100))
	for i := range moved {
		switch p := &moved[i]; {
		case !s.turning:
			p.X, p.Z = mgl64.Clamp(p.X+by[0], 0, extent[0]), mgl64.Clamp(p.Z+by[2], 0, extent[1])
		case math.Abs(float64(pixels.X)) >= math.Abs(float64(pixels.Y)):
			p.Yaw = wrapDegrees(p.Yaw + float64(pixels.X))
		default:
			p.Scale = mgl64.Clamp(p.Scale*math.Exp2(-float64(pixels.Y)/100), leastScale, mostScale)
		}
	}
	a.showHeldProps(moved)
}

const leastScale, mostScale = 0.01, 100

func wrapDegrees(angle float64) float64 { return angle - 360*math.Floor(angle/360) }

func (placingProps) mark(a *app, frame *render.Frame) {
	if v := &a.viewport; v.onGround && v.drag == noDrag {
		frame.Ring = render.Ring{X: v.cursor[0], Z: v.cursor[2], Radius: float64(a.kit.Px(10)) * v.metresPerPixel(v.cursor), Colour: orange}
	}
}

func (placingProps) overlay(a *app, hovered bool) {
	if index, found := a.hoveredProp(); found && hovered && a.viewport.drag == noDrag {
		a.outlineProp(index, widget.Accent)
	}
	for _, index := range a.pickedIndices() {
		a.outlineProp(index, widget.Warning)
	}
}

func (a *app) outlineProp(index int, colour imgui.Vec4) {
	box := a.dressing.world.Box(index)
	corner := func(bits int) (at mgl64.Vec3) {
		for axis := range 3 {
			at[axis] = [2]mgl64.Vec3{box.Min, box.Max}[bits>>axis&1][axis]
		}
		return at
	}
	for from := range 8 {
		for axis := range 3 {
			if to := from | 1<<axis; to != from {
				a.polyline([]mgl64.Vec3{corner(from), corner(to)}, colour, 0.9, 1.2)
			}
		}
	}
	if at, inFront := a.viewport.project(box.Centre()); inFront {
		a.kit.MarkAt(fmt.Sprint("Prop ", index+1), at.Sub(a.kit.Size(2, 2)), at.Add(a.kit.Size(2, 2)))
	}
}

// duplicateProps puts copies of the picked props beside them, and picks those.
func (a *app) duplicateProps() {
	s, copies, count := &a.tools.props, a.pickedProps(), len(a.doc.Props())
	box := a.dressing.world.Box(s.picked[len(s.picked)-1])
	for i := range copies {
		copies[i].X, s.picked[i] = min(copies[i].X+1.2*(box.Max[0]-box.Min[0]), a.viewport.extent[0]), count+i
	}
	a.do(editor.AddProps{Placements: copies})
}

func (a *app) deleteProps() {
	picked := a.tools.props.picked
	a.tools.props.picked = nil
	a.do(editor.RemoveProps{Indices: picked})
}
