// Package raster is what the importer and the decoder of each heightmap format hand each other.
package raster

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strconv"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Encoding says how a colour becomes a height. The empty one leaves it to the decoder.
type Encoding string

// The encodings; package heightmap gives their formulas.
const (
	Gray       Encoding = "gray"
	TerrainRGB Encoding = "terrain-rgb"
	Terrarium  Encoding = "terrarium"
	RGB24      Encoding = "rgb24"
)

// Options is what a decoder is told besides the file's bytes.
type Options struct {
	Encoding Encoding
	// MaxSamples replaces the limit on samples in all, unless it is zero.
	MaxSamples int
	// Name is the file's name without its folder, or empty.
	Name string
	// Beside returns the file of the same name with another extension, such as ".prj", or nil. It may be nil.
	Beside   func(extension string) []byte
	Progress parallel.Progress
	// Like, if not nil, is another tile of the file's set. It settles what a blank tile cannot show.
	Like *Raster
}

// LimitError says that a heightmap has more samples in all than are allowed.
type LimitError struct{ Width, Height, Limit int }

func (e *LimitError) Error() string {
	limit := strconv.Itoa(e.Limit)
	if e.Limit == mesh.MaxSamples {
		limit = "16385 x 16385"
	}
	return fmt.Sprintf("%d x %d samples is too large: the limit is %s in all; --max-samples %d raises it", e.Width, e.Height, limit, e.Width*e.Height)
}

// Limit returns the most samples allowed in all.
func (o Options) Limit() int {
	return min(cmp.Or(o.MaxSamples, mesh.MaxSamples), mesh.MaxSide*mesh.MaxSide)
}

// CheckSize returns an error that names the limit if a heightmap may not have this many samples.
func (o Options) CheckSize(width, height int) error {
	if err := mesh.CheckSides(width, height); err != nil {
		return err
	}
	if width*height > o.Limit() {
		return &LimitError{width, height, o.Limit()}
	}
	return nil
}

// CheckBlock returns an error if the samples of all channels that a file packs together, and so must be
// unpacked together, are more than the largest picture allowed would have with four channels.
func (o Options) CheckBlock(size image.Point, channels int) error {
	const mostChannels, spare = 4, 4096 * 4096 // tiles may reach beyond a small picture
	if size.X*size.Y > (mostChannels*o.Limit()+spare)/channels {
		return fmt.Errorf("its blocks of %d x %d samples in %d channels are too large to unpack; save the heights alone, or raise --max-samples",
			size.X, size.Y, channels)
	}
	return nil
}

// Raster is a decoded heightmap, before it is given a size in metres.
type Raster struct {
	// Size has passed [Options.CheckSize].
	Size image.Point
	// Row fills levels with the samples of row z, counted from the north, from column x on: 0 for
	// black and 1 for white, unless Metres is set. NaN is a void. It may be called from several
	// goroutines at once, and more than once for a row.
	Row func(levels []float64, x, z int)
	// Metres says that Row gives real heights.
	Metres bool
	// Unitless says that the file holds floats and does not say whether they are levels or metres.
	// The importer decides by their range.
	Unitless bool
	// WhiteAtZero says that Unitless values, if they prove to be levels, are 0 for white and 1 for black.
	WhiteAtZero bool
	// Bits is the precision of a whole-number sample, which may be less than the file has room for.
	// It is 0, or more than 24, for floats.
	Bits int
	// White is the stored value of white where that is not the most that Bits hold, and otherwise zero.
	White int
	// Step is the metres between two neighbouring whole-number samples, if Metres is set.
	Step float64
	// Scale and Offset, unless Scale is zero, turn what Row gives into metres: value*Scale + Offset.
	// Leaving that to the importer lets it find no-data among the values as stored. They need Metres.
	Scale, Offset float64
	// Spacing is in metres; zero if the file gives none.
	Spacing mesh.Spacing
	// NoData is the value from Row that the file declares to be a void, compared as a float32.
	NoData *float64
	// Colour says that the channels differ, so that the encoding matters.
	Colour bool
	// Packed says that the colours were unpacked by an encoding.
	Packed bool
	// Suggested is the encoding that the colours seem to have, or empty.
	Suggested Encoding
	// Description names the format and its variant, as in "PNG, 16-bit grey".
	Description string
	// Assumed says, a sentence each, what the file left open and how that was settled.
	Assumed []string
	// Warnings say, a sentence each, what was ignored or may disappoint.
	Warnings []string
}

// Steps returns how many steps lead from black to white, in a raster of whole-number levels.
func (r *Raster) Steps() float64 { return cmp.Or(float64(r.White), math.Ldexp(1, r.Bits)-1) }
