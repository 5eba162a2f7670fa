package texture

import (
	"fmt"
	"math"
)

// Drape is a picture laid over the terrain.
type Drape struct {
	Path    string  `json:"path"`    // a PNG or a JPEG; empty for none
	Opacity float64 `json:"opacity"` // 0 to 1
	// Frame keeps the picture in place when the terrain is cropped, extended, flipped or turned; see [Drape.Locate].
	// All zero lays it over the whole terrain, edge to edge and north up.
	Frame [2][3]float64 `json:"frame,omitzero"`
}

// Check returns an error unless the opacity and the frame are usable. It opens no file.
func (d Drape) Check() error {
	if !(d.Opacity >= 0 && d.Opacity <= 1) {
		return fmt.Errorf("the draped image's opacity is %g, which is not from 0 to 1", d.Opacity)
	}
	for _, row := range d.Frame {
		if !(math.Abs(row[0])+math.Abs(row[1])+math.Abs(row[2]) <= 1e6) {
			return fmt.Errorf("the draped image's frame, %v, is not usable", d.Frame)
		}
	}
	return nil
}

// Locate takes a place from 0 to 1 east and south over the terrain, and returns it from 0 to 1 right and
// down the picture. Each is a row of Frame times (east, south, 1). Outside 0 to 1 nothing is draped.
func (d Drape) Locate(east, south float64) (u, v float64) {
	f := &d.Frame
	if *f == [2][3]float64{} {
		return east, south
	}
	return f[0][0]*east + f[0][1]*south + f[0][2], f[1][0]*east + f[1][1]*south + f[1][2]
}
