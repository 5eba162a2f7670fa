package picture

import (
	"math"
	"math/rand/v2"
)

// Footprints lists the built-in footprints. A stroke that they follow runs upwards.
var Footprints = []Design{
	{"square", 2, false, 0.5, just(func(_, _ float64) float64 { return 1 })},
	{"cloud", 257, true, 0.2, just(cloud)},
	{"crags", 257, true, 0.2, just(crags)},
	{"slabs", 257, true, 0.2, slabs},
	{"spatter", 257, true, 0.2, spatter},
	{"rake", 257, true, 0.2, just(rake)},
}

func cloud(x, y float64) float64 {
	x, y = warp(1, x, y, 1.5, 0.15, 2)
	return rise(-0.1, 1.25, 1-0.75*(x*x+y*y)+0.6*grain(2, x, y, 2.2, 5)) * rise(1, 0.7, length(x, y))
}

// crags is noise folded into sharp crests.
func crags(x, y float64) float64 {
	edge := rise(1, 0.7, length(x, y))
	x, y = warp(3, x, y, 2, 0.12, 2)
	sum, weight := 0.0, 1.0
	for octave := range 4 {
		crest := 1 - math.Abs(grain(4+uint64(octave), x, y, 1.4*float64(int(1)<<octave), 1))
		sum, weight = sum+weight*crest*crest, weight*0.5*crest
	}
	return sum * edge
}

// spot is a place with a size and a height.
type spot struct{ x, y, size, height float64 }

// scatter returns spots within reach of the middle that do not overlap, the largest first.
func scatter(seed uint64, tries int, reach, largest, smallest float64) (spots []spot) {
	random := rand.New(rand.NewPCG(seed, 0))
	for try := range tries {
		s := spot{reach * (2*random.Float64() - 1), reach * (2*random.Float64() - 1), 0, random.Float64()}
		s.size = largest * math.Pow(smallest/largest, math.Sqrt(float64(try)/float64(tries)))
		free := length(s.x, s.y)+s.size < reach
		for _, other := range spots {
			free = free && length(s.x-other.x, s.y-other.y) > s.size+other.size
		}
		if free {
			spots = append(spots, s)
		}
	}
	return spots
}

// slabs is a Voronoi diagram with cracks between its cells.
func slabs() relief {
	spots := scatter(5, 120, 1.2, 0.2, 0.1)
	return func(x, y float64) float64 {
		edge := rise(1, 0.8, length(x, y))
		x, y = warp(6, x, y, 5, 0.02, 2)
		nearest, first, second := spot{}, math.Inf(1), math.Inf(1)
		for _, s := range spots {
			if d := (x-s.x)*(x-s.x) + (y-s.y)*(y-s.y); d < first {
				nearest, first, second = s, d, first
			} else if d < second {
				second = d
			}
		}
		return edge * (0.25 + (0.4+0.35*nearest.height)*rise(0, 0.12, math.Sqrt(second)-math.Sqrt(first)))
	}
}

func spatter() relief {
	spots := scatter(7, 160, 0.92, 0.24, 0.05)
	return func(x, y float64) float64 {
		x, y = warp(8, x, y, 6, 0.03, 2)
		for _, s := range spots {
			if inside := 1 - ((x-s.x)*(x-s.x)+(y-s.y)*(y-s.y))/(s.size*s.size); inside > 0 {
				return math.Sqrt(s.size) * (0.7 + 0.3*s.height) * rise(0, 1, inside)
			}
		}
		return 0
	}
}

func rake(x, y float64) float64 {
	tine := 0.5 + 0.5*math.Cos(2*math.Pi*(3.5*x+0.15*grain(9, x, 0, 2, 1)))
	return (0.2 + tine*(0.7+0.25*grain(10, x, 0, 3, 1))) * rise(1, 0.75, length(x, y))
}
