package glwindow

import (
	"bytes"
	"image"
	"image/png"

	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/image/draw"

	"terrain-editor/assets"
)

// setIcon gives a window the icon on X11. Windows and macOS take it from the program's resources.
func setIcon(window *glfw.Window) {
	if !onX11 {
		return
	}
	full, err := png.Decode(bytes.NewReader(assets.Icon))
	if err != nil {
		panic(err)
	}
	var sizes []image.Image
	for _, side := range []int{128, 48, 32, 16} {
		icon := image.NewNRGBA(image.Rect(0, 0, side, side))
		draw.CatmullRom.Scale(icon, icon.Rect, full, full.Bounds(), draw.Src, nil)
		sizes = append(sizes, icon)
	}
	window.SetIcon(sizes)
}
