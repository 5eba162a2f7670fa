package spline

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestSquaresFindEveryStationInReach(t *testing.T) {
	const reach = 7
	stations := make([]station, 600)
	for i := range stations {
		stations[i].at = mgl64.Vec2{40 * math.Sin(0.071*float64(i)), 40 * math.Sin(0.039*float64(i))}
	}
	index := newSquares(stations, reach)
	for i, here := range stations {
		around := index.around(here.at)
		for j, other := range stations {
			if here.at.Sub(other.at).Len() < reach && !slices.Contains(around, j) {
				t.Fatalf("station %d is within reach of %d, but was not found", j, i)
			}
		}
		if len(around) > len(stations)/3 {
			t.Fatalf("%d stations are offered around station %d", len(around), i)
		}
	}
}
