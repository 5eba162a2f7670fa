package splat

import (
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// lattice is count samples each way, from first on and step apart, all on the terrain.
type lattice struct {
	first image.Point
	step  int
	count image.Point
}

func (l lattice) length() int { return l.count.X * l.count.Y }

func (l lattice) bounds() image.Rectangle {
	return image.Rectangle{l.first, l.first.Add(l.count.Sub(image.Pt(1, 1)).Mul(l.step)).Add(image.Pt(1, 1))}
}

// grid is a field or a surface.
type grid interface {
	Read(region image.Rectangle, dst []float32) error
	ReadEvery(first image.Point, step int, count image.Point, dst []float32) error
}

// copyFrom reads the samples at an offset from the lattice's. Whole rows are much the quicker.
func (l lattice) copyFrom(g grid, offset image.Point, dst []float32) error {
	if l.step == 1 {
		return g.Read(l.bounds().Add(offset), dst)
	}
	return g.ReadEvery(l.first.Add(offset), l.step, l.count, dst)
}

// weigher holds the buffers of one call, each with a value for every sample of its lattice.
type weigher struct {
	lattice
	values        [measures][]float32
	measured      [measures]bool
	before, after []float32
	shares        [MaxMaterials][]float32
	rest, added   []float32
	weights       []Weights
}

func (w *weigher) weigh(c Cover, s mesh.Surface, at lattice) ([]Weights, error) {
	w.lattice, w.measured = at, [measures]bool{}
	shares := w.shares[:max(len(c.Materials), 1)]
	for i := range shares {
		clear(parallel.Resize(&shares[i], at.length()))
	}
	rest := parallel.Resize(&w.rest, at.length())
	fill(rest, 1)

	// Everything is laid from the top down, and takes its part of what is still uncovered.
	for i := min(len(c.Paint), len(shares)) - 1; i >= 0; i-- {
		painted, err := w.read(c.Paint[i])
		if err != nil {
			return nil, err
		}
		for j, share := range painted {
			share = min(unit(share), rest[j])
			shares[i][j] = share
			rest[j] -= share
		}
	}
	for i := min(len(c.Laid), len(shares)) - 1; i >= 0; i-- {
		laid, err := w.read(c.Laid[i])
		if err != nil {
			return nil, err
		}
		w.lay(shares[i], laid)
	}
	for i := len(shares) - 1; i > 0; i-- {
		ruled, err := w.rule(c, s, i)
		if err != nil {
			return nil, err
		}
		w.lay(shares[i], ruled)
	}
	return w.round(shares), nil
}

// read returns a field's samples, or none if they are all zero.
func (w *weigher) read(f *mesh.Field) ([]float32, error) {
	if f == nil {
		return nil, nil
	}
	if _, high := f.Extremes(w.bounds()); high <= 0 {
		return nil, nil
	}
	samples := parallel.Resize(&w.added, w.length())
	return samples, w.copyFrom(f, image.Point{}, samples)
}

// lay adds to shares the given parts of what is uncovered.
func (w *weigher) lay(shares, parts []float32) {
	for j, part := range parts {
		if part > 0 {
			share := unit(part) * w.rest[j]
			shares[j] += share
			w.rest[j] -= share
		}
	}
}

// round turns shares into weights. Rounding the running total keeps the sum exact and a zero share
// zero. The first material takes what is left.
func (w *weigher) round(shares [][]float32) []Weights {
	weights := parallel.Resize(&w.weights, w.length())
	for j := range weights {
		weights[j] = Weights{255}
	}
	totals := shares[0]
	clear(totals)
	for i := 1; i < len(shares); i++ {
		for j, share := range shares[i] {
			if share > 0 {
				totals[j] += share
				left := uint8(max(255-int(totals[j]*255+0.5), 0))
				weights[j][0], weights[j][i] = left, weights[j][0]-left
			}
		}
	}
	return weights
}

// unit limits v to 0 to 1.
func unit(v float32) float32 {
	if v < 0 {
		return 0
	}
	if v > 1 {
		return 1
	}
	return v
}

func fill(values []float32, v float32) {
	for i := range values {
		values[i] = v
	}
}
