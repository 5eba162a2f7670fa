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
	sure = len(layouts) == 1 && (known != Layout{} || layouts[0].Type.Bytes() == usualBytes || len(runs) == 0 && usualBytes == 0)
	return layouts[:min(len(layouts), mostOffered)], sure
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
		types = []Type{sign(data, runs, U16LE, I16LE), sign(data, runs, U16BE, I16BE)}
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
	return slices.DeleteFunc(types, func(t Type) bool { return profileOf(t).next > 2*best.next })
}

// sign returns whichever of two 16-bit types does not wrap round.
func sign(data []byte, runs []int, unsigned, signed Type) Type {
	u, s := probe{unsigned, data, runs}.profile(), probe{signed, data, runs}.profile()
	const highestGround = 9000
	switch {
	case s.high-s.low <= 1: // black and white only
		return unsigned
	case u.jumps > 8*s.jumps, u.wraps > 4*s.wraps, u.high == 32768 && s.low >= 0 && s.high < highestGround: // the latter: -32768 for no-data
		return signed
	}
	return unsigned
}
