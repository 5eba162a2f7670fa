package props_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props"
	"terrain-editor/mesh"
)

func TestTravellersFollowTheirRoutes(t *testing.T) {
	corner := []mgl64.Vec3{{10, 99, 10}, {60, 99, 10}, {60, 0, 10}, {60, 0, 60}}
	ring := []mgl64.Vec3{{10, 0, 10}, {60, 0, 10}, {60, 0, 60}, {10, 0, 60}, {10, 0, 11}}
	slope := land(t, 70, func(_, z float64) float64 { return z - 20 })
	for _, c := range []struct {
		name           string
		line           []mgl64.Vec3
		speed, seconds float64
		at             mgl64.Vec3
		yaw            float64
	}{
		{"at the start", corner, 36, 0, mgl64.Vec3{30, 0, 10}, 90},
		{"moored", corner, 0, 9, mgl64.Vec3{30, 0, 10}, 90},
		{"in the corner", corner, 36, 3, mgl64.Vec3{60, 0, 10}, 135},
		{"up the shore", corner, 36, 6, mgl64.Vec3{60, 20, 40}, 180},
		{"turning round", corner, 36, 10, mgl64.Vec3{60, 40, 60}, 270},
		{"coming back", corner, 36, 13, mgl64.Vec3{60, 30, 50}, 0},
		{"setting out again", corner, 36, 27, mgl64.Vec3{20, 0, 10}, 90},
		{"backwards", corner, -36, 1, mgl64.Vec3{20, 0, 10}, 270},
		{"round a ring", ring, 36, 41, mgl64.Vec3{40, 0, 10}, 90},
		{"backwards round a ring", ring, -36, 5, mgl64.Vec3{10, 20, 40}, 180},
	} {
		for _, frames := range []float64{1, 90} {
			w := world(sailing(30, c.speed))
			w.SetGround(slope, everywhere)
			w.SetSea(0, true)
			for range int(frames) {
				w.SetRoutes([]props.Route{{Name: "lane", Line: c.line}})
				w.Tick(c.seconds/frames, props.Wind{})
			}
			hull := drawn(w)["boat"][0]
			_, _, picked := w.Raycast(mesh.Ray{Origin: c.at.Add(mgl64.Vec3{0, 50, 0}), Direction: mgl64.Vec3{0, -1, 0}})
			if !near(origin(hull), c.at) || !sameAngle(facing(hull), c.yaw) || !picked {
				t.Errorf("%s in %v frames: at %v facing %v, picked %v", c.name, frames, origin(hull), facing(hull), picked)
			}
		}
	}
}

func TestWithoutItsRouteAPropStaysAndSaysSo(t *testing.T) {
	for _, routes := range [][]props.Route{nil, {{Name: "lane", Line: []mgl64.Vec3{{1, 2, 3}, {1, 9, 3}, {math.NaN(), 0, 0}}}}} {
		w := world(sailing(30, 36))
		w.SetRoutes(eastward)
		if w.Tick(2, props.Wind{}); len(w.Problems()) > 0 {
			t.Fatal(w.Problems())
		}
		w.SetRoutes(routes)
		w.Tick(60, props.Wind{})
		state, _ := cloth(t, w)
		if at := origin(drawn(w)["boat"][0]); at != (mgl64.Vec3{30, 0, 0}) || state != "hanging" || !strings.Contains(strings.Join(w.Problems(), ""), `no path "lane"`) {
			t.Errorf("it is at %v with its flag %s, and %q", at, state, w.Problems())
		}
	}
}
