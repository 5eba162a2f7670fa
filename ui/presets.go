package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush"
	"terrain-editor/ui/internal/widget"
)

// preset is a brush kept in the preferences.
type preset struct {
	Name  string         `json:"name"`
	Brush brush.Settings `json:"brush"`
	Fixed bool           `json:"fixed,omitzero"` // its height or slope is not taken from the ground
}

func (a *app) drawPresets() {
	k, t, presets := a.kit, &a.tools, &a.prefs.Presets
	for i, p := range slices.Clone(*presets) {
		imgui.PushIDInt(int32(i))
		if a.listAction(widget.Remove, "Remove "+p.Name, "Remove this preset.", true) {
			*presets = slices.Delete(*presets, i, i+1)
			a.prefs.save()
		}
		if k.Entry(widget.Normal, p.Name, false) {
			a.usePreset(p)
		}
		imgui.PopID()
	}
	suggested := t.current.name + ", " + metres(t.brush.Radius)
	k.Row("Name", "A preset of the same name is replaced.").Text(&t.presetName, suggested)
	entered := imgui.IsItemDeactivated() && enterPressed()
	if k.Button("Save preset", "Keep this brush with all its settings, for every project.") || entered {
		kind := t.current.kind
		made := preset{Name: cmp.Or(strings.TrimSpace(t.presetName), suggested), Brush: t.settings(kind, a.doc.Surface(), mgl64.Vec3{})}
		made.Fixed = kind == brush.Slope && t.own.fixedSlope || kind != brush.Slope && t.own.fixedHeight
		*presets, t.presetName = append(slices.DeleteFunc(*presets, func(p preset) bool { return p.Name == made.Name }), made), ""
		a.prefs.save()
	}
}

func (a *app) usePreset(p preset) {
	t, o, s := &a.tools, &a.tools.own, p.Brush
	if err := s.Check(); err != nil {
		a.fail("Cannot use the preset", err)
		return
	}
	a.takeTool(toolOf(s.Kind))
	least, most := radiusLimits(a.doc.Surface())
	t.brush = brush.Settings{
		Radius: mgl64.Clamp(s.Radius, least, most), Strength: s.Strength, Falloff: s.Falloff, Curve: s.Curve,
		Rotation: s.Rotation, FollowStroke: s.FollowStroke, Spacing: s.Spacing, Jitter: s.Jitter, Smoothing: s.Smoothing,
		Heights: s.Heights, Slopes: s.Slopes, Symmetry: t.brush.Symmetry, // that belongs to the map
	}
	if s.Footprint != nil {
		a.loadPattern(s.Footprint.Name(), &t.brush.Footprint)
	}
	switch s.Kind {
	case brush.SetHeight:
		o.height = s.Height
	case brush.Fill, brush.Cut:
		o.height, o.fixedHeight = s.Height, p.Fixed
	case brush.Slope:
		o.angle, o.bearing, o.fixedSlope = s.Angle, s.Bearing, p.Fixed
	case brush.Noise:
		o.feature, o.seed = s.Scale, s.Seed
	case brush.Terrace:
		o.step = s.Scale
	case brush.Thermal:
		o.talus = s.Talus
	case brush.Stamp:
		if o.blend, o.amplitude = s.Blend, s.Amplitude; s.Stamp != nil {
			a.loadPattern(s.Stamp.Name(), &o.stamp)
		}
	}
}
