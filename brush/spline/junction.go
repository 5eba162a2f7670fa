package spline

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// steepestBank is the most rise over run, on average, between two legs that pass close by.
	steepestBank = 0.8
	// mostLegs is how many passing legs of one copy a station is tied to.
	mostLegs = 4
	// batch is how many stations are passed over at once when they are far away.
	batch = 16
)

// tie limits how far the level of another station may lie above that of its owner.
type tie struct {
	to    int
	climb float64
}

// network ties together the stations that cross or pass one another, in all the copies of a path.
// Station i of copy c is number c*len(ahead)+i.
type network struct {
	ahead, behind []float64 // how far a station may lie above its predecessor, and that above it
	ties          [][]tie   // nil if there are none
}

// squares lists the stations of one copy by the square of the map that each lies in.
type squares struct {
	stations []station
	side     float64
	within   map[[2]int64][]int

	asked [2]int64 // the last square, and the stations in and around it
	near  []int
}

func newSquares(stations []station, side float64) *squares {
	s := &squares{stations: stations, side: side, within: map[[2]int64][]int{}}
	for i := range stations {
		square := s.of(stations[i].at)
		s.within[square] = append(s.within[square], i)
	}
	return s
}

func (s *squares) of(at mgl64.Vec2) [2]int64 {
	return [2]int64{int64(math.Floor(at[0] / s.side)), int64(math.Floor(at[1] / s.side))}
}

// around returns all the stations within a side of a place, and some more. They are good until the next call.
func (s *squares) around(place mgl64.Vec2) []int {
	if square := s.of(place); square != s.asked || len(s.near) == 0 {
		s.asked, s.near = square, s.near[:0]
		for i := range int64(9) {
			s.near = append(s.near, s.within[[2]int64{square[0] + i%3 - 1, square[1] + i/3 - 1}]...)
		}
	}
	return s.near
}

func squared(a, b mgl64.Vec2) float64 { return (a[0]-b[0])*(a[0]-b[0]) + (a[1]-b[1])*(a[1]-b[1]) }

// connect ties each station to the nearest one of every other leg that passes close by.
// Overlapping legs of one copy may slope together by ownGrade, and those of two by grade.
func (n *network) connect(copies [][]station, s *section, ownGrade, grade float64) {
	reach, count := 2*(s.half+min(s.shoulder, batch*s.step)), len(copies[0])
	var found []int
	for d := range copies {
		others := newSquares(copies[d], reach)
		for c := range copies {
			slope := grade
			if c == d {
				slope = ownGrade
			}
			for i := range count {
				found = others.passing(found[:0], copies[c][i].at)
				for _, j := range found {
					if c != d || i != j {
						n.add(c*count+i, d*count+j, s.climbBetween(&copies[c][i], &copies[d][j], slope), len(copies)*count)
					}
				}
			}
		}
	}
}

func (n *network) add(a, b int, climb float64, stations int) {
	if n.ties == nil {
		n.ties = make([][]tie, stations)
	}
	n.ties[a], n.ties[b] = append(n.ties[a], tie{b, climb}), append(n.ties[b], tie{a, climb})
}

// passing appends the stations within a side of a place that are nearer to it than their neighbours.
func (s *squares) passing(found []int, place mgl64.Vec2) []int {
	distance := func(j int) float64 {
		if j < 0 || j >= len(s.stations) {
			return math.Inf(1)
		}
		return squared(place, s.stations[j].at)
	}
	for _, j := range s.around(place) {
		if here := distance(j); here < s.side*s.side && here < distance(j-1) && here <= distance(j+1) {
			found = append(found, j)
		}
	}
	if len(found) > mostLegs {
		slices.SortFunc(found, func(a, b int) int { return cmp.Or(cmp.Compare(distance(a), distance(b)), a-b) })
		return found[:mostLegs]
	}
	return found
}

// climbBetween returns how far apart the levels of two passing stations may be. Legs that run
// together may slope together; the more squarely they cross, the more level their junction is.
func (s *section) climbBetween(a, b *station, grade float64) float64 {
	way, cos := b.at.Sub(a.at), a.heading.Dot(b.heading)
	shared := a.heading.Add(b.heading.Mul(math.Copysign(1, cos))).Normalize()
	gap := max(math.Sqrt(way.Dot(way))-2*s.half-s.cell, 0)
	return grade*cos*cos*math.Abs(way.Dot(shared)) + steepestBank*gap
}

// lower takes levels down as little as keeps every limit, by Dijkstra's method. The result does not
// depend on the order of the copies.
func (n *network) lower(levels []float64) {
	var pending queue
	limit := func(to int, level float64) {
		if level < levels[to] {
			levels[to] = level
			heap.Push(&pending, tie{to, level})
		}
	}
	spread := func(from int) {
		i := from % len(n.ahead)
		if i+1 < len(n.ahead) {
			limit(from+1, levels[from]+n.ahead[i+1])
		}
		if i > 0 {
			limit(from-1, levels[from]+n.behind[i])
		}
		if n.ties != nil {
			for _, t := range n.ties[from] {
				limit(t.to, levels[from]+t.climb)
			}
		}
	}
	for from := range levels {
		spread(from)
	}
	for len(pending) > 0 {
		if next := heap.Pop(&pending).(tie); next.climb == levels[next.to] {
			spread(next.to)
		}
	}
}

// meet keeps every limit by lowering the higher legs and raising the lower ones alike.
// The limits must be the same both ways.
func (n *network) meet(levels []float64) {
	if n.ties == nil {
		return
	}
	depths := make([]float64, len(levels))
	for i, level := range levels {
		depths[i] = -level
	}
	n.lower(levels)
	n.lower(depths)
	for i, depth := range depths {
		levels[i] = (levels[i] - depth) / 2
	}
}

// queue is a heap of stations, lowest first, each with its level as the climb.
type queue []tie

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].climb < q[j].climb }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(t any)        { *q = append(*q, t.(tie)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
