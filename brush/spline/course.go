package spline

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

// Course is a path fitted to the ground. It never changes, and any goroutine may use it.
type Course struct {
	path    Path
	line    []mgl64.Vec3
	bounds  image.Rectangle
	spacing mesh.Spacing
}

// Lay fits a path to the ground below it.
func Lay(p Path, below mesh.Surface) (*Course, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	c := &Course{path: p, spacing: below.Spacing()}
	if len(p.Points) < 2 {
		return c, nil
	}
	for _, point := range p.Points {
		y, _ := below.Ground(point.X, point.Z)
		y += map[Kind]float64{River: -p.Depth, Ridge: p.Depth}[p.Kind] + point.Lift
		c.line = append(c.line, mgl64.Vec3{point.X, y, point.Z})
		c.bounds = c.bounds.Union(below.Around(point.X, point.Z, p.Width/2+p.Shoulder))
	}
	return c, nil
}

// Bounds returns the samples that the course may change.
func (c *Course) Bounds() image.Rectangle { return c.bounds }

// Touches reports whether the course may change a sample of region.
func (c *Course) Touches(region image.Rectangle) bool { return c.bounds.Overlaps(region) }

func (c *Course) each(region image.Rectangle, visit func(i int, level, weight float32)) {
	for i := range region.Dx() * region.Dy() {
		at := mgl64.Vec2{float64(region.Min.X+i%region.Dx()) * c.spacing.X, float64(region.Min.Y+i/region.Dx()) * c.spacing.Z}
		best, level := math.Inf(1), 0.0
		for j := 1; j < len(c.line); j++ {
			a, d := c.line[j-1], c.line[j].Sub(c.line[j-1])
			p := a.Add(d.Mul(mgl64.Clamp(((at[0]-a[0])*d[0]+(at[1]-a[2])*d[2])/(d[0]*d[0]+d[2]*d[2]+1e-12), 0, 1)))
			if far := math.Hypot(p[0]-at[0], p[2]-at[1]); far < best {
				best, level = far, p[1]
			}
		}
		visit(i, float32(level), float32(mgl64.Clamp(1-(best-c.path.Width/2)/(c.path.Shoulder+1e-9), 0, 1)))
	}
}

// Reshape changes the heights of region in place.
func (c *Course) Reshape(region image.Rectangle, heights []float32) {
	c.each(region, func(i int, level, weight float32) { heights[i] += (level - heights[i]) * weight })
}

// Cover raises the shares of region to that of the path's material, from 0 to 1.
func (c *Course) Cover(region image.Rectangle, shares []float32) {
	c.each(region, func(i int, _, weight float32) { shares[i] = max(shares[i], weight) })
}

// Changed returns the samples on which c and old may differ. Either may be nil.
func (c *Course) Changed(old *Course) (region image.Rectangle) {
	for _, course := range []*Course{c, old} {
		if course != nil {
			region = region.Union(course.bounds)
		}
	}
	return region
}

// Length returns the metres from the first point to the last.
func (c *Course) Length() (metres float64) {
	for j := 1; j < len(c.line); j++ {
		metres += c.line[j].Sub(c.line[j-1]).Len()
	}
	return metres
}

// At returns the place so many metres along the middle, and the unit direction there.
func (c *Course) At(metres float64) (position, heading mgl64.Vec3) {
	for j := 1; j < len(c.line); j++ {
		d := c.line[j].Sub(c.line[j-1])
		if d.Len() > 0 && (metres <= d.Len() || j == len(c.line)-1) {
			return c.line[j-1].Add(d.Mul(mgl64.Clamp(metres/d.Len(), 0, 1))), d.Normalize()
		}
		metres -= d.Len()
	}
	return position, mgl64.Vec3{0, 0, -1}
}

// Line returns the middle of the path.
func (c *Course) Line() []mgl64.Vec3 { return c.line }

// SteepestGrade returns the steepest rise or fall along the middle, in per cent.
func (c *Course) SteepestGrade() (grade float64) {
	for j := 1; j < len(c.line); j++ {
		d := c.line[j].Sub(c.line[j-1])
		grade = max(grade, 100*math.Abs(d[1])/(math.Hypot(d[0], d[2])+1e-12))
	}
	return grade
}
