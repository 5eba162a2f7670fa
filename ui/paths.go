package ui

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/spline"
	"terrain-editor/editor"
	"terrain-editor/ui/internal/widget"
)

// pathPlace says where in the document a path is.
type pathPlace struct{ layer, index int }

// pathSelection is the Path tool's state.
type pathSelection struct {
	kind     spline.Kind // of the next new path
	selected bool
	place    pathPlace
	point    int // of the selected path

	held  spline.Path // what the drag under way moves a point of
	adds  bool        // held is not in the history yet
	shown mgl64.Vec3  // where the drag last put the point
}

// eachPath visits the paths of all layers, from the bottom.
func (a *app) eachPath(visit func(place pathPlace, path spline.Path, layer editor.Layer)) {
	for i, layer := range a.doc.Layers() {
		for j, path := range layer.Paths {
			visit(pathPlace{i, j}, path, layer)
		}
	}
}

// selectedPath returns a copy of the selected path. An undo may have taken it away.
func (a *app) selectedPath() (selected spline.Path, ok bool) {
	s := &a.tools.paths
	a.eachPath(func(place pathPlace, path spline.Path, _ editor.Layer) {
		if s.selected && place == s.place && len(path.Points) > 0 {
			selected, ok, s.point = path, true, min(s.point, len(path.Points)-1)
		}
	})
	s.selected = ok
	return selected, ok
}

func (s *pathSelection) replace(path spline.Path) editor.SetPath {
	return editor.SetPath{Layer: s.place.layer, Index: s.place.index, Path: path}
}

func (a *app) pathLine(place pathPlace) []mgl64.Vec3 {
	if course := a.doc.Course(place.layer, place.index); course != nil {
		return course.Line()
	}
	return nil
}

// hoveredPoint returns the point of a path that is under the pointer.
func (a *app) hoveredPoint(path spline.Path) (index int, found bool) {
	best := float64(a.kit.Px(10))
	for i, p := range path.Points {
		if at, ok := a.viewport.project(a.onGround(p.X, p.Z)); ok && pixelsApart(at, imgui.MousePos()) < best {
			index, found, best = i, true, pixelsApart(at, imgui.MousePos())
		}
	}
	return index, found
}

// hoveredPath returns the visible path whose line or point is under the pointer.
func (a *app) hoveredPath() (hovered pathPlace, found bool) {
	a.eachPath(func(place pathPlace, path spline.Path, layer editor.Layer) {
		_, onLine := a.underPointer(a.pathLine(place))
		if _, onPoint := a.hoveredPoint(path); !layer.Hidden && (onLine || onPoint) {
			hovered, found = place, true
		}
	})
	return hovered, found
}

// pointsBefore counts the points that a path's line passes on its way to one of its own.
func pointsBefore(points []spline.Point, line []mgl64.Vec3, end int) (count int) {
	start := 0
	for _, p := range points {
		nearest, best := start, math.Inf(1)
		for i, at := range line[start:] {
			if gap := math.Hypot(at[0]-p.X, at[2]-p.Z); gap < best {
				nearest, best = start+i, gap
			}
		}
		if start = nearest; start >= end {
			break
		}
		count++
	}
	return min(max(count, 1), len(points)-1)
}

// layingPaths is the behaviour of the Path tool.
type layingPaths struct{ unseen }

func (layingPaths) press(a *app) bool {
	s, v := &a.tools.paths, &a.viewport
	path, selected := a.selectedPath()
	if place, found := a.hoveredPath(); found && !selected {
		s.selected, s.place = true, place
		path, _ = a.selectedPath()
		s.point = len(path.Points) - 1
		if _, onPoint := a.hoveredPoint(path); !onPoint {
			return false
		}
		selected = true
	}
	point, onPoint := a.hoveredPoint(path)
	line := a.pathLine(s.place)
	switch end, onLine := a.underPointer(line); {
	case onPoint:
		s.point = point
	case !v.onGround:
		return false
	case !selected:
		path, s.point = a.newPath(s.kind), 0
	case onLine && len(path.Points) > 1:
		s.point = pointsBefore(path.Points, line, end)
	case s.point > 0 || len(path.Points) == 1: // with its first point selected, a path grows from there
		s.point = len(path.Points)
	}
	s.held, s.adds, s.shown = path, !selected, v.cursor
	if a.holdGround(); onPoint {
		return true
	}
	s.held.Points = slices.Insert(path.Points, s.point, spline.Point{X: v.cursor[0], Z: v.cursor[2]})
	return a.showHeldPath()
}

// newPath returns a path like the last one of its kind, with a name of its own and no points.
func (a *app) newPath(kind spline.Kind) spline.Path {
	made := spline.Default(kind, a.viewport.extent[0])
	if kind != spline.Ridge {
		made.Material = "Gravel" // it shows once there is a material of that name
	}
	var names []string
	a.eachPath(func(_ pathPlace, path spline.Path, _ editor.Layer) {
		if names = append(names, path.Name); path.Kind == kind {
			made = path
		}
	})
	made.Name, made.Points, made.Symmetry = numberedName(capital(string(kind)), names), nil, a.tools.brush.Symmetry
	return made
}

// numberedName returns stem with the least number, from 1, that makes it a new name.
func numberedName(stem string, taken []string) string {
	for n := 1; ; n++ {
		if name := fmt.Sprint(stem, " ", n); !slices.Contains(taken, name) {
			return name
		}
	}
}

// showHeldPath previews the path being dragged, and reports whether the document took it.
func (a *app) showHeldPath() bool {
	s := &a.tools.paths
	path := s.held
	path.Points = slices.Clone(path.Points)
	var command editor.Command = s.replace(path)
	if s.adds {
		command = editor.AddPath{Path: path}
	}
	err := a.doc.Preview(command)
	if a.abandonOn(err); err == nil && s.adds {
		layer := a.doc.PathLayer()
		s.selected, s.place = true, pathPlace{layer, len(a.doc.Layers()[layer].Paths) - 1}
	}
	return err == nil
}

func (layingPaths) drag(a *app, _ float64, _ bool) {
	s := &a.tools.paths
	if at := a.strokeGround(imgui.MousePos()); dragged() && at != s.shown {
		points := s.held.Points
		moved, last := &points[s.point], len(points)-1
		s.shown, moved.X, moved.Z = at, at[0], at[2]
		// One end dropped on the other closes a ring.
		if other := last - s.point; last > 2 && (s.point == 0 || other == 0) {
			if _, near := a.hoveredPoint(spline.Path{Points: points[other : other+1]}); near {
				*moved = points[other]
			}
		}
		a.showHeldPath()
	}
}

func (layingPaths) hover(a *app) {
	if windowFocused() && enterPressed() {
		a.tools.paths.selected = false
	}
}

func (layingPaths) overlay(a *app, hovered bool) {
	k, v, s := a.kit, &a.viewport, &a.tools.paths
	selected, ok := a.selectedPath()
	var under pathPlace
	found := false
	if hovered && !ok { // looking projects every path
		under, found = a.hoveredPath()
	}
	a.eachPath(func(place pathPlace, path spline.Path, layer editor.Layer) {
		switch {
		case ok && place == s.place:
			a.polyline(a.pathLine(place), widget.Warning, 1, 2)
		case found && place == under:
			a.polyline(a.pathLine(place), widget.Accent, 1, 3)
		case !layer.Hidden:
			a.polyline(a.pathLine(place), widget.Bright, 0.6, 1.5)
		}
	})
	point, onPoint := a.hoveredPoint(selected)
	for i, p := range selected.Points {
		at, inFront := v.project(a.onGround(p.X, p.Z))
		if !inFront {
			continue
		}
		colour, radius := widget.Bright, k.Px(4.5)
		if i == s.point {
			colour = widget.Warning
		}
		if hovered && onPoint && i == point {
			radius = k.Px(6.5)
		}
		a.dot(at, radius, colour, 1)
		k.MarkAt(fmt.Sprint("Point ", i+1), at.Sub(k.Size(3, 3)), at.Add(k.Size(3, 3)))
	}
}

// deletePathPoint removes the selected point, and the path with its last one.
func (a *app) deletePathPoint() {
	s := &a.tools.paths
	path, ok := a.selectedPath()
	if ok && len(path.Points) == 1 {
		a.deletePath()
	} else if ok {
		path.Points = slices.Delete(path.Points, s.point, s.point+1)
		a.do(s.replace(path))
	}
}

func (a *app) deletePath() {
	s := &a.tools.paths
	s.selected = false
	a.do(editor.RemovePath{Layer: s.place.layer, Index: s.place.index})
}
