package erosion

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"sync/atomic"

	"terrain-editor/brush/internal/check"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Thermal is the slipping of slopes that are too steep. It keeps the volume of the ground.
type Thermal struct {
	// Talus is the steepest slope that stands, in degrees.
	Talus float64 `json:"talus"`
	// Amount, from 0 to 1, is how far the ground settles. Below 1, part of each cliff stands above its scree.
	Amount float64 `json:"amount"`
}

// DefaultThermal returns the settings for loose rock.
func DefaultThermal() Thermal { return Thermal{Talus: 35, Amount: 1} }

// Check returns an error that names the first unusable setting.
func (t Thermal) Check() error {
	if !(t.Talus > 0 && t.Talus < 90) {
		return fmt.Errorf("a talus angle of %g degrees is not between 0 and 90", t.Talus)
	}
	return check.Between("amount", t.Amount, 0, 1)
}

// Run returns the settled surface. Ground slips a cell at a time, so it travels on coarse
// grids first, and each finer one has only to settle its own detail.
func (t Thermal) Run(ctx context.Context, s mesh.Surface, progress parallel.Progress) (*mesh.Field, error) {
	if err := cmp.Or(t.Check(), s.Spacing().Check()); err != nil {
		return nil, err
	}
	width, depth := s.Extent()
	grids := []grid{grid(s.Size())}
	for g := grids[0]; max(g.X, g.Y) > 129; grids = append(grids, g) {
		// Cells grow square first.
		cellX, cellZ := width/float64(g.X-1), depth/float64(g.Y-1)
		halveX, halveZ := g.X > 2 && (cellX < 1.5*cellZ || g.Y == 2), g.Y > 2 && (cellZ < 1.5*cellX || g.X == 2)
		if halveX {
			g.X = g.X/2 + 1
		}
		if halveZ {
			g.Y = g.Y/2 + 1
		}
	}
	var h *heap
	for level, g := range slices.Backward(grids) {
		original, err := g.read(ctx, s.Field())
		if err != nil {
			return nil, err
		}
		coarse := h
		h = &heap{g, mesh.Spacing{X: width / float64(g.X-1), Z: depth / float64(g.Y-1)}, t.Talus, original, nil}
		if err := h.inherit(ctx, coarse); err != nil {
			return nil, err
		}
		done := math.Pow(3, float64(-level))
		if err := h.settle(ctx, progress.Part(done/3, done)); err != nil {
			return nil, err
		}
	}
	h.balance(t.Amount)
	field := s.Field()
	if err := field.Write(field.Bounds(), h.heights); err != nil {
		return nil, err
	}
	progress.Report(1)
	return field, nil
}

// heap is the terrain on one grid while it settles, in metres.
type heap struct {
	grid
	spacing           mesh.Spacing
	talus             float64
	original, heights []float32
}

// inherit starts from the original, with the slopes of a coarser grid, if any, wherever ground moved there.
func (h *heap) inherit(ctx context.Context, coarse *heap) error {
	if coarse == nil {
		h.heights = slices.Clone(h.original)
		return nil
	}
	drop := float32(math.Tan(h.talus*math.Pi/180) * min(coarse.spacing.X, coarse.spacing.Z))
	moved, spread := coarse.original, make([]float32, coarse.count())
	for i, height := range coarse.heights {
		moved[i] = min(max(height-moved[i], moved[i]-height)/drop, 2)
	}
	// Blurring closes the gap along the line where cut turns to fill.
	if err := coarse.blur(ctx, spread, moved, 1); err != nil {
		return err
	}
	shares, err := coarse.field(ctx, spread, h.grid)
	if err != nil {
		return err
	}
	// It also keeps the coarse grid's steps out of crests.
	if err := coarse.blur(ctx, spread, coarse.heights, 1); err != nil {
		return err
	}
	slopes, err := coarse.field(ctx, spread, h.grid)
	if err != nil {
		return err
	}
	if h.heights, err = h.read(ctx, slopes); err != nil {
		return err
	}
	row := make([]float32, h.X)
	for z := range h.Y {
		if err := cmp.Or(ctx.Err(), shares.Read(image.Rect(0, z, h.X, z+1), row)); err != nil {
			return err
		}
		for x, share := range row {
			i := z*h.X + x
			h.heights[i] = h.original[i] + min(2*share, 1)*(h.heights[i]-h.original[i])
		}
	}
	h.balance(1)
	return nil
}

// balance scales the change by amount, and trims the greater of gains and losses so that they cancel.
func (h *heap) balance(amount float64) {
	var gains, losses float64
	for i, height := range h.heights {
		gains += float64(positive(height - h.original[i]))
		losses += float64(positive(h.original[i] - height))
	}
	moved := amount * min(gains, losses)
	for i, height := range h.heights {
		if change := float64(height - h.original[i]); change > 0 {
			h.heights[i] = h.original[i] + float32(change*moved/gains)
		} else if change < 0 {
			h.heights[i] = h.original[i] + float32(change*moved/losses)
		}
	}
}

// settle slumps square blocks, each alone, until all stand. The blocks shift from round to round.
func (h *heap) settle(ctx context.Context, progress parallel.Progress) error {
	const (
		side, shifts = 24, 3 // three shifts put every cell inside a block
		steps        = 12
		tolerance    = 0.025 // of the slope
	)
	// The coarsest grid may have to move ground right across it, which takes the square of its length.
	length := max(h.X, h.Y)
	rounds := max(90, min(length*length/4, 1<<26/h.count()))
	for round, quiet := 0, 0; round < rounds && quiet < shifts; round++ {
		shift := round % shifts * side / shifts
		columns, rows := (h.X+shift+side-1)/side, (h.Y+shift+side-1)/side
		var moved atomic.Bool
		err := parallel.Each(ctx, columns*rows, func(s *slumper, n int) error {
			block := image.Rect(0, 0, side, side).Add(image.Pt(n%columns*side-shift, n/columns*side-shift)).Intersect(image.Rect(0, 0, h.X, h.Y))
			s.prepare(h.spacing, h.talus, 1)
			for range steps {
				if s.step(grid(block.Size()), h.X, h.heights[block.Min.Y*h.X+block.Min.X:], nil) < tolerance {
					break
				}
				moved.Store(true)
			}
			return nil
		})
		if err != nil {
			return err
		}
		if quiet++; moved.Load() {
			quiet = 0
		}
		progress.Report(float64(round) / float64(round+10))
	}
	return nil
}
