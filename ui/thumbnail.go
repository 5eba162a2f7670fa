package ui

import (
	"image"
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render/screen"
)

const opaqueWhite = 0xffffffff

// thumbnail draws a surface, lighter where higher and lit from the north-west, at most side
// pixels each way. Its relief is multiplied by exaggeration.
func thumbnail(surface mesh.Surface, exaggeration float64, side int) *image.NRGBA {
	samples, heights := surface.Size(), surface.Range()
	size := image.Pt(min(side, samples.X), min(side, samples.Y))
	height := func(x, y int) float64 {
		return float64(surface.At(x*(samples.X-1)/(size.X-1), y*(samples.Y-1)/(size.Y-1)))
	}
	width, depth := surface.Extent()
	perX, perZ := exaggeration*float64(size.X-1)/(2*width), exaggeration*float64(size.Y-1)/(2*depth)
	sun := mgl64.Vec3{-1, 1.4, -1}.Normalize()
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			normal := mgl64.Vec3{(height(x-1, y) - height(x+1, y)) * perX, 1, (height(x, y-1) - height(x, y+1)) * perZ}
			light := 0.3 + 0.7*max(normal.Normalize().Dot(sun), 0)/sun[1]
			level := (height(x, y) - heights.Low) / max(heights.Span(), 1e-9)
			grey := uint8(255 * mgl64.Clamp((0.25+0.6*level)*light, 0, 1))
			picture.SetNRGBA(x, y, color.NRGBA{grey, grey, grey, 255})
		}
	}
	return picture
}

// thumbnails holds the textures of the modal windows' pictures, by position in the window.
type thumbnails [mostReadings]struct {
	texture screen.Texture
	picture *image.NRGBA
}

// draw shows a picture of ground of the given proportions in a box, and returns where.
func (t *thumbnails) draw(slot int, picture *image.NRGBA, corner, box imgui.Vec2, width, depth float64) (from, size imgui.Vec2) {
	held := &t[slot]
	if held.picture != picture {
		held.picture = picture
		held.texture.Load(picture)
	}
	from, size = fitted(corner, box, width, depth)
	widget.Picture(uint32(held.texture), from, from.Add(size), false, opaqueWhite)
	return from, size
}

// fitted returns the largest rectangle of the given proportions in the middle of a box, on whole pixels.
func fitted(corner, box imgui.Vec2, width, depth float64) (from, size imgui.Vec2) {
	scale := min(float64(box.X)/width, float64(box.Y)/depth)
	size = imgui.NewVec2(float32(max(int(width*scale), 2)), float32(max(int(depth*scale), 2)))
	return imgui.NewVec2(float32(int(corner.X+(box.X-size.X)/2)), float32(int(corner.Y+(box.Y-size.Y)/2))), size
}
