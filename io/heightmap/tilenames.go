package heightmap

import (
	"fmt"
	"image"
	"path"
	"regexp"
	"strconv"
	"strings"

	"terrain-editor/io/heightmap/internal/dem"
)

// naming is how the names of a set give each tile's place.
type naming int

const (
	byAxes    naming = iota // name_x0_y1 or name_r1_c0: surely tiles, but rows may count from either side
	byNumbers               // name_0_1: tiles only if they meet, and either number may be the column
	byDegrees               // N37W123: neighbours, which are joined only when a folder is opened
)

// tileName is a file's name taken apart.
type tileName struct {
	naming naming
	family string // what all the names of the set have in common, in lower case
	index  image.Point
}

var (
	axesPattern    = regexp.MustCompile(`^(.*?)(x|y|z|row|col|r|c)_?(-?\d{1,6})[_ .-]?(x|y|z|row|col|r|c)_?(-?\d{1,6})(\D*|\D.*)$`)
	numbersPattern = regexp.MustCompile(`^(.*\D|)(\d{1,6})[_ ,-](\d{1,6})(\D*)$`)
	isColumn       = map[string]bool{"x": true, "c": true, "col": true}
)

func parseTileName(name string) (tile tileName, ok bool) {
	folder, base := path.Split(strings.ToLower(name))
	endings := extension(base)
	if base = stem(base); endings == ".gz" || endings == ".zip" {
		if inner := extension(base); isKnownExtension(inner) {
			base, endings = stem(base), inner+endings
		}
	}
	// The patterns admit only a few digits, which always parse.
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits)
		return n
	}
	if p := axesPattern.FindStringSubmatch(base); len(p) > 0 && isColumn[p[2]] != isColumn[p[4]] {
		index := image.Pt(number(p[3]), number(p[5]))
		if !isColumn[p[2]] {
			index.X, index.Y = index.Y, index.X
		}
		return tileName{byAxes, folder + p[1] + p[2] + "*" + p[4] + "*" + p[6] + endings, index}, true
	}
	if corner, ok := dem.SRTMCorner(base); ok {
		return tileName{byDegrees, folder + "*" + endings, image.Pt(corner.X, -corner.Y)}, true
	}
	if p := numbersPattern.FindStringSubmatch(base); p != nil {
		return tileName{byNumbers, folder + p[1] + "*_*" + p[4] + endings, image.Pt(number(p[2]), number(p[3]))}, true
	}
	return tile, false
}

// tileSet is the files whose names differ only in their place.
type tileSet struct {
	naming naming
	names  []string
	places map[image.Point]string
	bounds image.Rectangle
}

// setOf returns the set that name belongs to among names; it may have one member or none.
func setOf(name string, names []string) tileSet {
	own, ok := parseTileName(name)
	set := tileSet{naming: own.naming, places: map[image.Point]string{}}
	if !ok {
		return set
	}
	for _, other := range names {
		if tile, ok := parseTileName(other); ok && tile.naming == own.naming && tile.family == own.family {
			set.names = append(set.names, other)
			set.places[tile.index] = other
			set.bounds = set.bounds.Union(image.Rectangle{tile.index, tile.index.Add(image.Pt(1, 1))})
		}
	}
	return set
}

// check returns an error unless there is one file for each place in a rectangle.
func (s tileSet) check() error {
	if len(s.places) < len(s.names) {
		return fmt.Errorf("two of the tiles named like %s have the same place", s.names[0])
	}
	for y := s.bounds.Min.Y; y < s.bounds.Max.Y; y++ {
		for x := s.bounds.Min.X; x < s.bounds.Max.X; x++ {
			if _, ok := s.places[image.Pt(x, y)]; ok {
				continue
			}
			place := fmt.Sprintf("%d, %d", x, y)
			if s.naming == byDegrees {
				place = fmt.Sprintf("latitude %d, longitude %d", -y, x)
			}
			return fmt.Errorf("the set of %d x %d tiles lacks the one at %s", s.bounds.Dx(), s.bounds.Dy(), place)
		}
	}
	return nil
}
