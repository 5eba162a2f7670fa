package editor

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/spline"
	"terrain-editor/editor/internal/chunked"
	"terrain-editor/editor/internal/plane"
	"terrain-editor/editor/props"
	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// views holds the lists last handed out, and what they were made from.
type views struct {
	list    *chunked.List[props.Placement]
	props   []props.Placement
	courses []*spline.Course
	names   []string
	routes  []props.Route
}

// Props returns every prop. It is the same slice until they change, and nobody may write to it.
func (d *Document) Props() []props.Placement {
	if v := &d.views; v.list != d.state.props {
		v.list, v.props = d.state.props, d.state.props.Items()
	}
	return d.views.props
}

// Wind returns the wind that props answer.
func (d *Document) Wind() props.Wind { return d.state.wind }

// SetWind changes the wind.
type SetWind struct{ Wind props.Wind }

func (SetWind) label() string { return "Change wind" }

func (c SetWind) apply(_ context.Context, e *edit, _ parallel.Progress) error {
	e.state.wind = c.Wind
	return c.Wind.Check()
}

// Routes returns the paths that props can travel along, hidden ones too. It is the same slice until
// they change, and nobody may write to it.
func (d *Document) Routes() []props.Route {
	v, courses, names := &d.views, d.state.courses(), d.state.pathNames()
	if !slices.Equal(v.courses, courses) || !slices.Equal(v.names, names) {
		v.courses, v.names, v.routes = courses, names, nil
		for i, course := range courses {
			if line := course.Line(); len(line) > 1 {
				v.routes = append(v.routes, props.Route{Name: names[i], Line: line})
			}
		}
	}
	return v.routes
}

// Dressing returns all that an export needs besides the heights. Later edits do not reach it.
// A prop that travels stands where it sets off.
func (d *Document) Dressing() export.Dressing {
	s := d.state
	dressing := export.Dressing{
		Cover: d.Cover(), Drape: s.drape, Wind: export.Wind(s.wind), SeaLevel: s.scene.SeaLevel, Water: s.scene.Water,
		Look: &export.Look{SunAzimuth: s.scene.SunAzimuth, SunElevation: s.scene.SunElevation, Haze: s.scene.Haze},
	}
	for _, stop := range s.scene.Ramp {
		dressing.Look.Ramp = append(dressing.Look.Ramp, export.RampStop(stop))
	}
	for _, grids := range [][]*mesh.Field{dressing.Cover.Laid, dressing.Cover.Paint} {
		for m, f := range grids {
			if f != nil && d.stroking() {
				grids[m] = f.Snapshot()
			}
		}
	}
	lines := map[string][]mgl64.Vec2{}
	for _, route := range d.Routes() {
		if route.Name == "" || lines[route.Name] != nil { // of two with one name the first counts
			continue
		}
		dressing.Routes = append(dressing.Routes, export.Route(route))
		for _, point := range route.Line {
			lines[route.Name] = append(lines[route.Name], mgl64.Vec2{point.X(), point.Z()})
		}
	}
	for _, p := range d.Props() {
		var journey export.Journey
		if line := lines[p.Route]; line != nil {
			journey = export.Journey{Route: p.Route, Speed: p.Speed, Yaw: p.Yaw}
			start, i := plane.NearestOnLine(line, mgl64.Vec2{p.X, p.Z})
			along := line[min(i+1, len(line)-1)].Sub(line[i])
			if p.Speed < 0 {
				along = along.Mul(-1)
			}
			p.X, p.Z, p.Yaw = start[0], start[1], p.Yaw+bearing(along[0], along[1])
		}
		dressing.Props = append(dressing.Props, export.Prop{
			Model: p.Model, X: p.X, Z: p.Z, Lift: p.Lift, Yaw: p.Yaw, Scale: p.Scale, Collision: string(p.Collision),
			Floats: p.Floats && s.scene.Water, Journey: journey,
		})
	}
	return dressing
}

// bearing returns the degrees clockwise from north, 0 to 360, of a direction.
func bearing(east, south float64) float64 {
	return math.Mod(mgl64.RadToDeg(math.Atan2(east, -south))+360, 360)
}
