package roam

import (
	"image"
	"iter"
	"math/bits"
)

// tier is all the diamonds at one depth of the hierarchy.
type tier struct {
	reach  int
	square bool
}

// tiersOf returns the two tiers of one reach, the finer first.
func tiersOf(reach int) [2]tier { return [2]tier{{reach, false}, {reach, true}} }

// tierAt returns the tier of the diamond whose centre is p.
func tierAt(p image.Point) tier {
	reach := 1 << bits.TrailingZeros(uint(p.X|p.Y))
	return tier{reach, p.X&p.Y&reach != 0}
}

// affectedBy returns where the centres lie of the diamonds that cover a sample in changed, or
// have a descendant that does. Descendants spill over a diamond's sides, into an octagon.
func (t tier) affectedBy(changed image.Rectangle) image.Rectangle {
	if t.square {
		return changed.Inset(1 - 3*t.reach)
	}
	return changed.Inset(1 - 2*t.reach)
}

// rows yields the first centre of each row of diamonds in region, which starts at zero or above.
// The others follow every two reaches.
func (t tier) rows(region image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		mask := t.reach - 1
		for z := (region.Min.Y + mask) &^ mask; z < region.Max.Y; z += t.reach {
			oddRow := z&t.reach != 0
			if t.square && !oddRow {
				continue
			}
			x := (region.Min.X + mask) &^ mask
			if wantOdd := t.square || !oddRow; wantOdd != (x&t.reach != 0) {
				x += t.reach
			}
			if x < region.Max.X && !yield(image.Pt(x, z)) {
				return
			}
		}
	}
}

// hypotenuse returns the offset from the centre (x, z) to one end of its hypotenuse.
func (t tier) hypotenuse(x, z int) image.Point {
	switch {
	case t.square && (x^z)&(2*t.reach) == 0:
		return image.Pt(t.reach, t.reach)
	case t.square:
		return image.Pt(-t.reach, t.reach)
	case x&t.reach != 0:
		return image.Pt(t.reach, 0)
	}
	return image.Pt(0, t.reach)
}

// children returns the offsets from a centre to those of its four children. The finest tier has none.
func (t tier) children() [4]image.Point {
	if t.square {
		return [4]image.Point{{-t.reach, 0}, {t.reach, 0}, {0, -t.reach}, {0, t.reach}}
	}
	half := t.reach / 2
	return [4]image.Point{{-half, -half}, {half, -half}, {-half, half}, {half, half}}
}
