package editor

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"terrain-editor/brush/spline"
	"terrain-editor/editor/internal/damage"
	"terrain-editor/editor/props"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// PathLayer returns the layer that [AddPath] would add to, or -1 if it would make one.
func (d *Document) PathLayer() int { return d.state.pathLayer(d.ActiveLayer()) }

func (s *state) pathLayer(active int) int {
	if s.layers[active].Kind == PathLayer {
		return active
	}
	top := len(s.layers) - 1
	for top >= 0 && s.layers[top].Kind != PathLayer {
		top--
	}
	return top
}

// Course returns a path as it lies on the ground, or nil if there is no such path.
func (d *Document) Course(layer, index int) *spline.Course {
	l, err := d.state.path(layer, index)
	if err != nil {
		return nil
	}
	return l.courses[index]
}

// path returns the layer of a path, if there is that path.
func (s *state) path(layer, index int) (*layer, error) {
	l, err := s.layer(layer)
	if err == nil && (index < 0 || index >= len(l.Paths)) {
		err = fmt.Errorf("the layer %q has no path %d", l.Name, index)
	}
	return l, err
}

func (s *state) pathNames() (names []string) {
	for i := range s.layers {
		for _, p := range s.layers[i].Paths {
			names = append(names, p.Name)
		}
	}
	return names
}

// changePaths lets change rewrite a copy of every path. It leaves their courses as they are.
func (s *state) changePaths(change func(*spline.Path)) {
	for i := range s.layers {
		paths := cloneEach(s.layers[i].Paths, clonePath)
		for j := range paths {
			change(&paths[j])
		}
		s.layers[i].Paths = paths
	}
}

// clonePath returns a copy that shares nothing, and in which an empty list is nil.
func clonePath(p spline.Path) spline.Path {
	p.Points = append([]spline.Point(nil), p.Points...)
	return p
}

// AddPath puts a path last in the active layer if that holds paths, else in the top path layer,
// else in a new one on top. The active layer stays active. A name that is empty or taken gives
// way to one that is not.
type AddPath struct{ Path spline.Path }

func (c AddPath) label() string { return "Add " + string(c.Path.Kind) }

func (c AddPath) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	s, path := e.state, c.Path
	index := s.pathLayer(e.active)
	if index < 0 {
		index = len(s.layers)
		if err := e.insert(ctx, index, newLayer(s.layerName(defaultNames[PathLayer]), PathLayer, nil)); err != nil {
			return err
		}
	}
	path.Name = unusedName(cmp.Or(path.Name, title(string(path.Kind))), s.pathNames())
	count := len(s.layers[index].Paths)
	return e.replacePath(ctx, index, count, count, &path)
}

// SetPath replaces a path, and gives back the ground where it was. Props that travel along it
// follow a new name.
type SetPath struct {
	Layer, Index int
	Path         spline.Path
}

func (c SetPath) label() string { return "Change " + string(c.Path.Kind) }

func (c SetPath) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	s, path := e.state, c.Path
	l, err := s.path(c.Layer, c.Index)
	if err != nil {
		return err
	}
	old := l.Paths[c.Index].Name
	if path.Name = cmp.Or(path.Name, old); path.Name != old {
		path.Name = unusedName(path.Name, slices.DeleteFunc(s.pathNames(), func(name string) bool { return name == old }))
		s.props = s.props.Edit(func(_ int, p *props.Placement) bool {
			if p.Route == old && old != "" { // a project may hold a path without a name
				p.Route = path.Name
			}
			return true
		})
	}
	return e.replacePath(ctx, c.Layer, c.Index, c.Index+1, &path)
}

// RemovePath deletes a path, and gives back the ground where it was.
type RemovePath struct{ Layer, Index int }

func (RemovePath) label() string { return "Remove path" }

func (c RemovePath) apply(ctx context.Context, e *edit, _ parallel.Progress) error {
	if _, err := e.state.path(c.Layer, c.Index); err != nil {
		return err
	}
	return e.replacePath(ctx, c.Layer, c.Index, c.Index+1, nil)
}

// replacePath puts path, unless it is nil, in the place of a layer's Paths[from:to], which is one
// path or none.
func (e *edit) replacePath(ctx context.Context, index, from, to int, path *spline.Path) error {
	l := &e.state.layers[index]
	if err := l.editable(); err != nil {
		return err
	}
	var paths []spline.Path
	var courses []*spline.Course
	if path != nil {
		course, err := spline.Lay(*path, mesh.NewSurface(l.below, e.state.spacing))
		if err != nil {
			return err
		}
		paths, courses = append(paths, clonePath(*path)), append(courses, course)
	}
	var stale damage.Set
	if path != nil && to > from {
		stale.Add(touched(l.below, courses[0], l.courses[from])...)
	} else {
		for _, course := range slices.Concat(courses, l.courses[from:to]) {
			stale.Add(touched(l.below, course, nil)...)
		}
	}
	l.Paths = slices.Concat(l.Paths[:from], paths, l.Paths[to:])
	l.courses = slices.Concat(l.courses[:from], courses, l.courses[to:])
	return e.reveal(ctx, PathLayer, index+1, stale)
}

// onRoadOrRiver reports whether the cell around a place reaches the surface of a visible one.
func (s *state) onRoadOrRiver(x, z float64) bool {
	corner := image.Pt(int(x/s.spacing.X), int(z/s.spacing.Z))
	cell := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(2, 2))}
	var shares [4]float32
	for i := range s.layers {
		l := &s.layers[i]
		for j, course := range l.courses {
			if l.visible() && l.Paths[j].Kind != spline.Ridge && course.Touches(cell) {
				course.Cover(cell, shares[:])
			}
		}
	}
	return slices.Max(shares[:]) >= 0.5
}
