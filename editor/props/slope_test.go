package props_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props"
	"terrain-editor/mesh"
)

// The turbine's footing reaches 3.1876 m west and is 2.5 m deep. The whole is 66 m high.
func TestPropsSettleUntilNoSideHangs(t *testing.T) {
	plain := props.Placement{Model: turbine, X: 20, Z: 20, Yaw: 90, Scale: 2, Collision: props.Solid}
	lifted, walkable, floating := plain, plain, plain
	lifted.Lift, walkable.Collision, floating.Floats = 1, props.Walkable, true
	w := world(plain, lifted, walkable, floating)
	w.SetSea(0, true)
	expect := func(on string, want ...float64) {
		t.Helper()
		for i := range want {
			if got := w.Box(i).Min[1] + 2*2.5; math.Abs(got-want[i]) > 1e-3 {
				t.Errorf("on %s prop %d stands at %g m, want %g", on, i, got, want[i])
			}
		}
	}
	w.SetGround(land(t, 40, func(x, _ float64) float64 { return (x - 20) / 2 }), everywhere)
	expect("a gentle slope", 0, 1, 0, 0)
	w.SetGround(land(t, 40, func(x, _ float64) float64 { return x - 21 }), everywhere)
	expect("a steep shore", -1-2*(3.1876-2.5), 0, -1, 0)

	w.SetGround(land(t, 40, level), everywhere)
	pit := land(t, 40, func(_, z float64) float64 { return -500 * min(max(z-24, 0), 1) })
	w.SetGround(pit, mesh.Box{Min: mgl64.Vec3{0, 0, 25}, Max: mgl64.Vec3{40, 0, 40}})
	if top := w.Box(0).Max[1]; math.Abs(top-66) > 0.1 {
		t.Errorf("beside a pit the top is at %g m, and half of the prop should show", top)
	}
}
