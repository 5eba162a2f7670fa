package editor

import (
	"terrain-editor/brush/erosion"
	"terrain-editor/brush/filter"
	"terrain-editor/brush/noise"
	"terrain-editor/editor/internal/strict"
)

func parseErode(o *strict.Object) action {
	over := overlay(o, erosion.DefaultHydraulic())
	return issue(func(c *cooking) Command {
		settings := erosion.DefaultHydraulic()
		if settings.SeaLevel = c.state.scene.SeaLevel; !c.state.scene.Water {
			settings.SeaLevel = c.Surface().Range().Low
		}
		return Erode{over(settings)}
	})
}

func parseWeather(o *strict.Object) action {
	return fixed(Weather{overlay(o, erosion.DefaultThermal())(erosion.DefaultThermal())})
}

func parseSmoothAll(o *strict.Object) action {
	over := overlay(o, filter.Smooth{Radius: 1})
	return issue(func(c *cooking) Command { return SmoothAll{over(filter.DefaultSmooth(c.Surface()))} })
}

func parseTerraceAll(o *strict.Object) action {
	over := overlay(o, filter.Terrace{Step: 1})
	return issue(func(c *cooking) Command { return TerraceAll{over(filter.DefaultTerrace(c.Surface()))} })
}

func parseRemapAll(o *strict.Object) action {
	over := overlay(o, filter.Remap{From: [2]float64{0, 1}, To: [2]float64{0, 1}, Gamma: 1})
	return issue(func(c *cooking) Command { return RemapAll{over(filter.DefaultRemap(c.Surface()))} })
}

func parseMakeIsland(o *strict.Object) action {
	over := overlay(o, filter.Island{Coast: 0.5})
	return issue(func(c *cooking) Command {
		settings := filter.DefaultIsland(c.Surface())
		if c.state.scene.Water { // the default sea is just above the range's low end
			settings.Floor = min(settings.Floor, c.Range().Low)
		}
		return MakeIsland{over(settings)}
	})
}

func parseMakeTileable(o *strict.Object) action {
	over := overlay(o, filter.Tileable{Border: 0.25})
	return issue(func(c *cooking) Command { return MakeTileable{over(filter.DefaultTileable(c.Surface()))} })
}

func parseGenerate(o *strict.Object) action {
	var generate Generate
	o.Require("preset")
	strict.Fields(o, &generate)
	o.Fail(noise.Generator{Preset: generate.Preset, Extent: 1000, High: 100}.Check())
	return fixed(generate)
}

func (c Erode) record(*state) record        { return settingsRecord("erode", c.Settings) }
func (c Weather) record(*state) record      { return settingsRecord("weather", c.Settings) }
func (c SmoothAll) record(*state) record    { return settingsRecord("smooth", c.Settings) }
func (c TerraceAll) record(*state) record   { return settingsRecord("terrace", c.Settings) }
func (c RemapAll) record(*state) record     { return settingsRecord("remap", c.Settings) }
func (c MakeIsland) record(*state) record   { return settingsRecord("make-island", c.Settings) }
func (c MakeTileable) record(*state) record { return settingsRecord("make-tileable", c.Settings) }
func (c Generate) record(*state) record     { return settingsRecord("generate", c) }
