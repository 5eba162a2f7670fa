package widget

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/iconvg"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// Icon is a one-colour symbol, rasterised at the size it is shown.
type Icon struct {
	vector []byte                  // IconVG, or else
	covers func(x, y float64) bool // over a square from -1 to 1, y up
}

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
		return ground(x, y, min(-0.05, 1.1-2*math.Abs(x))) || math.Abs(x) < 0.9 && y > 0.15 && y < 0.35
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

// arrow points up from the origin.
func arrow(x, y float64) bool {
	return y > -0.05 && y < 0.35-math.Abs(x) || math.Abs(x) < 0.12 && y > -0.38 && y < 0
}

func (i *Icon) rasterise(side int) *image.NRGBA {
	mask := image.NewAlpha(image.Rect(0, 0, side, side))
	if i.vector != nil {
		var rasteriser iconvg.Rasterizer
		rasteriser.SetDstImage(mask, mask.Rect, draw.Src)
		if err := iconvg.Decode(&rasteriser, i.vector, nil); err != nil {
			panic(err) // the icons are built in
		}
	} else {
		const fine = 5 // probes across a pixel
		at := func(probe int) float64 { return (2*float64(probe)+1)/float64(side*fine) - 1 }
		for y := range side * fine {
			for x := range side * fine {
				if i.covers(at(x), -at(y)) {
					mask.Pix[y/fine*side+x/fine] += 255 / (fine * fine)
				}
			}
		}
	}
	picture := image.NewNRGBA(mask.Rect)
	for index, alpha := range mask.Pix {
		picture.SetNRGBA(index%side, index/side, color.NRGBA{255, 255, 255, alpha})
	}
	return picture
}

type iconKey struct {
	icon *Icon
	side int // pixels
}

// IconButton is a square button, side long at 100%, and lit while selected.
func (k *Kit) IconButton(icon *Icon, label string, side float32, selected bool) bool {
	fill, over, ink := imgui.Vec4{}, hovered, Normal
	if selected {
		fill, over, ink = accentFill, accentHover, Bright
	}
	imgui.PushStyleColorVec4(imgui.ColButton, fill)
	imgui.PushStyleColorVec4(imgui.ColButtonHovered, over)
	pressed := imgui.ButtonV("##"+label, k.Size(side, side))
	imgui.PopStyleColorV(2)
	k.Mark(label)

	margin := k.Size(side/6, side/6)
	from, to := imgui.ItemRectMin().Add(margin), imgui.ItemRectMax().Sub(margin)
	key := iconKey{icon, max(1, int((to.X-from.X)*k.pixelRatio))}
	texture := k.icons[key]
	if texture == 0 {
		texture.Load(icon.rasterise(key.side))
		k.icons[key] = texture
	}
	Picture(uint32(texture), from, to, false, Packed(ink, 1))
	return pressed
}
