package editor

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/spline"
	"terrain-editor/brush/symmetry"
	"terrain-editor/editor/props"
	"terrain-editor/mesh"
)

// world returns the width and depth of a draft, whose composite may be out of date.
func (s *state) world() mgl64.Vec2 {
	width, depth := mesh.NewSurface(s.base.Result, s.spacing).Extent()
	return mgl64.Vec2{width, depth}
}

// follow keeps all that is placed in metres on its ground, which has moved from a world of the old
// size. Props whose ground is gone go with it.
func (s *state) follow(m motion, old mgl64.Vec2) {
	world := s.world()
	s.followWithPaths(m, old)
	on := func(p *props.Placement, world mgl64.Vec2) bool {
		slack := 1e-9 * world.Len()
		return min(p.X, p.Z, world[0]-p.X, world[1]-p.Z) >= -slack
	}
	s.props = s.props.Edit(func(_ int, p *props.Placement) bool {
		wasOn := on(p, old)
		if p.X, p.Z = m.place(p.X, p.Z); p.Route == "" {
			p.Yaw = m.turn(p.Yaw)
		}
		return on(p, world) || !wasOn || p.Route != ""
	})
	if s.scene = s.scene.clone(); m.isRigid() {
		for i := range s.scene.Bookmarks {
			m.moveView(&s.scene.Bookmarks[i].Camera)
		}
	}
	s.followWithDrape(m, old)
}

func (s *state) followWithDrape(m motion, old mgl64.Vec2) {
	world := s.world()
	if s.drape.Path == "" || m.XX > 0 && m.ZZ > 0 && m.shift == (mgl64.Vec2{}) && world.ApproxEqual(mgl64.Vec2{m.XX * old[0], m.ZZ * old[1]}) {
		return
	}
	locate := func(east, south float64) mgl64.Vec2 {
		x, z := m.origin(east*world[0], south*world[1])
		u, v := s.drape.Locate(x/old[0], z/old[1])
		return mgl64.Vec2{u, v}
	}
	corner := locate(0, 0)
	east, south := locate(1, 0).Sub(corner), locate(0, 1).Sub(corner)
	s.drape.Frame = [2][3]float64{{east[0], south[0], corner[0]}, {east[1], south[1], corner[1]}}
}

// followWithPaths moves the paths. Copies that no symmetry of the new world gives become paths of their own.
func (s *state) followWithPaths(m motion, old mgl64.Vec2) {
	scale, names := math.Sqrt(math.Abs(m.determinant())), s.pathNames()
	for i := range s.layers {
		var paths []spline.Path
		for _, p := range s.layers[i].Paths {
			copies := copiesOf(p, old)
			for _, points := range copies {
				for j := range points {
					points[j].X, points[j].Z = m.place(points[j].X, points[j].Z)
				}
			}
			p.Points, p.Width, p.Shoulder, p.Grade = copies[0], p.Width*scale, p.Shoulder*scale, scaleGrade(p.Grade, 1/scale)
			if findSymmetry(&p, copies, s.world()) {
				paths = append(paths, p)
				continue
			}
			for j, points := range copies {
				twin := p
				if twin.Points, twin.Symmetry = points, symmetry.None; j > 0 {
					twin.Name = unusedName(p.Name, names)
					names = append(names, twin.Name)
				}
				paths = append(paths, twin)
			}
		}
		s.layers[i].Paths = paths
	}
}

// copiesOf returns the points of each copy of a path, its own first.
func copiesOf(p spline.Path, world mgl64.Vec2) [][]spline.Point {
	copies := make([][]spline.Point, len(p.Symmetry.Maps()))
	for _, point := range p.Points {
		for i, at := range p.Symmetry.Copies(point.X, point.Z, world[0], world[1]) {
			copies[i] = append(copies[i], spline.Point{X: at[0], Z: at[1], Lift: point.Lift})
		}
	}
	return copies
}

// findSymmetry gives a path a symmetry that makes these copies of it, and reports whether there is one.
func findSymmetry(p *spline.Path, copies [][]spline.Point, world mgl64.Vec2) bool {
	near := func(a, b spline.Point) bool { return math.Hypot(a.X-b.X, a.Z-b.Z) <= 1e-9*world.Len() }
	for _, p.Symmetry = range slices.Concat([]symmetry.Symmetry{p.Symmetry}, symmetry.All()) {
		made := copiesOf(*p, world)
		missing := func(want []spline.Point) bool {
			return !slices.ContainsFunc(made, func(got []spline.Point) bool { return slices.EqualFunc(got, want, near) })
		}
		if len(made) == len(copies) && !slices.ContainsFunc(copies, missing) {
			return true
		}
	}
	return false
}

// scaleGrade stops at a grade that limits nothing, and that every path may have.
func scaleGrade(grade, scale float64) float64 {
	const sheer = 1000
	return min(grade*scale, sheer)
}

// stretchAboveBase makes all that is given in metres of height follow a base whose heights were stretched.
func (s *state) stretchAboveBase(ctx context.Context, scale, shift float64) (err error) {
	s.scene.SeaLevel = s.scene.SeaLevel*scale + shift
	for i := range s.layers {
		l := &s.layers[i]
		if l.offset != nil {
			if l.offset, err = stretch(ctx, l.offset, l.coverage, scale, shift, nil); err != nil {
				return err
			}
		}
		if l.deposit != nil && scale != 1 {
			if l.deposit, err = stretch(ctx, l.deposit, nil, scale, 0, nil); err != nil {
				return err
			}
		}
	}
	s.changePaths(func(p *spline.Path) {
		p.Depth, p.Grade = p.Depth*scale, scaleGrade(p.Grade, scale)
		for i := range p.Points {
			p.Points[i].Lift *= scale
		}
	})
	s.materials = cloneEach(s.materials, cloneMaterial)
	for _, m := range s.materials {
		if b := m.Height; b != nil {
			b.Low, b.High, b.Fade = b.Low*scale+shift, b.High*scale+shift, b.Fade*scale
		}
	}
	return cmp.Or(s.scene.check(), checkMaterials(s.materials))
}
