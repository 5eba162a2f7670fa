package tiff

import (
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
)

// GeoKeys, from OGC GeoTIFF 1.1.
const (
	keyModel        = 1024
	keyGeographic   = 2048
	keyAngleUnit    = 2054
	keyProjected    = 3072
	keyLengthUnit   = 3076
	keyLengthSize   = 3077
	keyVertical     = 4096
	keyVerticalUnit = 4099
	modelGeographic = 2
	userDefined     = 32767
)

// Units by their EPSG codes, in metres and in degrees.
var (
	lengthUnits = map[int]float64{
		9001: 1, 9002: raster.Foot, 9003: raster.SurveyFoot, 9005: 0.3047972654, 9014: 1.8288, 9030: 1852,
		9036: 1000, 9093: 1609.344, 9096: 0.9144, 1025: 0.001, 1033: 0.01,
	}
	angleUnits = map[int]float64{9101: 180 / math.Pi, 9103: 1.0 / 60, 9104: 1.0 / 3600, 9105: 0.9}
)

// geography is what a file says about its place on a map and about its heights.
type geography struct {
	placed bool
	keys   map[int]float64
	// citation is the free text that names the coordinate system.
	citation string
	// across and down are the map's (east, north) steps from a sample to its neighbours, or zero.
	across, down [2]float64
	corner       [2]float64
	noData       *float64
	// scale, offset and unit turn a stored value into a height.
	scale, offset float64
	unit          string
}

func readGeography(d directory) (geography, error) {
	g := geography{keys: map[int]float64{}, citation: strings.ToLower(d.text(tagGeoText)), scale: 1}
	keys, doubles := d.tags[tagGeoKeys], d.doubles(tagGeoDoubles)
	for i := 4; i+4 <= keys.count(); i += 4 {
		switch id, place, value := int(keys.at(i)), keys.at(i+1), keys.at(i+3); {
		case place == 0:
			g.keys[id] = float64(value)
		case place == uint64(tagGeoDoubles) && value < uint64(len(doubles)):
			g.keys[id] = doubles[value]
		}
	}
	if scale := d.doubles(tagPixelScale); len(scale) >= 2 {
		g.across, g.down = [2]float64{scale[0], 0}, [2]float64{0, -scale[1]}
		if tie := d.doubles(tagTiepoint); len(tie) >= 6 {
			g.corner = [2]float64{tie[3] - tie[0]*scale[0], tie[4] + tie[1]*scale[1]}
			// As in GDAL, the third scale counts only with a vertical coordinate system.
			if len(scale) > 2 && scale[2] != 0 && g.key(keyVertical) != 0 {
				g.scale, g.offset = scale[2], tie[5]-tie[2]*scale[2]
			}
		}
	} else if m := d.doubles(tagMatrix); len(m) == 16 {
		g.across, g.down, g.corner = [2]float64{m[0], m[4]}, [2]float64{m[1], m[5]}, [2]float64{m[3], m[7]}
	}
	g.placed = d.has(tagPixelScale) || d.has(tagMatrix) || d.has(tagTiepoint) || g.key(keyModel) != 0
	if text := d.text(tagNoData); text != "" {
		value, err := parseNumber(text)
		if err != nil {
			return g, format.Damaged("its no-data value is %.20q", text)
		}
		g.noData = &value
	}
	return g, g.readMetadata(d.text(tagMetadata))
}

func parseNumber(text string) (float64, error) {
	if strings.Contains(strings.ToLower(text), "nan") || strings.Contains(text, "#") { // as in Windows' 1.#QNAN
		return math.NaN(), nil
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), ",", "."), 64)
	if math.IsInf(value, 0) { // the largest float, rounded up
		return value, nil
	}
	return value, err
}

// readMetadata reads the first band's scale, offset and unit from GDAL's XML.
func (g *geography) readMetadata(text string) error {
	var metadata struct {
		Items []struct {
			Sample string `xml:"sample,attr"`
			Role   string `xml:"role,attr"`
			Value  string `xml:",chardata"`
		} `xml:"Item"`
	}
	// Other items may hold text in any encoding, which matters only if it hides these.
	if strings.Contains(text, "role=") && xml.Unmarshal([]byte(strings.ToValidUTF8(text, "?")), &metadata) != nil {
		return format.Damaged("its metadata is not valid XML")
	}
	for _, item := range metadata.Items {
		var err error
		switch item.Sample + " " + item.Role {
		case "0 scale":
			g.scale, err = parseNumber(item.Value)
		case "0 offset":
			g.offset, err = parseNumber(item.Value)
		case "0 unittype":
			g.unit = strings.ToLower(strings.TrimSpace(item.Value))
		}
		if err != nil {
			return format.Damaged("its %s is %.20q", item.Role, item.Value)
		}
	}
	if sum := g.scale + g.offset; g.scale == 0 || math.IsNaN(sum) || math.IsInf(sum, 0) {
		return format.Damaged("its heights have a scale of %g and an offset of %g", g.scale, g.offset)
	}
	return nil
}

func (g geography) key(id int) int { return int(g.keys[id]) }

func (g geography) isElevation() bool {
	return g.placed || g.scale != 1 || g.offset != 0 || g.unit != ""
}

// groundUnit returns the metres in a unit of a projected map, or zero if the file names an unknown one.
func (g geography) groundUnit() float64 {
	switch unit := g.key(keyLengthUnit); unit {
	case 0:
		return unitOfSystem(g.key(keyProjected))
	case userDefined:
		return g.keys[keyLengthSize]
	default:
		return lengthUnits[unit]
	}
}

// heightUnit returns the metres in a unit of height, or zero if the file does not say.
func (g geography) heightUnit() float64 {
	switch strings.NewReplacer("_", " ", "-", " ").Replace(g.unit) {
	case "m", "metre", "metres", "meter", "meters":
		return 1
	case "ft", "foot", "feet", "international foot":
		return raster.Foot
	case "us survey foot", "us survey feet", "ftus", "us ft", "foot us":
		return raster.SurveyFoot
	case "km", "kilometre", "kilometer":
		return 1000
	case "dm", "decimetre", "decimeter":
		return 0.1
	case "cm", "centimetre", "centimeter":
		return 0.01
	case "mm", "millimetre", "millimeter":
		return 0.001
	}
	if system := g.key(keyVertical); g.key(keyVerticalUnit) == 0 && system != 0 && system != userDefined {
		return unitOfSystem(system)
	}
	return lengthUnits[g.key(keyVerticalUnit)]
}

func (g geography) scaleHeights(result *raster.Raster) {
	unit := g.heightUnit()
	if unit == 0 && g.unit != "" {
		unit = 1
		result.Warnings = append(result.Warnings, fmt.Sprintf("heights are in an unknown unit, %.20q, and are taken as metres", g.unit))
	}
	unit = result.HeightUnit(unit, g.groundUnit())
	if g.scale*unit != 1 || g.offset != 0 {
		result.Scale, result.Offset = g.scale*unit, g.offset*unit
	}
}

// place sets the spacing of result, and mirrors it if it is stored with south or east first.
func (g geography) place(result *raster.Raster) error {
	across, down := math.Hypot(g.across[0], g.across[1]), math.Hypot(g.down[0], g.down[1])
	if across == 0 || down == 0 {
		return nil
	}
	half := [2]float64{float64(result.Size.X) / 2, float64(result.Size.Y) / 2}
	east := g.corner[0] + half[0]*g.across[0] + half[1]*g.down[0]
	north := g.corner[1] + half[0]*g.across[1] + half[1]*g.down[1]
	unnamed := g.key(keyModel) == 0 && g.key(keyProjected) == 0 && g.key(keyLengthUnit) == 0
	looksLikeDegrees := max(across, down) < 0.01 && math.Abs(east) <= 360 && math.Abs(north) <= 90
	switch unit := g.groundUnit(); {
	case g.key(keyModel) == modelGeographic || unnamed && (g.key(keyGeographic) != 0 || looksLikeDegrees):
		degrees, ok := angleUnits[g.key(keyAngleUnit)]
		if !ok {
			degrees = 1
		}
		if math.Abs(north*degrees) >= 90 {
			result.Warnings = append(result.Warnings, fmt.Sprintf("its spacing is ignored, because it lies at latitude %g; give one with --spacing", north*degrees))
			return nil
		}
		result.SetDegrees(across*degrees, down*degrees, north*degrees)
	case g.isWebMercator():
		result.SetWebMercator(across, down, north)
	case unit == 0:
		result.Warnings = append(result.Warnings, fmt.Sprintf("its spacing is ignored, because unit %d is unknown; give one with --spacing", g.key(keyLengthUnit)))
	default:
		if result.SetCells(across, down, unit); unnamed {
			result.Assumed = append(result.Assumed, "the spacing has no unit and is taken as metres")
		}
	}
	if sum := result.Spacing.X + result.Spacing.Z; math.IsNaN(sum) || math.IsInf(sum, 0) || result.Spacing.X < 0 {
		return format.Damaged("its cells are %g x %g m", result.Spacing.X, result.Spacing.Z)
	}
	if g.across[1] != 0 || g.down[0] != 0 {
		result.Warnings = append(result.Warnings, "the grid is at an angle on its map, so its top edge does not face north")
	}
	turn := pixels.Turn{FlipZ: g.across[0]*g.down[1] > g.across[1]*g.down[0]} // never a mirror image
	if g.across[1] == 0 && g.down[0] == 0 {
		turn = pixels.Turn{FlipX: g.across[0] < 0, FlipZ: g.down[1] > 0}
	}
	if turn != (pixels.Turn{}) {
		result.Assumed = append(result.Assumed, "the file starts in the south or east, and was mirrored to put north at the top")
	}
	turn.Apply(result)
	return nil
}

func (g geography) isWebMercator() bool {
	names := []string{"pseudo-mercator", "pseudo_mercator", "web_mercator", "web mercator", "google maps global mercator"}
	return g.key(keyProjected) == 3857 || g.key(keyProjected) == 3785 ||
		slices.ContainsFunc(names, func(name string) bool { return strings.Contains(g.citation, name) })
}
