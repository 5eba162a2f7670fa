package heightmap

import (
	"fmt"
	"image"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"terrain-editor/io/heightmap/internal/dem"
)

// naming is how the names of a set give each tile's place.
type naming int

const (
	byAxes    naming = iota // name_x0_y1 or name_r1_c0: surely tiles, but rows may count from either side
	byNumbers               // name_0_1: tiles only if they meet, and either number may be the column
	byDegrees               // N37W123: neighbours, which are joined only when a folder is opened
)

// tileName is one way to take a file's name apart.
type tileName struct {
	naming naming
	family string // what all the names of the set have in common, in lower case
	index  image.Point
}

var (
	axisPattern   = regexp.MustCompile(`(row|col|[xyzrc])_?(-?\d+)`)
	numberPattern = regexp.MustCompile(`()(\d+)`)
	// rowAxes gives the names of the rows that go with each name of a column.
	rowAxes = map[string][]string{"x": {"y", "z"}, "c": {"r", "row"}, "col": {"r", "row"}}
)

// numberPair is two numbers side by side in a name, each with the letters of its axis, if any.
type numberPair struct {
	before, after string
	axes          [2]string
	numbers       [2]int
}

// numberPairs returns the neighbouring matches of pattern that have at most one of separators between them.
func numberPairs(name string, pattern *regexp.Regexp, separators string) (pairs []numberPair) {
	const mostDigits = 6
	matches := pattern.FindAllStringSubmatchIndex(name, -1)
	for i := 1; i < len(matches); i++ {
		between := name[matches[i-1][1]:matches[i][0]]
		pair := numberPair{before: name[:matches[i-1][0]], after: name[matches[i][1]:]}
		ok := len(between) <= 1 && strings.Contains(separators, between)
		for k, m := range matches[i-1 : i+1] {
			digits := name[m[4]:m[5]]
			number, err := strconv.Atoi(digits)
			pair.axes[k], pair.numbers[k] = name[m[2]:m[3]], number
			ok = ok && err == nil && len(strings.TrimPrefix(digits, "-")) <= mostDigits
		}
		if ok {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// parseTileName returns the ways in which a name gives a place, from left to right. All have the same naming.
func parseTileName(name string) (ways []tileName) {
	folder, base := path.Split(strings.ToLower(name))
	endings := extension(base)
	if base = stem(base); endings == ".gz" || endings == ".zip" {
		if inner := extension(base); isKnownExtension(inner) {
			base, endings = stem(base), inner+endings
		}
	}
	way := func(n naming, p numberPair, column int) tileName {
		return tileName{n, folder + p.before + p.axes[0] + "*" + p.axes[1] + "*" + p.after + endings, image.Pt(p.numbers[column], p.numbers[1-column])}
	}
	var inWords []tileName // such as the y2_x0 of valley2_x0_y0
	for _, pair := range numberPairs(base, axisPattern, "_ .-") {
		for column, axis := range pair.axes {
			switch {
			case !slices.Contains(rowAxes[axis], pair.axes[1-column]):
			case strings.TrimRightFunc(pair.before, unicode.IsLetter) == pair.before:
				ways = append(ways, way(byAxes, pair, column))
			default:
				inWords = append(inWords, way(byAxes, pair, column))
			}
		}
	}
	if ways != nil {
		return ways
	} else if inWords != nil {
		return inWords
	}
	if corner, ok := dem.SRTMCorner(base); ok {
		return []tileName{{byDegrees, folder + "*" + endings, image.Pt(corner.X, -corner.Y)}}
	}
	for _, pair := range numberPairs(base, numberPattern, "_ ,-") {
		ways = append(ways, way(byNumbers, pair, 0))
	}
	return ways
}

// tileSet is the files whose names differ only in their place.
type tileSet struct {
	naming naming
	names  []string
	places map[image.Point]string
	bounds image.Rectangle
}

// setOf returns the set that name belongs to among names; it may have one member or none.
// Where several pairs of numbers could be the place, the one that varies most like a grid is, and of equals the last.
func setOf(name string, names []string) (best tileSet) {
	for _, own := range parseTileName(name) {
		set := tileSet{naming: own.naming, places: map[image.Point]string{}}
		for _, other := range names {
			for _, tile := range parseTileName(other) {
				if tile.naming == own.naming && tile.family == own.family {
					set.names = append(set.names, other)
					set.places[tile.index] = other
					set.bounds = set.bounds.Union(image.Rectangle{tile.index, tile.index.Add(image.Pt(1, 1))})
				}
			}
		}
		if set.dimensions() >= best.dimensions() {
			best = set
		}
	}
	return best
}

// dimensions returns how many of the two numbers vary.
func (s tileSet) dimensions() int {
	count := 0
	for _, side := range []int{s.bounds.Dx(), s.bounds.Dy()} {
		if side > 1 {
			count++
		}
	}
	return count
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
