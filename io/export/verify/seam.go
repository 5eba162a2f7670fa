package verify

import "fmt"

// checkSeam compares a patch with its neighbour to the north or west. Either may be absent.
func (c *checker) checkSeam(p, neighbour *patchResult, towards side) {
	if p == nil || neighbour == nil {
		return
	}
	p.seams++
	compare := func(ours, theirs *outline, meet func(a, b []borderVertex) (int32, string)) {
		if ours == nil || theirs == nil {
			return
		}
		if along, problem := meet(ours.sides[towards], theirs.sides[towards.opposite()]); problem != "" {
			p.failSeam(neighbour, towards, ours.name, theirs.name, int(along), problem)
		}
	}
	meet := locked
	if c.Seams == "skirt" {
		meet = skirted
	}
	for _, ours := range p.levels {
		for _, theirs := range neighbour.levels {
			compare(ours, theirs, meet)
		}
	}
	compare(p.collision, neighbour.collision, locked)
	c.checkRims(p, neighbour, towards)
	checkImageSeams(p, neighbour, towards, p.images, neighbour.images)
	checkImageSeams(p, neighbour, towards, p.splat, neighbour.splat)
	checkImageSeams(p, neighbour, towards, []*slice{p.colour}, []*slice{neighbour.colour})
}

func (p *patchResult) failSeam(neighbour *patchResult, towards side, ours, theirs string, along int, problem string) {
	p.add(ours, "the %s seam with %s of patch %s, at sample %s: %s",
		towards, printable(theirs), place(neighbour.patch), place(towards.sample(p.region, along)), problem)
}

// locked returns the first place at which two borders are not the very same, and what differs.
func locked(a, b []borderVertex) (along int32, problem string) {
	for i := range min(len(a), len(b)) { // both end on the corner, so unequal lengths differ before it
		if a[i].along != b[i].along {
			return min(a[i].along, b[i].along), "only one side has a vertex"
		}
		if problem := difference(a[i], b[i]); problem != "" {
			return a[i].along, problem
		}
	}
	return 0, ""
}

func difference(a, b borderVertex) string {
	switch {
	case a.position != b.position:
		return fmt.Sprintf("a crack between vertices at %v and %v", a.position, b.position)
	case a.normal != b.normal:
		return fmt.Sprintf("the normals %v and %v differ", a.normal, b.normal)
	}
	return ""
}

// skirted returns the first place at which the skirt of the higher border does not reach the lower.
// Heights and skirts are straight between vertices, so the ends of each stretch decide.
func skirted(a, b []borderVertex) (along int32, problem string) {
	for len(a) > 1 && len(b) > 1 {
		for end := range 2 {
			if a[end].along == b[end].along {
				if problem := difference(a[end], b[end]); problem != "" {
					return a[end].along, problem
				}
			}
		}
		to := min(a[1].along, b[1].along)
		for _, along := range [2]int32{max(a[0].along, b[0].along), to} {
			topA, floorA := section(a, along)
			topB, floorB := section(b, along)
			if gap := max(floorA-topB, floorB-topA); gap > rounding(topA, topB)/4 {
				return along, fmt.Sprintf("the skirt is %.4g m too short", gap)
			}
		}
		if a[1].along == to {
			a = a[1:]
		}
		if b[1].along == to {
			b = b[1:]
		}
	}
	return 0, ""
}

// section returns the heights of the surface and of the skirt's lower edge on a border's first edge.
func section(edge []borderVertex, along int32) (top, floor float64) {
	t := float64(along-edge[0].along) / float64(edge[1].along-edge[0].along)
	mix := func(from, to float32) float64 { return float64(from)*(1-t) + float64(to)*t }
	return mix(edge[0].position[1], edge[1].position[1]), mix(edge[0].floor[0], edge[0].floor[1])
}
