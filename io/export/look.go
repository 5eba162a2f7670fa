package export

import "terrain-editor/io/internal/manifest"

// Look is how the editor shows a terrain. It is recorded for viewers, and changes no other file.
type Look struct {
	SunAzimuth   float64    // degrees clockwise from north
	SunElevation float64    // degrees above the horizon
	Haze         float64    // 0 to 1
	Ramp         []RampStop // from low to high
}

// RampStop is the colour of bare ground at one height.
type RampStop struct {
	Position float64    // 0 to 1 over [Options.Range]
	Colour   [3]float32 // sRGB, 0 to 1
}

// entry returns nil for nil.
func (l *Look) entry() *manifest.Look {
	if l == nil {
		return nil
	}
	entry := &manifest.Look{SunAzimuth: l.SunAzimuth, SunElevation: l.SunElevation, Haze: l.Haze}
	for _, stop := range l.Ramp {
		entry.Ramp = append(entry.Ramp, manifest.RampStop(stop))
	}
	return entry
}
