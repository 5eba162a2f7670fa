package raster

import (
	"fmt"
	"math"

	"terrain-editor/mesh"
)

// Metres in a foot.
const (
	Foot       = 0.3048
	SurveyFoot = 1200.0 / 3937
)

// SetDegrees sets the spacing from a cell's size in degrees at a latitude, on the WGS 84 ellipsoid,
// and notes that it did.
func (r *Raster) SetDegrees(east, north, latitude float64) {
	sin, cos := math.Sincos(latitude * math.Pi / 180)
	w := math.Sqrt(1 - 0.00669438*sin*sin)
	r.Spacing = mesh.Spacing{X: math.Abs(east) * 111319.49 * cos / w, Z: math.Abs(north) * 110574.28 / (w * w * w)}
	r.Assumed = append(r.Assumed, fmt.Sprintf("cells of %.6g x %.6g degrees are %.4g x %.4g m at latitude %.4g",
		math.Abs(east), math.Abs(north), r.Spacing.X, r.Spacing.Z, latitude))
}
