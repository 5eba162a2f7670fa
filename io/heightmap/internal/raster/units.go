package raster

import (
	"cmp"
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
	r.assume("cells of %.6g x %.6g degrees are %.4g x %.4g m at latitude %.4g", math.Abs(east), math.Abs(north), r.Spacing.X, r.Spacing.Z, latitude)
}

// SetWebMercator sets the spacing from a cell's size on that map, north metres from the equator, and notes that it did.
func (r *Raster) SetWebMercator(across, down, north float64) {
	const earthRadius = 6378137
	latitude := math.Atan(math.Sinh(north / earthRadius))
	r.Spacing = mesh.Spacing{X: across * math.Cos(latitude), Z: down * math.Cos(latitude)}
	r.assume("Web Mercator cells of %.6g are %.4g m at latitude %.4g", across, r.Spacing.X, latitude*180/math.Pi)
}

// SetCells sets the spacing from a cell's size in units of so many metres, and notes any conversion.
func (r *Raster) SetCells(across, down, unit float64) {
	r.Spacing = mesh.Spacing{X: across * unit, Z: down * unit}
	if unit != 1 {
		r.assume("cells of %.6g x %.6g %s are %.4g x %.4g m", across, down, unitName(unit), r.Spacing.X, r.Spacing.Z)
	}
}

// HeightUnit returns the metres in a unit of height, and notes what it took them to be.
// It is given those that the file declares for its heights and for its map, or zero.
func (r *Raster) HeightUnit(declared, ground float64) float64 {
	switch {
	case declared == 0 && isFoot(ground):
		r.Warnings = append(r.Warnings,
			"the map is in feet, but heights have no unit and are taken as metres; if they are feet, the terrain is 3.28 times too tall")
	case declared == 0:
		r.assume("heights have no unit and are taken as metres")
	case declared != 1:
		r.assume("heights are in %s and were converted to metres", unitName(declared))
	}
	return cmp.Or(declared, 1)
}

func (r *Raster) assume(format string, args ...any) {
	r.Assumed = append(r.Assumed, fmt.Sprintf(format, args...))
}

func isFoot(metres float64) bool { return math.Abs(metres-Foot) < 1e-4 }

func unitName(metres float64) string {
	if isFoot(metres) {
		return "feet"
	}
	return fmt.Sprintf("units of %g m", metres)
}
