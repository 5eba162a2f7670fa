package main

import (
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"
)

// project returns a point's place across and down the icon, from 0 to 1, and how near it is.
func project(p mgl64.Vec3) mgl64.Vec3 {
	forward := (p.X() + p.Z()) / (2 * cells)
	return mgl64.Vec3{0.5 + 0.48*(p.X()-p.Z())/cells, 0.36 + 0.48*forward - 0.096*p.Y(), forward}
}

// paint draws the block several times too large, and shrinks it to smooth its edges.
func paint(side int) *image.NRGBA {
	large := max(3*side, 256)
	canvas := image.NewRGBA(image.Rect(0, 0, large, large))
	nearest := slices.Repeat([]float64{-1}, large*large)
	for _, f := range block() {
		corners, light := mgl64.Mat3FromCols(f.corners[0], f.corners[1], f.corners[2]), f.light()
		var flat mgl64.Mat3
		var bounds image.Rectangle
		for i, corner := range f.corners {
			p := project(corner).Mul(float64(large))
			flat.SetCol(i, mgl64.Vec3{p[0], p[1], 1})
			bounds = bounds.Union(image.Rect(int(p[0]), int(p[1]), int(p[0])+1, int(p[1])+1))
		}
		if flat.Det() >= 0 { // it faces away
			continue
		}
		barycentric := flat.Inv()
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				weights := barycentric.Mul3x1(mgl64.Vec3{float64(x) + 0.5, float64(y) + 0.5, 1})
				at := corners.Mul3x1(weights)
				if near := project(at)[2]; slices.Min(weights[:]) > -1e-9 && near > nearest[y*large+x] {
					nearest[y*large+x] = near
					colour := f.colour(at)
					level := func(i int) uint8 { return uint8(255 * min(1, colour[i]*light[i])) }
					canvas.SetRGBA(x, y, color.RGBA{level(0), level(1), level(2), 255})
				}
			}
		}
	}
	icon := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.CatmullRom.Scale(icon, icon.Rect, canvas, canvas.Rect, draw.Src, nil)
	return icon
}
