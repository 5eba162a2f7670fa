package ui

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"terrain-editor/brush"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// tool is what the left button does in the viewport.
type tool struct {
	name, tip     string
	hint          string // for the status bar
	icon          *widget.Icon
	key           chord
	kind, inverse brush.Kind // of a brush, and with Ctrl held
	colour        [3]float32 // of its ring
	behaviour
}

// behaviour is how a tool answers the pointer, and what it shows.
type behaviour interface {
	// press takes the left button going down, and reports whether a drag follows.
	press(a *app) bool
	// drag follows the pointer once a frame. The last call has released set.
	drag(a *app, elapsed float64, released bool)
	// hover takes the frames without a drag.
	hover(a *app)
	// mark adds the tool's ring to the picture, and overlay draws over it afterwards.
	mark(a *app, frame *render.Frame)
	overlay(a *app, hovered bool)
	panel(a *app)
}

// unseen is part of the behaviour of tools that need only some of it.
type unseen struct{}

func (unseen) hover(*app)               {}
func (unseen) mark(*app, *render.Frame) {}
func (unseen) overlay(*app, bool)       {}

var (
	white  = [3]float32{1, 1, 1}
	red    = [3]float32{1, 0.55, 0.45}
	green  = [3]float32{0.55, 1, 0.7}
	yellow = [3]float32{1, 0.88, 0.4}
	orange = [3]float32{1, 0.65, 0.2}
	blue   = [3]float32{0.5, 0.8, 1}
)

const (
	dragHint   = "Drag to sculpt; Shift smooths."
	invertHint = "Drag to sculpt; Ctrl inverts, Shift smooths."
)

var (
	smoothTool = &tool{
		name: "Smooth", tip: "Even out bumps and steps.", hint: "Drag to smooth.",
		icon: widget.Smooth, key: plain(glfw.Key3), kind: brush.Smooth, inverse: brush.Sharpen, colour: green, behaviour: stroking{},
	}
	vertexTool = &tool{
		name: "Vertex", tip: "Move single vertices, or a soft selection.", hint: "Click a vertex and drag it up or down. Shift+click picks more.",
		icon: widget.Vertex, key: plain(glfw.Key5), colour: orange, behaviour: movingVertices{},
	}
	pathTool = &tool{
		name: "Path", tip: "Lay roads, rivers and ridges, which stay editable.", hint: "Click to add points, drag one to move it. Enter ends the path.",
		icon: widget.Path, key: plain(glfw.Key6), colour: orange, behaviour: layingPaths{},
	}
	protectTool = &tool{
		name: "Protect", tip: "Paint a mask that brushes and operations leave alone.", hint: "Drag to protect; Ctrl frees.",
		icon: widget.Protect, key: plain(glfw.KeyK), kind: brush.Protect, inverse: brush.Unprotect, colour: red, behaviour: stroking{},
	}
	paintTool = &tool{
		name: "Paint", tip: "Paint a material over what its rules would give.", hint: "Drag to paint; Ctrl goes back to the rules.",
		icon: widget.Paint, key: plain(glfw.KeyB), kind: brush.Paint, inverse: brush.Unpaint, colour: blue, behaviour: stroking{},
	}
	propTool = &tool{
		name: "Props", tip: "Place models, and move, turn and scale them.", hint: "Click the ground to place, a prop to select. Drag moves; Ctrl+drag turns and scales.",
		icon: widget.Prop, key: plain(glfw.KeyO), colour: orange, behaviour: placingProps{},
	}
	scatterTool = &tool{
		name: "Scatter", tip: "Brush many props over the ground.", hint: "Drag to scatter; Ctrl removes.",
		icon: widget.Scatter, key: plain(glfw.KeyU), colour: green, behaviour: scattering{},
	}
)

// toolGroups is the tool strip, from the top.
var toolGroups = [][]*tool{{
	{
		name: "Raise", tip: "Pile ground up.", hint: invertHint,
		icon: widget.Raise, key: plain(glfw.Key1), kind: brush.Raise, inverse: brush.Lower, colour: white, behaviour: stroking{},
	}, {
		name: "Lower", tip: "Dig ground away.", hint: invertHint,
		icon: widget.Lower, key: plain(glfw.Key2), kind: brush.Lower, inverse: brush.Raise, colour: red, behaviour: stroking{},
	}, smoothTool, {
		name: "Flatten", tip: "Level the ground to the height where the stroke starts.", hint: dragHint,
		icon: widget.Flatten, key: plain(glfw.Key4), kind: brush.Flatten, colour: yellow, behaviour: stroking{},
	}, vertexTool, pathTool,
}, {
	{
		name: "Set height", tip: "Bring the ground to an exact height.", hint: "Drag to sculpt. Ctrl+click picks the height.",
		icon: widget.SetHeight, key: plain(glfw.KeyH), kind: brush.SetHeight, colour: yellow, behaviour: stroking{},
	}, {
		name: "Slope", tip: "Flatten to a tilted plane.", hint: dragHint,
		icon: widget.Slope, key: plain(glfw.KeyL), kind: brush.Slope, colour: yellow, behaviour: stroking{},
	}, {
		name: "Fill", tip: "Fill hollows up to a height, and leave what is higher.", hint: invertHint,
		icon: widget.Fill, kind: brush.Fill, inverse: brush.Cut, colour: yellow, behaviour: stroking{},
	}, {
		name: "Cut", tip: "Cut hills down to a height, and leave what is lower.", hint: invertHint,
		icon: widget.Cut, kind: brush.Cut, inverse: brush.Fill, colour: red, behaviour: stroking{},
	}, {
		name: "Ramp", tip: "Join two places with an even slope.", hint: "Drag from one end of the ramp to the other.",
		icon: widget.Ramp, key: plain(glfw.KeyR), kind: brush.Ramp, colour: yellow, behaviour: ramping{},
	}, {
		name: "Terrace", tip: "Cut slopes into steps.", hint: dragHint,
		icon: widget.Terrace, kind: brush.Terrace, colour: yellow, behaviour: stroking{},
	},
}, {
	{
		name: "Noise", tip: "Roughen the ground.", hint: dragHint,
		icon: widget.Noise, key: plain(glfw.KeyN), kind: brush.Noise, colour: white, behaviour: stroking{},
	}, {
		name: "Sharpen", tip: "Bring out ridges and gullies.", hint: dragHint,
		icon: widget.Sharpen, kind: brush.Sharpen, inverse: brush.Smooth, colour: white, behaviour: stroking{},
	}, {
		name: "Smudge", tip: "Pull the ground along with the brush.", hint: dragHint,
		icon: widget.Smudge, kind: brush.Smudge, colour: white, behaviour: stroking{},
	}, {
		name: "Clone", tip: "Copy ground from elsewhere.", hint: "Ctrl+click what to copy, then drag where it goes.",
		icon: widget.Clone, key: plain(glfw.KeyC), kind: brush.Clone, colour: blue, behaviour: stroking{},
	}, {
		name: "Stamp", tip: "Place a whole landform, or any heightmap.", hint: "Click to place what you see. Ctrl turns it upside down.",
		icon: widget.Stamp, key: plain(glfw.KeyT), kind: brush.Stamp, colour: white, behaviour: stamping{},
	}, {
		name: "Erase", tip: "Rub out the sculpting in the active layer.", hint: "Drag to erase.",
		icon: widget.Erase, kind: brush.Erase, colour: red, behaviour: stroking{},
	}, {
		name: "Thermal erode", tip: "Let steep ground crumble into scree.", hint: dragHint,
		icon: widget.Crumble, kind: brush.Thermal, colour: orange, behaviour: stroking{},
	}, {
		name: "Hydraulic erode", tip: "Let rain carve gullies.", hint: dragHint,
		icon: widget.Rain, key: plain(glfw.KeyG), kind: brush.Hydraulic, colour: blue, behaviour: stroking{},
	},
}, {
	protectTool, paintTool, propTool, scatterTool,
}}

// toolOf returns the tool that has a kind of brush, either way round, or nil.
func toolOf(kind brush.Kind) (found *tool) {
	for _, group := range toolGroups {
		for _, t := range group {
			if t.kind == kind {
				return t
			} else if t.inverse == kind {
				found = t
			}
		}
	}
	return found
}
