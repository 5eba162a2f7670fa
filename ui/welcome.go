package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"
)

// drawWelcome shows the first steps in a corner of the viewport, until the user has read them.
func (a *app) drawWelcome() {
	if a.prefs.Welcomed {
		return
	}
	k, v, c := a.kit, &a.viewport, &a.commands
	margin := k.Px(hudMargin)
	imgui.SetNextWindowPosV(v.corner.Add(imgui.NewVec2(margin, v.size.Y-margin)), imgui.CondAlways, imgui.NewVec2(0, 1))
	width := min(k.Px(430), imgui.MainViewport().Size().X-v.corner.X-2*margin)
	imgui.SetNextWindowSizeConstraints(imgui.NewVec2(width, 0), imgui.NewVec2(width, max(v.size.Y-2*margin, 1)))
	imgui.SetNextWindowBgAlpha(0.92)
	defer imgui.End()
	if !imgui.BeginV("First steps", nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoDocking|
		imgui.WindowFlagsNoMove|imgui.WindowFlagsNoSavedSettings) {
		return
	}
	k.Scope("First steps")
	k.Title("First steps")
	k.Row("Sculpt", "").Value("Drag on the ground. The tools are on the left.")
	k.Row("Look round", "").Value("Middle drag or Alt+drag. The wheel zooms.")
	k.Row("Your own map", "").Value("Drop a heightmap here, or File > New.")
	k.Row("Into a game", "").Value("File > Export patches.")
	a.prefs.Welcomed = k.Primary("Got it", true)
	imgui.SameLine()
	a.button(c.shortcuts)
}

func (a *app) showAbout() {
	a.push(&messageModal{"About", productName + " " + a.version + "\n\nFree software under the MIT licence. " +
		"The manual and the notices of the libraries that it uses are installed with it."})
}
