package editor

import (
	"fmt"
	"image"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/brush/erosion"
	"terrain-editor/brush/filter"
	"terrain-editor/brush/noise"
	"terrain-editor/brush/spline"
	"terrain-editor/brush/symmetry"
	"terrain-editor/editor/props"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/splat"
)

// designer does anything that a window could, in any order. Some of it is refused.
type designer struct {
	*rand.Rand
	t      *testing.T
	d      *Document
	folder string // of files that need not exist
}

func newDesigner(t *testing.T, seed uint64) *designer {
	random := rand.New(rand.NewPCG(seed, 6))
	return &designer{random, t, rough(t, 135+random.IntN(40), 20+random.IntN(130)), t.TempDir()}
}

func oneOf[T any](g *designer, choices ...T) T { return choices[g.IntN(len(choices))] }

// place returns a point on the terrain, or a little beside it.
func (g *designer) place() [2]float64 {
	width, depth := g.d.Surface().Extent()
	return [2]float64{width * (1.1*g.Float64() - 0.05), depth * (1.1*g.Float64() - 0.05)}
}

func (g *designer) symmetry() symmetry.Symmetry {
	return oneOf(g, "", "", "", oneOf(g, symmetry.All()...))
}

func (g *designer) stroke() Stroke {
	kind := oneOf(g, brush.Raise, brush.Flatten, brush.Paint, oneOf(g, brush.Kinds()...), oneOf(g, brush.Kinds()...))
	b := brush.DefaultSettings(kind, 8+30*g.Float64())
	b.Height, b.EndHeight, b.Angle, b.Source = oneOf(g, 0, 40*g.Float64()), oneOf(g, 0, 9.5), 12, g.place()
	b.Symmetry, b.Material, b.Seed, b.Jitter, b.Falloff = g.symmetry(), g.IntN(3), g.Uint64(), oneOf(g, 0, 0.3), oneOf(g, 0, b.Falloff)
	b.Footprint, b.Slopes = oneOf(g, nil, nil, brush.Footprints()[0]), oneOf(g, nil, nil, &brush.Limit{High: 50, Fade: 5})
	stroke, at := Stroke{Brush: b}, g.place()
	for i := range 1 + g.IntN(3) {
		stroke.Points = append(stroke.Points, brush.Point{X: at[0] + 20*g.Float64(), Z: at[1] + 20*g.Float64(), Seconds: 0.02 * float64(i)})
	}
	return stroke
}

func (g *designer) path() spline.Path {
	p := spline.Default(oneOf(g, spline.Road, spline.River, spline.Ridge), 800)
	p.Name, p.Material, p.Symmetry = oneOf(g, "", "Way"), oneOf(g, "", "Rock", "Gravel"), oneOf(g, "", g.symmetry())
	for range g.IntN(4) {
		at := g.place()
		p.Points = append(p.Points, spline.Point{X: at[0], Z: at[1], Lift: oneOf(g, 0.0, 3)})
	}
	return p
}

func (g *designer) prop() props.Placement {
	at := g.place()
	p := props.Place(oneOf(g, "builtin:tree", "builtin:boat", filepath.Join(g.folder, "models", "hütte.glb")), at[0], at[1])
	p.Yaw, p.Floats, p.Route = 360*g.Float64(), g.IntN(2) == 0, oneOf(g, "", "Way")
	return p
}

func (g *designer) layerCommand() Command {
	layers := g.d.Layers()
	i := g.IntN(len(layers))
	set := layers[i].setting(i)
	set.Hidden, set.Locked, set.Opacity = g.IntN(5) == 0, g.IntN(9) == 0, oneOf(g, 1, g.Float64())
	set.Name = oneOf(g, set.Name, fmt.Sprintf(`<"%d">`, g.IntN(3)))
	paths := max(g.d.PathLayer(), 0)
	j := g.IntN(max(len(layers[paths].Paths), 1))
	return oneOf[Command](g, AddLayer{}, AddLayer{Kind: PathLayer}, set, set, MoveLayer{i, g.IntN(len(layers))}, RemoveLayer{i},
		MergeDown{i}, MergeDown{i}, AddPath{g.path()}, AddPath{g.path()}, SetPath{paths, j, g.path()}, RemovePath{paths, j})
}

func (g *designer) dressingCommand() Command {
	materials := splat.Defaults(g.d.Range(), 0)[:3+g.IntN(3)]
	materials[1].Name, materials[0].Normal = oneOf(g, "Rock", "Cliff"), oneOf(g, "", filepath.Join(g.folder, "bumps.png"))
	scatter := props.DefaultScatter()
	scatter.Seed, scatter.Slopes = g.Uint64(), oneOf(g, nil, scatter.Slopes)
	index := []int{g.IntN(len(g.d.Props()) + 1)}
	return oneOf[Command](g, SetMaterials{materials}, SetMaterials{materials}, RemoveMaterial{g.IntN(4)}, MoveMaterial{g.IntN(3), g.IntN(3)},
		SetDrape{texture.Drape{Path: filepath.Join(g.folder, "photo.jpg"), Opacity: g.Float64()}}, SetWind{props.Wind{Speed: oneOf(g, 0.0, 30), From: 10}},
		AddProps{[]props.Placement{g.prop(), g.prop()}}, SetProps{index, []props.Placement{g.prop()}}, RemoveProps{index},
		ScatterProps{scatter, [][2]float64{g.place()}}, EraseProps{30, oneOf(g, "", g.prop().Model), [][2]float64{g.place(), g.place()}})
}

func (g *designer) worldCommand() Command {
	s, scene := g.d.Surface(), g.d.Scene()
	size := s.Size()
	scene.Haze, scene.Water = g.Float64(), !scene.Water
	return oneOf[Command](g, Erode{erosion.DefaultHydraulic()}, Weather{erosion.Thermal{Talus: 40, Amount: 0.1}}, SmoothAll{filter.DefaultSmooth(s)},
		TerraceAll{filter.DefaultTerrace(s)}, RemapAll{filter.Remap{From: [2]float64{-20, 80}, To: [2]float64{0, 50}, Gamma: 1.5}},
		MakeIsland{filter.DefaultIsland(s)}, MakeTileable{filter.DefaultTileable(s)}, Generate{oneOf(g, noise.Presets()...), g.Uint64()},
		ClearMask{}, InvertMask{}, SetScene{scene}, Resample{image.Pt(100+g.IntN(70), 30+g.IntN(110))},
		Extend{West: 30 * g.Float64(), South: 20 * g.Float64()}, Extend{North: 11, East: 7},
		SetWorld{mesh.Spacing{X: 1 + 2*g.Float64(), Z: 2}, oneOf(g, g.d.Range(), mesh.Range{Low: -10 * g.Float64(), High: 90})},
		Repair{Repairs{Crop: image.Rect(g.IntN(9), g.IntN(5), size.X-g.IntN(9), size.Y), Turns: g.IntN(4), FlipX: g.IntN(2) == 0}},
		Repair{Repairs{FlipZ: true, Invert: g.IntN(2) == 0, LowestToZero: true, Curve: oneOf(g, nil, []CurvePoint{{0, 0}, {0.5, 0.3}, {1, 1}})}})
}

func (g *designer) command() Command {
	stroke := func() Command { return g.stroke() }
	vertex := func() Command {
		v := []image.Point{{g.IntN(20), g.IntN(15)}}
		return oneOf[Command](g, MoveVertices{v, 15, 4}, SetVertexHeight{v, 0, 7})
	}
	return oneOf(g, stroke, stroke, stroke, vertex, g.layerCommand, g.layerCommand, g.layerCommand, g.layerCommand,
		g.dressingCommand, g.dressingCommand, g.worldCommand)()
}

// act does one thing, and may leave a gesture open.
func (g *designer) act() {
	d := g.d
	switch g.IntN(16) {
	case 0:
		d.Undo()
	case 1:
		d.Redo()
	case 2:
		d.Rollback()
	case 3, 4:
		d.SelectLayer(g.IntN(len(d.Layers())))
	case 5, 6:
		if stroke := g.stroke(); d.BeginStroke(stroke.Brush) == nil {
			for _, point := range stroke.Points {
				must(g.t, d.ExtendStroke(point))
			}
		}
	case 7, 8:
		_ = d.Preview(g.command())
	case 9:
		must(g.t, d.Commit())
		if plan := d.Plan(g.command()); plan.Run(g.t.Context(), nil) == nil {
			d.SelectLayer(g.IntN(len(d.Layers())))
			must(g.t, oneOf(g, d.Apply, d.PreviewPlan)(plan))
		}
	case 10:
		_, done := d.History()
		d.JumpTo(done - 2 + g.IntN(5))
	default:
		_ = d.Do(g.t.Context(), g.command())
	}
}
