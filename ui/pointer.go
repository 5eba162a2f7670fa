package ui

import (
	"cmp"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	"terrain-editor/mesh"
)

// drag is what a held mouse button is doing in the viewport.
type drag int

const (
	noDrag drag = iota
	toolDrag
	lookDrag
	orbitDrag
	panDrag
	zoomDrag
)

// handlePointer picks the ground, and starts, continues or ends a drag.
func (a *app) handlePointer(hovered bool, elapsed float64) {
	v := &a.viewport
	if v.drag != noDrag && (!imgui.IsMouseDown(v.dragButton) || len(a.modals) > 0) {
		if v.drag == toolDrag {
			a.tools.current.drag(a, elapsed, true)
			a.endGesture()
		}
		v.drag = noDrag
	}
	if a.escaped && len(a.modals) == 0 {
		a.escape()
	}
	a.pick(hovered)
	if hovered && v.drag == noDrag {
		a.beginDrag()
	}
	switch v.drag {
	case noDrag:
		if a.toolInHand() {
			a.tools.current.hover(a)
		}
	case toolDrag:
		a.tools.current.drag(a, elapsed, false)
	default:
		a.navigate(v.drag)
	}
	a.scroll(hovered)
}

// picker takes the next click on the ground.
type picker struct {
	prompt string
	take   func(ground mgl64.Vec3)
}

// toolInHand reports whether the left button belongs to the current tool.
func (a *app) toolInHand() bool {
	v := &a.viewport
	return v.picker == nil && v.avatar == nil && a.operation == nil && (v.drag == noDrag || v.drag == toolDrag)
}

// escape backs out of the innermost thing under way.
func (a *app) escape() {
	switch v := &a.viewport; {
	case v.drag == toolDrag:
		a.cancelGesture()
	case v.picker != nil:
		v.picker = nil
	case v.avatar != nil:
		a.stopWalking()
	case a.operation != nil:
		a.closeOperation()
	default:
		a.tools.deselect()
	}
}

func (a *app) pick(hovered bool) {
	v := &a.viewport
	switch {
	case hovered && v.drag == noDrag:
		v.cursor, v.onGround = cmp.Or(a.tools.stroke.ground, a.doc.Surface()).Raycast(v.rayAt(imgui.MousePos()))
	case v.drag != toolDrag:
		v.onGround = false
	}
}

// atHeight returns where a ray meets a level plane.
func atHeight(ray mesh.Ray, height float64) (mgl64.Vec3, bool) {
	t := (height - ray.Origin[1]) / ray.Direction[1]
	return ray.At(t), t > 0 && !math.IsInf(t, 0)
}

func clickedButton() (button imgui.MouseButton, ok bool) {
	for _, button := range []imgui.MouseButton{imgui.MouseButtonLeft, imgui.MouseButtonRight, imgui.MouseButtonMiddle} {
		if imgui.IsMouseClickedBool(button) {
			return button, true
		}
	}
	return 0, false
}

func (a *app) beginDrag() {
	button, ok := clickedButton()
	if !ok {
		return
	}
	if a.operation == nil {
		a.endGesture()
	}
	switch v := &a.viewport; {
	case a.beginMoving(button, a.operation != nil && v.picker == nil, a.doc.Surface()):
	case v.picker != nil && v.onGround:
		v.picker.take(v.cursor)
		v.picker = nil
	case v.picker == nil && a.tools.current.press(a):
		v.drag, a.notice = toolDrag, ""
	}
}

// beginMoving reports whether a click begins a drag of the camera. The left button alone does not, unless it is orbiting.
func (s *shell) beginMoving(button imgui.MouseButton, orbiting bool, on ground) bool {
	v, io := &s.viewport, imgui.CurrentIO()
	v.dragButton = button
	orbiting = orbiting || button == imgui.MouseButtonMiddle || io.KeyAlt() || imgui.IsKeyDown(imgui.KeySpace)
	switch {
	case button == imgui.MouseButtonRight || v.avatar != nil:
		v.drag = lookDrag
	case orbiting && io.KeyShift():
		v.beginNavigation(panDrag, on)
	case orbiting:
		v.beginNavigation(orbitDrag, on)
	}
	return v.drag != noDrag
}

// beginNavigation puts the pivot on the ground in the middle of the picture, if there is any.
func (v *viewport) beginNavigation(kind drag, on ground) {
	v.drag = kind
	if hit, ok := on.Raycast(v.camera.Ray(0.5, 0.5, v.aspect())); ok && v.camera.Mode != camera.Top {
		v.camera.Distance = hit.Sub(v.camera.Eye).Len()
	}
}

// navigate moves the camera by the mouse's movement in this frame.
func (s *shell) navigate(kind drag) {
	v, delta := &s.viewport, imgui.CurrentIO().MouseDelta()
	if delta == (imgui.Vec2{}) {
		return
	}
	turn := 0.4 * s.prefs.MouseSpeed / float64(s.kit.Px(100)) // radians a pixel
	right, down := float64(delta.X), float64(delta.Y)
	switch {
	case kind == zoomDrag:
		v.camera.Zoom(v.camera.Pivot(), math.Exp(2*turn*down))
	case kind == panDrag || v.camera.Mode == camera.Top:
		v.camera.Pan(right/float64(v.size.Y), down/float64(v.size.Y))
	case kind == lookDrag:
		v.camera.Look(turn*right*0.7, turn*down*0.7*(2*number(s.prefs.InvertLook)-1))
	default:
		v.camera.Orbit(turn*right*1.3, -turn*down*1.3)
	}
}

// scroll follows the wheel in this frame.
func (s *shell) scroll(hovered bool) {
	notches := float64(imgui.CurrentIO().MouseWheel()) * (1 - 2*number(s.prefs.InvertWheel))
	switch v := &s.viewport; {
	case notches == 0 || !hovered && v.drag != lookDrag || v.avatar != nil:
	case v.drag == lookDrag && v.camera.Mode != camera.Top:
		v.flySpeed = mgl64.Clamp(v.flySpeed*math.Pow(1.25, notches), slowestFlight, fastestFlight)
		s.notice = "Flying at " + metres(v.flySpeed) + "/s"
	case v.onGround:
		v.camera.Zoom(v.cursor, math.Pow(0.85, notches))
	default:
		v.camera.Zoom(v.rayAt(imgui.MousePos()).At(v.camera.Distance), math.Pow(0.85, notches))
	}
}
