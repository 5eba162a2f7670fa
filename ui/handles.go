package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/ui/internal/widget"
)

// What tools draw over the picture for the pointer to take hold of.

func pixelsApart(a, b imgui.Vec2) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

func (a *app) dot(at imgui.Vec2, radius float32, colour imgui.Vec4, opacity float32) {
	list := imgui.WindowDrawList()
	list.AddCircleFilledV(at, radius+a.kit.Px(1), widget.Packed(widget.Chrome, 0.7*opacity), 12)
	list.AddCircleFilledV(at, radius, widget.Packed(colour, opacity), 12)
}

// eachSegment calls visit for the pieces of a line that are in front of the camera.
func (v *viewport) eachSegment(line []mgl64.Vec3, visit func(end int, from, to imgui.Vec2)) {
	const mostSegments = 400
	var last imgui.Vec2
	joined := false
	for i, step := 0, len(line)/mostSegments+1; i < len(line)+step-1; i += step {
		end := min(i, len(line)-1)
		at, inFront := v.project(line[end])
		if inFront && joined {
			visit(end, last, at)
		}
		last, joined = at, inFront
	}
}

func (a *app) polyline(line []mgl64.Vec3, colour imgui.Vec4, opacity, width float32) {
	list := imgui.WindowDrawList()
	a.viewport.eachSegment(line, func(_ int, from, to imgui.Vec2) {
		list.AddLineV(from, to, widget.Packed(colour, opacity), a.kit.Px(width))
	})
}

// underPointer reports whether the pointer is on a line, and at which of its points.
func (a *app) underPointer(line []mgl64.Vec3) (index int, found bool) {
	mouse, best := imgui.MousePos(), float64(a.kit.Px(6))
	a.viewport.eachSegment(line, func(end int, from, to imgui.Vec2) {
		if gap := pixelsApart(imgui.InternalImLineClosestPoint(from, to, mouse), mouse); gap < best {
			index, found, best = end, true, gap
		}
	})
	return index, found
}

// onGround returns the point of the ground at (x, z).
func (a *app) onGround(x, z float64) mgl64.Vec3 {
	height, _ := a.doc.Surface().Ground(x, z)
	return mgl64.Vec3{x, height, z}
}

// dragged reports whether the pointer has left the place of the press, as that of a click does not.
func dragged() bool { return imgui.MouseDragDelta() != imgui.Vec2{} }
