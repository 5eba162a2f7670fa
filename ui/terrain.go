package ui

import (
	"errors"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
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

	a.button(a.commands.extend)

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
		a.kit.Paragraph(widget.Warning, "Fewer samples lose fine detail in every layer. Undo brings it back.")
	}
	accepted, done := a.answer("Resample", m.form.check())
	if accepted && m.form.size != m.form.original {
		a.apply("Resampling", editor.Resample{Size: m.form.size})
	}
	return done
}

type extendModal struct{ editor.Extend }

func (m *extendModal) heading() (string, float32) { return "Extend the world", 420 }

func (m *extendModal) draw(a *app) bool {
	k := a.kit
	k.Paragraph(widget.Muted, "Add ground beyond the edges, at the same spacing.")
	k.Row("West", "").Metres(&m.West)
	k.Row("North", "").Metres(&m.North)
	k.Row("East", "").Metres(&m.East)
	k.Row("South", "").Metres(&m.South)
	width, depth := a.doc.Surface().Extent()
	k.Row("World", "").Value(metres(width+m.West+m.East) + " × " + metres(depth+m.North+m.South))
	var problem error
	if min(m.West, m.North, m.East, m.South) < 0 {
		problem = errors.New("to make the world smaller, crop it")
	}
	accepted, done := a.answer("Extend", problem)
	if accepted {
		a.apply("Extending", m.Extend)
	}
	return done
}
