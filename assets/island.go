// Package assets holds the files that are built into the editor.
package assets

import _ "embed" // for go:embed

//go:generate go run ./internal/island island.png

// Island is the sample terrain: a 16-bit grey PNG of 1025 x 1025 in which the sea is black.
// It is meant for a spacing of 2 m and heights 0:320. Callers must not change it.
//
//go:embed island.png
var Island []byte
