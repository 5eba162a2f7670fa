package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush"
	"terrain-editor/brush/spline"
	"terrain-editor/editor/props"
	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
)

// tools holds the tools' settings and gestures.
type tools struct {
	current  *tool
	brush    brush.Settings // what all brushes share
	own      ownSettings
	stroke   stroke
	vertices vertexSelection
	paths    pathSelection
	props    propSelection
	scatter  scatterSettings

	presetName string
	feels      map[brush.Kind]feel // of the tools not in hand
}

// ownSettings are those that only some brushes have.
type ownSettings struct {
	height         float64
	fixedHeight    bool // Fill and Cut use height, not the ground where the stroke starts
	angle, bearing float64
	fixedSlope     bool
	feature, step  float64 // of Noise and of Terrace
	talus          float64
	seed           uint64
	stamp          *brush.Pattern // nil is the first built-in one
	blend          brush.Blend
	amplitude      float64
	stampedAt      imgui.Vec2 // the pointer, at the last stamp
	material       int
	imported       []*brush.Pattern

	source           [2]float64 // what Clone copies; once aligned, from the brush
	sourced, aligned bool
}

func newTools() tools {
	return tools{
		current: toolGroups[0][0], brush: brush.Settings{Strength: 0.4, Falloff: brush.DefaultFalloff},
		own:   ownSettings{angle: 15, talus: 33, seed: 1, blend: brush.Add},
		feels: map[brush.Kind]feel{},
		paths: pathSelection{kind: spline.Road}, props: newPropSelection(), scatter: scatterSettings{Scatter: props.DefaultScatter()},
	}
}

// fit sizes the brushes for a new terrain.
func (t *tools) fit(surface mesh.Surface, heights mesh.Range) {
	width, depth := surface.Extent()
	least, most := radiusLimits(surface)
	// A twentieth of the width would be a speck on a long strip, and could miss all of a few samples.
	t.brush.Radius = mgl64.Clamp(max(width, math.Sqrt(width*depth))/20, 2*least, most)
	t.brush.Heights, t.brush.Symmetry = nil, ""
	o := &t.own
	o.height, o.step, o.amplitude = heights.Low+heights.Span()/4, heights.Span()/20, 0
	o.feature, o.sourced = t.brush.Radius/2, false
	t.deselect()
}

func (t *tools) deselect() {
	t.vertices.picked, t.paths.selected, t.props.picked = nil, false, nil
}

// settings returns a brush of some kind, as it would be for a stroke that starts at a place.
func (t *tools) settings(kind brush.Kind, ground mesh.Surface, at mgl64.Vec3) brush.Settings {
	s, o := t.brush, &t.own
	s.Kind = kind
	switch kind {
	case brush.Flatten, brush.Ramp:
		s.Height = at[1]
	case brush.SetHeight:
		s.Height = o.height
	case brush.Fill, brush.Cut:
		if s.Height = at[1]; o.fixedHeight {
			s.Height = o.height
		}
	case brush.Slope:
		if s.Height, s.Angle, s.Bearing = at[1], o.angle, o.bearing; !o.fixedSlope {
			s.Angle, s.Bearing = slopeAround(ground, at, s.Radius/2)
		}
	case brush.Noise:
		s.Scale, s.Seed = o.feature, o.seed
	case brush.Terrace:
		s.Scale = o.step
	case brush.Thermal:
		s.Talus = o.talus
	case brush.Clone:
		s.Source = o.cloned(at)
	case brush.Stamp:
		s.Stamp, s.Blend, s.Amplitude, s.Height = o.chosenStamp(), o.blend, o.amplitude, at[1]
	case brush.Paint, brush.Unpaint:
		s.Material = o.material
	}
	return s
}

// cloned returns the place that Clone would copy to another.
func (o *ownSettings) cloned(to mgl64.Vec3) [2]float64 {
	if o.aligned {
		return [2]float64{to[0] + o.source[0], to[2] + o.source[1]}
	}
	return o.source
}

func (o *ownSettings) chosenStamp() *brush.Pattern {
	if o.stamp == nil {
		return brush.Stamps()[0]
	}
	return o.stamp
}

// slopeAround returns how steeply the ground rises across a place, and towards where, in degrees.
func slopeAround(ground mesh.Surface, at mgl64.Vec3, reach float64) (angle, bearing float64) {
	rise := func(east, south float64) float64 {
		ahead, _ := ground.Ground(at[0]+east, at[2]+south)
		behind, _ := ground.Ground(at[0]-east, at[2]-south)
		return (ahead - behind) / (2 * reach)
	}
	east, south := rise(reach, 0), rise(0, reach)
	return min(mgl64.RadToDeg(math.Atan(math.Hypot(east, south))), steepestPlane), bearingOf(east, south)
}

const steepestPlane = 80 // degrees

// bearingOf returns a direction in degrees clockwise from north, from 0 to 360.
func bearingOf(east, south float64) float64 {
	return wrapDegrees(mgl64.RadToDeg(math.Atan2(east, -south)))
}

func radiusLimits(surface mesh.Surface) (least, most float64) {
	width, depth := surface.Extent()
	return max(surface.Spacing().X, surface.Spacing().Z) / 2, max(width, depth)
}

const leastStrength = 0.01

// resize makes the tool in hand some steps larger, or smaller if they are negative.
func (t *tools) resize(surface mesh.Surface, steps float64) {
	least, most := radiusLimits(surface)
	switch {
	case t.current != vertexTool:
		t.brush.Radius = mgl64.Clamp(t.brush.Radius*math.Pow(1.2, steps), least, most)
	case steps < 0 && t.vertices.softRadius <= 2*least:
		t.vertices.softRadius = 0
	default:
		t.vertices.softRadius = mgl64.Clamp(t.vertices.softRadius*math.Pow(1.2, steps), 2*least, most)
	}
}

func (t *tools) strengthen(steps float64) {
	t.brush.Strength = mgl64.Clamp(t.brush.Strength+0.05*steps, leastStrength, 1)
}

func (t *tools) turn(degrees float64) { t.brush.Rotation = wrapDegrees(t.brush.Rotation + degrees) }

func number(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// effective returns the kind of brush that a stroke begun now would use, given the keys held.
func (t *tools) effective() brush.Kind {
	switch io := imgui.CurrentIO(); {
	case io.KeyShift() && t.current.kind.Sculpts():
		return brush.Smooth
	case io.KeyCtrl() && t.current.inverse != "":
		return t.current.inverse
	}
	return t.current.kind
}

// tooCoarse reports whether the brush spans under three samples.
func (t *tools) tooCoarse(surface mesh.Surface) bool {
	return t.current.kind != "" && 2*t.brush.Radius < 3*max(surface.Spacing().X, surface.Spacing().Z)
}

const coarseHint = "The brush spans under three samples. Use a finer resolution for detail this small."

// feel is a strength and a falloff. Most brushes share one, and those meant to be exact keep their own.
type feel struct{ strength, falloff float64 }

func (t *tool) feelKey() brush.Kind {
	if t.kind == brush.SetHeight || t.kind == brush.Ramp || t.kind == brush.Stamp {
		return t.kind
	}
	return brush.Raise
}

func (t *tools) take(next *tool) {
	t.feels[t.current.feelKey()] = feel{t.brush.Strength, t.brush.Falloff}
	f, kept := t.feels[next.feelKey()]
	if !kept {
		usual := brush.DefaultSettings(next.kind, t.brush.Radius)
		f = feel{usual.Strength, usual.Falloff}
	}
	t.current, t.brush.Strength, t.brush.Falloff = next, f.strength, f.falloff
}

func (a *app) takeTool(t *tool) {
	a.closeOperation()
	a.endGesture()
	a.tools.take(t)
	a.showPanel, a.viewport.picker, a.notice = toolPanel, nil, ""
}

func (a *app) drawToolPanel() {
	if a.operation != nil {
		a.drawOperation()
		return
	}
	t := a.tools.current
	a.kit.Title(t.name)
	a.kit.Paragraph(widget.Muted, t.tip)
	imgui.Spacing()
	t.panel(a)
}
