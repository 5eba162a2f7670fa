package editor

import (
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Histogram counts the samples in equal parts of a range, from low to high. Heights beyond the
// range count in the bin at that end, and all in the first if the range is empty.
func Histogram(surface mesh.Surface, heights mesh.Range, bins int) []int {
	if bins <= 0 {
		return nil
	}
	var scale float64
	if heights.Span() > 0 {
		scale = float64(bins) / heights.Span()
	}
	counts, f := make([]int, bins), surface.Field()
	var samples []float32
	for _, block := range f.Blocks(f.Bounds()) {
		_ = f.Read(block, parallel.Resize(&samples, area(block))) // fails only for a buffer of the wrong size
		for _, h := range samples {
			switch bin := (float64(h) - heights.Low) * scale; {
			case bin >= float64(bins):
				counts[bins-1]++
			case bin > 0:
				counts[int(bin)]++
			default:
				counts[0]++
			}
		}
	}
	return counts
}
