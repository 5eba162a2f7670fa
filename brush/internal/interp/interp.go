// Package interp goes from one number to another. Generated land and laid paths depend on the last
// bit of these results, so the arithmetic must stay as it is.
package interp

// Mix returns a at t = 0 and b at t = 1.
func Mix(a, b, t float64) float64 { return a + (b-a)*t }

// Ease rises smoothly from 0 to 1 as t does, and is level outside.
func Ease(t float64) float64 {
	if t <= 0 {
		return 0
	}
	if t >= 1 {
		return 1
	}
	return t * t * (3 - 2*t)
}

// Smoothstep rises from 0 at from to 1 at to, which may be the lesser.
func Smoothstep(from, to, v float64) float64 {
	t := min(max((v-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}
