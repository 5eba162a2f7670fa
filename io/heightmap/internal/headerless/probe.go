package headerless

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	runBytes  = 32   // of one run of neighbouring samples
	mostRuns  = 1024 // that are looked at, however long the file
	wordBytes = 4    // runs start at a multiple of the longest sample
)

// findRuns returns the offsets of runs spread over data, at places where it is not flat.
func findRuns(data []byte) []int {
	random := rand.New(rand.NewPCG(1, 2)) // even spacing could fall in step with the rows
	words := len(data) / wordBytes
	stride := max(runBytes/wordBytes, words/mostRuns)
	var runs []int
	for first := 0; first < words; first += stride {
		count := min(stride, words-1-first)
		start := random.IntN(stride - runBytes/wordBytes + 1)
		for i := range count {
			at := (first + (start+i)%count) * wordBytes
			if [wordBytes]byte(data[at:]) != [wordBytes]byte(data[at+wordBytes:]) {
				runs = append(runs, at)
				break
			}
		}
	}
	return runs
}

// HasRelief reports whether data varies in enough places to be known for a terrain by its samples alone.
func HasRelief(data []byte) bool { return len(findRuns(data)) >= 16 }

// probe looks at a file as if its samples had one type.
type probe struct {
	Type
	data []byte
	runs []int
}

func (p probe) count() int { return len(p.data) / p.Bytes() }

// read returns up to len(buffer) samples from index on, with NaN for no-data.
func (p probe) read(buffer []float64, index int) []float64 {
	values := buffer[:max(0, min(len(buffer), p.count()-index))]
	if len(values) > 0 {
		plane := p.plane(p.data, 0)
		plane.Read(values, index, 0)
	}
	for i, v := range values {
		if v == -32768 || v == -9999 || math.Abs(v) > 1e38 {
			values[i] = math.NaN()
		}
	}
	return values
}

// mean gathers an average that leaves out NaN.
type mean struct{ sum, count float64 }

func (m *mean) add(v float64) {
	if !math.IsNaN(v) {
		m.sum += v
		m.count++
	}
}

func (m *mean) value() float64 { return m.sum / max(m.count, 1) }

// profile is how the samples vary along the file, whatever the width.
type profile struct {
	next, second float64 // mean difference from the next sample, and from the one after it
	spread       float64 // mean difference between samples far apart
	low, high    float64
	jumps, wraps int // steps across most, and across nearly all, of what 16 bits hold
}

func (p probe) profile() profile {
	const jump, wrap = 44000, 63000 // a jump is more than the drop from any summit to no-data
	var next, second, spread mean
	var all []float64
	jumps, wraps, buffer := 0, 0, make([]float64, runBytes/p.Bytes()+2)
	for _, at := range p.runs {
		values := p.read(buffer, at/p.Bytes())
		for i := range len(values) - 2 {
			step := math.Abs(values[i+1] - values[i])
			next.add(step)
			second.add(math.Abs(values[i+2] - values[i]))
			if step > jump {
				jumps++
			}
			if step > wrap {
				wraps++
			}
		}
		all = append(all, values...)
	}
	if all = slices.DeleteFunc(all, math.IsNaN); len(all) == 0 {
		return profile{}
	}
	random := rand.New(rand.NewPCG(3, 4))
	for _, v := range all {
		spread.add(math.Abs(v - all[random.IntN(len(all))]))
	}
	return profile{next.value(), second.value(), spread.value(), slices.Min(all), slices.Max(all), jumps, wraps}
}

// isSmooth reports whether neighbours are alike. The halves of a longer sample are not:
// each is more like the one after next.
func (p profile) isSmooth() bool { return p.next < 0.5*p.spread && p.next <= 1.1*p.second }

// couldBeHeights reports whether floats have a sensible magnitude, as other bytes seldom do.
func (p profile) couldBeHeights() bool {
	largest := max(-p.low, p.high)
	return largest > 1e-6 && largest < 1e7
}
