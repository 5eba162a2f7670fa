package ui

import (
	"cmp"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush"
	"terrain-editor/editor"
	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
)

func (a *app) sizeRow() {
	least, most := radiusLimits(a.doc.Surface())
	a.kit.Row("Size", "The brush's radius. Ctrl+click to type one.").Shortcut(a.commands.sizeKeys()).LogSlider(&a.tools.brush.Radius, least, most, "%.2f m")
}

func (a *app) drawBrushPanel() {
	k, t, c := a.kit, &a.tools, &a.commands
	kind := t.current.kind
	a.sizeRow()
	if kind != brush.Ramp && kind != brush.Stamp {
		k.Row("Strength", "At 1, Raise lifts the ground by one radius a second.").Shortcut(pairOfKeys(c.weaker, c.stronger)).
			Slider(&t.brush.Strength, leastStrength, 1, "%.2f")
	}
	k.Row("Falloff", "How much of the radius fades out. 0 is a hard edge.").Slider(&t.brush.Falloff, 0, 1, "%.2f")
	a.symmetryRow(&t.brush.Symmetry)
	a.drawOwnSettings(kind)
	if t.tooCoarse(a.doc.Surface()) {
		k.Paragraph(widget.Warning, coarseHint)
		a.button(c.resample)
	}
	imgui.Spacing()
	s := &t.brush
	if k.NotedFold(changedIf("Shape", s.Footprint != nil || cmp.Or(s.Curve, brush.SmoothCurve) != brush.SmoothCurve)) {
		a.drawBrushShape()
	}
	if k.NotedFold(changedIf("Stroke", s.Spacing+s.Jitter+s.Smoothing > 0)) {
		k.Row("Spacing", "Radii between dabs. 0 is a continuous stroke.").Slider(&s.Spacing, 0, 4, "%.2f")
		k.Row("Jitter", "How far dabs stray in place and rotation.").Slider(&s.Jitter, 0, 1, "%.2f")
		k.Row("Smoothing", "The brush trails the pointer, which steadies the hand.").Slider(&s.Smoothing, 0, 1, "%.2f")
	}
	if k.NotedFold(changedIf("Limits", s.Heights != nil || s.Slopes != nil)) {
		a.limitRows("Height", "Work only between these heights.", &s.Heights, a.heightLimits(), "%.1f m")
		a.limitRows("Slope", "Work only on ground this steep.", &s.Slopes, mesh.Range{High: 90}, "%.0f°")
	}
	if k.Fold("Presets") {
		a.drawPresets()
	}
}

// changedIf labels a fold, so that a setting in force is not hidden without a trace.
func changedIf(label string, changed bool) (string, string) {
	if changed {
		return label, "in use"
	}
	return label, ""
}

func (a *app) drawOwnSettings(kind brush.Kind) {
	k, o, span := a.kit, &a.tools.own, a.doc.Range().Span()
	least, most := radiusLimits(a.doc.Surface())
	switch kind {
	case brush.Fill, brush.Cut:
		if k.Row("To a fixed height", "Otherwise, to the height where the stroke starts.").Check(&o.fixedHeight); o.fixedHeight {
			a.heightRow()
		}
	case brush.SetHeight:
		a.heightRow()
	case brush.Slope:
		if k.Row("To a fixed slope", "Otherwise, to the slope where the stroke starts.").Check(&o.fixedSlope); o.fixedSlope {
			k.Row("Angle", "").Slider(&o.angle, 0, steepestPlane, "%.1f°")
			k.Row("Rises towards", "Clockwise from north.").Slider(&o.bearing, 0, 360, "%.0f°")
		}
	case brush.Noise:
		k.Row("Feature size", "The width of the largest bumps.").LogSlider(&o.feature, 4*least, max(most/2, 8*least), "%.1f m")
		seedRow(k, &o.seed)
	case brush.Terrace:
		k.Row("Step", "The height of each step.").LogSlider(&o.step, span/1000, span/2, "%.2f m")
	case brush.Thermal:
		talusRow(k, &o.talus)
	case brush.Clone:
		if k.Button("Pick source", "Or Ctrl+click the ground.") {
			a.viewport.picker = &picker{"Click the ground to copy.", o.copyFrom}
		}
	case brush.Stamp:
		format := "%.1f m"
		if o.amplitude == 0 {
			format = "Suits the stamp"
		}
		k.Row("Height", "From the stamp's black to its white. At 0 it suits the stamp and its size.").Slider(&o.amplitude, 0, 1.5*span, format)
		widget.Choose(k.Row("Blend", "Add piles it on the ground. Max only raises, Min only lowers, and Blend replaces."), &o.blend, named(brush.Blends()))
		a.rotationRow()
		o.stamp = o.chosenStamp()
		a.drawPatterns("stamp", &o.stamp, brush.Stamps())
	case brush.Protect:
		if k.Button("Clear mask", "Protect nothing.") {
			a.apply("Clearing the mask", editor.ClearMask{})
		}
		if imgui.SameLine(); k.Button("Invert mask", "Protect all that is now free, and free the rest.") {
			a.apply("Inverting the mask", editor.InvertMask{})
		}
	case brush.Paint:
		if a.drawMaterialSwatches() {
			k.Paragraph(widget.Normal, a.doc.Cover().Materials[o.material].Name)
		}
	}
}

func (a *app) heightRow() {
	k, o := a.kit, &a.tools.own
	k.Row("Height", "").Spare(listButton + 8).Metres(&o.height)
	if imgui.SameLine(); k.IconButton(widget.Eyedropper, "Pick height", listButton, a.viewport.picker != nil) {
		a.viewport.picker = &picker{"Click the ground to take its height.", func(at mgl64.Vec3) { o.height = at[1] }}
	}
	k.Tip("Take the height from the ground.", "")
}

func (a *app) rotationRow() {
	c := &a.commands
	a.kit.Row("Rotation", "Clockwise, seen from above.").Shortcut(pairOfKeys(c.turnLeft, c.turnRight)).Slider(&a.tools.brush.Rotation, 0, 360, "%.0f°")
}

func (a *app) drawBrushShape() {
	k, s := a.kit, &a.tools.brush
	curve := cmp.Or(s.Curve, brush.SmoothCurve)
	if widget.Choose(k.Row("Curve", "How the brush fades."), &curve, named(brush.Curves())) {
		s.Curve = curve
	}
	a.drawBrushProfile()
	a.drawPatterns("footprint", &s.Footprint, append([]*brush.Pattern{nil}, brush.Footprints()...))
	if a.tools.current.kind != brush.Stamp {
		a.rotationRow()
		k.Row("Turn with the stroke", "The footprint points the way that the brush moves.").Check(&s.FollowStroke)
	}
}

// drawBrushProfile shows a cross-section of one dab.
func (a *app) drawBrushProfile() {
	s := a.tools.brush
	corner, size := imgui.CursorScreenPos(), imgui.NewVec2(imgui.ContentRegionAvail().X, a.kit.Px(56))
	imgui.Dummy(size)
	list, margin := imgui.WindowDrawList(), a.kit.Px(8)
	list.AddRectFilledV(corner, corner.Add(size), widget.Packed(widget.Chrome, 1), a.kit.Px(4), 0)
	floor, width := corner.Y+size.Y-margin, size.X-2*margin
	for x := float32(0); x < width; x++ {
		weight := s.Curve.Weight(math.Abs(float64(2.2*x/width-1.1)), s.Falloff)
		top := imgui.NewVec2(corner.X+margin+x, floor-float32(weight*(0.25+0.75*s.Strength))*(size.Y-2*margin))
		list.AddRectFilled(top, imgui.NewVec2(top.X+1, floor), widget.Packed(widget.Accent, 0.25))
		list.PathLineTo(top)
	}
	list.PathStrokeV(widget.Packed(widget.Accent, 1), 0, a.kit.Px(1.5))
}
