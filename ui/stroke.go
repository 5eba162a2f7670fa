package ui

import (
	"time"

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

func (a *app) continueStroke(elapsed float64) {
	s, at := &a.tools.stroke, a.viewport.cursor
	step := min(elapsed, s.pace)
	if s.seconds == 0 {
		step = dabSeconds // the first dab shows in the frame of the press
	}
	s.seconds += step
	start := time.Now()
	a.abandonOn(a.doc.ExtendStroke(brush.Point{X: at[0], Z: at[2], Seconds: s.seconds}))
	s.pace = max(dabSeconds, step*dabbingTime.Seconds()/max(time.Since(start).Seconds(), 1e-6))
}

// abandonOn takes back the gesture under way if it failed.
func (a *app) abandonOn(err error) {
	if err != nil {
		a.cancelGesture()
		a.fail("Cannot edit", err)
	}
}

func (a *app) cancelGesture() {
	a.doc.Rollback()
	a.sceneEditing, a.viewport.drag = false, noDrag
}
