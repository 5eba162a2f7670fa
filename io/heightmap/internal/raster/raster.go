// Package raster is what the decoder of each heightmap format hands to the importer.
package raster

import "image"

// Raster is a decoded heightmap, before it is given a size in metres.
type Raster struct {
	// Size has passed mesh.CheckSize.
	Size image.Point
	// Row fills levels with the samples of row z from column x on: 0 for black, 1 for white.
	// It may be called from several goroutines at once.
	Row func(levels []float64, x, z int)
	// Bits is the precision of a sample, which may be less than the file has room for.
	Bits int
	// Description names the format and its variant, as in "PNG, 16-bit grey".
	Description string
	// Warnings say, a sentence each, what the decoder assumed or ignored.
	Warnings []string
}
