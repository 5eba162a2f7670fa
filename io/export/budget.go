package export

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"sync/atomic"

	"terrain-editor/mesh/parallel"
)

// meetBudget returns a tolerance at which level 0 has at most MaxTriangles, and seldom far fewer.
func (j *job) meetBudget(ctx context.Context, progress parallel.Progress) (float64, error) {
	question := budgetQuestion{j.Mesher, j.Patch, j.MaxTriangles}
	heights := j.surface.Field()
	if known := j.Cache.recall().budget; known != nil && known.question == question && known.heights.Equal(heights) {
		return known.tolerance, nil
	}
	done := 0.0
	tolerance, err := searchTolerance(j.MaxTriangles, j.surface.Range().Span(), func(tolerance float64) (int, error) {
		from := done
		done += (1 - done) / 4 // the number of trials is not known
		return j.countTriangles(ctx, tolerance, progress.Part(from, done))
	})
	if err == nil {
		j.Cache.change(func(c *memory) { c.budget = &budgetAnswer{question, heights, tolerance} })
	}
	return tolerance, err
}

func (j *job) countTriangles(ctx context.Context, tolerance float64, progress parallel.Progress) (int, error) {
	trial := j.mesher
	trial.tolerance = tolerance
	var total atomic.Int64
	step := progress.Steps(j.patches.count())
	err := parallel.Each(ctx, j.patches.count(), func(t *triangulation, i int) error {
		defer step()
		if err := t.window.load(j.surface, j.patches.samples(j.patches.index(i))); err != nil {
			return err
		}
		t.cut(&trial, 0)
		total.Add(int64(len(t.triangles)))
		return nil
	})
	return int(total.Load()), err
}

// trial is the triangles that a tolerance gave.
type trial struct {
	tolerance float64
	triangles int
}

// searchTolerance closes in on a budget for a terrain whose heights span this many metres.
// The tolerance that it returns is one that it has counted, and has three digits.
func searchTolerance(budget int, span float64, count func(tolerance float64) (int, error)) (float64, error) {
	const (
		closeEnough = 0.99 // of the budget
		mostTrials  = 24
		boundless   = 1024 // times the span; ROAM's bounds are sums, and may exceed it
	)
	fits := trial{tolerance: threeDigits(boundless * span)}
	var err error
	if fits.triangles, err = count(fits.tolerance); err != nil {
		return 0, err
	}
	if fits.triangles > budget {
		return 0, fmt.Errorf("a budget of %d triangles is too small: the least possible with these patches is %d", budget, fits.triangles)
	}
	exceeds := trial{tolerance: -1}
	next := threeDigits(span / 100)
	for range mostTrials {
		if next <= exceeds.tolerance || next >= fits.tolerance {
			break
		}
		latest := trial{tolerance: next}
		if latest.triangles, err = count(next); err != nil {
			return 0, err
		}
		if latest.triangles > budget {
			exceeds = latest
		} else if fits = latest; float64(fits.triangles) >= closeEnough*float64(budget) && exceeds.tolerance >= 0 {
			break
		}
		next = threeDigits(guessTolerance(exceeds, fits, (1+closeEnough)/2*float64(budget), span))
	}
	return fits.tolerance, nil
}

// guessTolerance takes triangles to be a power of the tolerance, as they nearly are.
func guessTolerance(exceeds, fits trial, wanted, span float64) float64 {
	switch {
	case exceeds.tolerance < 0 && fits.tolerance < span*1e-5:
		return 0 // lossless may fit
	case exceeds.tolerance < 0:
		return fits.tolerance * min(float64(fits.triangles)/wanted, 0.5)
	case exceeds.tolerance == 0:
		return fits.tolerance / 4
	case fits.tolerance > span:
		return exceeds.tolerance * max(float64(exceeds.triangles)/wanted, 2)
	}
	share := math.Log(float64(exceeds.triangles)/wanted) / math.Log(float64(exceeds.triangles)/float64(fits.triangles))
	// Keeping clear of the ends bounds the trials where the count jumps.
	return exceeds.tolerance * math.Pow(fits.tolerance/exceeds.tolerance, min(max(share, 0.1), 0.9))
}

func threeDigits(metres float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(metres, 'e', 2, 64), 64)
	return rounded
}
