package ui

import (
	"context"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/brush"
	"terrain-editor/editor"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/internal/widget"
)

// patternPicture draws a pattern, lit from the north-west if it is in relief. Nil is the plain disc.
func patternPicture(p *brush.Pattern, relief bool) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, swatchPixels, swatchPixels))
	for i := range swatchPixels * swatchPixels {
		const texel = 1.0 / swatchPixels
		x, y := i%swatchPixels, i/swatchPixels
		u, v := (float64(x)+0.5)*texel, (float64(y)+0.5)*texel
		level := brush.SmoothCurve.Weight(2*math.Hypot(u-0.5, v-0.5), brush.DefaultFalloff)
		if p != nil {
			level = p.At(u, v)
		}
		if relief {
			level = 0.25 + 0.5*level + 3*(p.At(u+texel, v+texel)-level)
		}
		grey := uint8(24 + 220*min(max(level, 0), 1))
		picture.SetNRGBA(x, y, color.NRGBA{grey, grey, grey, 255})
	}
	return picture
}

// drawPatterns picks a footprint or a stamp from the built-in ones and those imported.
func (a *app) drawPatterns(role string, chosen **brush.Pattern, builtIn []*brush.Pattern) {
	k := a.kit
	imgui.PushIDStr(role)
	defer imgui.PopID()
	for i, p := range slices.Concat(builtIn, a.tools.own.imported) {
		name := "Disc"
		if p != nil {
			name = capital(filepath.Base(p.Name()))
		}
		texture := a.patternSwatches.of(p, func() *image.NRGBA { return patternPicture(p, role == "stamp") }, a.wake)
		if imgui.PushIDInt(int32(i)); k.Swatch(texture, name, swatchSide, p == *chosen) {
			*chosen = p
		}
		imgui.PopID()
		k.Flow(swatchSide)
	}
	pressed := k.IconButton(widget.Add, "Import "+role, swatchSide, false)
	if k.Tip("Import a "+role+" from any heightmap or grey picture.", ""); pressed {
		if path, ok := a.chooseFile("Import "+role, heightmapFilter()); ok {
			a.loadPattern(path, chosen)
		}
	}
}

// loadPattern reads a built-in pattern or a file, offers it from now on, and chooses it.
func (a *app) loadPattern(name string, chosen **brush.Pattern) {
	if *chosen = brush.Builtin(name); *chosen != nil {
		return
	}
	load := func(ctx context.Context, _ parallel.Progress) (*brush.Pattern, error) {
		return editor.LoadPattern(ctx, name)
	}
	a.block(startTask(a, "Opening", "Cannot open", load, func(p *brush.Pattern) {
		o := &a.tools.own
		o.imported = append(slices.DeleteFunc(o.imported, func(old *brush.Pattern) bool { return old.Name() == p.Name() }), p)
		*chosen = p
	}))
}
