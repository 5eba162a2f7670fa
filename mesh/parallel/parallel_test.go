package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachVisitsEveryIndexOnceAndReportsInOrder(t *testing.T) {
	visits := make([]int, 1000)
	var reports []float64
	step := Progress(func(f float64) { reports = append(reports, f) }).Part(0.5, 1).Steps(len(visits))
	err := Each(t.Context(), len(visits), func(_ *struct{}, i int) error {
		visits[i]++
		step()
		return nil
	})
	if err != nil || slices.Min(visits) != 1 || slices.Max(visits) != 1 {
		t.Fatalf("error %v, visits from %d to %d", err, slices.Min(visits), slices.Max(visits))
	}
	if !slices.IsSorted(reports) || reports[0] <= 0.5 || reports[len(reports)-1] != 1 {
		t.Errorf("progress ran from %v to %v", reports[0], reports[len(reports)-1])
	}
}

func TestEachStops(t *testing.T) {
	broken := errors.New("broken")
	if err := Each(t.Context(), 1<<40, func(*struct{}, int) error { return broken }); !errors.Is(err, broken) {
		t.Errorf("after a failure: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := Each(ctx, 1<<40, func(*struct{}, int) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
