package widget

import (
	"math"

	"golang.org/x/exp/shiny/materialdesign/icons"
)

// The icons.
var (
	Undo       = &Icon{vector: icons.ContentUndo}
	Redo       = &Icon{vector: icons.ContentRedo}
	Import     = &Icon{vector: icons.ImageImage}
	Export     = &Icon{vector: icons.FileFileUpload}
	Save       = &Icon{vector: icons.ContentSave}
	Resolution = &Icon{vector: icons.ImageGridOn}
	Orbit      = &Icon{vector: icons.Action3DRotation}
	Pan        = &Icon{vector: icons.ActionPanTool}
	Zoom       = &Icon{vector: icons.ActionZoomIn}
	Frame      = &Icon{vector: icons.ImageFilterCenterFocus}
	Turn       = &Icon{vector: icons.ImageRotateRight}
	Fly        = &Icon{vector: icons.MapsFlight}
	Top        = &Icon{vector: icons.MapsMap}
	Walk       = &Icon{vector: icons.MapsDirectionsWalk}
	Variance   = &Icon{vector: icons.ImageGradient}
	Remove     = &Icon{vector: icons.NavigationClose}
	Add        = &Icon{vector: icons.ContentAdd}
	Delete     = &Icon{vector: icons.ActionDelete}
	Up         = &Icon{vector: icons.NavigationArrowUpward}
	Down       = &Icon{vector: icons.NavigationArrowDownward}
	Left       = &Icon{vector: icons.NavigationArrowBack}
	Right      = &Icon{vector: icons.NavigationArrowForward}
	Rename     = &Icon{vector: icons.EditorModeEdit}
	Merge      = &Icon{vector: icons.EditorVerticalAlignBottom}
	Shown      = &Icon{vector: icons.ActionVisibility}
	Hidden     = &Icon{vector: icons.ActionVisibilityOff}
	Locked     = &Icon{vector: icons.ActionLock}
	Unlocked   = &Icon{vector: icons.ActionLockOpen}
	Eyedropper = &Icon{vector: icons.ImageColorize}
	Folder     = &Icon{vector: icons.FileFolderOpen}
	Play       = &Icon{vector: icons.AVPlayArrow}
	Smudge     = &Icon{vector: icons.ActionTouchApp}
	Clone      = &Icon{vector: icons.ContentContentCopy}
	Stamp      = &Icon{vector: icons.MapsTerrain}
	Erase      = &Icon{vector: icons.MapsLayersClear}
	Rain       = &Icon{vector: icons.ActionOpacity}
	Protect    = &Icon{vector: icons.HardwareSecurity}
	Paint      = &Icon{vector: icons.ImageBrush}
	Prop       = &Icon{vector: icons.ContentFlag}

	Raise = &Icon{covers: func(x, y float64) bool {
		return ground(x, y, -0.65+0.7*bell(x)) || arrow(x, y-0.6)
	}}
	Lower = &Icon{covers: func(x, y float64) bool {
		return ground(x, y, -0.7*bell(x)) || arrow(x, 0.45-y)
	}}
	Smooth = &Icon{covers: func(x, y float64) bool {
		zigzag := 0.35 + 0.4*math.Abs(math.Mod(x+2.25, 0.6)/0.3-1)
		return ground(x, y, -0.35+0.2*math.Sin(3.2*x)) || math.Abs(x) < 0.9 && math.Abs(y-zigzag) < 0.13
	}}
	Flatten = &Icon{covers: func(x, y float64) bool {
		return ground(x, y, min(-0.05, 1.1-2*math.Abs(x))) || level(x, y, 0.25)
	}}
	SetHeight = &Icon{covers: func(x, y float64) bool {
		return ground(x, y, -0.6) || level(x, y, 0.7) || arrow(x, y-0.2) || math.Abs(x) < 0.12 && y > -0.6 && y < 0
	}}
	Slope = &Icon{covers: func(x, y float64) bool {
		return ground(x, y, 0.45*x-0.25) || level(x, y-0.45*x, 0.12)
	}}
	Fill = &Icon{covers: func(x, y float64) bool {
		return ground(x, y, 0.35-bell(x)) || math.Abs(x) < 0.9 && y > -0.7 && y < 0.2 && math.Mod(y+0.7, 0.3) > 0.17
	}}
	Cut = &Icon{covers: func(x, y float64) bool {
		hill := -0.6 + 1.4*bell(0.75*x)
		return ground(x, y, min(hill, -0.05)) || y > 0.15 && y < hill
	}}
	Ramp = &Icon{covers: func(x, y float64) bool {
		return ground(x, y, min(max(x, -0.55), 0.45)) || math.Hypot(x+0.65, y+0.2) < 0.18 || math.Hypot(x-0.5, y-0.76) < 0.18
	}}
	Noise = &Icon{covers: func(x, y float64) bool {
		return ground(x, y, 0.25*math.Sin(4*x+1)+0.3*math.Sin(13*x))
	}}
	Terrace = &Icon{covers: func(x, y float64) bool { return ground(x, y, 0.5*math.Floor((x+0.9)/0.6)-0.4) }}
	Sharpen = &Icon{covers: func(x, y float64) bool { return ground(x, y, 1.8*math.Exp(-3.5*math.Abs(x))-0.7) }}
	Crumble = &Icon{covers: func(x, y float64) bool {
		stone := func(cx, cy float64) bool { return math.Abs(x-cx)+math.Abs(y-cy) < 0.2 }
		return ground(x, y, max(min(0.75, -1.2-4*x), -0.35-0.5*x)) || stone(0, 0.5) || stone(0.25, 0.05) || stone(0.68, -0.25)
	}}
	Path = &Icon{covers: func(x, y float64) bool {
		return math.Abs(y) < 0.85 && math.Abs(x-0.42*math.Sin(3.7*y)) < 0.26-0.14*y
	}}
	Scatter = &Icon{covers: func(x, y float64) bool {
		tree := func(cx, foot, tall float64) bool {
			across, up := math.Abs(x-cx)/tall, (y-foot)/tall
			return up > 0 && across < 0.07 && up < 0.3 || up > 0.22 && across < 0.42*(1-up)
		}
		return tree(-0.4, -0.85, 1.65) || tree(0.55, -0.85, 1.15)
	}}
	Vertex = &Icon{covers: func(x, y float64) bool {
		dot := func(cx, cy, radius float64) bool { return math.Hypot(x-cx, y-cy) < radius }
		return dot(0, 0.5, 0.3) || dot(-0.7, -0.6, 0.2) || dot(0.7, -0.6, 0.2) ||
			math.Abs(x) < 0.7 && math.Abs(y-0.5+math.Abs(x)*1.57) < 0.13
	}}
	Wireframe = &Icon{covers: func(x, y float64) bool {
		const side, line = 0.8, 0.06
		x, y = math.Abs(x), math.Abs(y)
		return max(x, y) < side && (max(x, y) > side-2*line || min(x, y) < line || math.Abs(x-y) < 1.4*line)
	}}
)

func bell(x float64) float64 { return math.Exp(-5 * x * x) }

func ground(x, y, height float64) bool { return math.Abs(x) < 0.9 && y > -0.85 && y < height }

func level(x, y, height float64) bool { return math.Abs(x) < 0.9 && math.Abs(y-height) < 0.1 }

// arrow points up from the origin.
func arrow(x, y float64) bool {
	return y > -0.05 && y < 0.35-math.Abs(x) || math.Abs(x) < 0.12 && y > -0.38 && y < 0
}
