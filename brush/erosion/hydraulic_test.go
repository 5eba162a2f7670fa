package erosion

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terrain-editor/brush/noise"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/parallel"
)

func erode(t meshtest.Failer, h Hydraulic, s mesh.Surface) Result {
	t.Helper()
	r, err := h.Run(context.Background(), s, nil)
	meshtest.Must(t, err)
	return r
}

func generated(t testing.TB, preset noise.Preset, side int) mesh.Surface {
	spacing := mesh.Spacing{X: 2048 / float64(side-1), Z: 2048 / float64(side-1)}
	field, err := noise.Generator{Preset: preset, Seed: 1, Extent: 2048, High: 256}.Field(t.Context(), image.Pt(side, side), spacing, nil)
	meshtest.Must(t, err)
	return mesh.NewSurface(field, spacing)
}

// streams is the network that steepest descent finds in some heights, without this package's routing.
type streams struct {
	beds      []int // samples that drain at least 20 others
	junctions int
	order     int // Strahler's
	stranded  int // beds that end in a pit
}

func traceStreams(g grid, heights []float32, within func(i int) bool) (s streams) {
	downwards := make([]int, len(heights))
	for i := range downwards {
		downwards[i] = i
	}
	slices.SortFunc(downwards, func(a, b int) int { return cmp.Compare(heights[b], heights[a]) })
	area, inflows := make([]int, len(heights)), make([][]int, len(heights))
	for _, i := range downwards {
		if !within(i) {
			continue
		}
		next := lowest(heights, g.X, i)
		if area[next] += area[i] + 1; area[i] < 20 {
			continue
		}
		order, in := 1, inflows[i]
		if slices.Sort(in); len(in) > 0 {
			order = in[len(in)-1]
		}
		if len(in) > 1 {
			s.junctions++
			order = max(order, in[len(in)-2]+1)
		}
		if next == i {
			s.stranded++
		}
		s.beds, s.order, inflows[next] = append(s.beds, i), max(s.order, order), append(inflows[next], order)
	}
	return s
}

func TestADomeGainsValleysAndFans(t *testing.T) {
	const side = 257
	s, g := shaped(t, side, dome), grid{side, side}
	r := erode(t, DefaultHydraulic(), s)
	heights, cut, deposit, flow := samples(t, r.Heights), depths(t, s, r.Heights), samples(t, r.Deposit), samples(t, r.Flow)
	radius := func(i int) float64 {
		return math.Hypot(float64(i%side-side/2), float64(i/side-side/2)) / (side / 2) / domeRadius
	}
	ring := func(values []float32, at float64) (found []float32) {
		for step := range 360 {
			sin, cos := math.Sincos(float64(step) * math.Pi / 180)
			found = append(found, values[int(side/2.0+at*domeRadius*sin*side/2)*side+int(side/2.0+at*domeRadius*cos*side/2)])
		}
		return found
	}

	t.Run("connected and branching", func(t *testing.T) {
		network := traceStreams(g, heights, func(i int) bool { return radius(i) < 0.9 })
		if network.stranded > 0 || network.order < 3 || network.junctions < 80 {
			t.Errorf("%d streams end in pits; the order is %d, with %d junctions", network.stranded, network.order, network.junctions)
		}
		// Water also gathers on a smooth dome, where no bed has a bank.
		inValleys := 0
		for _, i := range network.beds {
			across := func(step int) float32 { return min(heights[i-2*step], heights[i+2*step]) - heights[i] }
			if max(across(1), across(side), across(side+1), across(side-1)) > 1 {
				inValleys++
			}
		}
		if relief := ring(heights, 0.5); inValleys < len(network.beds)/4 || slices.Max(relief)-slices.Min(relief) < 40 {
			t.Errorf("%d of %d beds are in valleys, and half way down heights span %g m", inValleys, len(network.beds), slices.Max(relief)-slices.Min(relief))
		}
		if summit := slices.Max(heights); summit < 290 || summit > 310 {
			t.Errorf("the summit of 310 m is now at %g m", summit)
		}
	})

	t.Run("fans", func(t *testing.T) {
		foot, top, far := ring(deposit, 1.05), ring(deposit, 0.2), ring(deposit, 1.4)
		if mean := total(foot) / 360; mean < 1.5 || total(top) > total(foot)/5 || total(far) > total(foot)/5 || float64(slices.Max(foot)) < 1.5*mean {
			t.Errorf("mean sediment is %g m near the top, %g m (at most %g) at the foot and %g m beyond", total(top)/360, mean, slices.Max(foot), total(far)/360)
		}
		if c := correlation(foot, ring(cut, 0.65)); c < 0.1 {
			t.Errorf("the fans do not lie below the valleys: the correlation is %g", c)
		}
		if c := correlation(foot, ring(heights, 1.05)); c < 0.95 {
			t.Errorf("the map of sediment does not match the ground: the correlation is %g", c)
		}
	})

	t.Run("flow", func(t *testing.T) {
		if summit, most := flow[g.count()/2], slices.Max(flow); summit > 0.1 || most < 0.8 || slices.Min(flow) != 0 {
			t.Errorf("flow is %g on the summit, and from %g to %g", summit, slices.Min(flow), most)
		}
		if c := correlation(ring(flow, 0.5), ring(heights, 0.5)); c > -0.4 {
			t.Errorf("the flow does not keep to the valleys: the correlation with height is %g", c)
		}
	})

	t.Run("no favoured direction", func(t *testing.T) {
		// Streaks along the axes or the diagonals would crowd the slopes' bearings into one of these.
		var bearings [4]float64
		for i := range heights {
			if radius(i) < 0.9 {
				rise := func(along, across int) float64 {
					return float64(4*(heights[i+along]-heights[i-along]) + heights[i+along+across] - heights[i-along+across] + heights[i+along-across] - heights[i-along-across])
				}
				bearings[int(math.Atan2(rise(1, side), rise(side, 1))/(math.Pi/8)+16.5)%4]++
			}
		}
		if slices.Max(bearings[:]) > 1.3*slices.Min(bearings[:]) {
			t.Errorf("slopes that face an axis, between, a diagonal and between: %v", bearings)
		}
	})
}

func TestRoughGroundIsLeftWithoutPitsOrSpikes(t *testing.T) {
	s := shaped(t, 130, func(x, z float64) float64 { return dome(x, z) + 4*noise.Fractal(1, 30*x, 30*z, 2) })
	before, _ := countPits(grid{130, 130}, meshtest.Samples(t, s), 0)
	pits, spikes := countPits(grid{130, 130}, samples(t, erode(t, DefaultHydraulic(), s).Heights), 15)
	if before < 200 || pits > 0 || spikes > 0 {
		t.Errorf("%d pits became %d, with %d spikes", before, pits, spikes)
	}
}

func TestACraterStaysAndItsWallsAreCut(t *testing.T) {
	s := shaped(t, 129, func(x, z float64) float64 { return 10 + 300*math.Exp(-12*math.Pow(math.Hypot(x, z)-0.6, 2)) })
	r := erode(t, DefaultHydraulic(), s)
	wall := depths(t, s, r.Heights)[40*129+50:][:29]
	if floor := r.Heights.At(64, 64); floor > 80 || r.Deposit.At(64, 64) <= 0 || slices.Max(wall) < 15 {
		t.Errorf("the floor is at %g m under %g m of sediment, and the inner wall is cut by %g m", floor, r.Deposit.At(64, 64), slices.Max(wall))
	}
}

func TestSedimentShelvesToTheWater(t *testing.T) {
	field := shaped(t, 129, func(x, z float64) float64 { return dome(x, z) - 9.9 }).Field()
	meshtest.Must(t, field.Write(image.Rect(110, 0, 111, 129), make([]float32, 129)))
	h := DefaultHydraulic()
	h.Sediment = 1
	s := mesh.NewSurface(field, mesh.Spacing{X: 16, Z: 16})
	heights := erode(t, h, s).Heights
	for z := range 129 {
		if water, bank := heights.At(110, z), heights.At(109, z); water != 0 || bank <= 0 || bank > 5 {
			t.Fatalf("row %d: the water is at %g m and its bank at %g m", z, water, bank)
		}
	}
}

func TestValleysAreAlikeAtAnySize(t *testing.T) {
	s := shaped(t, 129, dome)
	want := depths(t, s, erode(t, DefaultHydraulic(), s).Heights)

	larger := mesh.NewSurface(s.Field(), mesh.Spacing{X: 40 * s.Spacing().X, Z: 40 * s.Spacing().Z})
	if !slices.Equal(want, depths(t, s, erode(t, DefaultHydraulic(), larger).Heights)) {
		t.Error("a wider world erodes differently")
	}
	finer, err := resample(t.Context(), erode(t, DefaultHydraulic(), shaped(t, 200, dome)).Heights, s.Size())
	meshtest.Must(t, err)
	got := depths(t, s, finer)
	if c, ratio := correlation(want, got), total(got)/total(want); c < 0.9 || math.Abs(ratio-1) > 0.25 {
		t.Errorf("with more samples the cut correlates by %g, and is %g times as large", c, ratio)
	}
}

func TestEachSettingDoesItsJob(t *testing.T) {
	s := shaped(t, 129, dome)
	with := func(change func(*Hydraulic)) Result {
		h := DefaultHydraulic()
		change(&h)
		return erode(t, h, s)
	}
	cut := func(r Result) float64 { return total(depths(t, s, r.Heights)) }
	usual := with(func(*Hydraulic) {})
	if !with(func(h *Hydraulic) { h.Amount = 0 }).Heights.Equal(s.Field()) {
		t.Error("no erosion changes the heights")
	}
	for name, change := range map[string]func(*Hydraulic){
		"amount": func(h *Hydraulic) { h.Amount = 1 }, "scale": func(h *Hydraulic) { h.Scale = 1 }, "detail": func(h *Hydraulic) { h.Detail = 1 },
	} {
		if more := cut(with(change)); more < 1.01*cut(usual) {
			t.Errorf("more %s cuts %g, against %g", name, more, cut(usual))
		}
	}
	if bare := with(func(h *Hydraulic) { h.Sediment = 0 }); total(samples(t, bare.Deposit)) > total(samples(t, usual.Deposit))/5 {
		t.Error("sediment settles although there is to be none")
	}
	if with(func(h *Hydraulic) { h.Seed++ }).Heights.Equal(usual.Heights) {
		t.Error("the seed changes nothing")
	}
}

// anySurface draws a small terrain of any shape, from level to pure noise.
func anySurface(t *rapid.T) mesh.Surface {
	side, length := rapid.IntRange(2, 14), rapid.SampledFrom([]float64{0.01, 1, 3, 500})
	base, relief := rapid.SampledFrom([]float64{-50, 0, 8000}).Draw(t, "base"), rapid.SampledFrom([]float64{0, 1e-3, 100, 1e6}).Draw(t, "relief")
	seed, levels := rapid.Uint64().Draw(t, "seed"), rapid.SampledFrom([]float64{2, 1e6}).Draw(t, "levels")
	field := meshtest.Field(t, side.Draw(t, "width"), side.Draw(t, "depth"), func(x, z int) float32 {
		return float32(base + relief*math.Floor(levels*chance(seed, 100*z+x))/levels)
	})
	return mesh.NewSurface(field, mesh.Spacing{X: length.Draw(t, "x"), Z: length.Draw(t, "z")})
}

func TestAnyErosionKeepsTheSeaAndTheRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, share := anySurface(t), rapid.Float64Range(0, 1)
		h := Hydraulic{share.Draw(t, "amount"), share.Draw(t, "scale"), share.Draw(t, "detail"), share.Draw(t, "sediment"), 1, rapid.SampledFrom([]float64{-1e9, 0, 20}).Draw(t, "sea")}
		r, bounds := erode(t, h, s), s.Range()
		before, flow, deposit := meshtest.Samples(t, s), samples(t, r.Flow), samples(t, r.Deposit)
		for i, height := range samples(t, r.Heights) {
			if float64(before[i]) <= h.SeaLevel && height != before[i] || float64(height) < min(h.SeaLevel, float64(before[i])) ||
				float64(height) < bounds.Low || float64(height) > bounds.High || flow[i] < 0 || flow[i] > 1 || deposit[i] < 0 {
				t.Fatalf("sample %d went from %g to %g m in %v, with flow %g and deposit %g", i, before[i], height, bounds, flow[i], deposit[i])
			}
		}
	})
}

func TestEverySampleDrainsToTheBorderOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySurface(t)
		g := grid(s.Size())
		rain := newDrainage(g, 1)
		meshtest.Must(t, rain.route(t.Context(), meshtest.Samples(t, s), -1e9, 1e9, 1))
		area := make([]float32, g.count())
		for i := range int32(g.count()) {
			for steps := 0; ; i, steps = rain.next(i), steps+1 {
				if area[i]++; onBorder(g, int(i)) {
					break
				} else if steps > len(area) {
					t.Fatalf("the water is caught at sample %d", i)
				}
			}
		}
		if !slices.Equal(area, rain.area) {
			t.Fatalf("the areas are %v, want %v", rain.area, area)
		}
	})
}

// operations are both kinds of erosion, for what they promise alike.
var operations = map[string]func(context.Context, mesh.Surface, parallel.Progress) (*mesh.Field, error){
	"thermal": DefaultThermal().Run,
	"hydraulic": func(ctx context.Context, s mesh.Surface, progress parallel.Progress) (*mesh.Field, error) {
		r, err := DefaultHydraulic().Run(ctx, s, progress)
		return r.Heights, err
	},
}

func TestProgressCancellingAndCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	s := generated(t, noise.Island, 140)
	for name, run := range operations {
		var fractions []float64
		runtime.GOMAXPROCS(1)
		alone, err := run(t.Context(), s, func(fraction float64) { fractions = append(fractions, fraction) })
		meshtest.Must(t, err)
		if len(fractions) < 6 || !slices.IsSorted(fractions) || fractions[len(fractions)-1] != 1 {
			t.Errorf("%s reports %v", name, fractions)
		}
		runtime.GOMAXPROCS(5)
		if shared, err := run(t.Context(), s, nil); err != nil || !shared.Equal(alone) || alone.Equal(s.Field()) {
			t.Errorf("%s depends on the cores or does nothing: %v", name, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		reports := 0
		if _, err := run(ctx, s, func(float64) { reports++; cancel() }); !errors.Is(err, context.Canceled) || reports != 1 {
			t.Errorf("%s, once cancelled, made %d steps and returned %v", name, reports, err)
		}
		cancel()
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for says, err := range map[string]error{
		"amount 2": Hydraulic{Amount: 2}.Check(), "scale -1": Hydraulic{Scale: -1}.Check(), "detail NaN": Hydraulic{Detail: math.NaN()}.Check(),
		"sediment +Inf": Hydraulic{Sediment: math.Inf(1)}.Check(), "sea level NaN": Hydraulic{SeaLevel: math.NaN()}.Check(),
		"90 degrees": Thermal{Talus: 90}.Check(), "NaN degrees": Thermal{Talus: math.NaN()}.Check(), "amount -1": Thermal{Talus: 30, Amount: -1}.Check(),
	} {
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func BenchmarkHydraulic(b *testing.B) {
	for _, side := range []int{513, 1025, 2049} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			s := generated(b, noise.Mountains, side)
			for b.Loop() {
				erode(b, DefaultHydraulic(), s)
			}
		})
	}
}
