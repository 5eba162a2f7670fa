package props

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// These work in place on affine matrices, at a fraction of the cost of mathgl's general products.

// compose sets dst, whose last row is already right, to the product of a and b.
func compose(dst, a, b *mgl32.Mat4) {
	for c := 0; c < 16; c += 4 {
		x, y, z, w := b[c], b[c+1], b[c+2], b[c+3]
		dst[c] = a[0]*x + a[4]*y + a[8]*z + a[12]*w
		dst[c+1] = a[1]*x + a[5]*y + a[9]*z + a[13]*w
		dst[c+2] = a[2]*x + a[6]*y + a[10]*z + a[14]*w
	}
}

func sincos(degrees float64) (sin, cos float32) {
	s, c := math.Sincos(mgl64.DegToRad(degrees))
	return float32(s), float32(c)
}

// swivel turns what m places clockwise about the vertical through its origin.
func swivel(m *mgl32.Mat4, degrees float64) {
	sin, cos := sincos(degrees)
	for c := 0; c < 12; c += 4 {
		m[c], m[c+2] = cos*m[c]-sin*m[c+2], sin*m[c]+cos*m[c+2]
	}
}

// spin turns what m places anticlockwise about an axis of its own. It keeps the shape, however m stretches that.
func spin(m *mgl32.Mat4, axis *mgl32.Vec3, degrees float64) {
	i := m[0]*axis[0] + m[4]*axis[1] + m[8]*axis[2]
	j := m[1]*axis[0] + m[5]*axis[1] + m[9]*axis[2]
	k := m[2]*axis[0] + m[6]*axis[1] + m[10]*axis[2]
	length := float32(math.Sqrt(float64(i*i + j*j + k*k)))
	if !(length > 0) {
		return
	}
	i, j, k = i/length, j/length, k/length
	sin, cos := sincos(degrees)
	for c := 0; c < 12; c += 4 {
		x, y, z := m[c], m[c+1], m[c+2]
		along := (i*x + j*y + k*z) * (1 - cos)
		m[c] = x*cos + (j*z-k*y)*sin + i*along
		m[c+1] = y*cos + (k*x-i*z)*sin + j*along
		m[c+2] = z*cos + (i*y-j*x)*sin + k*along
	}
}

func widen(m *mgl32.Mat4) (wide mgl64.Mat4) {
	for i, v := range m {
		wide[i] = float64(v)
	}
	return wide
}
