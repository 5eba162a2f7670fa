package ui

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/editor/props"
	"terrain-editor/mesh"
	"terrain-editor/ui/render"
)

// scatterSettings is the Scatter tool's state. Its radius is that of the brushes.
type scatterSettings struct {
	props.Scatter
	points  [][2]float64 // of the stroke under way
	erasing bool
}

// scattering is the behaviour of the Scatter tool.
type scattering struct{ unseen }

func (scattering) press(a *app) bool {
	s := &a.tools.scatter
	if !a.viewport.onGround {
		return false
	}
	s.points, s.erasing, s.Radius, s.Seed = nil, imgui.CurrentIO().KeyCtrl(), a.tools.brush.Radius, s.Seed+1
	a.holdGround()
	return true
}

func (scattering) drag(a *app, _ float64, _ bool) {
	s, at := &a.tools.scatter, a.strokeGround(imgui.MousePos())
	if n := len(s.points); n > 0 && math.Hypot(at[0]-s.points[n-1][0], at[2]-s.points[n-1][1]) < s.Radius/4 {
		return
	}
	s.points = append(s.points, [2]float64{at[0], at[2]})
	var command editor.Command = editor.ScatterProps{Brush: s.Scatter, Points: slices.Clone(s.points)}
	if s.erasing {
		command, a.tools.props.picked = editor.EraseProps{Radius: s.Radius, Points: slices.Clone(s.points)}, nil
	}
	a.abandonOn(a.doc.Preview(command))
}

func (scattering) mark(a *app, frame *render.Frame) {
	if v := &a.viewport; v.onGround {
		frame.Ring = render.Ring{X: v.cursor[0], Z: v.cursor[2], Radius: a.tools.brush.Radius, Colour: green}
		if imgui.CurrentIO().KeyCtrl() {
			frame.Ring.Colour = red
		}
	}
}

func (scattering) panel(a *app) {
	k, s := a.kit, &a.tools.scatter
	a.sizeRow()
	k.Row("Density", "Props to a square of 100 m, where the spacing leaves room.").LogSlider(&s.Density, 0.1, 5000, "%.1f a hectare")
	k.Row("Spacing", "The least distance to any other prop.").LogSlider(&s.Spacing, 0, 200, "%.1f m")
	a.spanRows("Scale", &s.Scale, mesh.Range{Low: 0.1, High: 5}, "%.2f")
	collisionRow(k, &s.Collision)
	k.Section("Models")
	for i, name := range a.models() {
		if i > 0 {
			k.Flow(110)
		}
		imgui.PushIDInt(int32(i))
		// The last one stays, since a brush needs something to scatter.
		if on := slices.Contains(s.Models, name); k.Toggle(assetName(name), on) && (!on || len(s.Models) > 1) {
			if s.Models = slices.DeleteFunc(slices.Clone(s.Models), func(other string) bool { return other == name }); !on {
				s.Models = append(s.Models, name)
			}
		}
		imgui.PopID()
	}
	a.drawModelButtons()
	k.Section("Limits")
	a.optionalSpanRows("Height", &s.Heights, a.heightLimits(), "%.1f m")
	a.optionalSpanRows("Slope", &s.Slopes, mesh.Range{High: 90}, "%.0f°")
}

// fit keeps the scatter out of the sea of a new terrain.
func (s *scatterSettings) fit(scene editor.Scene, heights mesh.Range) {
	if s.Heights = nil; scene.Water && scene.SeaLevel < heights.High {
		s.Heights = &[2]float64{scene.SeaLevel + heights.Span()/50, heights.High + heights.Span()/2}
	}
}

// optionalSpanRows replaces the span that is pointed to, since commands may share it.
func (a *app) optionalSpanRows(label string, span **[2]float64, within mesh.Range, format string) {
	on, ends := *span != nil, [2]float64{within.Low, within.High}
	if on {
		ends = **span
	}
	*span = nil
	if a.kit.Row(label, "Scatter only within these limits.").Check(&on); on {
		a.spanRows(label, &ends, within, format)
		*span = &ends
	}
}
