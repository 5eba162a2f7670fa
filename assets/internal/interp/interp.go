// Package interp goes from one number to another, for the programs that make the assets.
package interp

// Mix returns a at t = 0 and b at t = 1.
func Mix(a, b, t float64) float64 { return a + (b-a)*t }

// Smoothstep rises from 0 at from to 1 at to, which may be the lesser.
func Smoothstep(from, to, v float64) float64 {
	t := min(max((v-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}
