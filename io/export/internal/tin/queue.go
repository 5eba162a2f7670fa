package tin

import "math"

// rankShift leaves a float32's exponent and three more bits: eight ranks to each doubling.
const rankShift = 20

// queue holds the triangles that are too far off, roughly worst first. A triangle that changes is
// not taken out: its entry is ignored when its turn comes.
type queue struct {
	ranks [1 << (31 - rankShift)][]entry
	top   int // no higher rank has entries
}

type entry struct {
	triangle int32
	error    float64
}

func (q *queue) push(triangle int32, metres float64) {
	rank := int(math.Float32bits(float32(metres)) >> rankShift)
	q.ranks[rank] = append(q.ranks[rank], entry{triangle, metres})
	q.top = max(q.top, rank)
}

func (q *queue) pop(fits []fit) (triangle int32, ok bool) {
	for {
		entries := q.ranks[q.top]
		if len(entries) == 0 {
			if q.top == 0 {
				return 0, false
			}
			q.top--
			continue
		}
		e := entries[len(entries)-1]
		q.ranks[q.top] = entries[:len(entries)-1]
		if fits[e.triangle].error == e.error {
			return e.triangle, true
		}
	}
}
