// Package check finds unusable numbers in settings. NaN is always one.
package check

import (
	"fmt"
	"math"
	"slices"
)

// Between returns an error unless value is from low to high.
func Between(name string, value, low, high float64) error {
	if !(value >= low && value <= high) {
		return fmt.Errorf("%s %g is not between %g and %g", name, value, low, high)
	}
	return nil
}

// AllFinite reports whether no value is NaN or an infinity.
func AllFinite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
}
