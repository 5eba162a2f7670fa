package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush"
	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
)

// tool is what the left button does in the viewport.
type tool struct {
	name, tip     string
	icon          *widget.Icon
	kind, inverse brush.Kind
	colour        [3]float32 // of its ring
}

var (
	smoothTool = &tool{"Smooth", "Even out bumps and steps.", widget.Smooth, brush.Smooth, brush.Smooth, [3]float32{0.55, 1, 0.7}}
	vertexTool = &tool{name: "Vertex", tip: "Move single vertices, or a soft selection.", icon: widget.Vertex, colour: [3]float32{1, 0.65, 0.2}}
	toolbox    = []*tool{
		{"Raise", "Pile ground up.", widget.Raise, brush.Raise, brush.Lower, [3]float32{1, 1, 1}},
		{"Lower", "Dig ground away.", widget.Lower, brush.Lower, brush.Raise, [3]float32{1, 0.55, 0.45}},
		smoothTool,
		{"Flatten", "Level the ground to the height where the stroke starts.", widget.Flatten, brush.Flatten, brush.Flatten, [3]float32{1, 0.88, 0.4}},
		vertexTool,
	}
)

// tools holds the settings that all brushes share, and the tools' gestures.
type tools struct {
	current                   *tool
	radius, strength, falloff float64
	stroke                    stroke
	vertices                  vertexSelection
}

func newTools() tools {
	return tools{current: toolbox[0], strength: 0.4, falloff: brush.DefaultFalloff}
}

// fit sizes the brush for a new terrain.
func (t *tools) fit(surface mesh.Surface) {
	width, depth := surface.Extent()
	least, most := radiusLimits(surface)
	// A twentieth of the width would be a speck on a long strip, and could miss all of a few samples.
	t.radius = mgl64.Clamp(max(width, math.Sqrt(width*depth))/20, 2*least, most)
	t.vertices = vertexSelection{}
}

func radiusLimits(surface mesh.Surface) (least, most float64) {
	width, depth := surface.Extent()
	return max(surface.Spacing().X, surface.Spacing().Z) / 2, max(width, depth)
}

const leastStrength = 0.01

func (t *tools) adjustByKeys(surface mesh.Surface) {
	steps := func(less, more imgui.Key) float64 {
		return number(imgui.IsKeyPressedBool(more)) - number(imgui.IsKeyPressedBool(less))
	}
	least, most := radiusLimits(surface)
	switch size := steps(imgui.KeyLeftBracket, imgui.KeyRightBracket); {
	case size == 0:
	case t.current != vertexTool:
		t.radius = mgl64.Clamp(t.radius*math.Pow(1.2, size), least, most)
	case size < 0 && t.vertices.softRadius <= 2*least:
		t.vertices.softRadius = 0
	default:
		t.vertices.softRadius = mgl64.Clamp(t.vertices.softRadius*math.Pow(1.2, size), 2*least, most)
	}
	t.strength = mgl64.Clamp(t.strength+0.05*steps(imgui.KeyMinus, imgui.KeyEqual), leastStrength, 1)
}

func number(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// effective returns the tool that a stroke begun now would use, given the keys held.
func (t *tools) effective() *tool {
	io := imgui.CurrentIO()
	switch {
	case t.current == vertexTool:
	case io.KeyShift():
		return smoothTool
	case io.KeyCtrl():
		for _, other := range toolbox {
			if other.kind == t.current.inverse {
				return other
			}
		}
	}
	return t.current
}

// tooCoarse reports whether the brush spans under three samples.
func (t *tools) tooCoarse(surface mesh.Surface) bool {
	return t.current != vertexTool && 2*t.radius < 3*max(surface.Spacing().X, surface.Spacing().Z)
}

const coarseHint = "The brush spans under three samples. Use a finer resolution for detail this small."

func (a *app) drawToolPanel() {
	k, t, surface := a.kit, &a.tools, a.doc.Surface()
	k.Title(t.current.name)
	k.Paragraph(widget.Muted, t.current.tip)
	imgui.Spacing()
	if t.current == vertexTool {
		a.drawVertexSettings()
		return
	}
	least, most := radiusLimits(surface)
	k.Row("Size", "The brush's radius. Ctrl+click to type one.").Shortcut("[ and ]").LogSlider(&t.radius, least, most, "%.2f m")
	k.Row("Strength", "At 1, Raise lifts the ground by one radius a second.").Shortcut("- and =").Slider(&t.strength, leastStrength, 1, "%.2f")
	k.Row("Falloff", "How much of the radius fades out. 0 is a hard edge.").Slider(&t.falloff, 0, 1, "%.2f")
	a.drawBrushProfile()
	if t.tooCoarse(surface) {
		k.Paragraph(widget.Warning, coarseHint)
		a.button(a.commands.resample)
	}
}

// drawBrushProfile shows a cross-section of one dab.
func (a *app) drawBrushProfile() {
	corner, size := imgui.CursorScreenPos(), imgui.NewVec2(imgui.ContentRegionAvail().X, a.kit.Px(72))
	imgui.Dummy(size)
	list, margin := imgui.WindowDrawList(), a.kit.Px(10)
	list.AddRectFilledV(corner, corner.Add(size), widget.Packed(widget.Chrome, 1), a.kit.Px(4), 0)
	floor, width := corner.Y+size.Y-margin, size.X-2*margin
	for x := float32(0); x < width; x++ {
		weight := brush.Weight(math.Abs(float64(2.2*x/width-1.1)), a.tools.falloff)
		top := imgui.NewVec2(corner.X+margin+x, floor-float32(weight*(0.25+0.75*a.tools.strength))*(size.Y-2*margin))
		list.AddRectFilled(top, imgui.NewVec2(top.X+1, floor), widget.Packed(widget.Accent, 0.25))
		list.PathLineTo(top)
	}
	list.PathStrokeV(widget.Packed(widget.Accent, 1), 0, a.kit.Px(1.5))
}
