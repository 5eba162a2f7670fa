package ui

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/internal/widget"
)

// worldPanel is the Terrain panel's form, and what the document said when it was filled in.
type worldPanel struct{ form, source worldForm }

func (a *app) drawTerrainPanel() {
	k, surface, p := a.kit, a.doc.Surface(), &a.world
	if now := newWorldForm(surface, a.doc.Range()); now != p.source {
		p.form, p.source = now, now
	}
	k.Title(a.doc.Name())
	heights := surface.Range()
	k.Row("Samples", "").Value(dimensions(surface.Size()))
	k.Row("Spacing", "The distance between samples.").Value(spacingText(surface.Spacing()))
	k.Row("Heights", "The lowest and the highest sample.").Value(rangeText(heights))
	a.button(a.commands.resample)
	imgui.SameLine()
	a.button(a.commands.repair)

	k.Section("World")
	p.form.drawExtent(k)
	p.form.drawHeights(k)
	problem := p.form.check(surface.Size())
	if problem != nil {
		k.Paragraph(widget.Failure, sentence(problem.Error()))
	}
	edited := p.form.width != p.source.width || p.form.depth != p.source.depth || p.form.heights != p.source.heights
	if ready := edited && problem == nil; k.Primary("Apply", ready) || ready && enterPressed() {
		a.apply("Rescaling", editor.SetWorld{Spacing: p.form.spacing(surface.Size()), Range: p.form.heights})
	}
	if edited {
		if imgui.SameLine(); k.Button("Revert", "") {
			p.form = p.source
		}
	}
	k.Section("Source")
	a.drawSourceRows()
}

type resampleModal struct{ form resolutionForm }

func (a *app) askToResample() {
	size := a.doc.Surface().Size()
	a.push(&resampleModal{resolutionForm{size, size}})
}

func (m *resampleModal) heading() (string, float32) { return "Change resolution", 420 }

func (m *resampleModal) draw(a *app) bool {
	width, depth := a.doc.Surface().Extent()
	a.kit.Paragraph(widget.Muted, "The world stays "+metres(width)+" × "+metres(depth)+", with all sculpting.")
	m.form.draw(a.kit, a.doc.MemoryAt, "Current", width, depth)
	if m.form.size.X < m.form.original.X || m.form.size.Y < m.form.original.Y {
		a.kit.Paragraph(widget.Warning, "Fewer samples lose fine detail. Undo brings it back.")
	}
	accepted, done := a.answer("Resample", m.form.check())
	if accepted && m.form.size != m.form.original {
		a.apply("Resampling", editor.Resample{Size: m.form.size})
	}
	return done
}

type newModal struct {
	width, depth, height float64
	resolution           resolutionForm
}

// sculptedBytes estimates a flat terrain once it is sculpted all over: offsets, heights and variance.
func sculptedBytes(size image.Point) int64 { return (4 + 4 + 2) * int64(size.X) * int64(size.Y) }

func (a *app) askForNew() {
	size := image.Pt(1025, 1025)
	a.afterSaving(func() { a.push(&newModal{1024, 1024, 128, resolutionForm{size, size}}) })
}

func (m *newModal) heading() (string, float32) { return "New terrain", 420 }

func (m *newModal) draw(a *app) bool {
	k := a.kit
	k.Section("World")
	k.Row("Width", "From the west edge to the east edge.").Metres(&m.width)
	k.Row("Depth", "From the north edge to the south edge.").Metres(&m.depth)
	k.Row("Height range", "What the colours span. Sculpting may go beyond it.").Metres(&m.height)
	k.Section("Resolution")
	m.resolution.draw(k, sculptedBytes, "", m.width, m.depth)

	size, world := m.resolution.size, worldForm{width: m.width, depth: m.depth, heights: mesh.Range{High: m.height}}
	problem := cmp.Or(m.resolution.check(), world.check(size))
	if m.height <= 0 {
		problem = errors.New("the height range must be more than zero")
	}
	accepted, done := a.answer("Create", problem)
	if accepted {
		a.block(startTask(a, "Creating", "Cannot create", func(ctx context.Context, progress parallel.Progress) (*editor.Document, error) {
			doc, err := editor.NewFlat(size, world.spacing(size), world.heights)
			if err == nil {
				_, err = doc.Variance(ctx, progress)
			}
			return doc, err
		}, a.adopt))
	}
	return done
}
