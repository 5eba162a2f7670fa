package editor

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/symmetry"
	"terrain-editor/editor/camera"
)

// motion says where the ground went when the terrain was cropped, extended, flipped, turned or
// stretched. Its map keeps the axes along the axes.
type motion struct {
	symmetry.Map
	shift mgl64.Vec2 // metres, added after the map
}

func sliding(east, south float64) motion {
	return motion{symmetry.Map{XX: 1, ZZ: 1}, mgl64.Vec2{east, south}}
}

func stretching(east, south float64) motion { return motion{Map: symmetry.Map{XX: east, ZZ: south}} }

// turning swaps west and east if flip is set, and then makes quarter turns clockwise.
func turning(world mgl64.Vec2, flip bool, turns int) motion {
	m := sliding(0, 0)
	if flip {
		m.XX, m.shift[0] = -1, world[0]
	}
	for range turns {
		m = motion{symmetry.Map{XX: -m.ZX, XZ: -m.ZZ, ZX: m.XX, ZZ: m.XZ}, mgl64.Vec2{world[1] - m.shift[1], m.shift[0]}}
		world[0], world[1] = world[1], world[0]
	}
	return m
}

func (m motion) place(x, z float64) (float64, float64) {
	x, z = m.Apply(x, z)
	return x + m.shift[0], z + m.shift[1]
}

func (m motion) determinant() float64 { return float64(m.XX*m.ZZ) - float64(m.XZ*m.ZX) }

func (m motion) isRigid() bool { return math.Abs(m.XX+m.XZ) == 1 && math.Abs(m.ZX+m.ZZ) == 1 }

// origin returns where the ground at a place came from.
func (m motion) origin(x, z float64) (float64, float64) {
	x, z = x-m.shift[0], z-m.shift[1]
	return (m.ZZ*x - m.XZ*z) / m.determinant(), (m.XX*z - m.ZX*x) / m.determinant()
}

// turn returns what becomes of a bearing, leaving stretches aside.
func (m motion) turn(degrees float64) float64 {
	if m.determinant() < 0 {
		degrees = -degrees
	}
	if north := math.Round(bearing(m.Apply(0, -1))); north != 0 || m.determinant() < 0 {
		return math.Mod(math.Mod(north+degrees, 360)+360, 360)
	}
	return degrees
}

func (m motion) moveView(view *camera.Camera) {
	pivot := view.Pivot()
	pivot[0], pivot[2] = m.place(pivot[0], pivot[2])
	view.Yaw = mgl64.DegToRad(m.turn(mgl64.RadToDeg(view.Yaw)))
	view.CentreOn(pivot)
}
