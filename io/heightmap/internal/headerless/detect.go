package headerless

import (
	"cmp"
	"image"
	"math"
	"slices"

	"terrain-editor/mesh"
)

// mostOffered is how many layouts a user is asked to choose from.
const mostOffered = 4

// Detect returns the layouts that data may have, likeliest first, given the parts of known that are
// not zero. If sure, there is one. The usual length of a sample, or 0, counts only where the samples
// say nothing.
func Detect(data []byte, known Layout, usualBytes int) (layouts []Layout, sure bool) {
	given := known.Size != image.Point{}
	if given && known.Type != "" {
		return []Layout{known}, true
	}
	runs := findRuns(data)
	lengths := slices.DeleteFunc([]int{1, 2, 4}, func(bytes int) bool {
		return len(data)%bytes != 0 || given && known.Size.X*known.Size.Y*bytes != len(data) ||
			known.Type != "" && known.Type.Bytes() != bytes
	})
	// Two short samples also look smooth as one long one, so the shortest that is smooth is right.
	for _, bytes := range lengths {
		types := []Type{known.Type}
		if known.Type == "" {
			if len(lengths) > 1 && bytes < 4 && bytes != usualBytes && isDoubled(data, bytes) {
				continue
			}
			types = smoothTypes(data, runs, bytes)
		}
		if len(types) == 0 {
			continue
		}
		sizes, sure := []image.Point{known.Size}, true
		if !given {
			sizes, sure = probe{types[0], data, runs}.sizes()
		}
		for _, size := range sizes {
			for _, t := range types {
				layouts = append(layouts, Layout{size, t})
			}
		}
		if len(layouts) > 0 || known.Type == "" {
			return layouts[:min(len(layouts), mostOffered)], sure && len(layouts) == 1
		}
	}
	if known.Type == "" && slices.Contains(lengths, usualBytes) {
		lengths = []int{usualBytes}
	}
	layouts = byLength(data, known, lengths, len(runs) == 0)
	return layouts[:min(len(layouts), mostOffered)], len(layouts) == 1 && (given || known.Type != "" || usualBytes != 0 || len(runs) == 0)
}

// byLength returns the layouts that fit a file too flat, small or rough to judge: squares, unless the size is known.
func byLength(data []byte, known Layout, lengths []int, flat bool) []Layout {
	var layouts []Layout
	for _, bytes := range lengths {
		size, count := known.Size, len(data)/bytes
		if size == (image.Point{}) {
			side := int(math.Sqrt(float64(count)))
			size = image.Pt(side, side)
		}
		if size.X*size.Y != count || mesh.CheckSides(size.X, size.Y) != nil {
			continue
		}
		types := map[int][]Type{1: {U8}, 2: {U16LE, U16BE}, 4: {F32LE, F32BE, U32LE, U32BE}}[bytes]
		if floats := sensibleFloats(data, []int{0, len(data) / 2 &^ (wordBytes - 1)}); bytes == 4 && len(floats) > 0 {
			types = floats
		}
		if known.Type != "" {
			types = []Type{known.Type}
		} else if flat {
			types = types[:1]
		}
		for _, t := range types {
			layouts = append(layouts, Layout{size, t})
		}
	}
	return layouts
}

func sensibleFloats(data []byte, runs []int) []Type {
	return slices.DeleteFunc([]Type{F32LE, F32BE}, func(t Type) bool { return !probe{t, data, runs}.profile().couldBeHeights() })
}

// smoothTypes returns the types of so many bytes that make data smooth, less those that another clearly beats.
func smoothTypes(data []byte, runs []int, bytes int) []Type {
	profileOf := func(t Type) profile { return probe{t, data, runs}.profile() }
	smooth := func(types ...Type) []Type {
		return slices.DeleteFunc(types, func(t Type) bool { return !profileOf(t).isSmooth() })
	}
	types := []Type{U8}
	switch bytes {
	case 2:
		types = slices.Concat(signs(data, runs, U16LE, I16LE), signs(data, runs, U16BE, I16BE))
	case 4:
		if floats := smooth(sensibleFloats(data, runs)...); len(floats) > 0 {
			return floats
		}
		types = []Type{U32LE, U32BE}
	}
	if types = smooth(types...); len(types) < 2 {
		return types
	}
	// With its bytes swapped a gentle terrain may still be smooth, but its steps are 256 times as high.
	slices.SortStableFunc(types, func(a, b Type) int { return cmp.Compare(profileOf(a).next, profileOf(b).next) })
	best := profileOf(types[0])
	switch {
	case types[0] == U16BE && best.high < 256: // one byte is unused, so both orders give the same shape
		return []Type{U16LE}
	case bytes == 2 && isDoubled(data, 1):
		return types[:1]
	}
	return slices.DeleteFunc(types, func(t Type) bool {
		return t.IsBigEndian() != types[0].IsBigEndian() && profileOf(t).next > 2*best.next
	})
}

// signs returns whichever of two 16-bit types does not wrap round, or both.
func signs(data []byte, runs []int, unsigned, signed Type) []Type {
	u, s := probe{unsigned, data, runs}.profile(), probe{signed, data, runs}.profile()
	const highestGround = 9000
	switch {
	case s.high-s.low <= 1: // black and white only
		return []Type{unsigned}
	case u.wraps > 8*s.wraps, u.high == 32768 && s.low >= 0 && s.high < highestGround: // the latter: -32768 for no-data
		return []Type{signed}
	case s.wraps >= 8*u.wraps:
		return []Type{unsigned}
	}
	return []Type{unsigned, signed}
}

// sizes returns the sizes at which each row is like the next, likeliest first.
func (p probe) sizes() (sizes []image.Point, sure bool) {
	const (
		leastSide = 8    // of a rectangle: in fewer samples anything can look like rows
		rival     = 1.15 // how much rougher than the best a size can be and still be offered
	)
	type candidate struct {
		width     int
		roughness float64
	}
	count := p.count()
	var found []candidate
	for width := leastSide; width <= min(count/leastSide, mesh.MaxSide); width++ {
		if count%width == 0 && count/width <= mesh.MaxSide && p.hasRows(width) {
			roughness, _ := p.down(width)
			found = append(found, candidate{width, roughness})
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.roughness, b.roughness) })

	// That a length is a square number is evidence itself, so a square need only be no worse.
	if side := int(math.Sqrt(float64(count))); side*side == count && mesh.CheckSides(side, side) == nil {
		roughness, _ := p.down(side)
		if len(found) == 0 {
			return []image.Point{{side, side}}, roughness*roughness < 0.5*p.profile().spread
		}
		if roughness <= found[0].roughness {
			return []image.Point{{side, side}}, true
		}
	}
	for _, c := range found {
		sideBySide := slices.ContainsFunc(sizes, func(size image.Point) bool { return c.width%size.X == 0 })
		if c.roughness <= rival*found[0].roughness && !sideBySide {
			sizes = append(sizes, image.Pt(c.width, count/c.width))
		}
	}
	return sizes, true
}

// hasRows reports whether the samples show rows of exactly this width. One that is nearly right,
// as in a file cut short, gives a terrain that is smooth but sheared.
func (p probe) hasRows(width int) bool {
	heights, slopes := p.down(width)
	if twoRows, _ := p.down(2 * width); heights > twoRows {
		return false
	}
	if p.breaks(width) > 0.7 {
		return true
	}
	// An island has no jump at its edge, but its slopes line up best with those straight below.
	for offset, margin := range map[int]float64{1: 0.98, 2: 0.95, 5: 0.9} {
		_, left := p.down(width - offset)
		_, right := p.down(width + offset)
		if slopes >= margin*min(left, right) {
			return false
		}
	}
	return true
}
