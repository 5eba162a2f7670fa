package widget

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/iconvg"
)

// Icon is a one-colour symbol, rasterised at the size it is shown.
type Icon struct {
	vector []byte                  // IconVG, or else
	covers func(x, y float64) bool // over a square from -1 to 1, y up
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
