package ui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/ui/internal/widget"
)

func (a *app) drawScenePanel() {
	k, scene := a.kit, a.doc.Scene()
	scene.Ramp = slices.Clone(scene.Ramp)
	var changed edits

	k.Section("Light")
	changed.note(k.Row("Sun direction", "Clockwise from north.").Slider(&scene.SunAzimuth, 0, 360, "%.0f°"))
	changed.note(k.Row("Sun height", "Above the horizon. A low sun shows small bumps best.").Slider(&scene.SunElevation, 1, 90, "%.0f°"))
	changed.note(k.Row("Haze", "How much distance fades the ground.").Slider(&scene.Haze, 0, 1, "%.2f"))

	k.Section("Sea")
	changed.note(k.Row("Water", "Show water up to the sea level.").Check(&scene.Water))
	imgui.SameLine()
	k.Indent()
	if k.Button("Pick from ground", "Then click where the shore should be.") {
		a.viewport.picker = &picker{"Click the ground where the shore should be.", func(at mgl64.Vec3) {
			scene := a.doc.Scene()
			scene.Water, scene.SeaLevel = true, at[1]
			a.changeScene(scene)
		}}
	}
	changed.note(k.Row("Sea level", "At first, just above the heightmap's black.").Metres(&scene.SeaLevel))

	k.Section("Height ramp")
	changed.note(a.drawRamp(&scene.Ramp))
	if changed {
		a.changeScene(scene)
	}
}

func (a *app) changeScene(scene editor.Scene) { a.adjust(editor.SetScene{Scene: scene}) }

// rampColour returns the ramp's colour at a position from 0 to 1.
func rampColour(ramp []editor.RampStop, position float64) [3]float32 {
	next := slices.IndexFunc(ramp, func(stop editor.RampStop) bool { return stop.Position > position })
	switch next {
	case 0:
		return ramp[0].Colour
	case -1:
		return ramp[len(ramp)-1].Colour
	}
	low, high := ramp[next-1], ramp[next]
	share := float32((position - low.Position) / (high.Position - low.Position))
	return mgl32.Vec3(low.Colour).Mul(1 - share).Add(mgl32.Vec3(high.Colour).Mul(share))
}

const mostRampStops = 16

// drawRamp edits the stops, which stay in order, and reports whether they changed.
func (a *app) drawRamp(ramp *[]editor.RampStop) (changed bool) {
	k, stops, heights := a.kit, *ramp, a.doc.Range()
	colours := make([][3]float32, 96)
	for i := range colours {
		colours[i] = rampColour(stops, float64(i)/float64(len(colours)-1))
	}
	corner, size := imgui.CursorScreenPos(), imgui.NewVec2(max(imgui.ContentRegionAvail().X, 1), k.Px(20))
	gradient(corner, size, colours)
	clicked := imgui.InvisibleButton("ramp", size)
	k.Mark("Ramp")
	k.Tip("Click to add a colour at that height.", "")
	if clicked && len(stops) < mostRampStops {
		position := float64(mgl32.Clamp((imgui.MousePos().X-corner.X)/size.X, 0, 1))
		at, _ := slices.BinarySearchFunc(stops, position, func(stop editor.RampStop, p float64) int { return cmp.Compare(stop.Position, p) })
		stops, changed = slices.Insert(stops, at, editor.RampStop{Position: position, Colour: rampColour(stops, position)}), true
	}
	for i := len(stops) - 1; i >= 0; i-- {
		imgui.PushIDInt(int32(i))
		changed = imgui.ColorEdit3V("##colour", &stops[i].Colour, imgui.ColorEditFlagsNoInputs) || changed
		k.Mark(fmt.Sprintf("Colour %d", i+1))
		imgui.SameLine()
		height := heights.Low + stops[i].Position*heights.Span()
		if k.Row(fmt.Sprintf("Height %d", i+1), "").Bare(32).Slider(&height, heights.Low, heights.High, "%.1f m") {
			position := (height - heights.Low) / heights.Span()
			if i > 0 {
				position = max(position, stops[i-1].Position)
			}
			if i < len(stops)-1 {
				position = min(position, stops[i+1].Position)
			}
			stops[i].Position, changed = min(max(position, 0), 1), true
		}
		imgui.SameLine()
		imgui.BeginDisabledV(len(stops) <= 2)
		if k.IconButton(widget.Remove, fmt.Sprintf("Remove %d", i+1), 23, false) {
			stops, changed = slices.Delete(stops, i, i+1), true
		}
		imgui.EndDisabled()
		imgui.PopID()
	}
	if k.Button("Reset colours", "") {
		stops, changed = editor.DefaultScene(heights).Ramp, true
	}
	*ramp = stops
	return changed
}
