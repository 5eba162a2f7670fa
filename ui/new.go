package ui

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/brush/noise"
	"terrain-editor/editor"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/internal/widget"
)

// newModal asks for a flat or a generated terrain.
type newModal struct {
	land       land
	resolution resolutionForm

	shown   land // what picture is of
	picture *image.NRGBA
}

// land is all of a new terrain but its resolution. Without a preset it is flat.
type land struct {
	editor.Generate
	width, depth, height float64
}

var landOptions = append([]widget.Option[noise.Preset]{{Label: "Flat"}}, named(noise.Presets())...)

func (l land) world() worldForm {
	return worldForm{width: l.width, depth: l.depth, heights: mesh.Range{High: l.height}}
}

func (l land) create(ctx context.Context, size image.Point, progress parallel.Progress) (*editor.Document, error) {
	world := l.world()
	if l.Preset == "" {
		return editor.NewFlat(size, world.spacing(size), world.heights)
	}
	return editor.NewGenerated(ctx, size, world.spacing(size), world.heights, l.Generate, progress)
}

// sculptedBytes estimates a terrain once it is sculpted all over: offsets, heights and variance.
func sculptedBytes(size image.Point) int64 { return (4 + 4 + 2) * int64(size.X) * int64(size.Y) }

func (a *app) askForNew() {
	size := image.Pt(1025, 1025)
	a.afterSaving(func() {
		a.push(&newModal{land: land{editor.Generate{Seed: 1}, 1024, 1024, 128}, resolution: resolutionForm{size, size}})
	})
}

func (m *newModal) heading() (string, float32) { return "New terrain", 760 }

func (m *newModal) draw(a *app) bool {
	k, l := a.kit, &m.land
	columns(k, 385, func() { m.drawPreview(a) }, func() {
		widget.Choose(k.Row("Land", "What the terrain starts as."), &l.Preset, landOptions)
		imgui.BeginDisabledV(l.Preset == "")
		seedRow(k, &l.Seed)
		imgui.EndDisabled()
		k.Section("World")
		k.Row("Width", "From the west edge to the east edge.").Metres(&l.width)
		k.Row("Depth", "From the north edge to the south edge.").Metres(&l.depth)
		k.Row("Height range", "Sculpting may go beyond it. An eighth of the width looks natural.").Metres(&l.height)
		k.Section("Resolution")
		m.resolution.draw(k, sculptedBytes, "", l.width, l.depth)
	})
	accepted, done := a.answer("Create", m.check())
	if accepted {
		a.block(startTask(a, "Creating", "Cannot create", func(ctx context.Context, progress parallel.Progress) (*editor.Document, error) {
			doc, err := l.create(ctx, m.resolution.size, progress.Part(0, 0.8))
			if err == nil {
				_, err = doc.Variance(ctx, progress.Part(0.8, 1))
			}
			return doc, err
		}, a.adopt))
	}
	return done
}

func (m *newModal) check() error {
	if m.land.height <= 0 {
		return errors.New("the height range must be more than zero")
	}
	world := m.land.world()
	return cmp.Or(m.resolution.check(), world.check(m.resolution.size))
}

func (m *newModal) drawPreview(a *app) {
	const side = 320
	corner, box := imgui.CursorScreenPos(), a.kit.Size(previewSide, previewSide)
	imgui.Dummy(box)
	if m.land != m.shown && m.check() == nil {
		m.shown = m.land
		if doc, err := m.land.create(context.Background(), image.Pt(side, side), nil); err == nil {
			m.picture = thumbnail(doc.Surface(), 1, side)
		}
	}
	if m.picture != nil {
		a.thumbnails.draw(0, m.picture, corner, box, m.shown.width, m.shown.depth)
	}
}
