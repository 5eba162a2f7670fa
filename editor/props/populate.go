package props

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props/internal/boxtree"
	"terrain-editor/mesh"
)

const (
	// mostEdited and mostRecent are how many props may be changed, or added, without indexing all anew.
	mostEdited = 64
	mostRecent = 4096
)

// SetPlacements copies the props to show, and loads models that are new. Props that were there
// before keep their state. Changing a few, or adding to the end, costs little more than comparing the lists.
func (w *World) SetPlacements(placements []Placement) {
	kept := len(w.placements)
	if len(placements) < kept && w.thin(placements) {
		return
	}
	if len(placements) < kept || len(w.groups[recent].instances)+len(placements)-kept > mostRecent {
		w.rebuild(placements)
		return
	}
	edited := make([]int, 0, mostEdited)
	for i := range w.placements {
		if old, p := &w.placements[i], &placements[i]; *old != *p {
			if len(edited) == mostEdited || old.Model != p.Model || old.Route != p.Route || w.instance(i) == nil || p.checkNumbers() != nil {
				w.rebuild(placements)
				return
			}
			edited = append(edited, i)
		}
	}
	for _, i := range edited {
		w.placements[i] = placements[i]
		w.edit(i)
	}
	if len(placements) > kept {
		w.placements = append(w.placements, placements[kept:]...)
		w.add(recent, nil)
	}
}

// thin drops props, if placements is the old list with some left out.
func (w *World) thin(placements []Placement) bool {
	indices, next := make([]int32, len(w.placements)), 0
	for i := range w.placements {
		if indices[i] = -1; next < len(placements) && w.placements[i] == placements[next] {
			indices[i] = int32(next)
			next++
		}
	}
	if next < len(placements) {
		return false
	}
	w.placements, w.seats, w.lives = append(w.placements[:0], placements...), w.seats[:next], w.lives[:0]
	for i := range w.seats {
		w.seats[i].slot = -1
	}
	for i := range w.groups {
		g := &w.groups[i]
		left := g.instances[:0]
		for _, n := range g.instances {
			if n.index = indices[n.index]; n.index < 0 {
				continue
			}
			if left = append(left, n); n.life != nil {
				w.lives = append(w.lives, n.life)
			}
		}
		g.instances = left
		w.arrange(i)
	}
	w.reviewed = false
	return true
}

// edit brings an instance up to date where it sits.
func (w *World) edit(index int) {
	n, g := w.instance(index), &w.groups[w.seats[index].group]
	old := mesh.Box{Min: n.at, Max: n.at}
	if n.life != nil {
		n.life.journey = journey{}
	}
	w.settle(n)
	g.tree.Fit(func(box mesh.Box) bool { return boxtree.Overlap(&box, &old) }, g.bound)
}

// rebuild makes every instance again. A life passes to an equal placement, wherever that now is in the list.
func (w *World) rebuild(placements []Placement) {
	heirs := make(map[Placement][]*life, len(w.lives))
	for i := range w.groups {
		g := &w.groups[i]
		for _, n := range g.instances {
			if n.life != nil {
				heirs[w.placements[n.index]] = append(heirs[w.placements[n.index]], n.life)
			}
		}
		g.instances = g.instances[:0]
	}
	w.placements, w.seats, w.lives = append(w.placements[:0], placements...), w.seats[:0], w.lives[:0]
	w.groups[settled].instances = slices.Grow(w.groups[settled].instances, len(placements))
	w.add(settled, heirs)
}

// add makes instances of the placements that have no seat yet. Those that do not travel join the group still.
func (w *World) add(still int, heirs map[Placement][]*life) {
	var grown [groupCount]bool
	var last *Placement
	var r *rig
	for index := len(w.seats); index < len(w.placements); index++ {
		w.seats = append(w.seats, seat{slot: -1})
		p, group := &w.placements[index], still
		if p.checkNumbers() != nil {
			continue
		}
		if last == nil || p.Model != last.Model {
			last, r = p, w.rig(p.Model)
		}
		if p.Route != "" && w.tracks[p.Route] != nil {
			group = travelling
		}
		g := &w.groups[group]
		g.instances, grown[group] = append(g.instances, instance{at: mgl64.Vec3{p.X, 0, p.Z}, index: int32(index), rig: r}), true
	}
	for group := range w.groups {
		g := &w.groups[group]
		if !grown[group] && len(g.instances) > 0 {
			continue
		}
		// Going on in the index's order reads the ground, and lays out the lives, as a frame will visit them.
		w.sort(group)
		for i := range g.instances {
			if n := &g.instances[i]; n.scale == 0 {
				w.awaken(n, group == travelling, heirs)
			}
		}
		g.fit()
	}
	w.reviewed = false
}

// awaken finishes a new instance, with the life of an equal one if there was any.
func (w *World) awaken(n *instance, travels bool, heirs map[Placement][]*life) {
	if p := &w.placements[n.index]; len(n.rig.links) > 0 || travels {
		if lives := heirs[*p]; len(lives) > 0 && lives[0].rig == n.rig {
			n.life, heirs[*p] = lives[0], lives[1:]
		} else {
			n.life = newLife(n.rig)
		}
		w.lives = append(w.lives, n.life)
	}
	w.settle(n)
}

// settle puts an instance where its placement says, and shows it the wind.
func (w *World) settle(n *instance) {
	p, l := &w.placements[n.index], n.life
	if l != nil && l.journey.track != w.tracks[p.Route] {
		if l.journey, l.velocity = (journey{track: w.tracks[p.Route]}), (mgl64.Vec2{}); l.journey.track != nil {
			l.journey.start = l.journey.track.nearest(mgl64.Vec2{p.X, p.Z})
		}
	}
	if l != nil && l.journey.track != nil {
		w.travel(n)
	} else {
		n.at[0], n.at[2] = p.X, p.Z
		n.face(p.Yaw, p.Scale)
		w.stand(n)
	}
	if l != nil {
		l.tick(&w.now)
	}
}

// arrange indexes a group anew.
func (w *World) arrange(group int) {
	w.sort(group)
	w.groups[group].fit()
}

func (w *World) sort(group int) {
	g := &w.groups[group]
	g.sort()
	for slot := range g.instances {
		w.seats[g.instances[slot].index] = seat{int32(group), int32(slot)}
	}
}

func (w *World) rig(name string) *rig {
	r := w.rigs[name]
	if r == nil {
		r = newRig(w.load(name))
		w.rigs[name], w.loaded = r, append(w.loaded, r)
	}
	return r
}

// instance returns nil unless index is a placement that is shown.
func (w *World) instance(index int) *instance {
	if index < 0 || index >= len(w.seats) || w.seats[index].slot < 0 {
		return nil
	}
	return &w.groups[w.seats[index].group].instances[w.seats[index].slot]
}
