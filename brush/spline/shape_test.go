package spline

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/internal/interp"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// nearestOn returns how far a place is from a line, and the line's height there, by trying all of it.
func nearestOn(line []mgl64.Vec3, x, z float64) (distance, height float64) {
	distance = math.Inf(1)
	for i := 1; i < len(line); i++ {
		a, way := line[i-1], line[i].Sub(line[i-1])
		p := a.Add(way.Mul(mgl64.Clamp(((x-a[0])*way[0]+(z-a[2])*way[2])/(way[0]*way[0]+way[2]*way[2]), 0, 1)))
		if d := math.Hypot(p[0]-x, p[2]-z); d < distance {
			distance, height = d, p[1]
		}
	}
	return distance, height
}

// steepest returns the greatest rise over run between neighbouring samples.
func steepest(t *testing.T, s mesh.Surface) (slope float64) {
	heights, width := meshtest.Samples(t, s), s.Size().X
	for i, h := range heights[:len(heights)-width] {
		slope = max(slope, math.Abs(float64(heights[i+width]-h))/s.Spacing().Z)
		if (i+1)%width > 0 {
			slope = max(slope, math.Abs(float64(heights[i+1]-h))/s.Spacing().X)
		}
	}
	return slope
}

func TestAGentleRoadIsTheNearestPointsCrossSection(t *testing.T) {
	below := land(t, 200, 1, func(x, z float64) float64 { return hills(x/2, z/2) / 2 })
	p := through(Road, 20, 20, 80, 60, 110, 130, 180, 170)
	p.Profile, p.Depth = Round, 0.4
	c, after := lay(t, p, below)
	s, shares := &c.section, make([]float32, 201*201)
	c.Cover(below.Bounds(), shares)
	for i, share := range shares {
		x, z := i%201, i/201
		distance, level := nearestOn(c.Line(), float64(x), float64(z))
		want := interp.Mix(float64(below.At(x, z)), level+s.camber(distance), s.share(distance, p.Shoulder))
		near(t, "the height", float64(after.At(x, z)), want, 0.02)
		near(t, "the material's share", float64(share), interp.Ease((p.Width/2+1-distance)/2), 0.02)
	}
	near(t, "the crown", heightAt(after, c, 100, 0)-heightAt(after, c, 100, 4), p.Depth, 0.06)
}

func TestSlabsFindEverySampleThatTheyReach(t *testing.T) {
	below := mesh.NewSurface(meshtest.Rough(t, 60, 50, 2), mesh.Spacing{X: 2, Z: 3})
	for seed := range 18 {
		p := scribble(kinds[seed/3%3], seed, 10, 120)
		c, after := lay(t, p, below)
		heights, slabs := meshtest.Samples(t, below), c.strips[0].slabs
		for i := range slabs {
			slabs[i].across, slabs[i].fan = below.Bounds(), below.Bounds()
		}
		c.Reshape(below.Bounds(), heights)
		if !slices.Equal(heights, meshtest.Samples(t, after)) {
			t.Fatalf("seed %d: trying every sample in every slab gives other heights", seed)
		}
	}
}

func TestARoadIsLevelAcrossAndKeepsItsGrade(t *testing.T) {
	for _, spacing := range []float64{0.5, 1, 2} {
		p := through(Road, 20, 20, 150, 40, 170, 60, 150, 80, 40, 110, 60, 170, 180, 180)
		p.Width = 12
		c, after := lay(t, p, land(t, 200, spacing, hills))
		aside := p.Width/2 - 1.5*spacing
		for along := 1.0; along < c.Length()-3; along++ {
			near(t, "the tilt", heightAt(after, c, along, aside)-heightAt(after, c, along, -aside), 0, 0.05)
			near(t, "the grade", heightAt(after, c, along+2, 0)-heightAt(after, c, along, 0), 0, 2*p.Grade/100*1.01)
		}
		near(t, "the steepest grade", c.SteepestGrade(), p.Grade-0.5, 0.51)
	}
}

func TestATangledRoadKeepsItsGrade(t *testing.T) {
	below := land(t, 160, 1, func(x, z float64) float64 { return hills(x, z) + hillside(x, z) })
	for seed := range 60 {
		p := scribble(Road, seed, 5, 155)
		p.Grade = float64(seed%4) * 6
		if seed%5 == 0 {
			p.Symmetry = "rotate-3"
		}
		c, after := lay(t, p, below)
		for along := 0.0; along < c.Length()-4; along++ {
			if at, _ := c.At(along); min(at[0], at[2]) > 5 && max(at[0], at[2]) < 155 {
				if rise := math.Abs(heightAt(after, c, along+4, 0) - heightAt(after, c, along, 0)); rise > 4*p.Grade/100*1.1+1e-3 {
					t.Errorf("seed %d: the road climbs %.3g m in 4 m after %g m, at a grade of %g", seed, rise, along, p.Grade)
					break
				}
			}
		}
	}
}

func TestARoadBalancesCutAndFill(t *testing.T) {
	below := land(t, 600, 2, func(x, _ float64) float64 { return 25 * math.Exp(-(x-300)*(x-300)/1800) })
	c, after := lay(t, through(Road, 10, 300, 590, 300), below)
	var cut, fill float64
	for along := 0.0; along < c.Length(); along++ {
		earth := heightAt(after, c, along, 0) - heightAt(below, c, along, 0)
		cut, fill = cut+max(-earth, 0), fill+max(earth, 0)
	}
	near(t, "the cut over the fill", cut/fill, 1, 0.05)
	near(t, "the ends", heightAt(after, c, 0, 0)+heightAt(after, c, c.Length(), 0), 0, 1e-3)
}

func TestLiftRaisesAPoint(t *testing.T) {
	below := land(t, 400, 4, plain)
	for _, kind := range kinds {
		p := through(kind, 20, 200, 200, 200, 380, 200)
		_, before := lay(t, p, below)
		p.Points[0].Lift, p.Points[1].Lift = 2, 2
		_, after := lay(t, p, below)
		near(t, string(kind), float64(after.At(50, 50)-before.At(50, 50)), 2, 0.1)
	}
}

// The least squares are found where no run of heights can move together and gain by it.
func TestFitGradeFindsTheLeastSquares(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		n := 2 + random.IntN(20)
		wanted, weights, climbs := make([]float64, n), make([]float64, n), make([]float64, n)
		for i := range n {
			wanted[i], weights[i], climbs[i] = 10*random.Float64(), 0.1+random.Float64(), max(3*random.Float64()-0.5, 0)
		}
		cost := func(heights []float64) (sum float64) {
			for i, h := range heights {
				if i > 0 && math.Abs(h-heights[i-1]) > climbs[i]+1e-9 {
					return math.Inf(1)
				}
				sum += weights[i] * (h - wanted[i]) * (h - wanted[i])
			}
			return sum
		}
		fitted := slices.Clone(wanted)
		fitGrade(fitted, weights, climbs)
		for pair := range 2 * n * n {
			moved := slices.Clone(fitted)
			for i := pair / 2 / n; i <= pair/2%n; i++ {
				moved[i] += float64(pair%2*2-1) * 1e-4
			}
			if least := cost(fitted); math.IsInf(least, 1) || cost(moved) < least {
				t.Fatalf("%v costs %g, and %v only %g", fitted, least, moved, cost(moved))
			}
		}
	}
}

func TestARiverOnlyCutsAndOnlyRunsDownhill(t *testing.T) {
	for seed := range 60 {
		below := mesh.NewSurface(meshtest.Rough(t, 120, 120, uint64(seed)), mesh.Spacing{X: 2, Z: 2})
		p := scribble(River, seed, 20, 220)
		p.Depth *= float64(seed % 4)
		p.Points[1].Lift = 20
		c, after := lay(t, p, below)
		ground := meshtest.Samples(t, below)
		for i, h := range meshtest.Samples(t, after) {
			if h > ground[i] {
				t.Fatalf("seed %d: the river raised sample %d", seed, i)
			}
		}
		lowest := math.Inf(1)
		for along := 0.0; along < c.Length(); along += 0.5 {
			bed := heightAt(after, c, along, 0)
			if bed > lowest+0.01 {
				t.Errorf("seed %d: after %g m the bed has risen by %g m", seed, along, bed-lowest)
				break
			}
			lowest = min(lowest, bed)
		}
	}
}

func TestARiverHoldsItsDepthOnAHillside(t *testing.T) {
	for _, profile := range Profiles() {
		p := through(River, 180, 100, 20, 100)
		p.Profile = profile
		c, after := lay(t, p, land(t, 200, 1, hillside))
		bed := heightAt(after, c, 80, 0)
		near(t, "the depth below the lower bank", hillside(100, 92)-bed, p.Depth+0.5, 0.5)
		near(t, "the bed halfway out", heightAt(after, c, 80, 4)-bed, map[Profile]float64{Round: 0.55, Sharp: 1.3}[profile], 0.1)
	}
}

func TestARidgeRisesAndTapers(t *testing.T) {
	below := land(t, 800, 4, hillside)
	for _, profile := range Profiles() {
		p := through(Ridge, 100, 400, 700, 400)
		p.Profile = profile
		c, after := lay(t, p, below)
		rise := func(along, aside float64) float64 {
			return heightAt(after, c, along, aside) - heightAt(below, c, along, aside)
		}
		near(t, "the crest", rise(300, 0), 0.8*p.Depth, 0.2*p.Depth+1e-3)
		near(t, "the flank", rise(300, 50), 0.5*p.Depth, 0.4*p.Depth)
		near(t, "near the end", rise(40, 0), 0.15*p.Depth, 0.1*p.Depth)
		near(t, "the ends and the foot", rise(0, 0)+rise(600, 0)+rise(300, 100), 0, 1e-3)
		crest, _ := c.At(300)
		near(t, "the line", crest[1], heightAt(after, c, 300, 0), 0.1)
	}
}

// On fine samples a bank is no steeper than on coarse ones, but a jump is.
func TestTanglesMakeNoCliffs(t *testing.T) {
	below := land(t, 100, 0.4, hillside)
	for seed := range 45 {
		p := scribble(kinds[seed/3%3], seed, 15, 85)
		if p.Kind == Ridge {
			p.Width, p.Shoulder, p.Depth = p.Width/2, 20, 8
		}
		if _, after := lay(t, p, below); steepest(t, after) > 2.5 {
			t.Errorf("seed %d: the %s has a slope of %.3g", seed, p.Kind, steepest(t, after))
		}
	}
}

func TestAwkwardPathsMakeCleanGround(t *testing.T) {
	below := land(t, 120, 1, hillside)
	for name, places := range map[string][]float64{
		"hairpin":        {10, 50, 100, 52, 104, 56, 100, 60, 10, 62},
		"there and back": {20, 20, 90, 60, 20, 20},
		"crossing":       {10, 10, 100, 100, 100, 20, 10, 100},
		"from far away":  {-1e8, 60, 60, 60, 1e8, 70},
		"along an edge":  {-20, 0, 140, 0},
		"tiny":           {60, 60, 60.2, 60.1, 60, 60.3},
	} {
		for _, kind := range []Kind{Road, River} {
			for _, width := range []float64{0.01, 8} {
				p := through(kind, places...)
				p.Width, p.Profile = width, Flat
				c, after := lay(t, p, below)
				if slope := steepest(t, after); slope > 2 || after.Field().Equal(below.Field()) {
					t.Errorf("%s: a %s %g m wide has a slope of %.3g, in %v", name, kind, width, slope, c.Bounds())
				}
			}
		}
	}
}

func TestCoverOnlyRaisesShares(t *testing.T) {
	below := land(t, 400, 2, plain)
	for _, kind := range kinds {
		c, _ := lay(t, through(kind, 20, 200, 380, 200), below)
		shares := slices.Repeat([]float32{0.25}, 201)
		c.Cover(image.Rect(100, 0, 101, 201), shares)
		if shares[100] != 1 || shares[50] != 0.25 || slices.Min(shares) != 0.25 || slices.Max(shares) != 1 {
			t.Errorf("across a %s the shares are %v", kind, shares)
		}
	}
}
