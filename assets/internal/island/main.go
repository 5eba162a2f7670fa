// Island writes the sample terrain to the PNG file that its argument names.
//
// It lays out a coast and a mountain range, and lets rivers carve them on ever finer grids.
// Every run on one kind of processor gives the same bytes.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"slices"
)

const (
	worldMetres = 2048
	whiteMetres = 320
	peakMetres  = 312
	floodMetres = 5.5
)

// stages are the grids that erosion runs on. Coarse ones settle the rivers; fine ones add gullies.
var stages = []stage{{129, 150}, {257, 100}, {513, 60}, {1025, 24}}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: island OUT.png")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "island:", err)
		os.Exit(1)
	}
}

func write(path string) error {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&file, picture(generate(stages))); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}

func generate(stages []stage) grid {
	heights := newGrid(stages[0].side, roughHeight)
	for _, s := range stages {
		heights = erode(heights, s)
	}
	heights.blur(func(int) float64 { return 0.5 })
	scale := peakMetres / slices.Max(heights.values)
	shore := heights.distanceToZero()
	return newGrid(heights.side, func(p point) float64 { return finish(p, scale*heights.at(p), shore.at(p)) })
}

func picture(heights grid) *image.Gray16 {
	result := image.NewGray16(image.Rect(0, 0, heights.side, heights.side))
	for i, height := range heights.values {
		level := min(math.Ceil(height/whiteMetres*math.MaxUint16), math.MaxUint16)
		result.SetGray16(i%heights.side, i/heights.side, color.Gray16{Y: uint16(level)})
	}
	return result
}
