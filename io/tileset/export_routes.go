package tileset

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/internal/manifest"
)

// route is one of the manifest's, and the cells of a rectangle around it.
type route struct {
	*manifest.Route
	cells image.Rectangle
}

// addRoutes enters the manifest's routes in the layout.
func (e *Export) addRoutes() {
	for i := range e.manifest.Routes {
		r := route{Route: &e.manifest.Routes[i]}
		line := make([]mgl64.Vec3, len(r.Line))
		for n, at := range r.Line {
			line[n] = mgl64.Vec3{at[0], 0, at[1]}
			cell := e.cellOf(line[n], e.layout.Cells)
			r.cells = r.cells.Union(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))})
		}
		e.routes, e.layout.Routes = append(e.routes, r), append(e.layout.Routes, Route{Name: r.Name, Line: line})
	}
}

// routesOver yields the routes that may cross a patch.
func (e *Export) routesOver(index image.Point) func(yield func(route) bool) {
	return func(yield func(route) bool) {
		for _, r := range e.routes {
			if r.cells.Overlaps(e.layout.Region(index)) && !yield(r) {
				return
			}
		}
	}
}
