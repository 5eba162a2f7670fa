package ui

import (
	"errors"
	"fmt"
	"image"
	"math"

	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
)

// worldForm edits the size of a terrain in metres.
type worldForm struct {
	width, depth float64
	heights      mesh.Range
	unlinked     bool
	proportion   float64 // depth over width, kept while they are linked
}

func newWorldForm(surface mesh.Surface, heights mesh.Range) worldForm {
	width, depth := surface.Extent()
	return worldForm{width: width, depth: depth, heights: heights, proportion: depth / width}
}

func (f *worldForm) drawExtent(k *widget.Kit) {
	if k.Row("Width", "From the west edge to the east edge.").Metres(&f.width) && !f.unlinked {
		f.depth = f.width * f.proportion
	}
	if k.Row("Depth", "From the north edge to the south edge.").Metres(&f.depth) && !f.unlinked {
		f.width = f.depth / f.proportion
	}
	linked := !f.unlinked
	if k.Row("Keep proportions", "Change width and depth together.").Check(&linked) && f.width > 0 && f.depth > 0 {
		f.proportion = f.depth / f.width
	}
	f.unlinked = !linked
}

func (f *worldForm) drawHeights(k *widget.Kit) {
	k.Row("Black is", "The height of the heightmap's black, or of its lowest value.").Metres(&f.heights.Low)
	k.Row("White is", "The height of the heightmap's white, or of its highest value.").Metres(&f.heights.High)
}

// spacing returns the distance between samples when there are this many.
func (f *worldForm) spacing(size image.Point) mesh.Spacing {
	return mesh.Spacing{X: f.width / float64(size.X-1), Z: f.depth / float64(size.Y-1)}
}

func (f *worldForm) check(size image.Point) error {
	if f.width <= 0 || f.depth <= 0 {
		return errors.New("width and depth must be more than zero")
	}
	if err := f.heights.Check(); err != nil {
		return err
	}
	return f.spacing(size).Check()
}

// resolutionForm edits the number of samples.
type resolutionForm struct {
	size, original image.Point
}

// presets offers the usual engine sizes for the longer side, with cells as square as can be.
func (f *resolutionForm) presets(originalName string, width, depth float64) []widget.Option[image.Point] {
	var options []widget.Option[image.Point]
	if originalName != "" {
		options = append(options, widget.Option[image.Point]{Value: f.original, Label: dimensions(f.original) + "  " + originalName})
	}
	add := func(engines string, sides ...int) {
		for _, side := range sides {
			samples := func(length float64) int { return max(2, int(math.Round(float64(side-1)*length/max(width, depth)))+1) }
			if size := image.Pt(samples(width), samples(depth)); size != f.original || originalName == "" {
				options = append(options, widget.Option[image.Point]{Value: size, Label: dimensions(size) + "  " + engines})
			}
		}
	}
	if width <= 0 || depth <= 0 {
		return options
	}
	add("Unity, Godot", 129, 257, 513, 1025, 2049, 4097)
	add("Unreal", 505, 1009, 2017, 4033, 8129)
	add("Large", 8193, 16385)
	return options
}

// draw shows the choice and what it costs, for a world of the given extent.
func (f *resolutionForm) draw(k *widget.Kit, memoryAt func(image.Point) int64, originalName string, width, depth float64) {
	widget.Choose(k.Row("Preset", "Sizes that engines accept, for the longer side."), &f.size, f.presets(originalName, width, depth))
	k.Row("Columns", "Samples from west to east.").Count(&f.size.X)
	k.Row("Rows", "Samples from north to south.").Count(&f.size.Y)
	spacing, vertices, triangles, memory := "-", "-", "-", "-"
	if f.check() == nil {
		cells := f.size.Sub(image.Pt(1, 1))
		spacing = spacingText(mesh.Spacing{X: width / float64(cells.X), Z: depth / float64(cells.Y)})
		vertices, triangles = grouped(f.size.X*f.size.Y), grouped(2*cells.X*cells.Y)
		memory = byteSize(memoryAt(f.size))
	}
	k.Row("Spacing", "The distance between samples.").Value(spacing)
	k.Row("Vertices", "").Value(vertices)
	k.Row("Triangles", "Of the full mesh. The preview and the export use far fewer.").Value(triangles)
	k.Row("Memory", "An estimate, without undo.").Value(memory)
}

func (f *resolutionForm) check() error { return mesh.CheckSize(f.size.X, f.size.Y) }

func spacingText(s mesh.Spacing) string {
	if x, z := metres(s.X), metres(s.Z); x != z {
		return fmt.Sprintf("%s × %s", x, z)
	}
	return metres(s.X)
}
