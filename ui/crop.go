package ui

import (
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
)

// orientation relates a terrain's samples to those of its flipped and turned picture. A crop is
// kept in the first, and dragged and typed in the second.
type orientation struct {
	source       image.Point
	spacing      mesh.Spacing // of the source
	flipX, flipZ bool
	turns        int
}

func (f *repairForm) view() orientation {
	size := f.subject.Surface().Size()
	return orientation{size, f.tried.world.spacing(size), f.repairs.FlipX, f.repairs.FlipZ, f.repairs.Turns}
}

func (o orientation) size() image.Point {
	if o.turns%2 == 1 {
		return image.Pt(o.source.Y, o.source.X)
	}
	return o.source
}

// metres returns the lengths of so many of the picture's cells.
func (o orientation) metres(cells image.Point) (x, z float64) {
	if o.turns%2 == 1 {
		return float64(cells.X) * o.spacing.Z, float64(cells.Y) * o.spacing.X
	}
	return float64(cells.X) * o.spacing.X, float64(cells.Y) * o.spacing.Z
}

func (o orientation) flip(r image.Rectangle) image.Rectangle {
	if o.flipX {
		r.Min.X, r.Max.X = o.source.X-r.Max.X, o.source.X-r.Min.X
	}
	if o.flipZ {
		r.Min.Y, r.Max.Y = o.source.Y-r.Max.Y, o.source.Y-r.Min.Y
	}
	return r
}

// turn rotates a region of a grid of the given size by quarter turns clockwise.
func turn(r image.Rectangle, size image.Point, quarters int) image.Rectangle {
	for range quarters {
		r, size = image.Rect(size.Y-r.Max.Y, r.Min.X, size.Y-r.Min.Y, r.Max.X), image.Pt(size.Y, size.X)
	}
	return r
}

func (o orientation) toPicture(r image.Rectangle) image.Rectangle {
	return turn(o.flip(r), o.source, o.turns)
}

func (o orientation) toSource(r image.Rectangle) image.Rectangle {
	return o.flip(turn(r, o.size(), (4-o.turns)%4))
}

// crop returns the samples kept, in the picture.
func (f *repairForm) crop() image.Rectangle {
	if f.repairs.Crop.Empty() {
		return image.Rectangle{Max: f.view().size()}
	}
	return f.view().toPicture(f.repairs.Crop)
}

// setCrop keeps a region of the picture. One with no area is no crop.
func (f *repairForm) setCrop(r image.Rectangle) {
	whole := image.Rectangle{Max: f.view().size()}
	if r = r.Intersect(whole); r == whole || r.Dx() < 2 || r.Dy() < 2 {
		f.repairs.Crop = image.Rectangle{}
	} else {
		f.repairs.Crop = f.view().toSource(r)
	}
}

// dragCrop follows the last item, which covers the picture at from, and dims what is cropped away.
func (f *repairForm) dragCrop(a *app, from, size imgui.Vec2) {
	last := f.view().size().Sub(image.Pt(1, 1))
	if at := imgui.MousePos().Sub(from); imgui.IsItemActive() {
		sample := image.Pt(int(math.Round(float64(at.X/size.X)*float64(last.X))), int(math.Round(float64(at.Y/size.Y)*float64(last.Y))))
		if imgui.IsItemActivated() {
			f.anchor = sample
		}
		between := image.Rectangle{f.anchor, sample}.Canon()
		f.setCrop(image.Rectangle{between.Min, between.Max.Add(image.Pt(1, 1))})
	} else {
		a.kit.Tip("Drag to crop. Click to keep everything.", "")
	}
	if f.repairs.Crop.Empty() {
		return
	}
	place := func(p image.Point) imgui.Vec2 {
		return from.Add(imgui.NewVec2(size.X*float32(p.X)/float32(last.X), size.Y*float32(p.Y)/float32(last.Y)))
	}
	list, to, shade := imgui.WindowDrawList(), from.Add(size), widget.Packed(widget.Chrome, 0.65)
	low, high := place(f.crop().Min), place(f.crop().Max.Sub(image.Pt(1, 1)))
	list.AddRectFilled(from, imgui.NewVec2(to.X, low.Y), shade)
	list.AddRectFilled(imgui.NewVec2(from.X, high.Y), to, shade)
	list.AddRectFilled(imgui.NewVec2(from.X, low.Y), imgui.NewVec2(low.X, high.Y), shade)
	list.AddRectFilled(imgui.NewVec2(high.X, low.Y), imgui.NewVec2(to.X, high.Y), shade)
	list.AddRectV(low, high, widget.Packed(widget.Warning, 1), 0, 0, a.kit.Px(1.5))
}

// drawCropRows types the crop in metres, which snap to the nearest samples.
func (f *repairForm) drawCropRows(k *widget.Kit) {
	view, crop := f.view(), f.crop()
	corner, cells := crop.Min, crop.Size().Sub(image.Pt(1, 1))
	cellX, cellZ := view.metres(image.Pt(1, 1))
	changed := false
	row := func(label, tip string, count *int, cell float64, least int) {
		if length := float64(*count) * cell; k.Row(label, tip).Metres(&length) {
			*count, changed = int(min(max(math.Round(length/cell), float64(least)), mesh.MaxSide)), true
		}
	}
	row("From the west", "Or drag a rectangle on the picture.", &corner.X, cellX, 0)
	row("From the north", "Or drag a rectangle on the picture.", &corner.Y, cellZ, 0)
	row("Crop width", "", &cells.X, cellX, 1)
	row("Crop depth", "", &cells.Y, cellZ, 1)
	if changed {
		f.setCrop(image.Rectangle{corner, corner.Add(cells).Add(image.Pt(1, 1))})
	}
}
