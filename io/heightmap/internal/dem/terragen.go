package dem

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"

	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh"
)

const terragenSignature = "TERRAGENTERRAIN "

// IsTerragen reports whether a file that starts with head is a Terragen terrain.
func IsTerragen(head []byte) bool { return bytes.HasPrefix(head, []byte(terragenSignature)) }

// DecodeTerragen reads a Terragen terrain (planetside.co.uk/terragen/dev/tgterrain.html).
func DecodeTerragen(_ context.Context, data []byte, options raster.Options) (*raster.Raster, error) {
	var side, width, height int
	metres := [3]float64{30, 30, 30} // in a unit east, north and up
	// Chunks do not give their length; all but SCAL take eight bytes.
	for rest := data[min(len(data), len(terragenSignature)):]; len(rest) >= 16; rest = rest[8:] {
		number := int(binary.LittleEndian.Uint16(rest[4:]))
		switch name := string(rest[:4]); name {
		case "SIZE":
			side = number + 1
		case "XPTS":
			width = number
		case "YPTS":
			height = number
		case "SCAL":
			metres = [3]float64{float32At(rest, 4), float32At(rest, 8), float32At(rest, 12)}
			rest = rest[8:]
		case "CRAD", "CRVM": // how to draw the planet's curve
		case "ALTW":
			width, height = cmp.Or(width, side), cmp.Or(height, side)
			if err := options.CheckSize(width, height); err != nil {
				return nil, err
			}
			if len(rest)-8 < 2*width*height {
				return nil, cutShort("Terragen file", len(data), width, height)
			}
			return terragenRaster(rest[4:], image.Pt(width, height), metres)
		default:
			return nil, fmt.Errorf("the Terragen file is damaged: it has an unknown chunk %q; export it again", name)
		}
	}
	return nil, errors.New("the Terragen file is cut short before its heights; copy or export it again")
}

func terragenRaster(chunk []byte, size image.Point, metres [3]float64) (*raster.Raster, error) {
	if !(metres[2] > 0) || math.IsInf(metres[2], 0) {
		return nil, fmt.Errorf("the Terragen file is damaged: its vertical scale is %g; export it again", metres[2])
	}
	step, base := float64(int16At(chunk, 0))/65536*metres[2], float64(int16At(chunk, 2))*metres[2]
	return &raster.Raster{
		Size: size, Metres: true, Bits: 16, Step: math.Abs(step), Description: "Terragen, 16-bit",
		Spacing: mesh.Spacing{X: metres[0], Z: metres[1]},
		// Scaled here, since a stored -32768 is the lowest ground and not a void.
		Row: func(heights []float64, x, z int) {
			row := chunk[4+2*((size.Y-1-z)*size.X+x):]
			for i := range heights {
				heights[i] = base + float64(float64(int16At(row, 2*i))*step)
			}
		},
	}, nil
}
