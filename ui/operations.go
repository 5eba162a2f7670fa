package ui

import (
	"terrain-editor/brush/erosion"
	"terrain-editor/brush/filter"
	"terrain-editor/editor"
	"terrain-editor/ui/internal/widget"
)

// operationKind is an entry of the Terrain menu.
type operationKind struct {
	name, tip string
	newForm   func(a *app) operationForm
}

// operationForm edits an operation's settings. draw reports whether they changed.
type operationForm struct {
	draw    func(k *widget.Kit) bool
	command func() editor.Command
}

// formOf returns the form of a command that rows edits in place.
func formOf[C editor.Command](command C, rows func(k *widget.Kit, command *C, changed *edits)) operationForm {
	return operationForm{
		draw: func(k *widget.Kit) bool {
			var changed edits
			rows(k, &command, &changed)
			return bool(changed)
		},
		command: func() editor.Command { return command },
	}
}

var operationKinds = []*operationKind{
	{"Hydraulic erosion", "Rain and rivers carve branching valleys, and leave fans of sediment.", func(a *app) operationForm {
		settings := erosion.DefaultHydraulic()
		if settings.SeaLevel = a.doc.Surface().Range().Low; a.doc.Scene().Water {
			settings.SeaLevel = a.doc.Scene().SeaLevel
		}
		return formOf(editor.Erode{Settings: settings}, func(k *widget.Kit, c *editor.Erode, changed *edits) {
			changed.note(shareRow(k, "Amount", "How deep the valleys are cut.", &c.Settings.Amount))
			changed.note(shareRow(k, "Scale", "0 only scores the slopes; 1 reshapes whole ranges.", &c.Settings.Scale))
			changed.note(shareRow(k, "Detail", "How strong the finest gullies are.", &c.Settings.Detail))
			changed.note(shareRow(k, "Sediment", "How much settles on valley floors and in fans.", &c.Settings.Sediment))
			changed.note(seedRow(k, &c.Settings.Seed))
		})
	}},
	{"Thermal erosion", "Steep ground slips until it rests at the talus angle.", func(*app) operationForm {
		return formOf(editor.Weather{Settings: erosion.DefaultThermal()}, func(k *widget.Kit, c *editor.Weather, changed *edits) {
			changed.note(talusRow(k, &c.Settings.Talus))
			changed.note(shareRow(k, "Amount", "At 1, nothing steeper than the angle is left.", &c.Settings.Amount))
		})
	}},
	{"Smooth all", "Blur away bumps smaller than the radius.", func(a *app) operationForm {
		least, most := radiusLimits(a.doc.Surface())
		return formOf(editor.SmoothAll{Settings: filter.DefaultSmooth(a.doc.Surface())}, func(k *widget.Kit, c *editor.SmoothAll, changed *edits) {
			changed.note(k.Row("Radius", "").LogSlider(&c.Settings.Radius, 2*least, max(most/8, 4*least), "%.1f m"))
		})
	}},
	{"Terrace all", "Turn slopes into steps.", func(a *app) operationForm {
		span := a.doc.Range().Span()
		return formOf(editor.TerraceAll{Settings: filter.DefaultTerrace(a.doc.Surface())}, func(k *widget.Kit, c *editor.TerraceAll, changed *edits) {
			changed.note(k.Row("Step", "The height of each step.").LogSlider(&c.Settings.Step, span/1000, span/2, "%.2f m"))
			changed.note(shareRow(k, "Sharpness", "1 gives level treads and sheer risers.", &c.Settings.Sharpness))
		})
	}},
	{"Remap heights", "Stretch one range of heights over another.", func(a *app) operationForm {
		return formOf(editor.RemapAll{Settings: filter.DefaultRemap(a.doc.Surface())}, func(k *widget.Kit, c *editor.RemapAll, changed *edits) {
			changed.note(k.Row("From low", "Ground below this ends level.").Metres(&c.Settings.From[0]))
			changed.note(k.Row("From high", "Ground above this ends level.").Metres(&c.Settings.From[1]))
			changed.note(k.Row("To low", "").Metres(&c.Settings.To[0]))
			changed.note(k.Row("To high", "").Metres(&c.Settings.To[1]))
			changed.note(k.Row("Gamma", "Above 1 widens the lowlands, below 1 the highlands.").LogSlider(&c.Settings.Gamma, 0.2, 5, "%.2f"))
		})
	}},
	{"Island falloff", "Let the land fall to the sea all round.", func(a *app) operationForm {
		settings := filter.DefaultIsland(a.doc.Surface())
		if a.doc.Scene().Water {
			settings.Floor = min(settings.Floor, a.doc.Range().Low)
		}
		return formOf(editor.MakeIsland{Settings: settings}, func(k *widget.Kit, c *editor.MakeIsland, changed *edits) {
			changed.note(k.Row("Coast", "The share of the way from the border to the middle that falls.").Slider(&c.Settings.Coast, 0.05, 1, "%.2f"))
			changed.note(shareRow(k, "Roughness", "1 gives deep bays and headlands.", &c.Settings.Roughness))
			changed.note(k.Row("Sea floor", "The height of the border.").Metres(&c.Settings.Floor))
			changed.note(seedRow(k, &c.Settings.Seed))
		})
	}},
	{"Make tileable", "Make opposite edges meet, so that the terrain repeats without a seam.", func(a *app) operationForm {
		return formOf(editor.MakeTileable{Settings: filter.DefaultTileable(a.doc.Surface())}, func(k *widget.Kit, c *editor.MakeTileable, changed *edits) {
			changed.note(k.Row("Border", "The share of the width that may change at each edge.").Slider(&c.Settings.Border, 0.02, 0.5, "%.2f"))
		})
	}},
}
