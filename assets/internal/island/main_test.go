package main

import (
	"slices"
	"testing"
)

func TestGeneratingIsRepeatable(t *testing.T) {
	quick := []stage{{33, 10}, {65, 5}}
	first, second := generate(quick), generate(quick)
	if !slices.Equal(first.values, second.values) || slices.Max(first.values) < peakMetres/2 {
		t.Errorf("two runs differ, or the peak of %g m is too low", slices.Max(first.values))
	}
}
