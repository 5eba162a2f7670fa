package erosion

import (
	"context"
	"image"
	"math"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// grid is the layout of a flat slice of samples: (x, z) is at z*X + x.
type grid image.Point

func (g grid) count() int { return g.X * g.Y }

// rows calls work for every row, on all cores.
func (g grid) rows(ctx context.Context, work func(z int)) error {
	band := max(1<<14/g.X, 1)
	return parallel.Each(ctx, (g.Y+band-1)/band, func(_ *struct{}, n int) error {
		for z := n * band; z < min((n+1)*band, g.Y); z++ {
			work(z)
		}
		return nil
	})
}

// around returns a row of values with those north and south of it. The border rows repeat.
func (g grid) around(values []float32, z int) (north, row, south []float32) {
	return values[max(z-1, 0)*g.X:][:g.X], values[z*g.X:][:g.X], values[min(z+1, g.Y-1)*g.X:][:g.X]
}

// blur writes values into dst, moved by share towards their 3 x 3 binomial mean.
func (g grid) blur(ctx context.Context, dst, values []float32, share float32) error {
	return g.rows(ctx, func(z int) {
		north, row, south := g.around(values, z)
		column := func(x int) float32 { return north[x] + south[x] + 2*row[x] }
		west, here := column(0), column(0)
		for x := range row {
			east := column(min(x+1, g.X-1))
			dst[z*g.X+x] = row[x] + share*((west+east+2*here)/16-row[x])
			west, here = here, east
		}
	})
}

// at interpolates values with Catmull-Rom cubics. The border samples repeat.
func (g grid) at(values []float32, x, z float64) (sum float32) {
	weights := func(t float32) [4]float32 {
		s := 1 - t
		return [4]float32{-t * s * s / 2, s + t*s*(1-1.5*t), t + t*s*(1-1.5*s), -t * t * s / 2}
	}
	left, top := math.Floor(x), math.Floor(z)
	across, down := weights(float32(x-left)), weights(float32(z-top))
	var columns [4]int
	for n := range columns {
		columns[n] = min(max(int(left)+n-1, 0), g.X-1)
	}
	for n, weight := range down {
		row := values[min(max(int(top)+n-1, 0), g.Y-1)*g.X:]
		sum += weight * (across[0]*row[columns[0]] + across[1]*row[columns[1]] + across[2]*row[columns[2]] + across[3]*row[columns[3]])
	}
	return sum
}

// read returns the samples of a field, resampled to the grid.
func (g grid) read(ctx context.Context, field *mesh.Field) ([]float32, error) {
	field, err := resample(ctx, field, image.Point(g))
	if err != nil {
		return nil, err
	}
	values := make([]float32, g.count())
	return values, field.Read(field.Bounds(), values)
}

// field returns values as a field, resampled to size.
func (g grid) field(ctx context.Context, values []float32, size grid) (*mesh.Field, error) {
	field, err := mesh.NewField(g.X, g.Y, 0)
	if err != nil {
		return nil, err
	}
	if err := field.Write(field.Bounds(), values); err != nil {
		return nil, err
	}
	return resample(ctx, field, image.Point(size))
}

func resample(ctx context.Context, field *mesh.Field, size image.Point) (*mesh.Field, error) {
	if field.Size() == size {
		return field, ctx.Err()
	}
	return mesh.Resample(ctx, field, mesh.ResampleOptions{Size: size, Monotone: true})
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// positive is max(v, 0), without a branch.
func positive(v float32) float32 {
	bits := math.Float32bits(v)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}
