// Package light works out, on an overview of a terrain, where the sun reaches, how sheltered
// the ground is and how near the coast. After an edit it redoes only what the edit can affect.
package light

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// An overview has at most this many samples in all, and along a side.
const mostSamples, longestSide = 1025 * 1025, 4097

// Texel is the light at one sample of the overview, laid out for upload.
type Texel struct {
	Sun    uint8 // 0 in full shadow
	Hollow uint8 // 128 on a plane, more in a valley, less on a ridge
	Land   uint8 // the share of the surroundings that is above the sea
	_      uint8
}

// Scene is what the light depends on, besides the ground.
type Scene struct {
	Sun mgl64.Vec3 // towards it; the zero vector casts no shadows
	Sea float32    // shadows on lower ground fall at this height instead
}

// Map is the light on a terrain.
type Map struct {
	Step   int         // samples of the terrain to one of the overview
	Size   image.Point // of the overview
	Texels []Texel     // indexed by z*Size.X + x, like heights and shadows

	spacing mesh.Spacing // of the overview
	sun     mgl64.Vec3
	sea     float32
	heights []float32
	shadows []shadow
	scratch []float32
	sums    [2][]int32
}

// New returns the light on a terrain.
func New(surface mesh.Surface, scene Scene) (*Map, error) {
	m := &Map{sun: scene.Sun, sea: scene.Sea}
	for m.Step == 0 || m.Size.X*m.Size.Y > mostSamples || max(m.Size.X, m.Size.Y) > longestSide {
		m.Step++
		m.Size = surface.Size().Sub(image.Pt(2, 2)).Div(m.Step).Add(image.Pt(2, 2))
	}
	m.spacing = mesh.Spacing{X: surface.Spacing().X * float64(m.Step), Z: surface.Spacing().Z * float64(m.Step)}
	count := m.Size.X * m.Size.Y
	m.Texels, m.heights, m.shadows = make([]Texel, count), make([]float32, count), make([]shadow, count)
	_, err := m.Edit(surface, surface.Bounds())
	return m, err
}

func (m *Map) bounds() image.Rectangle { return image.Rectangle{Max: m.Size} }

// SetScene moves the sun and the sea, and returns the texels that may have changed.
func (m *Map) SetScene(scene Scene) image.Rectangle {
	if scene == (Scene{m.sun, m.sea}) {
		return image.Rectangle{}
	}
	if m.sun = scene.Sun; scene.Sea != m.sea {
		m.sea = scene.Sea
		m.findCoast(m.bounds())
	}
	return m.cast(m.bounds())
}

// Edit follows a change to some samples, and returns the texels that may have changed.
func (m *Map) Edit(surface mesh.Surface, changed image.Rectangle) (image.Rectangle, error) {
	r := image.Rectangle{changed.Min.Div(m.Step), changed.Max.Div(m.Step).Add(image.Pt(2, 2))}.Intersect(m.bounds())
	heights := parallel.Resize(&m.scratch, r.Dx())
	for z := r.Min.Y; z < r.Max.Y; z++ {
		if err := surface.ReadEvery(image.Pt(r.Min.X, z).Mul(m.Step), m.Step, image.Pt(r.Dx(), 1), heights); err != nil {
			return image.Rectangle{}, err
		}
		copy(m.heights[z*m.Size.X+r.Min.X:], heights)
	}
	return m.shelter(r).Union(m.findCoast(r)).Union(m.cast(r)), nil
}

// shelter compares ground with its surroundings at several distances, around changed heights.
func (m *Map) shelter(changed image.Rectangle) image.Rectangle {
	reaches := [...]int{2, 5, 11, 23}
	r := changed.Inset(-reaches[len(reaches)-1]).Intersect(m.bounds())
	width, sums := m.Size.X, parallel.Resize(&m.scratch, r.Dx())
	for z := r.Min.Y; z < r.Max.Y; z++ {
		clear(sums)
		for i, reach := range reaches {
			// Opposite neighbours are taken in pairs, so that a slope alone counts for nothing.
			weight := float32(1 / (float64(reach) * (m.spacing.X + m.spacing.Z)))
			dz := min(reach, z, m.Size.Y-1-z) * width
			for x := r.Min.X; x < r.Max.X; x++ {
				at, a, b := z*width+x, min(reach, x, width-1-x), dz
				if i%2 == 1 {
					a, b = a+b, a-b // the diagonals
				}
				h := m.heights
				sums[x-r.Min.X] += (h[at-a] + h[at+a] + h[at-b] + h[at+b] - 4*h[at]) * weight
			}
		}
		for i, sum := range sums {
			size := sum
			if size < 0 {
				size = -size
			}
			m.Texels[z*width+r.Min.X+i].Hollow = uint8(128.5 + 127*sum/(1.5+size))
		}
	}
	return r
}
