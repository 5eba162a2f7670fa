package ui

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/ui/internal/widget"
)

const playerPanel = "Streaming"

// drawPanel floats over the picture's top right corner.
func (p *player) drawPanel() {
	k, v := p.kit, &p.viewport
	margin, width := k.Px(hudMargin), k.Px(330)
	imgui.SetNextWindowPosV(v.corner.Add(imgui.NewVec2(v.size.X-margin, margin)), imgui.CondAlways, imgui.NewVec2(1, 0))
	imgui.SetNextWindowSizeConstraints(imgui.NewVec2(width, 0), imgui.NewVec2(width, v.size.Y-2*margin))
	imgui.SetNextWindowBgAlpha(0.88)
	defer imgui.End()
	if !imgui.BeginV(playerPanel, nil, imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoCollapse|imgui.WindowFlagsNoDocking) {
		return
	}
	k.Scope(playerPanel)
	p.drawSettings()
	k.Section("Counters")
	p.drawCounters()
	if len(p.problems) > 0 {
		k.Section("Problems")
	}
	for _, problem := range p.problems {
		k.Paragraph(widget.Warning, problem)
	}
}

func (p *player) drawSettings() {
	k, s, cell := p.kit, &p.Settings, math.Sqrt(p.layout.Spacing.X*p.layout.Spacing.Z)
	// A slider's range holds whatever the command line asked for.
	length := func(row widget.Row, value *float64, low, high float64) {
		if row.LogSlider(value, min(low, *value), max(high, *value), "%.0f m") {
			*value = max(*value, 1)
		}
	}
	length(k.Row("View distance", "How far ground is drawn."), &s.ViewDistance, 100, 20000)
	length(k.Row("Level distance", "Where level 1 begins. Each further level begins twice as far away."), &s.LevelDistance, 8*cell, 1024*cell)
	var levels []widget.Option[int]
	for level := range bits.Len(uint(p.layout.Patch-1)) + 1 {
		levels = append(levels, widget.Option[int]{Value: level, Label: "Level " + strconv.Itoa(level)})
	}
	widget.Choose(k.Row("Finest level", "No patch is drawn finer, except under a walker."), &s.Finest, levels)
	p.flySpeedRow()
	widget.Choose(k.Row("Quality", ""), &p.viewport.options.Quality, qualityOptions)
	if p.stirring || p.paused {
		k.Row("Pause the wind", "Hold turning and travelling props still.").Check(&p.paused)
	}
}

func (p *player) drawCounters() {
	k, f := p.kit, p.latest
	batches := grouped(f.Batches)
	if props := p.viewport.result.Batches; props > 0 {
		batches += ", and " + grouped(props) + " of props"
	}
	k.Row("Batches", "Draw calls: one for each patch in view.").Value(batches)
	k.Row("Triangles", "Of the ground in view.").Value(grouped(f.Triangles))
	k.Row("Memory", "Heights, meshes, maps and prop lists, against the cap.").Value(fmt.Sprintf("%.1f of %d MiB", float64(f.Bytes)/(1<<20), p.Settings.Memory>>20))
	k.Row("Texture cache", "Video memory for the maps in view: up to half the cap, or 8 MiB if that is more.").Value(fmt.Sprintf("%.1f MiB", float64(p.viewport.result.TextureBytes)/(1<<20)))
	k.Row("Pending loads", "").Value(grouped(f.Pending))
	k.Row("Frame time", "Of the last frame that drew the terrain anew.").Value(fmt.Sprintf("%.1f ms", milliseconds(p.frameTime)))
	switch {
	case f.Limited:
		k.Paragraph(widget.Warning, "The memory cap is costing detail or distance. --memory raises it.")
	case p.placed && f.Reach < p.terrain.Settings().ViewDistance:
		k.Paragraph(widget.Warning, "Patches of this size reach "+metres(f.Reach)+" at most.")
	}
}

func (p *player) drawStatusBar() {
	k, v, c := p.kit, &p.viewport, &p.commands
	p.bar("Status", imgui.DirDown, imgui.TextLineHeight()+2*k.Px(6), k.Size(12, 6), imgui.WindowFlagsNoScrollbar, func() {
		switch {
		case !p.placed:
			k.Line(widget.Accent, "Loading...")
		case v.avatar != nil:
			k.Line(widget.Muted, c.walkingHint())
		default:
			k.Line(widget.Muted, c.travelKeys()+" and "+c.down.shortcut()+c.up.shortcut()+" fly, Shift hurries, dragging looks, scrolling zooms.")
		}
		eye := v.camera.Eye
		position := fmt.Sprintf("X %.1f   Z %.1f   Height %.1f m", eye[0], eye[2], eye[1])
		imgui.SameLineV(imgui.WindowWidth()-imgui.CalcTextSize(position).X-k.Px(12), 0)
		k.Line(widget.Normal, position)
	})
}
