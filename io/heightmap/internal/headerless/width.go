package headerless

import (
	"cmp"
	"image"
	"math"
	"slices"

	"terrain-editor/mesh"
)

// fit is how well the samples make rows of one width.
type fit int

const (
	unfit fit = iota
	near      // each row is like the next, but so it would be if the width were a little off
	exact
)

// sizes returns the sizes at which each row is like the next, likeliest first.
func (p probe) sizes() (sizes []image.Point, sure bool) {
	const (
		leastSide = 8    // in fewer samples anything can look like rows
		rival     = 1.15 // how much rougher than the best a size can be and still be offered
	)
	type candidate struct {
		width     int
		roughness float64
		fit       fit
	}
	count := p.count()
	var found []candidate
	for width := leastSide; width <= min(count/leastSide, mesh.MaxSide); width++ {
		if count%width != 0 || count/width > mesh.MaxSide {
			continue
		}
		if roughness, fit := p.rows(width); fit != unfit {
			found = append(found, candidate{width, roughness, fit})
		}
	}
	if slices.ContainsFunc(found, func(c candidate) bool { return c.fit == exact }) {
		found = slices.DeleteFunc(found, func(c candidate) bool { return c.fit != exact && c.width*c.width != count })
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.roughness, b.roughness) })

	// That a length is a square number is evidence itself, so a square need only be no worse.
	if side := int(math.Sqrt(float64(count))); side*side == count && mesh.CheckSides(side, side) == nil {
		if len(found) == 0 {
			return []image.Point{{side, side}}, side < 2*leastSide || !p.profile().isSmooth()
		}
		if roughness, _ := p.down(side); roughness <= found[0].roughness {
			return []image.Point{{side, side}}, true
		}
	}
	for _, c := range found {
		sideBySide := slices.ContainsFunc(sizes, func(size image.Point) bool { return c.width%size.X == 0 })
		if c.roughness <= rival*found[0].roughness && !sideBySide {
			sizes = append(sizes, image.Pt(c.width, count/c.width))
		}
	}
	return sizes, len(found) > 0 && found[0].fit == exact
}

// rows judges a width. One that is nearly right, as in a file cut short, gives a smooth but sheared terrain.
func (p probe) rows(width int) (roughness float64, _ fit) {
	roughness, slopes := p.down(width)
	if twoRows, _ := p.down(2 * width); roughness > twoRows {
		return roughness, unfit
	}
	broken, level := p.edges(width)
	if broken > 0.7 {
		return roughness, exact
	}
	sharp := true // slopes line up best with those straight below
	for offset := 1; offset <= width/2; offset += (offset + 1) / 2 {
		left, leftSlopes := p.down(width - offset)
		right, rightSlopes := p.down(width + offset)
		if offset >= min(4, width/4) && roughness > min(left, right) {
			return roughness, unfit
		}
		sharp = sharp && (offset > 2 || slopes < 0.97*min(leftSlopes, rightSlopes))
	}
	const telling = 32     // rows; in fewer, these signs can be chance
	island := level > 0.98 // shear would push it over the edge
	if p.count()/width >= telling && (sharp || island || broken > 0.3) {
		return roughness, exact
	}
	return roughness, near
}

// down returns how far samples, and slopes along the row, are from those width samples later.
// Square roots keep a few cliffs from deciding the result.
func (p probe) down(width int) (heights, slopes float64) {
	var height, slope mean
	var above, below [9]float64
	for _, at := range p.runs {
		upper, lower := p.read(above[:], at/p.Bytes()), p.read(below[:], at/p.Bytes()+width)
		for i := range len(lower) - 1 {
			here, east := lower[i]-upper[i], lower[i+1]-upper[i+1]
			height.add(math.Sqrt(math.Abs(here)))
			slope.add(math.Sqrt(math.Abs(east - here)))
		}
	}
	return height.value(), slope.value()
}

// edges returns the fractions of rows of this width that end in a jump to the start of the next,
// and that end and start on one level.
func (p probe) edges(width int) (broken, level float64) {
	const mostRows = 256
	rows := p.count() / width
	var seen, known float64
	var buffer [4]float64
	for row := 1; row < rows; row += rows/mostRows*2 + 1 {
		v := p.read(buffer[:], row*width-2)
		across, beside := math.Abs(v[2]-v[1]), math.Abs(v[1]-v[0])+math.Abs(v[3]-v[2])
		if seen++; !math.IsNaN(across + beside) {
			known++
		}
		if across > 2*beside {
			broken++
		}
		if across == 0 || math.IsNaN(v[1]) && math.IsNaN(v[2]) {
			level++
		}
	}
	return broken / max(known, seen/4), level / seen
}
