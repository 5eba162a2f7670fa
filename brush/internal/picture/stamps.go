package picture

import "math"

// Stamps lists the built-in stamps. Each comes down to zero before its rim.
var Stamps = []Design{
	{"mountain", 385, true, 0.55, mountain},
	{"ridge", 385, true, 0.35, ridge},
	{"hills", 257, true, 0.2, just(hills)},
	{"volcano", 385, true, 0.45, just(volcano)},
	{"crater", 385, true, 0.25, just(crater)},
	{"mesa", 385, true, 0.3, just(mesa)},
	{"dunes", 385, true, 0.1, just(dunes)},
}

func mountain() relief {
	s := newSkeleton(3)
	for arm := range 5 {
		s.grow(joint{0, 0, 1}, 2*math.Pi*(float64(arm)+0.5*s.random.Float64())/5, 0.72+0.2*s.random.Float64(), 0.22, 2)
	}
	return s.relief(1.9)
}

func ridge() relief {
	s := newSkeleton(8)
	spine := []joint{{0.03, -0.86, 0.25}, {-0.02, -0.66, 0.55}, {-0.06, -0.48, 0.82}, {0.02, -0.3, 0.76}, {0.06, -0.1, 1},
		{0, 0.1, 0.85}, {-0.05, 0.29, 0.92}, {0.01, 0.48, 0.7}, {0.05, 0.66, 0.58}, {0, 0.86, 0.25}}
	for i, at := range spine[1:] {
		s.join(spine[i], at)
		if i < len(spine)-2 {
			for _, side := range []float64{-1, 1} {
				s.grow(at, math.Pi/2-side*(math.Pi/2-0.7*at.y+0.5*(s.random.Float64()-0.5)), (0.5+0.2*s.random.Float64())*at.height, 0.25*at.height, 1)
			}
		}
	}
	return s.relief(2.3)
}

func hills(x, y float64) float64 {
	edge := rise(1, 0.3, length(x, y))
	x, y = warp(20, x, y, 1.5, 0.06, 1)
	valley := grain(21, x, y, 1.9, 1) + 0.2*grain(24, x, y, 4, 2)
	return edge * (0.15 + math.Sqrt(valley*valley+0.02) + 0.3*grain(22, x, y, 1.2, 1) + 0.02*grain(23, x, y, 9, 2))
}

func volcano(x, y float64) float64 {
	const rim = 0.12
	edge := rise(1, 0.7, length(x, y))
	x, y = warp(30, x, y, 3, 0.025, 4)
	r := length(x, y)
	gullies := 0.07*math.Abs(rays(31, x, y, 2.2, 1))*rise(0.05, 0.35, r) + 0.035*math.Abs(rays(32, x, y, 5.5, 2))*rise(0.08, 0.4, r)
	cone := math.Exp(-2.9*(r-rim))*(1+0.25*x+gullies*(1+4*r)) - 0.05
	bowl := 0.78 + 0.3*(r/rim)*(r/rim)*(r/rim)
	return edge * max(0, softMin(cone, bowl, 0.03))
}

func crater(x, y float64) float64 {
	const rim = 0.56
	edge := rise(1, 0.7, length(x, y))
	x, y = warp(40, x, y, 3, 0.02, 4)
	r := length(x, y)
	streaks := rays(41, x, y, 4, 3)
	apron := 0.32 * math.Exp(-6*(r-rim)) * (1 + 0.5*streaks*rise(rim-0.05, 0.9, r))
	wall := (r / rim) * (r / rim) * (r / rim) * math.Sqrt(r/rim)
	bowl := -0.68 + wall + 0.03*streaks*rise(0.25, 0.45, r) + 0.025*math.Sin(60*r+4*grain(42, x, y, 3, 1))*rise(0.3, 0.45, r)
	peak := math.Exp(-r*r*70) * (0.22 + 0.12*grain(43, x, y, 9, 3))
	return edge * (softMin(apron, bowl, 0.04) + peak + 0.012*grain(44, x, y, 10, 3))
}

func mesa(x, y float64) float64 {
	edge := rise(1, 0.75, length(x, y))
	// The finer notches in the cliff's outline fade away down the scree.
	beyond := length(x*1.12, y) - 0.5 + 0.2*grain(54, x, y, 2.6, 2)
	notched := beyond + 0.035*grain(51, x, y, 9, 3)
	scree := 0.52 * math.Exp(-5*max(0, beyond-0.02+0.035*math.Abs(rays(52, x, y, 5, 2)))) * rise(0.55, 0.1, beyond)
	cliffs := 0.2*rise(0.035, 0.005, notched) + 0.26*rise(-0.02, -0.05, notched)
	return edge * (scree + cliffs + 0.012*grain(53, x, y, 5, 4))
}

// dunes lie across a wind that blows upwards: a long rise, then a short slip face.
func dunes(x, y float64) float64 {
	wave := func(phase float64) float64 {
		const crest = 0.72
		t := phase - math.Floor(phase)
		if t < crest {
			return 1 - math.Cos(t/crest*0.75*math.Pi)
		}
		t = (1 - t) / (1 - crest)
		return (1 - math.Cos(0.75*math.Pi)) * t * math.Sqrt(t)
	}
	phase := -2.8*y + 0.55*grain(60, x, 0.6*y, 1.5, 1) + 0.16*grain(61, x, 0.5*y, 4.5, 1)
	large := rise(-0.9, 0.6, grain(62, x, y, 1.8, 1))
	small := wave(2.3*phase + 1.2*x + 0.3*grain(63, x, y, 4, 1))
	return rise(1, 0.45, length(x, y)) * (0.3 + large*wave(phase) + 0.22*(1-large)*small)
}

// softMin is the lesser of a and b, with the corner between them rounded over about width.
func softMin(a, b, width float64) float64 { return (a + b - length(a-b, width)) / 2 }
