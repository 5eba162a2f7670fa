package ui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/brush/spline"
	"terrain-editor/editor"
	"terrain-editor/ui/internal/widget"
)

var pathKinds = named([]spline.Kind{spline.Road, spline.River, spline.Ridge})

func (layingPaths) panel(a *app) {
	k, s := a.kit, &a.tools.paths
	if path, ok := a.selectedPath(); ok {
		a.drawPathSettings(path)
		return
	}
	widget.Choose(k.Row("New path", "What the next click on the ground starts."), &s.kind, pathKinds)
	k.Paragraph(widget.Muted, "Click the ground to start one; a river, at its source. Click a path to edit it.")
	first := true
	a.eachPath(func(place pathPlace, path spline.Path, layer editor.Layer) {
		if first {
			first = false
			k.Section("Paths")
		}
		imgui.PushIDStr(fmt.Sprint(place))
		if k.Entry(widget.Normal, cmp.Or(path.Name, capital(string(path.Kind))), false) {
			s.selected, s.place, s.point = true, place, max(len(path.Points)-1, 0)
		}
		k.Tip("In the layer "+layer.Name, "")
		imgui.PopID()
	})
}

func (a *app) drawPathSettings(path spline.Path) {
	k, s, span := a.kit, &a.tools.paths, a.doc.Range().Span()
	least, most := radiusLimits(a.doc.Surface())
	var changed edits
	changed.note(k.Row("Name", "").Text(&path.Name, ""))
	changed.note(k.Row("Width", "").LogSlider(&path.Width, least, max(most/4, 2*least), "%.1f m"))
	changed.note(k.Row("Shoulder", "On each side, over which it meets the land.").LogSlider(&path.Shoulder, 0, most/4, "%.1f m"))
	if profile := cmp.Or(path.Profile, spline.Flat); widget.Choose(k.Row("Profile", "The shape across it."), &profile, named(spline.Profiles())) {
		path.Profile, changed = profile, true
	}
	switch path.Kind {
	case spline.Road:
		changed.note(k.Row("Steepest grade", "The road cuts and fills to keep within this.").Slider(&path.Grade, 0, 40, "%.1f%%"))
		changed.note(k.Row("Crown", "How far its middle stands above its edges.").Slider(&path.Depth, 0, 2, "%.2f m"))
	case spline.River:
		changed.note(k.Row("Depth", "").LogSlider(&path.Depth, 0, span/2, "%.1f m"))
	case spline.Ridge:
		changed.note(k.Row("Height", "").LogSlider(&path.Depth, 0, span, "%.1f m"))
	}
	changed.note(k.Row("Point's lift", "Raises or lowers the path at the selected point.").Slider(&path.Points[s.point].Lift, -span/4, span/4, "%.1f m"))
	changed.note(a.symmetryRow(&path.Symmetry))
	if materials := a.doc.Cover().Materials; len(materials) > 0 {
		options := []widget.Option[string]{{Label: "None"}}
		for _, m := range materials {
			options = append(options, widget.Option[string]{Value: m.Name, Label: m.Name})
		}
		changed.note(widget.Choose(k.Row("Material", "Laid along the path."), &path.Material, options))
	}
	if course := a.doc.Course(s.place.layer, s.place.index); course != nil && len(path.Points) > 1 {
		k.Row("Length", "").Value(fmt.Sprintf("%s, at most %.1f%% steep", metres(course.Length()), course.SteepestGrade()))
	}
	done := k.Primary("Done", true)
	if imgui.SameLine(); k.Button("Reverse", "Swap its ends. A river runs from the first point to the last.") {
		slices.Reverse(path.Points)
		s.point, changed = len(path.Points)-1-s.point, true
	}
	if changed {
		a.adjust(s.replace(path))
	}
	if imgui.SameLine(); k.Button("Delete path", "The ground goes back to what it was. The Delete key removes one point.") {
		a.deletePath()
	}
	s.selected = s.selected && !done
}
