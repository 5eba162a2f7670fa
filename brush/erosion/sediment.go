package erosion

import "context"

// settle carries a share of all that has been cut downstream, and drops it where the way is too gentle
// to carry it. Each pass raises its own beds, so the next finds others: this sweeps out fans.
func (l *land) settle(ctx context.Context, step func()) error {
	if l.settles == 0 {
		return nil
	}
	supply := l.before
	for i := range supply {
		supply[i] = positive(l.original[i]-l.heights[i]) * l.supply / float32(l.settles)
	}
	for pass := range l.settles {
		if err := l.route(ctx, l.cuts+pass); err != nil {
			return err
		}
		// The floods dwindle, so that the last ones smooth the fans and leave no raised beds.
		left := 1 - (float32(pass)+0.5)/float32(l.settles)
		for i, mean := range supply {
			l.scratch[i] = 3 * left * left * mean
		}
		l.carry(l.scratch)
		if err := l.spread(ctx, left); err != nil {
			return err
		}
		step()
	}
	return nil
}

// carry moves each sample's load down the streams.
func (l *land) carry(load []float32) {
	rain := l.rain
	const heap = 12 // how far one pass may overfill a bed, which then spreads
	fanDrop := 0.4 * l.typical / float32(l.cells)
	river := 0.05 * float32(l.count()) // the area from which a stream's fan grows flatter
	rate := 0.2 * min(fanCells/float32(l.cells), 3)
	for _, i := range rain.order {
		direction := rain.towards[i]
		if direction == nowhere {
			continue
		}
		next := i + rain.offsets[direction]
		needed := fanDrop * rain.lengths[direction] / sqrt(sqrt(1+rain.area[i]/river))
		room := positive(needed - positive(l.heights[i]-l.heights[next]))
		laid := min(load[i]*rate*room/needed, heap*room)
		l.heights[i] += laid
		l.deposit[i] += laid
		load[next] += load[i] - laid
	}
}

// spread lets sediment, but never rock, creep to lower neighbours. Firm sediment, up to 1, holds gentle slopes.
func (l *land) spread(ctx context.Context, firm float32) error {
	const creep = 0.2
	stands := 1e-9 + 0.4*firm*firm*l.typical/float32(l.cells)
	err := l.rows(ctx, func(z int) {
		north, row, south := l.around(l.heights, z)
		northDeposit, deposit, southDeposit := l.around(l.deposit, z)
		for x, height := range row {
			from := func(other, otherDeposit float32) float32 {
				rise := other - height
				return min(max(rise*rise/(rise*rise+stands*stands)*rise, -deposit[x]), otherDeposit)
			}
			west, east := max(x-1, 0), min(x+1, l.X-1)
			l.scratch[z*l.X+x] = from(north[x], northDeposit[x]) + from(south[x], southDeposit[x]) + from(row[west], deposit[west]) + from(row[east], deposit[east])
		}
	})
	for i, gain := range l.scratch {
		if l.original[i] > l.sea {
			l.heights[i] += creep * gain
			l.deposit[i] += creep * gain
		}
	}
	return err
}
