package model

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Foot is the lower rim of the part of a model that level ground reaches.
type Foot struct {
	rim     []mgl64.Vec3
	deepest float64 // half the model stays above its origin's ground
}

// Foot finds the points that reach furthest out and down in eight directions. It visits every vertex.
func (m *Model) Foot() Foot {
	const diagonal = math.Sqrt2 / 2
	directions := [...]mgl32.Vec3{
		{1, -1, 0}, {diagonal, -1, diagonal}, {0, -1, 1}, {-diagonal, -1, diagonal},
		{-1, -1, 0}, {-diagonal, -1, -diagonal}, {0, -1, -1}, {diagonal, -1, -diagonal},
	}
	height := max(m.Box.Max[1], 0)
	var furthest []mgl32.Vec3
	for i, place := range m.Rest() {
		if m.Nodes[i].Mesh < 0 {
			continue
		}
		for _, primitive := range m.Meshes[m.Nodes[i].Mesh].Primitives {
			for _, vertex := range primitive.Vertices {
				p := place.Mul4x1(vertex.Position.Vec4(1)).Vec3()
				if float64(p[1]) > height/100 { // few models are exactly on their origin's level
					continue
				}
				if p[1] = min(p[1], 0); furthest == nil {
					furthest = slices.Repeat([]mgl32.Vec3{p}, len(directions))
				}
				for k, direction := range directions {
					if p.Dot(direction) > furthest[k].Dot(direction) {
						furthest[k] = p
					}
				}
			}
		}
	}
	foot := Foot{deepest: height / 2}
	for _, p := range slices.Compact(furthest) {
		foot.rim = append(foot.rim, wide(p))
	}
	return foot
}

// Sink returns how far to lower a model whose origin is on the ground, so that no side of its foot
// hangs in the air. yaw is degrees clockwise from above.
func (f Foot) Sink(ground func(x, z float64) (height float64, normal mgl64.Vec3), origin mgl64.Vec3, yaw, scale float64) float64 {
	const rounding = 1e-4
	sin, cos := math.Sincos(mgl64.DegToRad(yaw))
	gap := 0.0
	for _, p := range f.rim {
		below, _ := ground(origin[0]+scale*(cos*p[0]-sin*p[2]), origin[2]+scale*(sin*p[0]+cos*p[2]))
		gap = max(gap, origin[1]+scale*p[1]-below)
	}
	if !(gap > rounding) {
		return 0
	}
	return min(gap, scale*f.deepest)
}
