package props

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props/internal/boxtree"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
)

// Ground is what props stand on. A [mesh.Surface] is one.
type Ground interface {
	Ground(x, z float64) (height float64, normal mgl64.Vec3)
}

// World is placements brought to life. Only one goroutine may use it at a time, even to look.
type World struct {
	// Smallest is the least ratio of size to distance at which [World.Visible] keeps a prop.
	Smallest float64

	load   func(string) (*model.Model, error)
	rigs   map[string]*rig
	loaded []*rig // in the order of loading

	placements []Placement
	routes     []Route
	tracks     map[string]*track
	ground     Ground
	sea        float64 // -Inf if there is no water

	groups [groupCount]group
	seats  []seat // by placement
	lives  []*life
	now    Moment

	batches  []Batch
	problems []string
	reviewed bool // whether problems is up to date
}

// The groups.
const (
	settled    = iota
	recent     // added since the settled ones were indexed, so that a brush stroke need not index them all
	travelling // indexed at every tick
	groupCount
)

// seat says where a placement's instance is. One that cannot be shown has a slot of -1.
type seat struct{ group, slot int32 }

// NewWorld returns an empty world that gets each model from load, once. [model.Load] suits.
func NewWorld(load func(string) (*model.Model, error)) *World {
	return &World{load: load, rigs: map[string]*rig{}, sea: math.Inf(-1)}
}

// Reload reads every model again.
func (w *World) Reload() {
	clear(w.rigs)
	w.loaded = nil
	w.rebuild(slices.Clone(w.placements))
}

// SetRoutes copies the lines that props may travel along. Of two with one name the first counts.
// Travellers on a line that has changed start again.
func (w *World) SetRoutes(routes []Route) {
	same := func(a, b Route) bool { return a.Name == b.Name && slices.Equal(a.Line, b.Line) }
	if slices.EqualFunc(routes, w.routes, same) {
		return
	}
	tracks, kept := map[string]*track{}, make([]Route, len(routes))
	for i, r := range routes {
		kept[i] = Route{r.Name, slices.Clone(r.Line)}
		if _, taken := tracks[r.Name]; taken || r.Name == "" {
			continue
		}
		if old := slices.IndexFunc(w.routes, func(old Route) bool { return old.Name == r.Name }); old >= 0 && same(r, w.routes[old]) {
			tracks[r.Name] = w.tracks[r.Name]
		} else {
			tracks[r.Name] = newTrack(r.Line)
		}
	}
	old := w.tracks
	w.routes, w.tracks = kept, tracks
	if slices.ContainsFunc(w.placements, func(p Placement) bool { return p.Route != "" && old[p.Route] != tracks[p.Route] }) {
		w.rebuild(slices.Clone(w.placements))
	}
}

// SetGround stands the props within changed on ground, which the world keeps for those that move
// or come later. Only the box's X and Z count, and the zero box means everywhere.
func (w *World) SetGround(ground Ground, changed mesh.Box) {
	everywhere := w.ground == nil || changed == mesh.Box{}
	if w.ground = ground; everywhere {
		w.restand(func(mesh.Box) bool { return true })
		return
	}
	// A changed sample tilts the cells around it.
	var cell mesh.Spacing
	if grid, ok := ground.(interface{ Spacing() mesh.Spacing }); ok {
		cell = grid.Spacing()
	}
	margin := mgl64.Vec3{cell.X, math.Inf(1), cell.Z}
	changed = mesh.Box{Min: changed.Min.Sub(margin), Max: changed.Max.Add(margin)}
	w.restand(func(box mesh.Box) bool { return boxtree.Overlap(&box, &changed) })
}

// SetSea gives floating props the level of the water, if there is any.
func (w *World) SetSea(level float64, water bool) {
	if !water || !(math.Abs(level) <= maxMetres) {
		level = math.Inf(-1)
	}
	if level != w.sea {
		w.sea = level
		w.restand(func(mesh.Box) bool { return true })
	}
}

func (w *World) restand(within func(mesh.Box) bool) {
	for i := range w.groups {
		g := &w.groups[i]
		g.tree.Fit(within, func(slot int) mesh.Box {
			n := &g.instances[slot]
			if within(n.bound()) {
				w.stand(n)
			}
			return n.bound()
		})
	}
}

func (w *World) stand(n *instance) {
	p, height := &w.placements[n.index], 0.0
	if w.ground != nil {
		height, _ = w.ground.Ground(n.at[0], n.at[2])
	}
	if p.Floats {
		height = max(height, w.sea)
	}
	n.at[1] = height + p.Lift
	// The export has the same rule.
	if w.ground != nil && p.Lift == 0 && p.Collision != Walkable && !(p.Floats && height == w.sea) {
		n.at[1] -= n.rig.foot.Sink(w.ground.Ground, n.at, n.yaw(p), p.Scale)
	}
}

// Tick lets time pass, and reports whether any prop looks different. With no seconds it only shows
// the wind. A wind that fails [Wind.Check] counts as none.
func (w *World) Tick(seconds float64, wind Wind) (changed bool) {
	const longest = 1e9
	if !(seconds > 0 && seconds < longest) {
		seconds = 0
	}
	if wind.Check() != nil {
		wind = Wind{}
	}
	if seconds > 0 {
		for i := range w.groups[travelling].instances {
			if n := &w.groups[travelling].instances[i]; w.placements[n.index].Speed != 0 {
				n.life.journey.seconds += seconds
				w.travel(n)
				changed = true
			}
		}
	}
	if changed {
		w.arrange(travelling)
	}
	w.now = Moment{Seconds: seconds, Wind: wind, Air: wind.Velocity()}
	for _, l := range w.lives {
		changed = l.tick(&w.now) || changed
	}
	w.now.Seconds = 0
	return changed
}

// travel puts a traveller where its journey has got to.
func (w *World) travel(n *instance) {
	p := &w.placements[n.index]
	at, heading, velocity := n.life.journey.fix(p.Speed)
	n.at[0], n.at[2], n.life.velocity = at[0], at[1], velocity
	n.face(heading+p.Yaw, p.Scale)
	w.stand(n)
}

// Problems returns what is wrong with the placements and with the models that they use.
// The caller must not change it.
func (w *World) Problems() []string {
	if w.reviewed {
		return w.problems
	}
	w.problems, w.reviewed = nil, true
	said := map[string]bool{}
	say := func(text string) {
		if !said[text] {
			said[text], w.problems = true, append(w.problems, text)
		}
	}
	var last *rig
	unusable := false
	for i := range w.placements {
		p, n := &w.placements[i], w.instance(i)
		if n == nil {
			if !unusable {
				say(fmt.Sprintf("prop %d is left out: %v", i+1, p.checkNumbers()))
			}
			unusable = true
			continue
		}
		if n.rig != last {
			for _, text := range n.rig.problems {
				say(text)
			}
		}
		if last = n.rig; p.Route != "" && w.tracks[p.Route] == nil {
			say(fmt.Sprintf("there is no path %q to travel along, so its props stay where they were placed", p.Route))
		}
	}
	return w.problems
}
