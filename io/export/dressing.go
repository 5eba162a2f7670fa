package export

import (
	"terrain-editor/io/texture"
	"terrain-editor/mesh/splat"
)

// Dressing is what lies and stands on a terrain. The zero Dressing is bare ground.
type Dressing struct {
	Cover splat.Cover
	Drape texture.Drape
	Props []Prop
	Wind  Wind
	// SeaLevel is the height of the water in metres, if Water is set.
	SeaLevel float64
	Water    bool
}

// Wind is what props respond to.
type Wind struct {
	Speed float64 `json:"speed"` // km/h
	From  float64 `json:"from"`  // degrees clockwise from north
}

// Prop is one placed model.
type Prop struct {
	Model     string  // a file, or a name such as "builtin:tree"
	X, Z      float64 // metres
	Lift      float64 // metres above the ground
	Yaw       float64 // degrees clockwise, seen from above
	Scale     float64
	Collision string // "solid", "walkable" or "none"
	// Floats stands the prop on SeaLevel wherever the ground is lower.
	Floats   bool
	SeaLevel float64
}
