package pixels

import (
	"context"
	"fmt"
	"image"

	"terrain-editor/io/heightmap/internal/raster"
)

// packedRows fills dst with 65536R + 256G + B for the 8-bit pixels of row z from column x on.
type packedRows func(dst []float64, x, z int)

// encode makes result, which so far averages its channels, follow an encoding, and sets its
// suggestion. packed is nil unless the picture has 8-bit channels that differ, or is a grey tile among such.
func encode(ctx context.Context, result *raster.Raster, packed packedRows, encoding raster.Encoding) error {
	if packed != nil && result.Colour {
		var err error
		if result.Suggested, err = recognise(ctx, packed, result.Size); err != nil {
			return err
		}
	}
	warn := func(format string, args ...any) {
		result.Warnings = append(result.Warnings, fmt.Sprintf(format, args...))
	}
	if packed != nil && encoding != "" && encoding != raster.Gray {
		unpack(result, packed, encoding)
		if result.Suggested != "" && result.Suggested != encoding {
			warn("the colours look like --encoding %s, not %s", result.Suggested, encoding)
		}
		return nil
	}
	switch {
	case encoding == raster.Gray:
	case encoding != "":
		warn("--encoding %s is ignored: it needs 8-bit red, green and blue channels that differ", encoding)
	case result.Suggested != "":
		warn("the channels differ and look like packed heights, which their average turns into a wrong terrain; read them with --encoding %s",
			result.Suggested)
	case packed != nil:
		warn("the red, green and blue channels differ, so height is their average; that is wrong for a colour map, and heights packed into colours need --encoding")
	case result.Colour:
		warn("the red, green and blue channels differ, so height is their average; that is wrong for a colour map")
	}
	return nil
}

func unpack(result *raster.Raster, packed packedRows, encoding raster.Encoding) {
	// A height is (packed - zero) / unit.
	zero, unit := 0.0, float64(1<<24-1)
	switch encoding {
	case raster.TerrainRGB:
		zero, unit = 100000, 10
	case raster.Terrarium:
		zero, unit = 1<<23, 256
	}
	result.Bits, result.Packed = 24, true
	result.Row = func(dst []float64, x, z int) {
		packed(dst, x, z)
		for i, v := range dst {
			dst[i] = (v - zero) / unit
		}
	}
	if encoding != raster.RGB24 {
		// Map tiles are black where they have no data, which would be 10 or 33 km below the sea.
		result.Metres, result.Step, result.NoData = true, 1/unit, new(-zero/unit)
	}
}

// carries measures whether a channel wraps round when the next higher one moves by one,
// as the digits of a number do and the channels of a colour do not.
type carries struct{ count, fall int }

func (c *carries) add(high, low int) {
	if high == 1 || high == -1 {
		c.count++
		c.fall -= high * low
	}
}

// found allows for steep ground, on which the lower digit falls by much less than 255.
func (c carries) found() bool { return c.count >= 4 && c.fall > 48*c.count }

// colourSurvey describes the pixels of a picture other than black ones.
type colourSurvey struct {
	low, high  [3]int
	red, green carries
	// bends are carries into red in the change of slope, which show on ground too steep for the others.
	bends carries
}

func (s *colourSurvey) add(row, above []float64) {
	split := func(v float64) [3]int { return [3]int{int(v) >> 16, int(v) >> 8 & 0xff, int(v) & 0xff} }
	for x, v := range row {
		if v == 0 {
			continue
		}
		here := split(v)
		for i, c := range here {
			s.low[i], s.high[i] = min(s.low[i], c), max(s.high[i], c)
		}
		if x >= 2 {
			a, b := split(row[x-2]), split(row[x-1])
			s.bends.add(a[0]-2*b[0]+here[0], a[1]-2*b[1]+here[1])
		}
		for _, neighbour := range [2]float64{row[max(x-1, 0)], above[x]} {
			there := split(neighbour)
			s.red.add(here[0]-there[0], here[1]-there[1])
			if here[0] == there[0] {
				s.green.add(here[1]-there[1], here[2]-there[2])
			}
		}
	}
}

// recognise returns the encoding that the colours seem to have, or none.
func recognise(ctx context.Context, packed packedRows, size image.Point) (raster.Encoding, error) {
	const mostRows = 512
	s := colourSurvey{low: [3]int{0xff, 0xff, 0xff}}
	row, above := make([]float64, size.X), make([]float64, size.X)
	for z := 0; z < size.Y; z += size.Y/mostRows + 1 {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		packed(row, 0, z)
		packed(above, 0, max(z-1, 0))
		s.add(row, above)
	}
	digits := s.red.found() || s.green.found() || s.bends.found()
	// Low ground may never carry; then only green or blue moves. A normal map's blue stays near white.
	lowGround := s.low[0] == s.high[0] && s.low[2] < 0xf0 && (s.low[1] < s.high[1] || s.low[0] == 128)
	switch {
	// The Earth's heights give Terrain-RGB a red of 0 to 2, and Terrarium one of 85 to 163.
	case s.high[0] <= 2 && (s.low[0] >= 1 || digits && (s.high[0] >= 1 || s.low[1] >= 64)):
		return raster.TerrainRGB, nil
	case s.low[0] >= 85 && s.high[0] <= 163 && (digits || lowGround):
		return raster.Terrarium, nil
	case digits:
		return raster.RGB24, nil
	}
	return "", nil
}
