// Package symmetry repeats places about the middle of a terrain.
package symmetry

import (
	"fmt"
	"math"
	"slices"
)

// Symmetry names a set of mirrors or turns: one of the constants, or "rotate-2" to "rotate-8".
type Symmetry string

// The symmetries that are not turns.
const (
	None     Symmetry = ""
	MirrorX  Symmetry = "mirror-x"  // swaps west and east
	MirrorZ  Symmetry = "mirror-z"  // swaps north and south
	MirrorXZ Symmetry = "mirror-xz" // both, which makes four copies
)

var (
	mirrors = []Symmetry{None, MirrorX, MirrorZ, MirrorXZ}
	turns   = []Symmetry{"rotate-2", "rotate-3", "rotate-4", "rotate-5", "rotate-6", "rotate-7", "rotate-8"}
)

// All returns every symmetry, [None] first.
func All() []Symmetry { return slices.Concat(mirrors, turns) }

// Check returns an error unless s is one of [All].
func (s Symmetry) Check() error {
	if !slices.Contains(mirrors, s) && !slices.Contains(turns, s) {
		return fmt.Errorf("symmetry %q is not one of %s, %s, %s and %s to %s", s, MirrorX, MirrorZ, MirrorXZ, turns[0], turns[len(turns)-1])
	}
	return nil
}

// Map is a turn or a reflection of the ground plane about the origin, as the rows of its matrix.
// Mirrors and quarter turns hold only 0, 1 and -1, and so round nothing.
type Map struct{ XX, XZ, ZX, ZZ float64 }

// Apply returns where the map takes a place.
func (m Map) Apply(x, z float64) (float64, float64) {
	// The conversions forbid fusing, which would round the two products differently.
	return float64(m.XX*x) + float64(m.XZ*z), float64(m.ZX*x) + float64(m.ZZ*z)
}

// Inverse returns the map that takes places back.
func (m Map) Inverse() Map { return Map{m.XX, m.ZX, m.XZ, m.ZZ} }

// Maps returns a map for each copy, the identity first. Turns follow it clockwise, seen from above.
func (s Symmetry) Maps() []Map {
	same, flipX, flipZ, half := Map{1, 0, 0, 1}, Map{-1, 0, 0, 1}, Map{1, 0, 0, -1}, Map{-1, 0, 0, -1}
	switch s {
	case MirrorX:
		return []Map{same, flipX}
	case MirrorZ:
		return []Map{same, flipZ}
	case MirrorXZ:
		return []Map{same, flipX, flipZ, half}
	}
	maps, count := []Map{same}, slices.Index(turns, s)+2
	for i := 1; i < count; i++ {
		// A turn is whole quarters and a rest, so that turns a quarter apart round alike.
		sin, cos := math.Sincos(math.Pi / 2 * float64(4*i%count) / float64(count))
		for range 4 * i / count {
			sin, cos = cos, -sin
		}
		maps = append(maps, Map{cos, -sin, sin, cos})
	}
	return maps
}

// Copies returns (x, z) and then its images, on a terrain of this width and depth in metres.
// They are in the order of [Symmetry.Maps], and may coincide or lie outside the terrain.
func (s Symmetry) Copies(x, z, width, depth float64) [][2]float64 {
	copies := [][2]float64{{x, z}}
	for _, m := range s.Maps()[1:] {
		east, south := m.Apply(x-width/2, z-depth/2)
		copies = append(copies, [2]float64{width/2 + east, depth/2 + south})
	}
	return copies
}
