package export

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/internal/manifest"
)

// Route is a line that props can travel along. Its heights are not used.
type Route struct {
	Name string
	Line []mgl64.Vec3
}

// Journey is how a prop travels from where it stands.
type Journey struct {
	Route string  // one of the dressing's, or "" for a prop that stays put
	Speed float64 // km/h; negative sets off backwards
	Yaw   float64 // degrees added to the heading
}

func (d Dressing) checkRoutes() error {
	named := map[string]bool{"": true}
	for _, r := range d.Routes {
		if named[r.Name] {
			return fmt.Errorf("the route %q has no name of its own", r.Name)
		}
		named[r.Name] = true
		if len(r.Line) < 2 || slices.ContainsFunc(r.Line, func(at mgl64.Vec3) bool { return !finite(at[0], at[2]) }) {
			return fmt.Errorf("the route %q has no usable line", r.Name)
		}
	}
	for i, p := range d.Props {
		if !named[p.Journey.Route] || !finite(p.Journey.Speed, p.Journey.Yaw) {
			return fmt.Errorf("prop %d, %q, has an unknown route or an unusable speed", i, p.Model)
		}
	}
	return nil
}

// routeEntries returns the routes that exported props travel along.
func (j *job) routeEntries() (entries []manifest.Route) {
	spacing, offset, travellers := j.surface.Spacing(), j.placement.offset, map[string][]manifest.Prop{}
	for _, p := range j.outfit.travellers {
		p.height, _ = j.surface.Ground(p.spot.x*spacing.X, p.spot.z*spacing.Z)
		entry := j.propEntry(&p)
		entry.Yaw, entry.Speed, entry.Travels = p.Journey.Yaw, p.Journey.Speed, false
		travellers[p.Journey.Route] = append(travellers[p.Journey.Route], entry)
	}
	millimetres := func(metres float64) float64 { return math.Round(1000*metres) / 1000 }
	for _, route := range j.Dressing.Routes {
		entry := manifest.Route{Name: route.Name, Props: travellers[route.Name]}
		if entry.Props == nil {
			continue
		}
		for _, point := range route.Line {
			at := j.spotAt(point[0], point[2])
			entry.Line = append(entry.Line, [2]float64{millimetres(at.x*spacing.X + offset[0]), millimetres(at.z*spacing.Z + offset[2])})
		}
		entries = append(entries, entry)
	}
	return entries
}
