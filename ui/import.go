package ui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/io/heightmap"
	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
)

// importModal asks how a heightmap should be read.
type importModal struct {
	path       string
	asRead     *editor.Document  // with the default world and no repairs
	reading    heightmap.Reading // the File tab's draft
	world      worldForm
	rescaled   bool // a file's real heights are to be taken as levels from 0 to 1
	repair     repairForm
	resolution resolutionForm
}

func newImportModal(path string, doc *editor.Document) *importModal {
	size := doc.Surface().Size()
	m := &importModal{
		path: path, asRead: doc, reading: doc.Source().Reading, world: newWorldForm(doc.Surface(), doc.Range()),
		repair: repairForm{subject: doc}, resolution: resolutionForm{size, size},
	}
	// The default range goes by the longer side, and would make a wall of a long strip.
	if w := &m.world; !doc.Source().RealHeights {
		w.heights.High = min(w.heights.High, w.heights.Low+min(w.width, w.depth)/2)
	}
	return m
}

func (m *importModal) heading() (string, float32) { return "Import heightmap", 760 }

func (m *importModal) draw(a *app) bool {
	k, size := a.kit, m.asRead.Surface().Size()
	m.repair.follow(a, m.previewedWorld())
	if result := m.repair.shown; result != nil && result.size != m.resolution.original {
		m.resolution = resolutionForm{result.size, result.size}
	}
	columns(k, 520, func() {
		m.repair.drawPreview(a)
		k.Title(filepath.Base(m.path))
		k.Paragraph(widget.Muted, dimensions(size)+", "+m.asRead.Description())
		m.drawDiagnosis(a)
	}, func() {
		k.Tabs(
			widget.Tab{Label: "World", Draw: func() { m.drawWorld(a) }},
			widget.Tab{Label: "Repair", Draw: func() { m.repair.drawRows(a) }},
			widget.Tab{Label: "File", Draw: func() { m.drawReading(a) }},
		)
	})

	accepted, done := a.answer("Import", cmp.Or(m.resolution.check(), m.world.check(size), m.repair.err))
	if done {
		m.repair.stop()
	}
	if accepted {
		m.accept(a)
	}
	return done
}

func (m *importModal) accept(a *app) {
	surface, source := m.asRead.Surface(), m.asRead.Source()
	asRead := newWorldForm(surface, m.asRead.Range())
	var options editor.OpenOptions
	if m.rescaled || !source.RealHeights && m.world.heights != asRead.heights {
		options.Range = new(m.world.heights)
	}
	if m.world.width != asRead.width || m.world.depth != asRead.depth {
		// The default range follows the world's size, and the one shown must hold.
		if options.Spacing = m.world.spacing(surface.Size()); !source.RealHeights {
			options.Range = new(m.world.heights)
		}
	}
	if m.resolution.size != m.resolution.original {
		options.Size = m.resolution.size
	}
	if options.Repairs = m.repair.repairs; reflect.ValueOf(options).IsZero() {
		a.adopt(m.asRead)
		return
	}
	options.Reading = source.Reading
	a.load(m.path, options)
}

// drawDiagnosis says what was assumed and what looks wrong, with the remedy beside it.
func (m *importModal) drawDiagnosis(a *app) {
	k, source := a.kit, m.asRead.Source()
	if source.Suggested != "" && source.Suggested != source.Reading.Encoding {
		if k.Primary("Read as "+encodingName(source.Suggested), true) {
			m.reading.Encoding = source.Suggested
			m.reread(a)
		}
	}
	if source.Terraced {
		k.Row("Smooth the terraces", deterraceTip).Check(&m.repair.repairs.Deterrace)
	}
	drawFindings(k, m.asRead)
}

// drawFindings lists what looked wrong, and what was assumed, when a document was read.
func drawFindings(k *widget.Kit, doc *editor.Document) {
	for _, warning := range doc.Warnings() {
		k.Paragraph(widget.Warning, sentence(warning))
	}
	for _, assumption := range doc.Source().Assumed {
		k.Paragraph(widget.Muted, sentence(assumption))
	}
}

// levelsWithin is how far from zero a file's metres may reach and still be meant as 0 to 1.
const levelsWithin = 2

// previewedWorld returns the world form with the heights that the document's own range would get.
func (m *importModal) previewedWorld() worldForm {
	world := m.world
	if unit, own := world.heights, m.asRead.Range(); m.rescaled {
		world.heights = mesh.Range{Low: unit.Low + own.Low*unit.Span(), High: unit.Low + own.High*unit.Span()}
	}
	return world
}

func (m *importModal) drawWorld(a *app) {
	k := a.kit
	m.world.drawExtent(k)
	if heights := m.asRead.Surface().Range(); m.asRead.Source().RealHeights && max(-heights.Low, heights.High) <= levelsWithin {
		if k.Row("The values are 0 to 1, not metres", "Give the heights that 0 and 1 stand for.").Check(&m.rescaled) {
			if m.world.heights = m.asRead.Range(); m.rescaled {
				m.world.heights.Low, m.world.heights.High = 0, max(m.world.width, m.world.depth)/8
			}
		}
	}
	if m.rescaled || !m.asRead.Source().RealHeights {
		m.world.drawHeights(k)
	} else {
		k.Row("Heights", "From the file.").Value(rangeText(m.asRead.Surface().Range()))
	}
	k.Section("Working resolution")
	width, depth := m.world.width, m.world.depth
	if result := m.repair.shown; result != nil {
		width, depth = result.width, result.depth
	}
	m.resolution.draw(k, m.asRead.MemoryAt, "As in the file", width, depth)
	k.Paragraph(widget.Muted, "All of this can be changed later.")
}

var encodingOptions = []widget.Option[heightmap.Encoding]{
	{Value: heightmap.Gray, Label: "Grey"}, {Value: heightmap.TerrainRGB, Label: "Terrain-RGB"},
	{Value: heightmap.Terrarium, Label: "Terrarium"}, {Value: heightmap.RGB24, Label: "Packed 24-bit"},
}

func encodingName(encoding heightmap.Encoding) string {
	for _, option := range encodingOptions {
		if option.Value == encoding {
			return option.Label
		}
	}
	return string(encoding)
}

// drawReading edits how the file's bytes become samples.
func (m *importModal) drawReading(a *app) {
	k, r, source := a.kit, &m.reading, m.asRead.Source()
	if encoding := cmp.Or(r.Encoding, heightmap.Gray); source.Colour {
		if widget.Choose(k.Row("Colour holds", "How the three channels make a height."), &encoding, encodingOptions) {
			r.Encoding = encoding
		}
	}
	if source.Raw {
		drawRawLayout(k, r)
	}
	if stitched := !r.SingleTile; len(source.Files) > 1 || source.Reading.SingleTile {
		k.Row("Stitch the whole set of tiles", "").Check(&stitched)
		r.SingleTile = !stitched
	}
	if marked := r.NoData != nil; k.Row("A value marks missing data", "Those samples are filled in smoothly.").Check(&marked) {
		if r.NoData = nil; marked {
			r.NoData = new(0.0)
		}
	}
	if r.NoData != nil {
		if value := *r.NoData; k.Row("No-data value", "As stored in the file.").Number(&value) {
			r.NoData = &value
		}
	}
	k.Row("Filled in", "").Value(fmt.Sprintf("%s samples", grouped(source.Voids)))
	if k.Primary("Read again", !reflect.DeepEqual(*r, source.Reading)) {
		m.reread(a)
	}
}

// reread starts the window anew with the draft reading, if the file can be read that way.
func (m *importModal) reread(a *app) {
	a.read(m.path, editor.OpenOptions{Reading: m.reading}, func(doc *editor.Document) {
		m.repair.stop()
		*m = *newImportModal(m.path, doc)
	})
}

func drawRawLayout(k *widget.Kit, r *heightmap.Reading) {
	var types []widget.Option[heightmap.RawType]
	for _, t := range heightmap.RawTypes() {
		types = append(types, widget.Option[heightmap.RawType]{Value: t, Label: string(t)})
	}
	k.Row("Columns", "Samples in a row of the file.").Count(&r.RawSize.X)
	k.Row("Rows", "").Count(&r.RawSize.Y)
	widget.Choose(k.Row("Sample type", "Unsigned, signed or float; bits; little or big-endian."), &r.RawType, types)
}

// columns draws a preview with its notes on the left, and a form on the right. Each scrolls if need be.
func columns(k *widget.Kit, height float32, left, right func()) {
	height = min(k.Px(height), imgui.MainViewport().Size().Y-k.Px(130))
	for i, contents := range []func(){left, right} {
		width := []float32{k.Px(previewSide + 24), 0}[i]
		if imgui.BeginChildStrV(fmt.Sprint("column", i), imgui.NewVec2(width, height), 0, 0) {
			if imgui.IsWindowAppearing() {
				imgui.SetScrollYFloat(0) // to ImGui, every modal window has the same columns
			}
			contents()
		}
		if imgui.EndChild(); i == 0 {
			imgui.SameLine()
		}
	}
}
