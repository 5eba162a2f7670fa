package assets

import _ "embed" // for go:embed

//go:generate go run ./internal/icon icon.png

// Icon is the editor's icon: a PNG of 256 x 256. Callers must not change it.
//
//go:embed icon.png
var Icon []byte
