package filter

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"terrain-editor/brush/internal/check"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/parallel"
)

type filter interface {
	Check() error
	Run(context.Context, mesh.Surface, parallel.Progress) (*mesh.Field, error)
}

var spacing = mesh.Spacing{X: 2, Z: 3}

func defaults(s mesh.Surface) []filter {
	return []filter{DefaultSmooth(s), DefaultTerrace(s), DefaultRemap(s), DefaultIsland(s), DefaultTileable(s)}
}

func rough(t testing.TB, width, height int) mesh.Surface {
	return mesh.NewSurface(meshtest.Rough(t, width, height, 5), spacing)
}

func ground(t testing.TB, width, height int, at func(x, z int) float32) mesh.Surface {
	return mesh.NewSurface(meshtest.Field(t, width, height, at), spacing)
}

func run(t testing.TB, f filter, s mesh.Surface) mesh.Surface {
	t.Helper()
	field, err := f.Run(t.Context(), s, nil)
	meshtest.Must(t, err)
	return mesh.NewSurface(field, s.Spacing())
}

// expect fails unless the samples of region are within tolerance of want.
func expect(t *testing.T, s mesh.Surface, region image.Rectangle, tolerance float64, want func(x, z int) float32) {
	t.Helper()
	for z := region.Min.Y; z < region.Max.Y; z++ {
		for x := region.Min.X; x < region.Max.X; x++ {
			if math.Abs(float64(s.At(x, z)-want(x, z))) > tolerance {
				t.Fatalf("sample (%d, %d) of %v is %g, want %g", x, z, s.Size(), s.At(x, z), want(x, z))
			}
		}
	}
}

func TestFiltersReportProgressCancelAndAgreeOnAnyCores(t *testing.T) {
	s := rough(t, 400, 300)
	before := s.Field()
	for _, f := range defaults(s) {
		var reports []float64
		got, err := f.Run(t.Context(), s, func(fraction float64) { reports = append(reports, fraction) })
		meshtest.Must(t, err)
		if len(reports) < 4 || !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
			t.Errorf("%T reported %v", f, reports)
		}
		cores := runtime.GOMAXPROCS(1)
		alone := run(t, f, s)
		ctx, cancel := context.WithCancel(t.Context())
		cancelled, err := f.Run(ctx, s, func(float64) { cancel() })
		runtime.GOMAXPROCS(cores)
		cancel()
		if cancelled != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("%T ended with %v when cancelled", f, err)
		}
		if !got.Equal(alone.Field()) || !s.Field().Equal(before) {
			t.Errorf("%T depends on the cores, or changed its input", f)
		}
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	nan, unit := math.NaN(), [2]float64{0, 1}
	for _, c := range []struct {
		word string
		f    filter
	}{
		{"radius", Smooth{}}, {"radius", Smooth{nan}}, {"step", Terrace{0, 1}}, {"sharpness", Terrace{1, nan}},
		{"from", Remap{[2]float64{1, 1}, unit, 1}}, {"to", Remap{unit, [2]float64{0, nan}, 1}}, {"gamma", Remap{unit, unit, 0}},
		{"coast", Island{}}, {"floor", Island{Coast: 1, Floor: math.Inf(-1)}}, {"roughness", Island{Coast: 1, Roughness: 2}},
		{"border", Tileable{0.6}},
	} {
		if _, err := c.f.Run(t.Context(), rough(t, 3, 3), nil); err == nil || !strings.Contains(err.Error(), c.word) {
			t.Errorf("the error for %+v is %v", c.f, err)
		}
	}
}

func TestExtremeSettingsStayNearTheLand(t *testing.T) {
	const tiny = math.SmallestNonzeroFloat64
	for _, size := range []image.Point{{2, 2}, {3, 2}, {4, 5}, {2, 140}} {
		for _, s := range []mesh.Surface{rough(t, size.X, size.Y), ground(t, size.X, size.Y, func(_, _ int) float32 { return 7 })} {
			for _, f := range append(defaults(s), Smooth{tiny}, Smooth{check.MaxMetres}, Terrace{leastStep, 1}, Remap{[2]float64{0, tiny}, [2]float64{0, 1}, 100},
				Island{tiny, 0, 1, 1}, Island{1, 0, 1, 1}, Tileable{tiny}, Tileable{0.5}) {
				if r := run(t, f, s).Range(); r.Low < -100 || r.High > 200 {
					t.Errorf("%#v on %v gives heights %v", f, size, r)
				}
			}
		}
	}
}

func TestSmoothLeavesAPlane(t *testing.T) {
	for _, size := range []image.Point{{2, 2}, {3, 9}, {200, 140}} {
		plane := ground(t, size.X, size.Y, func(x, z int) float32 { return 100 + 0.75*float32(x) - 1.25*float32(z) })
		for _, radius := range []float64{0.5, 7, 100, 1e6} {
			expect(t, run(t, Smooth{radius}, plane), plane.Bounds(), 1e-5, plane.At)
		}
	}
}

func TestSmoothIsThreeBoxFilters(t *testing.T) {
	const radius = 20
	s := rough(t, 170, 150)
	want := s
	for pass := range 6 {
		from, way, half := want, image.Pt(1, 0), radius/spacing.X/3
		if pass >= 3 {
			way, half = image.Pt(0, 1), radius/spacing.Z/3
		}
		want = ground(t, 170, 150, func(x, z int) float32 {
			sum := 0.0
			for k := -5; k <= 5; k++ {
				sum += float64(from.At(x+k*way.X, z+k*way.Y)) * min(max(half+1-math.Abs(float64(k)), 0), 1)
			}
			return float32(sum / (2*half + 1))
		})
	}
	expect(t, run(t, Smooth{radius}, s), s.Bounds().Inset(12), 1e-4, want.At)
}

func TestSmoothReachesTheCornersAndLeavesAPlateau(t *testing.T) {
	s := ground(t, 60, 60, func(x, z int) float32 {
		if x+z == 0 || x >= 30 {
			return 10
		}
		return 0
	})
	got := run(t, Smooth{20}, s)
	if r := got.Range(); got.At(0, 0) > 1 || r.Low < 0 || r.High > 10 {
		t.Errorf("the spike is %g high, and the heights are %v", got.At(0, 0), r)
	}
	expect(t, got, image.Rect(42, 0, 60, 60), 0, s.At)
}

func TestTerraceMakesTreadsInOrder(t *testing.T) {
	s := ground(t, 401, 2, func(x, _ int) float32 { return float32(x-200) / 10 })
	expect(t, run(t, Terrace{10, 0}, s), s.Bounds(), 0, s.At)
	for _, sharpness := range []float64{0.3, 0.6, 1} {
		got := run(t, Terrace{10, sharpness}, s)
		expect(t, got, s.Bounds(), 5, s.At)
		if tread := got.At(105, 0) - got.At(95, 0); !slices.IsSorted(meshtest.Samples(t, got)[:401]) || got.At(100, 0) != -10 || float64(tread) > 1-sharpness {
			t.Errorf("at sharpness %g the tread at %g m rises %g m, or heights are out of order", sharpness, got.At(100, 0), tread)
		}
	}
}

func TestRemap(t *testing.T) {
	s := ground(t, 5, 2, func(x, _ int) float32 { return float32(10 * x) })
	got := run(t, Remap{From: [2]float64{10, 30}, To: [2]float64{100, 0}, Gamma: 2}, s)
	expect(t, got, s.Bounds(), 0, func(x, _ int) float32 { return []float32{100, 100, 75, 0, 0}[x] })
	s = rough(t, 40, 30)
	expect(t, run(t, DefaultRemap(s), s), s.Bounds(), 0, s.At)
}

func TestIslandFallsToTheFloorAllRound(t *testing.T) {
	s := ground(t, 151, 101, func(_, _ int) float32 { return 50 })
	for seed := range uint64(12) {
		n := Island{Coast: 0.3 + 0.1*float64(seed%5), Floor: -10, Roughness: float64(seed%3) / 2, Seed: seed}
		got := run(t, n, s)
		for _, edge := range []image.Rectangle{image.Rect(0, 0, 151, 1), image.Rect(0, 100, 151, 101), image.Rect(0, 0, 1, 101), image.Rect(150, 0, 151, 101)} {
			expect(t, got, edge, 0, func(_, _ int) float32 { return -10 })
		}
		expect(t, got, image.Rect(65, 45, 86, 56), 0, s.At)
		if r := got.Range(); r != (mesh.Range{Low: -10, High: 50}) {
			t.Errorf("%+v gives heights %v", n, r)
		}
		// An even coast is its own mirror image.
		uneven := 0.0
		for i := range 151 * 101 {
			uneven = max(uneven, float64(got.At(i%151, i/151)-got.At(150-i%151, i/151)))
		}
		if (uneven > 10) != (n.Roughness > 0) {
			t.Errorf("%+v differs from its mirror image by %g m", n, uneven)
		}
	}
}

func TestTileableJoinsInHeightAndSlope(t *testing.T) {
	for _, size := range []image.Point{{2, 2}, {3, 4}, {9, 12}, {300, 170}} {
		for _, border := range []float64{0.01, 0.25, 0.5} {
			s := ground(t, size.X, size.Y, func(x, z int) float32 {
				return float32(20*math.Sin(float64(x)/17+float64(z)/29) + 0.2*float64(x) + 0.001*float64(x*z))
			})
			got := run(t, Tileable{border}, s)
			for _, along := range []axis{rows, columns} {
				last := along.swap(size).X - 1
				for line := range along.swap(size).Y {
					at := func(i int) float32 { p := along.swap(image.Pt(i, line)); return got.At(p.X, p.Y) }
					kink := math.Abs(float64(at(1) - at(0) - (at(last) - at(last-1))))
					if at(0) != at(last) || last > 8 && border > 0.1 && kink > 0.05 {
						t.Fatalf("%v, border %g: line %d has ends %g and %g, and a kink of %g", size, border, line, at(0), at(last), kink)
					}
				}
			}
			if border == 0.25 && size.X == 300 {
				expect(t, got, image.Rect(75, 43, 225, 127), 0, s.At)
			}
		}
	}
}

func TestTileableNeitherMirrorsNorStreaks(t *testing.T) {
	// A hill near the west edge, and ripples along the east edge itself.
	s := ground(t, 200, 200, func(x, z int) float32 {
		return float32(10*math.Exp(-float64((x-15)*(x-15)+(z-100)*(z-100))/20) + float64(x/198)*math.Sin(float64(z)))
	})
	expect(t, run(t, Tileable{0.5}, s), image.Rect(8, 30, 192, 170), 0.2, s.At)
}

func BenchmarkFilter(b *testing.B) {
	s := meshtest.Benchmark(b)
	for _, f := range append(defaults(s), Smooth{2000}) {
		b.Run(strings.TrimPrefix(fmt.Sprintf("%T", f), "filter."), func(b *testing.B) {
			for b.Loop() {
				run(b, f, s)
			}
		})
	}
}
