package ui

import (
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	"terrain-editor/ui/internal/widget"
)

// topView shows the viewport's mesh from above, with the camera.
type topView struct {
	texture uint32
	size    image.Point // of the texture
	behind  bool        // the viewport has been drawn since
	stale   bool        // it is behind, and can be seen
	age     float64     // seconds since it was drawn
}

func (a *app) drawTopView(elapsed float64) (err error) {
	t, v := &a.topView, &a.viewport
	t.behind, t.stale, t.age = t.behind || v.result.Redrawn, false, t.age+elapsed
	a.panel(topViewPanel, func() {
		corner, room := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
		if min(room.X, room.Y) < 4 {
			return
		}
		from, size := fitted(corner, room, v.extent[0], v.extent[1])
		// In software a second picture every frame would halve the first one's rate.
		const softwareInterval = 0.5
		if t.size != pixels(size) || t.behind && (!v.renderer.Software() || t.age > softwareInterval) {
			t.size, t.behind, t.age = pixels(size), false, 0
			t.texture, err = v.renderer.DrawMap(t.size)
		}
		t.stale = t.behind
		widget.Picture(t.texture, from, from.Add(size), true, opaqueWhite)
		imgui.InvisibleButton("map", room)
		a.kit.MarkAt("Map", from, from.Add(size))
		if at := imgui.MousePos().Sub(from); imgui.IsItemActive() {
			a.goTo(mgl64.Clamp(float64(at.X/size.X), 0, 1)*v.extent[0], mgl64.Clamp(float64(at.Y/size.Y), 0, 1)*v.extent[1])
		} else {
			a.kit.Tip("Click to look there.", "")
		}

		place := func(p mgl64.Vec3) imgui.Vec2 {
			return from.Add(imgui.NewVec2(float32(p[0]/v.extent[0])*size.X, float32(p[2]/v.extent[1])*size.Y))
		}
		imgui.PushClipRect(corner, corner.Add(room), true)
		if v.options.Freeze {
			a.drawFrustum(v.meshCamera, widget.Accent, place)
		}
		a.drawFrustum(v.camera, widget.Warning, place)
		imgui.PopClipRect()
	})
	return err
}

// drawFrustum outlines what a camera sees of the terrain's lowest level, and marks its eye.
func (a *app) drawFrustum(c camera.Camera, colour imgui.Vec4, place func(mgl64.Vec3) imgui.Vec2) {
	v, list := &a.viewport, imgui.WindowDrawList()
	middle := mgl64.Vec3{v.extent[0] / 2, c.Eye[1], v.extent[1] / 2}
	horizon := c.Eye.Sub(middle).Len() + 2*math.Hypot(v.extent[0], v.extent[1])
	floor, eye := a.doc.Surface().Range().Low, place(c.Eye)
	var corners [4]imgui.Vec2
	for i, uv := range [4][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		ray := c.Ray(uv[0], uv[1], v.aspect())
		end, lands := atHeight(ray, floor)
		if c.Mode != camera.Top && (!lands || end.Sub(ray.Origin).Len() > 2*horizon) {
			end = ray.At(2 * horizon)
		}
		if corners[i] = place(end); c.Mode != camera.Top {
			list.AddLineV(eye, corners[i], widget.Packed(colour, 0.45), a.kit.Px(1))
		}
	}
	list.AddQuadFilled(corners[0], corners[1], corners[2], corners[3], widget.Packed(colour, 0.1))
	list.AddQuadV(corners[0], corners[1], corners[2], corners[3], widget.Packed(colour, 0.9), a.kit.Px(1.5))
	// An eye beyond the panel is shown at its edge.
	radius, low, high := a.kit.Px(4), list.ClipRectMin(), list.ClipRectMax()
	eye = imgui.NewVec2(min(max(eye.X, low.X+radius), high.X-radius), min(max(eye.Y, low.Y+radius), high.Y-radius))
	list.AddCircleFilled(eye, radius+a.kit.Px(1.5), widget.Packed(widget.Chrome, 1))
	list.AddCircleFilled(eye, radius, widget.Packed(colour, 1))
}
