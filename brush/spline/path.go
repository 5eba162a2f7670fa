// Package spline lays roads, rivers and ridges on the ground.
//
// A [Path] is what the designer draws. [Lay] fits it to the ground below and returns a [Course],
// which reshapes any rectangle of that ground. Nothing is stored in samples, so laying a changed
// path on the same ground leaves no trace of the old one.
package spline

import (
	"cmp"
	"fmt"
	"math"

	"terrain-editor/brush/internal/check"
	"terrain-editor/brush/symmetry"
)

const (
	maxPoints = 1000
	maxGrade  = 1000
)

// Kind names what a path does to the ground.
type Kind string

// The kinds of path.
const (
	Road  Kind = "road"  // level across, cut and filled to keep within a grade
	River Kind = "river" // only cuts, and only runs downhill from its first point
	Ridge Kind = "ridge" // only raises, and tapers at its ends
)

// Profile names the shape of a path's cross-section.
type Profile string

// The profiles.
const (
	Flat  Profile = "flat"
	Round Profile = "round"
	Sharp Profile = "sharp" // a V, or a crest
)

// Profiles returns every profile.
func Profiles() []Profile { return []Profile{Flat, Round, Sharp} }

// Point is a place that a path passes through.
type Point struct {
	X    float64 `json:"x"`
	Z    float64 `json:"z"`
	Lift float64 `json:"lift,omitempty"` // metres above where the ground would put it
}

// Path describes a road, a river or a ridge. With fewer than two distinct points it changes nothing.
type Path struct {
	Name     string            `json:"name,omitempty"`
	Kind     Kind              `json:"kind"`
	Points   []Point           `json:"points"`
	Width    float64           `json:"width"`    // metres
	Shoulder float64           `json:"shoulder"` // metres on each side to meet the land; deep cuts and fills take more
	Profile  Profile           `json:"profile"`  // "" is Flat
	Depth    float64           `json:"depth"`    // metres: a river's depth, a ridge's height or a road's crown
	Grade    float64           `json:"grade"`    // a road's steepest, in per cent; 0 is level
	Symmetry symmetry.Symmetry `json:"symmetry,omitempty"`
	Material string            `json:"material,omitempty"` // the name of a material, or ""
}

// Default returns a path without points whose sizes suit a terrain so many metres wide.
func Default(kind Kind, terrainWidth float64) Path {
	scale := 1.0
	if terrainWidth > 0 {
		// Roads and rivers grow more slowly than the world, and keep to round numbers.
		scale = math.Exp2(math.Round(math.Log2(min(max(terrainWidth, 1), 1e6)/2048) / 2))
	}
	switch kind {
	case River:
		return Path{Kind: kind, Width: 16 * scale, Shoulder: 20 * scale, Profile: Round, Depth: 3 * scale}
	case Ridge:
		return Path{Kind: kind, Width: 40 * scale, Shoulder: 80 * scale, Profile: Sharp, Depth: 50 * scale}
	default:
		return Path{Kind: kind, Width: 8 * scale, Shoulder: 8 * scale, Profile: Flat, Grade: 12}
	}
}

// Check returns an error that names the first unusable setting.
func (p Path) Check() error {
	err := cmp.Or(
		check.OneOf("path kind", p.Kind, []Kind{Road, River, Ridge}),
		check.OneOf("profile", cmp.Or(p.Profile, Flat), Profiles()),
		check.Positive("width", p.Width, check.MaxMetres),
		check.Between("shoulder", p.Shoulder, 0, check.MaxMetres),
		check.Between("depth", p.Depth, 0, check.MaxMetres),
		check.Between("grade", p.Grade, 0, maxGrade),
	)
	if err != nil {
		return err
	}
	if len(p.Points) > maxPoints {
		return fmt.Errorf("a path of %d points is too long: the limit is %d", len(p.Points), maxPoints)
	}
	for i, point := range p.Points {
		if err := cmp.Or(check.Metres("x", point.X), check.Metres("z", point.Z), check.Metres("lift", point.Lift)); err != nil {
			return fmt.Errorf("point %d of the path: %w", i+1, err)
		}
	}
	return p.Symmetry.Check()
}
