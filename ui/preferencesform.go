package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/ui/internal/widget"
)

type preferencesModal struct{}

var scaleOptions = []widget.Option[float32]{
	{Label: "Like the display"}, {Value: 1, Label: "100%"}, {Value: 1.25, Label: "125%"}, {Value: 1.5, Label: "150%"}, {Value: 2, Label: "200%"},
}

func (m *preferencesModal) heading() (string, float32) { return "Preferences", 420 }

func (m *preferencesModal) draw(a *app) bool {
	k, p := a.kit, a.prefs
	widget.Choose(k.Row("Scale", "The size of text and controls."), &p.Scale, scaleOptions)
	qualities := []widget.Option[string]{{Label: "Automatic"}}
	for _, option := range qualityOptions {
		qualities = append(qualities, widget.Option[string]{Value: option.Label, Label: option.Label})
	}
	if v := &a.viewport; widget.Choose(k.Row("Quality", "Of the viewport, at each start."), &p.Quality, qualities) {
		v.options.Quality = p.quality(v.renderer.DefaultOptions().Quality)
	}
	k.Row("Reopen the last project at the start", "").Check(&p.Reopen)
	k.Section("Mouse")
	k.Row("Speed", "Of orbiting and looking round.").LogSlider(&p.MouseSpeed, slowestMouse, fastestMouse, "%.2f")
	k.Row("Invert up and down when looking", "").Check(&p.InvertLook)
	k.Row("Invert the wheel", "").Check(&p.InvertWheel)
	imgui.Spacing()
	closed := k.Primary("Close", true) || enterPressed() || a.escapePressed()
	imgui.SameLine()
	if a.button(a.commands.shortcuts); closed {
		p.save()
	}
	return closed
}
