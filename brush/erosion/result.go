package erosion

import (
	"cmp"
	"context"
	"math"
	"slices"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// result turns the last stage into metres at the terrain's own size, which uses it up.
func (l *land) result(ctx context.Context, fillPits bool) (r Result, err error) {
	l.shelveShores()
	if err := l.route(ctx, 0); err != nil {
		return Result{}, err
	}
	if fillPits {
		l.fillPits()
	}
	flow, err := l.flow(ctx)
	if err != nil {
		return Result{}, err
	}
	change, deposit := l.heights, l.deposit
	for i := range change {
		change[i] = float32(float64(change[i]-l.original[i]) * l.span)
		deposit[i] = float32(float64(deposit[i]) * l.span)
	}
	l.rain, l.original, l.heights, l.deposit, l.before, l.scratch = nil, nil, nil, nil, nil, nil
	size := grid(l.surface.Size())
	if r.Flow, err = l.field(ctx, flow, size); err != nil {
		return Result{}, err
	}
	if r.Deposit, err = l.field(ctx, deposit, size); err != nil {
		return Result{}, err
	}
	if r.Heights, err = l.field(ctx, change, size); err != nil {
		return Result{}, err
	}
	return r, l.addTo(ctx, r.Heights)
}

// shelveShores thins the sediment towards the sea, which would otherwise be left with walls round it.
func (l *land) shelveShores() {
	if l.sea < 0 {
		return
	}
	room, rise := l.scratch, 0.5*l.typical/float32(l.cells) // over a cell
	for i, original := range l.original {
		room[i] = 1
		if original <= l.sea {
			room[i] = 0
		}
	}
	// Two sweeps carry the distance from the shore, each from the four neighbours already passed.
	reach := func(i int, directions ...uint8) {
		for _, d := range directions {
			if x, z := i%l.X+compass[d][0], i/l.X+compass[d][1]; x >= 0 && z >= 0 && x < l.X && z < l.Y {
				room[i] = min(room[i], room[z*l.X+x]+rise*l.rain.lengths[d])
			}
		}
	}
	for i := range room {
		reach(i, 4, 5, 6, 7)
	}
	for i := range slices.Backward(room) {
		reach(i, 0, 1, 2, 3)
		excess := positive(l.heights[i] - l.original[i] - room[i])
		l.heights[i], l.deposit[i] = l.heights[i]-excess, positive(l.deposit[i]-excess)
	}
}

// fillPits silts up whatever lies below the way that it drains.
func (l *land) fillPits() {
	leastDrop := l.leastDrop()
	for _, i := range slices.Backward(l.rain.order) {
		if next := l.rain.next(i); next != i && l.heights[i] < l.heights[next]+leastDrop {
			l.deposit[i] += l.heights[next] + leastDrop - l.heights[i]
			l.heights[i] = l.heights[next] + leastDrop
		}
	}
}

// flow maps the streams by the logarithm of their water. Level ground soaks up its own rain.
func (l *land) flow(ctx context.Context) ([]float32, error) {
	const brook, river = 5e-5, 0.02 // shares of the rain on the whole terrain
	water, wide := l.scratch, l.before
	if err := l.measure(ctx, l.grid, water, l.heights); err != nil {
		return nil, err
	}
	for i, slope := range water {
		water[i] = min(4*slope/l.typical, 1) / float32(l.count())
	}
	l.rain.gather(water)
	return wide, cmp.Or(l.blur(ctx, wide, water, 0.6), l.rows(ctx, func(z int) {
		row := wide[z*l.X:][:l.X]
		for x, share := range row {
			row[x] = 0
			if share > brook && l.original[z*l.X+x] > l.sea {
				row[x] = float32(min(math.Log(float64(share)/brook)/math.Log(river/brook), 1))
			}
		}
	}))
}

// addTo adds the original heights to a field of changes, in metres.
func (s *source) addTo(ctx context.Context, changes *mesh.Field) error {
	blocks, highest := changes.Blocks(changes.Bounds()), float32(s.surface.Range().High)
	return parallel.Each(ctx, len(blocks), func(buffers *[2][]float32, n int) error {
		block := blocks[n]
		heights, change := parallel.Resize(&buffers[0], block.Dx()*block.Dy()), parallel.Resize(&buffers[1], block.Dx()*block.Dy())
		if err := cmp.Or(s.surface.Read(block, heights), changes.Read(block, change)); err != nil {
			return err
		}
		for i, height := range heights {
			if above := float64(height) - s.low; above > 0 || s.sea < 0 {
				heights[i] = min(height+max(change[i], float32((leastKept-1)*above)), highest)
			}
		}
		return changes.Write(block, heights)
	})
}
