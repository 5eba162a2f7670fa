package ui

import (
	"cmp"
	"image"
	"image/color"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
)

// importModal asks how a heightmap should be read.
type importModal struct {
	path       string
	asRead     *editor.Document // with the defaults
	world      worldForm
	resolution resolutionForm
	previewed  worldForm // what the thumbnail shows
}

func newImportModal(path string, doc *editor.Document) *importModal {
	size := doc.Surface().Size()
	return &importModal{path: path, asRead: doc, world: newWorldForm(doc.Surface(), doc.Range()), resolution: resolutionForm{size, size}}
}

func (m *importModal) heading() (string, float32) { return "Import heightmap", 720 }

func (m *importModal) draw(a *app) bool {
	k, surface := a.kit, m.asRead.Surface()
	if imgui.BeginChildStrV("file", k.Size(320, 0), imgui.ChildFlagsAutoResizeY, 0) {
		m.drawPreview(a)
		k.Title(filepath.Base(m.path))
		k.Paragraph(widget.Muted, dimensions(surface.Size())+", "+m.asRead.Description())
		for _, warning := range m.asRead.Warnings() {
			k.Paragraph(widget.Warning, warning)
		}
	}
	imgui.EndChild()
	imgui.SameLineV(0, k.Px(16))
	imgui.BeginGroup()
	k.Section("World")
	m.world.draw(k)
	k.Section("Working resolution")
	m.resolution.draw(a, "As painted", m.world.width, m.world.depth)
	k.Paragraph(widget.Muted, "All of this can be changed later.")
	imgui.EndGroup()

	accepted, done := a.answer("Import", cmp.Or(m.resolution.check(), m.world.check(surface.Size())))
	switch {
	case !accepted:
	case m.world == newWorldForm(surface, m.asRead.Range()) && m.resolution.size == surface.Size():
		a.adopt(m.asRead)
	default:
		heights := m.world.heights
		a.load(m.path, editor.OpenOptions{Range: &heights, Spacing: m.world.spacing(surface.Size()), Size: m.resolution.size})
	}
	return done
}

func (m *importModal) drawPreview(a *app) {
	surface, box := m.asRead.Surface(), a.kit.Size(320, 320)
	if m.world != m.previewed && m.world.check(surface.Size()) == nil {
		m.previewed = m.world
		a.thumbnail.Load(thumbnail(surface, m.asRead.Range(), m.world, int(box.X)))
	}
	corner := imgui.CursorScreenPos()
	imgui.Dummy(box)
	a.kit.Mark("Preview")
	imgui.WindowDrawList().AddRectFilled(corner, corner.Add(box), widget.Packed(widget.Chrome, 1))
	from, size := fitted(corner, box, m.previewed.width, m.previewed.depth)
	widget.Picture(uint32(a.thumbnail), from, from.Add(size), false, opaqueWhite)
}

const opaqueWhite = 0xffffffff

// fitted returns the largest rectangle of the given proportions in the middle of a box, on whole pixels.
func fitted(corner, box imgui.Vec2, width, depth float64) (from, size imgui.Vec2) {
	scale := min(float64(box.X)/width, float64(box.Y)/depth)
	size = imgui.NewVec2(float32(max(int(width*scale), 2)), float32(max(int(depth*scale), 2)))
	return imgui.NewVec2(float32(int(corner.X+(box.X-size.X)/2)), float32(int(corner.Y+(box.Y-size.Y)/2))), size
}

// thumbnail draws a heightmap read with the range painted, lit from the north-west as it
// would be at the world's size.
func thumbnail(surface mesh.Surface, painted mesh.Range, world worldForm, side int) *image.NRGBA {
	samples := surface.Size()
	size := image.Pt(min(side, samples.X), min(side, samples.Y))
	level := func(x, y int) float64 {
		height := surface.At(x*(samples.X-1)/(size.X-1), y*(samples.Y-1)/(size.Y-1))
		return (float64(height) - painted.Low) / painted.Span()
	}
	cell, rise := world.spacing(size), world.heights.Span()/2
	sun := mgl64.Vec3{-1, 1.4, -1}.Normalize()
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			normal := mgl64.Vec3{(level(x-1, y) - level(x+1, y)) * rise / cell.X, 1, (level(x, y-1) - level(x, y+1)) * rise / cell.Z}
			light := 0.35 + 0.65*max(normal.Normalize().Dot(sun), 0)/sun[1]
			grey := uint8(255 * mgl64.Clamp((0.16+0.7*level(x, y))*light, 0, 1))
			picture.SetNRGBA(x, y, color.NRGBA{grey, grey, grey, 255})
		}
	}
	return picture
}
