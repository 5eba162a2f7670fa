package export

import (
	"context"
	"image"
	"math"

	"terrain-editor/io/export/internal/tin"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/roam"
)

// triangle is three samples, wound to face up.
type triangle = roam.Triangle

// mesher says which triangles each level of a patch has.
type mesher struct {
	kind      Mesher
	side      int // of a patch, in cells
	seams     Seams
	tolerance float64      // of level 0, in metres
	doubling  float64      // what further levels double: the same, unless level 0 is lossless
	cutter    *roam.Cutter // for ROAM
}

func (j *job) prepareMesher(ctx context.Context, progress parallel.Progress) (err error) {
	usual := j.Range.Span() / 1000
	j.mesher = mesher{kind: j.Mesher, side: j.Patch, seams: j.Seams, tolerance: usual}
	if j.Mesher == ROAM {
		variance, err := roam.NewVariance(ctx, j.surface, progress.Part(0, 0.5))
		if err != nil {
			return err
		}
		j.mesher.cutter, progress = roam.NewCutter(variance), progress.Part(0.5, 1)
	}
	if j.MaxError != nil {
		j.mesher.tolerance = *j.MaxError
	} else if j.MaxTriangles > 0 {
		j.mesher.tolerance, err = j.meetBudget(ctx, progress)
	}
	if j.mesher.doubling = j.mesher.tolerance; j.mesher.tolerance == 0 {
		j.mesher.doubling = usual
	}
	return err
}

func (m *mesher) toleranceAt(level int) float64 {
	if level == 0 {
		return m.tolerance
	}
	return math.Ldexp(m.doubling, level)
}

// apron is how many samples beyond a patch can change its files. Normals need one. A diamond's
// variance covers its descendants, which reach almost a whole patch further.
func (m *mesher) apron() int {
	if m.kind == ROAM {
		return m.side
	}
	return 1
}

// triangulation is one worker's view of one patch, and its buffers.
type triangulation struct {
	window    window
	triangles []triangle
	tin       tin.Mesher
}

// cut replaces the triangles with those of a level of the patch in the window.
func (t *triangulation) cut(m *mesher, level int) {
	w := &t.window
	t.triangles = t.triangles[:0]
	switch tolerance := m.toleranceAt(level); m.kind {
	case Grid:
		t.triangles = appendGrid(t.triangles, w.samples, level)
	case ROAM:
		t.triangles = m.cutter.Square(t.triangles, w.samples.Min, m.side, tolerance)
	case TIN:
		border, corner := tolerance, w.samples.Min
		if m.seams == Lock {
			border = m.tolerance
		}
		patch := tin.Patch{Heights: w.heights[w.index(corner):], Stride: w.region.Dx(), Size: w.samples.Size()}
		t.tin.Mesh(patch, tolerance, border, func(a, b, c image.Point) {
			t.triangles = append(t.triangles, triangle{a.Add(corner), b.Add(corner), c.Add(corner)})
		})
	}
}

// appendGrid takes every 2^level-th sample, and the last. Level 0 is the full trimesh, the ground
// that the editor picks and walks on.
func appendGrid(triangles []triangle, samples image.Rectangle, level int) []triangle {
	step, last := 1<<level, samples.Max.Sub(image.Pt(1, 1))
	for z := samples.Min.Y; z < last.Y; z += step {
		for x := samples.Min.X; x < last.X; x += step {
			at := func(offset image.Point) image.Point {
				return image.Pt(min(x+offset.X*step, last.X), min(z+offset.Y*step, last.Y))
			}
			for _, t := range mesh.CellTriangles(x>>level, z>>level) {
				triangles = append(triangles, triangle{at(t[0]), at(t[1]), at(t[2])})
			}
		}
	}
	return triangles
}
