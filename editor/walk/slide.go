package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// wall limits a move to gap metres in the unit direction into it.
type wall struct {
	into mgl64.Vec2
	gap  float64
}

// slide returns the move nearest to wanted that goes through none of the walls. Whenever the best
// so far breaks a wall, the new best lies along that wall, between the earlier ones.
func slide(wanted mgl64.Vec2, walls []wall) mgl64.Vec2 {
	best, rounding := wanted, level*wanted.Len()
	for i, w := range walls {
		if best.Dot(w.into) <= w.gap+rounding {
			continue
		}
		foot, along := w.into.Mul(w.gap), mgl64.Vec2{-w.into[1], w.into[0]}
		least, most := math.Inf(-1), math.Inf(1)
		for _, other := range walls[:i] {
			switch closing, room := along.Dot(other.into), other.gap-foot.Dot(other.into); {
			case closing > level:
				most = min(most, room/closing)
			case closing < -level:
				least = max(least, room/closing)
			}
		}
		if least > most {
			return mgl64.Vec2{} // wedged, to within rounding
		}
		best = foot.Add(along.Mul(mgl64.Clamp(wanted.Dot(along), least, most)))
	}
	if best.Len() <= rounding {
		return mgl64.Vec2{}
	}
	return best
}
