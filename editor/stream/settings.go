package stream

import (
	"fmt"
	"math"

	"terrain-editor/io/tileset"
)

const leastMemory = 1 << 20

// Settings says how much of a terrain is held and drawn.
type Settings struct {
	// ViewDistance is metres over the ground. It reaches across 64 patches at most.
	ViewDistance float64 `json:"view_distance"`
	// LevelDistance is the metres to where level 1 begins. Each further level begins twice as far away.
	// For meshes, twice the distance is half the error on screen.
	LevelDistance float64 `json:"level_distance"`
	// Finest is the finest level that is drawn, except under a walker.
	Finest int `json:"finest"`
	// Memory is the most bytes of pieces to hold. Detail gives way first, and then the view distance.
	Memory int `json:"memory"`
}

// DefaultSettings returns 2 km in 96 MB, with level 1 beginning 128 cells away.
func DefaultSettings(layout tileset.Layout) Settings {
	return Settings{ViewDistance: 2000, LevelDistance: 128 * cellMetres(&layout), Memory: 96 << 20}
}

func cellMetres(l *tileset.Layout) float64 { return math.Sqrt(l.Spacing.X * l.Spacing.Z) }

// Check returns an error that names the first unusable setting.
func (s Settings) Check() error {
	length := func(metres float64) bool { return metres > 0 && !math.IsInf(metres, 0) }
	switch {
	case !length(s.ViewDistance):
		return fmt.Errorf("the view distance must be a finite length above 0 m, not %g", s.ViewDistance)
	case !length(s.LevelDistance):
		return fmt.Errorf("the distance between levels must be a finite length above 0 m, not %g", s.LevelDistance)
	case s.Finest < 0 || s.Finest >= mostLevels:
		return fmt.Errorf("the finest level must be from 0 to %d, not %d", mostLevels-1, s.Finest)
	case s.Memory < leastMemory:
		return fmt.Errorf("a memory cap of %d bytes is under the least, 1 MB", s.Memory)
	}
	return nil
}
