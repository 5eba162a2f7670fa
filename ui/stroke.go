package ui

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush"
	"terrain-editor/mesh"
	"terrain-editor/roam"
	"terrain-editor/ui/render"
)

// stroke is a brush stroke under way.
type stroke struct {
	kind brush.Kind
	from mgl64.Vec3 // where it began
	// ground is the terrain as the stroke found it. Picking on the rising ground instead would
	// draw a brush held still towards the camera.
	ground  mesh.Surface
	tried   brush.Settings // the stamp being shown
	seconds float64
	pace    float64 // the most seconds that the next frame may add
}

const (
	dabSeconds = 1.0 / 60
	// dabbingTime is what one frame may spend on dabs. A brush too large to keep up works more
	// slowly, where catching up would make each frame longer than the last.
	dabbingTime = 40 * time.Millisecond
)

// stroking is the behaviour of brushes that work for as long as the button is held.
type stroking struct{ unseen }

func (stroking) panel(a *app) { a.drawBrushPanel() }

func (stroking) hover(a *app) {
	if v := &a.viewport; v.onGround {
		v.hint = a.refusal(a.tools.effective())
	}
}

// refusal says why a kind of brush cannot be used now, or is empty.
func (a *app) refusal(kind brush.Kind) string {
	switch {
	case kind == brush.Clone && !a.tools.own.sourced:
		return "Ctrl+click the ground to copy first."
	case toolOf(kind) == paintTool && len(a.doc.Cover().Materials) == 0:
		return "There are no materials to paint yet. Add them in the Tool panel."
	case kind.Sculpts():
		if err := a.doc.CanSculpt(); err != nil {
			return sentence(err.Error())
		}
	}
	return ""
}

func (stroking) press(a *app) bool {
	t, at := &a.tools, a.viewport.cursor
	kind := t.effective()
	switch picking := imgui.CurrentIO().KeyCtrl(); {
	case !a.viewport.onGround:
		return false
	case picking && kind == brush.SetHeight:
		t.own.height = at[1]
		return false
	case picking && kind == brush.Clone:
		t.own.copyFrom(at)
		return false
	case !a.openStroke(kind):
		return false
	}
	if o := &t.own; kind == brush.Clone && !o.aligned {
		o.source, o.aligned = [2]float64{o.source[0] - at[0], o.source[1] - at[2]}, true
	}
	t.brush.Seed++ // no two strokes jitter alike
	err := a.doc.BeginStroke(t.settings(kind, t.stroke.ground, at))
	if err == nil {
		err = a.doc.ExtendStroke(brush.Point{X: at[0], Z: at[2]})
	}
	a.abandonOn(err)
	return err == nil
}

func (o *ownSettings) copyFrom(at mgl64.Vec3) {
	o.source, o.sourced, o.aligned = [2]float64{at[0], at[2]}, true, false
}

// openStroke notes where a stroke begins, unless the brush is refused.
func (a *app) openStroke(kind brush.Kind) bool {
	if a.notice = a.refusal(kind); a.notice != "" {
		return false
	}
	a.holdGround()
	a.tools.stroke.kind = kind
	return true
}

// holdGround makes the pointer pick on the ground as it is now, until the gesture ends.
func (a *app) holdGround() {
	a.tools.stroke = stroke{from: a.viewport.cursor, ground: a.doc.Surface().Snapshot(), pace: dabSeconds}
}

func (stroking) drag(a *app, elapsed float64, released bool) {
	if !released || len(a.trail) > 0 {
		a.continueStroke(elapsed)
	}
	a.moving = true // a brush held still keeps working
}

func (stroking) mark(a *app, frame *render.Frame) {
	kind := a.tools.effective()
	if a.viewport.drag == toolDrag {
		kind = a.tools.stroke.kind
	}
	a.markBrush(frame, kind)
}

// markBrush puts the ring under the cursor, and at each place that symmetry or cloning involves.
func (a *app) markBrush(frame *render.Frame, kind brush.Kind) {
	t, v := &a.tools, &a.viewport
	if !v.onGround {
		return
	}
	s, x, z := t.brush, v.cursor[0], v.cursor[2]
	frame.Ring = render.Ring{
		X: x, Z: z, Radius: s.Radius, Inner: s.Radius * (1 - s.Falloff), Colour: toolOf(kind).colour,
		Pattern: s.Footprint, Rotation: s.Rotation, Copies: s.Symmetry.Copies(x, z, v.extent[0], v.extent[1])[1:],
	}
	if kind == brush.Clone && t.own.sourced {
		frame.Ring.Copies = append(frame.Ring.Copies, t.own.cloned(v.cursor))
	}
	if a.doc.Editing() {
		frame.Focus = roam.Circle{X: x, Z: z, Radius: s.Radius}
	}
}

// continueStroke takes the brush through every place that the pointer reported since the last
// frame, so that a slow frame cuts no corners. They share the frame's time.
func (a *app) continueStroke(elapsed float64) {
	s, step, trail := &a.tools.stroke, dabSeconds, []imgui.Vec2{imgui.MousePos()}
	// The frame of the press makes one dab where it was, to be seen at once.
	if s.seconds > 0 {
		if step = min(elapsed, s.pace); len(a.trail) > 0 {
			trail, a.trail = a.trail, nil
		}
	}
	start := time.Now()
	for _, at := range trail {
		ground := a.strokeGround(at)
		s.seconds += step / float64(len(trail))
		if err := a.doc.ExtendStroke(brush.Point{X: ground[0], Z: ground[2], Seconds: s.seconds}); err != nil {
			a.abandonOn(err)
			return
		}
	}
	s.pace = max(dabSeconds, step*dabbingTime.Seconds()/max(time.Since(start).Seconds(), 1e-6))
}

// strokeGround moves the cursor to the ground at a place on screen. Off the terrain's edge, the
// brush carries on at the height that it had.
func (a *app) strokeGround(at imgui.Vec2) mgl64.Vec3 {
	v, ground := &a.viewport, a.tools.stroke.ground
	ray := v.rayAt(at)
	if hit, ok := ground.Raycast(ray); ok {
		v.cursor = hit
	} else if hit, ok := atHeight(ray, v.cursor[1]); ok && hit.Sub(v.cursor).Len() < 4*a.tools.brush.Radius+v.extent[0] {
		v.cursor = hit
	}
	v.cursor[1], _ = ground.Ground(v.cursor[0], v.cursor[2])
	return v.cursor
}
