// Package materials holds the built-in ground textures.
package materials

import "embed"

//go:generate go run ./internal/paint .

// Files has NAME.jpg, the colour, and NAME_relief.jpg, the heights in grey, for each texture.
// They are 1024 pixels square and tile.
//
//go:embed *.jpg
var Files embed.FS
