// Package props holds the built-in models and their meta files.
package props

import "embed"

//go:generate go run ../internal/props .

// Files holds NAME.glb for each model, and NAME.meta for those that answer the wind.
//
//go:embed *.glb *.meta
var Files embed.FS
