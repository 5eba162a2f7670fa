package ui

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush"
	"terrain-editor/mesh"
)

// stroke is a brush stroke under way.
type stroke struct {
	tool *tool
	// ground is the terrain as the stroke found it. Picking on the rising ground instead would
	// draw a brush held still towards the camera.
	ground  mesh.Surface
	seconds float64
	pace    float64 // the most seconds that the next frame may add
}

const (
	dabSeconds = 1.0 / 60
	// dabbingTime is what one frame may spend on dabs. A brush too large to keep up works more
	// slowly, where catching up would make each frame longer than the last.
	dabbingTime = 40 * time.Millisecond
)

func (a *app) beginStroke() {
	t, at := &a.tools, a.viewport.cursor
	t.stroke = stroke{tool: t.effective(), ground: a.doc.Surface().Snapshot(), pace: dabSeconds}
	settings := brush.Settings{Kind: t.stroke.tool.kind, Radius: t.radius, Strength: t.strength, Falloff: t.falloff, Height: at[1]}
	err := a.doc.BeginStroke(settings)
	if err == nil {
		err = a.doc.ExtendStroke(brush.Point{X: at[0], Z: at[2]})
	}
	a.viewport.drag, a.notice = sculptDrag, ""
	a.abandonOn(err)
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
	} else if hit, ok := atHeight(ray, v.cursor[1]); ok && hit.Sub(v.cursor).Len() < 4*a.tools.radius+v.extent[0] {
		v.cursor = hit
	}
	v.cursor[1], _ = ground.Ground(v.cursor[0], v.cursor[2])
	return v.cursor
}

// abandonOn takes back the gesture under way if it failed.
func (a *app) abandonOn(err error) {
	if err != nil {
		a.cancelGesture()
		a.fail("Cannot edit", err)
	}
}
