package paint

import (
	"cmp"
	"image/color"
	"slices"
)

// Stop is an sRGB colour at a position from 0 to 1.
type Stop struct {
	Position float64
	Colour   [3]float32
}

// Even spreads colours evenly from 0 to 1.
func Even(colours [][3]float32) []Stop {
	stops := make([]Stop, len(colours))
	for i, colour := range colours {
		stops[i] = Stop{float64(i) / float64(max(len(colours)-1, 1)), colour}
	}
	return stops
}

// Gradient returns count colours, at least two, from position 0 to position 1.
// The stops may be in any order; with none, all is grey.
func Gradient(stops []Stop, count int) []color.NRGBA {
	stops = slices.SortedStableFunc(slices.Values(stops), func(a, b Stop) int { return cmp.Compare(a.Position, b.Position) })
	if len(stops) == 0 {
		stops = []Stop{{Colour: [3]float32{0.6, 0.6, 0.6}}}
	}
	colours := make([]color.NRGBA, count)
	for i := range colours {
		position := float64(i) / float64(count-1)
		for len(stops) > 1 && stops[1].Position <= position {
			stops = stops[1:]
		}
		c := stops[0].Colour
		if from := stops[0].Position; len(stops) > 1 && position > from {
			c = mix(c, stops[1].Colour, (position-from)/(stops[1].Position-from))
		}
		colours[i] = color.NRGBA{toByte(float64(c[0])), toByte(float64(c[1])), toByte(float64(c[2])), 255}
	}
	return colours
}
