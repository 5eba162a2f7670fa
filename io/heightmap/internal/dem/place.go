package dem

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"terrain-editor/io/heightmap/internal/raster"
)

// units is what a grid's coordinates and heights are measured in.
type units struct {
	degrees  bool
	metres   float64 // in a unit of the coordinates; 0 if unknown or degrees
	height   float64 // metres in a unit of height; 0 if unknown
	mercator bool
}

var (
	wktUnit     = regexp.MustCompile(`UNIT\[\s*"[^"]*"\s*,\s*([0-9.E+-]+)`)
	wktVertical = regexp.MustCompile(`VERT(_?CS|(ICAL)?CRS)\s*\[`)
	arcInfoLine = regexp.MustCompile(`(?m)^\s*(PROJECTION|UNITS|ZUNITS)\s+(\w+)`)
	webMercator = regexp.MustCompile(`PSEUDO.MERCATOR|WEB.MERCATOR|MERCATOR_AUXILIARY_SPHERE`)
)

// projection returns the units in the .prj file beside a grid, which holds well-known text or ArcInfo's keywords.
func projection(options raster.Options) units {
	var u units
	if options.Beside == nil {
		return u
	}
	text := strings.ToUpper(string(raster.PlainText(options.Beside(".prj"))))
	lastUnit := func(text string) float64 {
		found := wktUnit.FindAllStringSubmatch(text, -1)
		if len(found) == 0 {
			return 0
		}
		metres, err := strconv.ParseFloat(found[len(found)-1][1], 64)
		if err != nil || metres <= 0 {
			return 0
		}
		return metres
	}
	plane, vertical := text, ""
	if at := wktVertical.FindStringIndex(text); at != nil {
		plane, vertical = text[:at[0]], text[at[0]:]
	}
	u.height, u.mercator = lastUnit(vertical), webMercator.MatchString(plane)
	if strings.Contains(plane, "PROJC") || strings.Contains(plane, "LOCAL_CS") {
		u.metres = lastUnit(plane)
	} else {
		u.degrees = strings.Contains(plane, "GEOGC")
	}
	lengths := map[string]float64{"METERS": 1, "FEET": raster.SurveyFoot}
	for _, line := range arcInfoLine.FindAllStringSubmatch(text, -1) {
		switch line[1] {
		case "PROJECTION":
			u.degrees = line[2] == "GEOGRAPHIC"
		case "UNITS":
			u.metres = lengths[line[2]]
		case "ZUNITS":
			u.height = lengths[line[2]]
		}
	}
	return u
}

// place is where a grid lies, in its own units.
type place struct{ west, south, cellX, cellZ float64 }

// locate sets the spacing of r. Without units, coordinates that look like degrees are taken as such.
func (p place) locate(r *raster.Raster, u units) {
	if p.cellX == 0 && p.cellZ == 0 {
		return
	}
	north := p.south + p.cellZ*float64(r.Size.Y)
	middle := (p.south + north) / 2
	onEarth := math.Abs(p.west) <= 360 && p.south >= -90-p.cellZ && north <= 90+p.cellZ && math.Abs(middle) < 90
	if !u.degrees && u.metres == 0 {
		cell := max(p.cellX, p.cellZ)
		atOrigin := math.Abs(p.west) <= cell && min(math.Abs(p.south), math.Abs(north)) <= cell
		if u.degrees = onEarth && (cell < 0.005 || cell < 0.1 && !atOrigin); u.degrees {
			r.Assumed = append(r.Assumed, "the coordinates look like longitude and latitude; if they are not, give --spacing")
		}
		u.metres = 1
	}
	if u.degrees && onEarth {
		r.SetDegrees(p.cellX, p.cellZ, middle)
		return
	}
	if u.degrees {
		r.Warnings = append(r.Warnings, "the coordinates are said to be degrees but lie off the globe, so they are taken as metres")
		u.metres = 1
	}
	if u.mercator {
		r.SetWebMercator(p.cellX*u.metres, p.cellZ*u.metres, middle*u.metres)
	} else {
		r.SetCells(p.cellX, p.cellZ, u.metres)
	}
}
