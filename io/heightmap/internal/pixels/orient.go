package pixels

import (
	"slices"

	"terrain-editor/io/heightmap/internal/raster"
)

// Turn says how to show stored rows upright: they are mirrored first, then transposed.
type Turn struct{ FlipX, FlipZ, Transpose bool }

// Orientation returns the turn for a value of the orientation tag of TIFF and EXIF.
func Orientation(tag int) Turn {
	return Turn{
		FlipX:     tag == 2 || tag == 3 || tag == 7 || tag == 8,
		FlipZ:     tag == 3 || tag == 4 || tag == 6 || tag == 7,
		Transpose: tag >= 5 && tag <= 8,
	}
}

// Apply turns r.
func (t Turn) Apply(r *raster.Raster) {
	if t == (Turn{}) {
		return
	}
	stored, size := r.Row, r.Size
	mirrored := func(dst []float64, x, z int) {
		if t.FlipZ {
			z = size.Y - 1 - z
		}
		if !t.FlipX {
			stored(dst, x, z)
			return
		}
		stored(dst, size.X-x-len(dst), z)
		slices.Reverse(dst)
	}
	r.Row = mirrored
	if t.Transpose {
		r.Size.X, r.Size.Y = size.Y, size.X
		r.Spacing.X, r.Spacing.Z = r.Spacing.Z, r.Spacing.X
		r.Row = func(dst []float64, x, z int) {
			for i := range dst {
				mirrored(dst[i:i+1], z, x+i)
			}
		}
	}
}
