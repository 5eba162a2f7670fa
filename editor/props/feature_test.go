package props_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props"
	"terrain-editor/io/model"
)

// on returns a meta file that puts features on a node.
func on(node, features string) string {
	return fmt.Sprintf(`{"NodeFeatures": [{"Linkage": {"NodeName": %q}, "FeatureData": [%s]}]}`, node, features)
}

// cloth returns the state of a world's only flag, and the bearing that it points to.
func cloth(t *testing.T, w *props.World) (state string, bearing float64) {
	t.Helper()
	for name, transforms := range drawn(w) {
		if name == "hanging" || name == "lifting" || name == "flying" {
			state, bearing = state+name, facing(transforms[0])
		}
	}
	return state, bearing
}

func TestWindSwitchShowsTheHighestSpeedReached(t *testing.T) {
	for _, c := range []struct{ lists, want string }{
		{`"WindSpeed": [5, 10, 15], "WindState": [0, 1, 2]`, "hanging hanging hanging lifting lifting flying flying"},
		{`"WindSpeed": [15, 5, 10], "WindState": [1, 2.0, 0]`, "lifting flying flying hanging hanging lifting lifting"},
		{`"WindSpeed": [5, 10, 15], "WindState": [2, 0]`, "flying flying flying hanging hanging hanging hanging"},
	} {
		for _, name := range []string{"WindSwitch", "ShipFlagSwitch"} {
			w := worldOf(withMeta(t, flag, on("cloth", `{"FeatureName": "`+name+`", `+c.lists+`}`)), props.Place("m", 0, 0))
			var got []string
			for _, speed := range []float64{0, 5, 9.99, 10, 14, 15, 200} {
				w.Tick(60, props.Wind{Speed: speed, From: 37})
				state, _ := cloth(t, w)
				got = append(got, state)
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("%s with %s shows %v", name, c.lists, got)
			}
		}
	}
}

func TestWindDirPointsDownwindHoweverThePropIsTurned(t *testing.T) {
	for settings, offset := range map[string]float64{``: 0, `, "RotOffsetDeg": 30, "RotDir": "CCW"`: -30, `, "RotOffsetDeg": 30, "RotDir": "CW"`: 30} {
		for _, name := range []string{"WindDir", "ShipFlagDir"} {
			p := props.Place("m", 0, 0)
			p.Yaw = 70
			w := worldOf(withMeta(t, flag, on("swivel", `{"FeatureName": "`+name+`"`+settings+`}`)), p)
			for _, from := range []float64{0, 90, 200, 359} {
				w.Tick(60, props.Wind{Speed: 20, From: from})
				if got := facing(drawn(w)["flying"][0]); !sameAngle(got, from+180+offset) {
					t.Errorf("%s%s in a wind from %v points to %v", name, settings, from, got)
				}
			}
		}
	}
}

func TestAVaneOnAVaneStillPointsDownwind(t *testing.T) {
	const meta = `{"NodeFeatures": [{"Linkage": {"NodeName": "swivel", "AnnotationName": "@dis switch wind_effect"}, "FeatureData": [{"FeatureName": "WindDir"}]}]}`
	w := worldOf(withMeta(t, flag, meta), props.Place("m", 0, 0))
	w.Tick(0, props.Wind{Speed: 20, From: 250})
	if got := facing(drawn(w)["flying"][0]); !sameAngle(got, 70) {
		t.Errorf("it points to %v", got)
	}
}

func TestTurbineFacesTheWindAndSpinsInProportion(t *testing.T) {
	found := withMeta(t, turbine, `{"NodeFeatures": [
		{"Linkage": {"NodeName": "nacelle"}, "FeatureData": [{"FeatureName": "WindDir"}]},
		{"Linkage": {"NodeName": "rotor"}, "FeatureData": [{"FeatureName": "WindRot", "RotDir": "CW"}]}]}`)
	for name, w := range map[string]*props.World{"shipped": world(props.Place(turbine, 0, 0)), "with its axis found": worldOf(found, props.Place("m", 0, 0))} {
		w.Tick(1, props.Wind{Speed: 10, From: 90})
		for range 10 {
			w.Tick(0.1, props.Wind{Speed: 20, From: 90})
		}
		// After 30 and 60 degrees clockwise, seen from the east, the upright blade points north.
		rotor := drawn(w)["rotor"][0]
		if !near(origin(rotor), mgl64.Vec3{3.5, 44, 0}) || !near(wide(rotor.Col(1).Vec3()), mgl64.Vec3{0, 0, -1}) {
			t.Errorf("%s: the rotor is at\n%v", name, rotor)
		}
	}
}

func TestTickReportsOnlyChanges(t *testing.T) {
	w := world(props.Place(flag, 0, 0), props.Place(boat, 9, 0), props.Place(tree, 20, 0))
	for i, c := range []struct {
		seconds float64
		wind    props.Wind
		changed bool
	}{
		{1, props.Wind{Speed: 12, From: 90}, true},
		{1, props.Wind{Speed: 12, From: 90}, false},
		{1, props.Wind{Speed: 13, From: 90}, false},
		{1, props.Wind{Speed: 13, From: 100}, true},
		{20, props.Wind{Speed: 13, From: 100}, true},
		{1, props.Wind{Speed: 13, From: 100}, false},
		{math.NaN(), props.Wind{Speed: 13, From: 100}, false},
	} {
		if got := w.Tick(c.seconds, c.wind); got != c.changed {
			t.Errorf("tick %d reported %v", i, got)
		}
	}
	w = world(props.Place(turbine, 0, 0))
	if w.Tick(1, props.Wind{}) || w.Tick(1, props.Wind{Speed: math.NaN()}) || !w.Tick(1, props.Wind{Speed: 1}) {
		t.Error("a turbine must change in a wind, and only then")
	}
}

var eastward = []props.Route{{Name: "lane", Line: []mgl64.Vec3{{0, 0, 0}, {1000, 0, 0}}}}

func sailing(x, speed float64) props.Placement {
	p := props.Place(boat, x, 0)
	p.Route, p.Speed = "lane", speed
	return p
}

func TestShipFlagsFeelTheirOwnMotion(t *testing.T) {
	for _, c := range []struct {
		wind    props.Wind
		state   string
		bearing float64
	}{
		{props.Wind{}, "lifting", 270},
		{props.Wind{Speed: 25, From: 270}, "hanging", 90},
		{props.Wind{Speed: 20, From: 0}, "flying", 225},
	} {
		w := world(sailing(0, 20))
		w.SetRoutes(eastward)
		w.Tick(0, c.wind)
		if state, bearing := cloth(t, w); state != c.state || !sameAngle(bearing, c.bearing) {
			t.Errorf("in %+v the flag is %s towards %v", c.wind, state, bearing)
		}
	}
}

func TestShipFlagsEaseAtAnyFrameRate(t *testing.T) {
	for _, frames := range []int{1, 7, 240} {
		w := world(props.Place(boat, 0, 0))
		w.Tick(1, props.Wind{Speed: 1, From: 170})
		for range frames {
			w.Tick(1/float64(frames), props.Wind{Speed: 30, From: 190})
		}
		if state, bearing := cloth(t, w); state != "lifting" || !sameAngle(bearing, 10-20/math.E) {
			t.Errorf("after %d frames the flag is %s towards %v", frames, state, bearing)
		}
	}
}

func TestEachPropKeepsItsOwnState(t *testing.T) {
	w := world(sailing(0, 30), props.Place(boat, 50, 50))
	w.SetRoutes(eastward)
	w.Tick(1, props.Wind{})
	if parts := drawn(w); len(parts["flying"]) != 1 || len(parts["hanging"]) != 1 || origin(parts["hanging"][0])[0] != 50 {
		t.Errorf("two boats show %v", parts)
	}

	old := props.Place(turbine, 0, 0)
	w = world(props.Place(tree, 5, 5), old)
	w.Tick(1, props.Wind{Speed: 10, From: 180})
	w.SetPlacements([]props.Placement{old, props.Place(turbine, 100, 0)})
	for _, rotor := range drawn(w)["rotor"] {
		if spun := rotor.Col(1).Vec3().Dot(mgl32.Vec3{0, 1, 0}) < 0.99; spun != (origin(rotor)[0] < 50) {
			t.Errorf("only the older rotor should have turned, and one is at\n%v", rotor)
		}
	}
}

type blinker struct{ period, seconds float64 }

func (b *blinker) Tick(now *props.Moment, joint *props.Joint) bool {
	b.seconds += now.Seconds
	before := joint.Child
	joint.Child = int(b.seconds/b.period) % 3
	return joint.Child != before
}

func TestGoCodeAddsAFeature(t *testing.T) {
	props.Register("Blink", func(s props.Setup) (func() props.Feature, error) {
		var settings struct {
			Seconds float64 `json:"Period"`
		}
		err := s.Decode(&settings)
		return func() props.Feature { return &blinker{period: settings.Seconds} }, err
	})
	w := worldOf(withMeta(t, flag, on("cloth", `{"FeatureName": "Blink", "Period": 2, "Comment": "on and off"}`)), props.Place("m", 0, 0))
	w.Tick(4.5, props.Wind{})
	if state, _ := cloth(t, w); state != "flying" || len(w.Problems()) > 0 {
		t.Errorf("it shows %s, with %q", state, w.Problems())
	}
}

func TestBadFeaturesWarnAndTheModelStillShows(t *testing.T) {
	for meta, want := range map[string]string{
		on("cloth", `{"FeatureName": "Smoke"}`):                                                   `m.meta: the feature "Smoke" is unknown`,
		on("cloth", `{"FeatureName": "WindSwitch", "WindSpeed": [1, 2, 3], "WindState": [0, 1]}`): "WindSpeed has 3 items and WindState has 2, so the first 2 are used",
		on("cloth", `{"FeatureName": "WindSwitch", "WindSpeed": [1], "WindState": [7]}`):          "has states 0 to 2, so 2 stands in for 7",
		on("cloth", `{"FeatureName": "WindSwitch", "WindSpeed": "5", "WindState": [0]}`):          "expected a list in square brackets in WindSpeed",
		on("cloth", `{"FeatureName": "ShipFlagSwitch", "WindSpeed": ["5"], "WindState": [0]}`):    "expected a number in WindSpeed",
		on("cloth", `{"FeatureName": "WindSwitch", "WindSpeed": [5, null], "WindState": [0, 1]}`): "null",
		on("cloth", `{"FeatureName": "WindSwitch"}`):                                              `needs the lists`,
		on("flying", `{"FeatureName": "WindSwitch", "WindSpeed": [1], "WindState": [0]}`):         "has no children",
		on("cloth", `{"FeatureName": "WindDir", "RotDir": "left"}`):                               `RotDir must be "CW" or "CCW", not "left"`,
		on("cloth", `{"FeatureName": "WindDir", "RotOffset": 5}`):                                 `the setting "RotOffset" is unknown`,
		on("cloth", `{"FeatureName": "ShipFlagDir", "SmoothingSeconds": -1}`):                     "SmoothingSeconds -1 is not between 0",
		on("cloth", `{"FeatureName": "WindRot", "RotAxis": "W"}`):                                 "RotAxis must be",
		on("sail", `{"FeatureName": "WindDir"}`):                                                  `none has the name "sail"`,
	} {
		w := worldOf(withMeta(t, flag, meta), props.Place("m", 0, 0), props.Place("m", 5, 0))
		if got := w.Problems(); len(got) != 1 || !strings.Contains(got[0], want) || len(drawn(w)["flag"]) != 2 {
			t.Errorf("%s\ngave %q, not %q", meta, got, want)
		}
	}
}

func FuzzFeatures(f *testing.F) {
	for _, name := range []string{"WindSwitch", "WindDir", "WindRot", "ShipFlagSwitch", "ShipFlagDir"} {
		f.Add(name, `{"WindSpeed": [5, 1e300], "WindState": [0, 2], "RotOffsetDeg": 9, "RotDir": "CW", "RotAxis": "X", "RotSpeed": 2, "SmoothingSeconds": 1e-300}`, uint8(2))
	}
	plain := withMeta(f, flag, `{"NodeFeatures": []}`)
	f.Fuzz(func(t *testing.T, name, data string, node uint8) {
		m := *plain
		m.Features = []model.Feature{{Name: name, Data: []byte(data), Nodes: []int{int(node) % len(m.Nodes)}}}
		w := worldOf(&m, props.Place("m", 0, 0))
		w.Tick(0.1, props.Wind{Speed: 7})
		w.Tick(3, props.Wind{Speed: 900, From: 80})
		if box := w.Box(0); !(box.Max.Sub(box.Min).Len() < 30) {
			t.Fatalf("the flag fills %v", box)
		}
	})
}
