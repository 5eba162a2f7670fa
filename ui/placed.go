package ui

import (
	"cmp"
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush"
	"terrain-editor/editor"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// The brushes that are placed once, and shown whole beforehand.

// ramping is the behaviour of the Ramp tool.
type ramping struct{ stroking }

func (ramping) press(a *app) bool { return a.viewport.onGround && a.openStroke(brush.Ramp) }

func (ramping) drag(a *app, _ float64, _ bool) {
	t := &a.tools
	from, last := t.stroke.from, a.viewport.cursor
	if to := a.strokeGround(imgui.MousePos()); dragged() && (to != last || !a.doc.Editing()) {
		settings := t.settings(brush.Ramp, t.stroke.ground, from)
		settings.EndHeight, settings.Strength = to[1], 1
		a.abandonOn(a.doc.Preview(editor.Stroke{Brush: settings, Points: []brush.Point{{X: from[0], Z: from[2]}, {X: to[0], Z: to[2]}}}))
	}
}

func (ramping) mark(a *app, frame *render.Frame) { a.markBrush(frame, brush.Ramp) }

func (ramping) overlay(a *app, _ bool) {
	if v := &a.viewport; v.drag == toolDrag {
		from, to := a.tools.stroke.from, v.cursor
		a.polyline([]mgl64.Vec3{from, to}, widget.Warning, 1, 2)
		length := math.Hypot(to[0]-from[0], to[2]-from[2])
		v.hint = fmt.Sprintf("%s long, at %.1f°", metres(length), mgl64.RadToDeg(math.Atan2(math.Abs(to[1]-from[1]), length)))
	}
}

// stamping is the behaviour of the Stamp tool.
type stamping struct{ stroking }

func (stamping) mark(a *app, frame *render.Frame) { a.markBrush(frame, brush.Stamp) }

// stamp returns what a click would place.
func (a *app) stamp() editor.Stroke {
	at := a.viewport.cursor
	settings := a.tools.settings(brush.Stamp, a.doc.Surface(), at)
	if settings.Strength = 1; imgui.CurrentIO().KeyCtrl() {
		settings.Amplitude = -cmp.Or(settings.Amplitude, settings.Radius/4)
	}
	return editor.Stroke{Brush: settings, Points: []brush.Point{{X: at[0], Z: at[2]}}}
}

func (stamping) hover(a *app) {
	v, s := &a.viewport, &a.tools.stroke
	if v.onGround {
		v.hint = a.refusal(brush.Stamp)
	}
	if !v.onGround || v.hint != "" || len(a.modals) > 0 {
		a.endTrial()
		return
	}
	stamp := a.stamp()
	if a.preview == adjustment || a.preview == trial && s.from == v.cursor && s.tried == stamp.Brush {
		return
	}
	// A second stamp on the one just placed would hide what the click did.
	if a.preview != trial && imgui.MousePos() == a.tools.own.stampedAt {
		return
	}
	if a.preview != trial {
		a.holdGround()
	}
	a.preview, s.from, s.tried = trial, v.cursor, stamp.Brush
	if err := a.doc.Preview(stamp); err != nil {
		v.hint = sentence(err.Error())
	}
}

func (stamping) press(a *app) bool {
	if a.notice = a.refusal(brush.Stamp); a.notice == "" && a.viewport.onGround {
		a.do(a.stamp())
		a.tools.own.stampedAt = imgui.MousePos()
	}
	return false
}
