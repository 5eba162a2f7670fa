package repair

import "sort"

// Curve is a cubic spline that never overshoots its points: Fritsch and Butland, "A method for
// constructing local monotone piecewise cubic interpolants" (1984).
type Curve struct {
	points   [][2]float64
	tangents []float64
}

// NewCurve takes at least one point of (in, out), in order of in.
func NewCurve(points [][2]float64) Curve {
	c := Curve{points, make([]float64, len(points))}
	var slopeBefore, runBefore float64
	for i, p := range points[:len(points)-1] {
		run := points[i+1][0] - p[0]
		if run <= 0 {
			continue
		}
		slope := (points[i+1][1] - p[1]) / run
		switch a, b := 2*run+runBefore, run+2*runBefore; {
		case i == 0:
			c.tangents[i] = slope
		case slope*slopeBefore > 0:
			c.tangents[i] = (a + b) / (a/slopeBefore + b/slope)
		default:
			c.tangents[i] = 0
		}
		c.tangents[i+1], slopeBefore, runBefore = slope, slope, run
	}
	return c
}

// At returns the curve's value, which is level beyond the first and the last point.
func (c Curve) At(in float64) float64 {
	next := sort.Search(len(c.points), func(i int) bool { return c.points[i][0] > in })
	if next == 0 || next == len(c.points) {
		return c.points[max(next-1, 0)][1]
	}
	from, to := c.points[next-1], c.points[next]
	run, rise := to[0]-from[0], to[1]-from[1]
	t, start, end := (in-from[0])/run, c.tangents[next-1]*run, c.tangents[next]*run
	return from[1] + t*(start+t*(3*rise-2*start-end+t*(start+end-2*rise)))
}
