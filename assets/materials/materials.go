// Package materials holds the built-in ground textures.
package materials

import "embed"

//go:generate go run ./internal/paint .

// Files has NAME.jpg, the colour, and NAME_relief.jpg, the heights in grey, for each of [All].
// They are 1024 pixels square and tile.
//
//go:embed *.jpg
var Files embed.FS

// Texture describes one built-in texture.
type Texture struct {
	Name  string
	Depth float32 // from black to white in its relief, in pixels
	// Drifts says that its relief is waves, along which a border with another material would make stripes.
	Drifts bool
}

// All returns the textures.
func All() []Texture {
	return []Texture{{"grass", 4, false}, {"rock", 56, false}, {"gravel", 14, false}, {"sand", 9, true}, {"snow", 14, true}}
}
