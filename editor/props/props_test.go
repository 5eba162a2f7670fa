package props_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/props"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

const (
	tree, rock, flag = "builtin:tree", "builtin:rock", "builtin:flag"
	turbine, boat    = "builtin:turbine", "builtin:boat"
)

var everywhere = mesh.Box{}

// land returns a square of ground with a sample every metre.
func land(t testing.TB, side int, height func(x, z float64) float64) mesh.Surface {
	t.Helper()
	return mesh.NewSurface(meshtest.Field(t, side+1, side+1, func(x, z int) float32 {
		return float32(height(float64(x), float64(z)))
	}), mesh.Spacing{X: 1, Z: 1})
}

func level(_, _ float64) float64 { return 0 }

func world(placements ...props.Placement) *props.World {
	w := props.NewWorld(model.Load)
	w.SetPlacements(placements)
	return w
}

// worldOf shows m for every placement.
func worldOf(m *model.Model, placements ...props.Placement) *props.World {
	w := props.NewWorld(func(string) (*model.Model, error) { return m, nil })
	w.SetPlacements(placements)
	return w
}

// withMeta returns a built-in model under another meta file.
func withMeta(t testing.TB, name, meta string) *model.Model {
	t.Helper()
	_, files, err := model.LoadWithFiles(name)
	meshtest.Must(t, err)
	m, err := model.Read(fstest.MapFS{"m.glb": {Data: files[0].Data}, "m.meta": {Data: []byte(meta)}}, "m.glb")
	meshtest.Must(t, err)
	return m
}

// drawn returns the transforms of all that shows, by the name of the node.
func drawn(w *props.World) map[string][]mgl32.Mat4 {
	parts := map[string][]mgl32.Mat4{}
	for _, b := range w.Visible(mesh.Frustum{}, mgl64.Vec3{}, math.Inf(1)) {
		name := b.Model.Nodes[b.Node].Name
		parts[name] = append(parts[name], b.Transforms...)
	}
	return parts
}

// facing returns the bearing of a transform's -Z.
func facing(m mgl32.Mat4) float64 { return mgl64.RadToDeg(math.Atan2(float64(-m[8]), float64(m[10]))) }

func sameAngle(a, b float64) bool { return math.Abs(math.Remainder(a-b, 360)) < 0.01 }

func origin(m mgl32.Mat4) mgl64.Vec3 { return wide(m.Col(3).Vec3()) }

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func near(a, b mgl64.Vec3) bool { return a.Sub(b).Len() < 1e-3 }

// strewn returns props of every kind over a square. One in ten answers the wind.
func strewn(count int, side float64, random *rand.Rand) (placements []props.Placement) {
	for range count {
		name := []string{tree, tree, rock}[random.IntN(3)]
		if random.IntN(10) == 0 {
			name = []string{flag, turbine, flag, turbine, boat}[random.IntN(5)]
		}
		p := props.Place(name, side*random.Float64(), side*random.Float64())
		p.Yaw, p.Scale = 360*random.Float64(), 0.5+random.Float64()
		placements = append(placements, p)
	}
	return placements
}

func frustum(eye, target mgl64.Vec3) mesh.Frustum {
	return mesh.NewFrustum(mgl64.Perspective(1, 16.0/9, 0.1, 1e5).Mul4(mgl64.LookAtV(eye, target, mgl64.Vec3{0, 1, 0})))
}
