package roam

import "math"

// bucket is a priority on a logarithmic scale of 16 steps to the octave.
type bucket int16

const (
	bucketsPerOctave = 16
	bucketCount      = 32 * bucketsPerOctave
	// overTolerance is the first bucket whose error on screen reaches the tolerance.
	overTolerance bucket = 8 * bucketsPerOctave
	// hysteresis keeps diamonds of nearly equal priority from changing places every frame.
	hysteresis bucket = 2
)

const bucketBias = 127*bucketsPerOctave - int32(overTolerance)

// bucketOf takes an error as a multiple of the tolerance, and reads its logarithm off its bits.
func bucketOf(ratio float32) bucket {
	return bucket(min(max(int32(math.Float32bits(ratio)>>19)-bucketBias, 0), bucketCount-1))
}

// ceiling returns the ratio that no member of the bucket reaches.
func (b bucket) ceiling() float32 { return math.Float32frombits(uint32(int32(b)+1+bucketBias) << 19) }

// queue is a priority queue of diamonds: one doubly linked list for each bucket.
type queue struct {
	heads     [bucketCount]id
	counts    [bucketCount]int32
	low, high bucket // no member lies outside these
}

func (q *queue) push(diamonds []diamond, i id, b bucket) {
	d, head := &diamonds[i], q.heads[b]
	d.bucket, d.next, d.previous = b, head, none
	diamonds[head].previous = i
	q.heads[b] = i
	q.counts[b]++
	q.low, q.high = min(q.low, b), max(q.high, b)
}

func (q *queue) remove(diamonds []diamond, i id) {
	d := &diamonds[i]
	if d.previous == none {
		q.heads[d.bucket] = d.next
	} else {
		diamonds[d.previous].next = d.next
	}
	diamonds[d.next].previous = d.previous
	q.counts[d.bucket]--
}

// highest returns a member of the highest bucket, or none and bucket 0.
func (q *queue) highest() (id, bucket) {
	for q.high > 0 && q.heads[q.high] == none {
		q.high--
	}
	return q.heads[q.high], q.high
}

// lowest returns a member of the lowest bucket, or none and the last bucket.
func (q *queue) lowest() (id, bucket) {
	for q.low < bucketCount-1 && q.heads[q.low] == none {
		q.low++
	}
	return q.heads[q.low], q.low
}

func (q *queue) countAbove(floor bucket) int {
	var count int32
	for b := floor + 1; b <= q.high; b++ {
		count += q.counts[b]
	}
	return int(count)
}

func (m *Mesh) queueFor(s state) *queue {
	switch s {
	case leaf:
		return &m.splits
	case mergeable:
		return &m.merges
	default:
		return nil
	}
}

// enqueue gives an unqueued diamond the state leaf or mergeable, and a fresh priority.
func (m *Mesh) enqueue(i id, s state) {
	d := &m.diamonds[i]
	if d.level == 0 {
		d.state = finest
		return
	}
	b, slack := m.scorer.score(d)
	d.state, m.due[i] = s, m.odometer+slack
	m.queueFor(s).push(m.diamonds, i, b)
}

// dequeue takes a diamond out of whichever queue has it, and leaves it inner.
func (m *Mesh) dequeue(i id) {
	d := &m.diamonds[i]
	if q := m.queueFor(d.state); q != nil {
		q.remove(m.diamonds, i)
	} else if d.state == fading {
		m.fadingCount--
	}
	d.state, m.due[i] = inner, never
}

// rescore moves a diamond, if it is queued, to the bucket that it now deserves.
func (m *Mesh) rescore(i id) {
	d := &m.diamonds[i]
	q := m.queueFor(d.state)
	if q == nil {
		return
	}
	b, slack := m.scorer.score(d)
	m.due[i] = m.odometer + slack
	if b == d.bucket {
		return
	}
	q.remove(m.diamonds, i)
	q.push(m.diamonds, i, b)
}
