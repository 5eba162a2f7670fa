package dem

import (
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"terrain-editor/io/heightmap/internal/headerless"
	"terrain-editor/io/heightmap/internal/raster"
)

var srtmName = regexp.MustCompile(`([NS])([0-8]\d|90)_?([EW])([01]\d\d)`)

// SRTMCorner returns the longitude (X) and latitude (Y) of the south-west sample of a tile named like N37W123.
func SRTMCorner(name string) (corner image.Point, ok bool) {
	parts := srtmName.FindStringSubmatch(strings.ToUpper(name))
	if parts == nil {
		return corner, false
	}
	sign := map[string]int{"N": 1, "E": 1, "S": -1, "W": -1}
	latitude, _ := strconv.Atoi(parts[2]) // the pattern admits only digits
	longitude, _ := strconv.Atoi(parts[4])
	if latitude *= sign[parts[1]]; latitude == 90 {
		return corner, false // no tile lies north of the pole
	}
	return image.Pt(sign[parts[3]]*longitude, latitude), true
}

// SRTMSize returns the size of the SRTM tile that has so many bytes, if there is one.
func SRTMSize(bytes int) (size image.Point, ok bool) {
	for _, size := range []image.Point{{1201, 1201}, {3601, 3601}, {1801, 3601}, {7201, 7201}} {
		if bytes == 2*size.X*size.Y {
			return size, true
		}
	}
	return size, false
}

// DecodeSRTM reads a tile of one degree, which has no header: its length gives its size, and its name its place.
func DecodeSRTM(data []byte, options raster.Options) (*raster.Raster, error) {
	size, ok := SRTMSize(len(data))
	if !ok {
		return nil, fmt.Errorf("the SRTM tile is cut short or damaged: %d bytes is not 1201 x 1201, 1801 x 3601, 3601 x 3601 or 7201 x 7201 samples; "+
			"download it again, or give --raw-size and --raw-type i16be", len(data))
	}
	r, err := headerless.Decode(data, headerless.Layout{Size: size, Type: headerless.I16BE}, options)
	if err != nil {
		return nil, err
	}
	r.Description, r.NoData, r.Assumed = "SRTM, 16-bit signed", new(void), nil
	corner, ok := SRTMCorner(options.Name)
	if !ok {
		r.Assumed = append(r.Assumed, "it is taken for an SRTM tile at the equator, as its name gives no place such as N37W123; rename it or give --spacing")
	}
	r.SetDegrees(1/float64(size.X-1), 1/float64(size.Y-1), float64(corner.Y)+0.5)
	return r, nil
}
