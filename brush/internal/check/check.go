// Package check words the errors of unusable settings. Every check of a number refuses NaN.
package check

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// MaxMetres bounds positions and lengths far inside what float32 arithmetic on them can hold.
const MaxMetres = 1e9

// Between wants a value from low to high.
func Between(name string, value, low, high float64) error {
	if !(value >= low && value <= high) {
		return fmt.Errorf("%s %g is not between %g and %g", name, value, low, high)
	}
	return nil
}

// Positive wants a value above 0, and up to high.
func Positive(name string, value, high float64) error {
	if !(value > 0 && value <= high) {
		return fmt.Errorf("%s %g must be above 0 and at most %g", name, value, high)
	}
	return nil
}

// Metres wants a position or a height within [MaxMetres] of zero.
func Metres(name string, metres float64) error {
	if !(math.Abs(metres) <= MaxMetres) {
		return fmt.Errorf("%s %g is not within %g m of zero", name, metres, MaxMetres)
	}
	return nil
}

// Finite wants any number but an infinity.
func Finite(name string, value float64) error {
	if !(math.Abs(value) <= math.MaxFloat64) {
		return fmt.Errorf("%s %g is not a finite number", name, value)
	}
	return nil
}

// OneOf wants one of two or more choices.
func OneOf[T ~string](name string, value T, choices []T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	var names []string
	for _, choice := range choices[:len(choices)-1] {
		names = append(names, string(choice))
	}
	return fmt.Errorf("%s %q is not one of %s and %s", name, value, strings.Join(names, ", "), choices[len(choices)-1])
}
