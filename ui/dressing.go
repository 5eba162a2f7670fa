package ui

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/editor/props"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// dressing keeps the props that are drawn and walked among in step with the document.
type dressing struct {
	world    *props.World
	placed   []props.Placement // as the world has them
	models   []string          // of those
	routes   []props.Route
	sea      sea
	paused   bool
	stirring bool   // at the last tick
	stirred  uint64 // counts changes to how the props look
}

type sea struct {
	level float64
	water bool
}

func newDressing() dressing { return dressing{world: props.NewWorld(model.Load)} }

func (d *dressing) reload() {
	d.world.Reload()
	d.stirred++
}

// sameSlice reports whether two slices that are never written are one and the same.
func sameSlice[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

func (a *app) followProps(change editor.Change) {
	d, surface := &a.dressing, a.doc.Surface()
	if a.viewport.fresh || change.Reshaped {
		d.world.SetGround(surface, mesh.Box{})
		d.stirred++
	} else {
		for _, part := range change.Parts {
			d.world.SetGround(surface, surface.Box(part.Inset(-1).Intersect(surface.Bounds())))
			d.stirred++
		}
	}
	if routes := a.doc.Routes(); !sameSlice(routes, d.routes) {
		d.routes, d.stirred = routes, d.stirred+1
		d.world.SetRoutes(routes)
	}
	if scene := a.doc.Scene(); d.sea != (sea{scene.SeaLevel, scene.Water}) {
		d.sea, d.stirred = sea{scene.SeaLevel, scene.Water}, d.stirred+1
		d.world.SetSea(scene.SeaLevel, scene.Water)
	}
	if placed := a.doc.Props(); !sameSlice(placed, d.placed) {
		d.placed, d.stirred = placed, d.stirred+1
		d.world.SetPlacements(placed)
		d.models = d.models[:0]
		for _, p := range placed {
			if !slices.Contains(d.models, p.Model) {
				d.models = append(d.models, p.Model)
			}
		}
	}
}

// dress ticks the props, and puts them and the ground's covering in a frame.
func (a *app) dress(frame *render.Frame, elapsed float64) {
	d := &a.dressing
	if d.paused || !frame.Options.Props {
		elapsed = 0
	}
	if d.stirring = d.world.Tick(elapsed, a.doc.Wind()); d.stirring {
		d.stirred++
	}
	frame.Props, frame.Stirred = d.world, d.stirred
	frame.Cover, frame.Drape, frame.Mask, frame.Deposit = a.doc.Cover(), a.doc.Drape(), a.doc.Mask(), a.doc.Deposit()
}

func (a *app) drawWindPanel() {
	k, wind := a.kit, a.doc.Wind()
	var changed edits
	changed.note(k.Row("Speed", "Flags and turbines answer to it.").Slider(&wind.Speed, 0, 120, "%.0f km/h"))
	changed.note(k.Row("Comes from", "Clockwise from north.").Slider(&wind.From, 0, 360, "%.0f°"))
	if changed.note(a.drawCompass(&wind.From)); changed {
		a.adjust(editor.SetWind{Wind: wind})
	}
	imgui.SameLine()
	k.Indent()
	k.Row("Pause", "Hold turning and travelling props still.").Check(&a.dressing.paused)
}

// drawCompass shows where the wind comes from, and takes a drag round it.
func (a *app) drawCompass(bearing *float64) (changed bool) {
	k, list, radius := a.kit, imgui.WindowDrawList(), a.kit.Px(40)
	imgui.InvisibleButton("compass", imgui.NewVec2(2*radius, 2*radius))
	k.Mark("Compass")
	centre := imgui.ItemRectMin().Add(imgui.NewVec2(radius, radius))
	if pointer := imgui.MousePos().Sub(centre); imgui.IsItemActive() {
		*bearing, changed = math.Round(bearingOf(float64(pointer.X), float64(pointer.Y))), true
	}
	at := func(turn float64, share float32) imgui.Vec2 {
		sin, cos := math.Sincos(mgl64.DegToRad(*bearing + turn))
		return centre.Add(imgui.NewVec2(float32(sin), float32(-cos)).Mul(share * radius))
	}
	list.AddCircleFilled(centre, radius, widget.Packed(widget.Chrome, 1))
	list.AddTextVec2(centre.Sub(imgui.NewVec2(imgui.CalcTextSize("N").X/2, radius)), widget.Packed(widget.Muted, 1), "N")
	list.AddLineV(at(0, 0.6), at(180, 0.3), widget.Packed(widget.Accent, 1), k.Px(2.5))
	list.AddTriangleFilled(at(180, 0.65), at(220, 0.32), at(140, 0.32), widget.Packed(widget.Accent, 1))
	return changed
}
