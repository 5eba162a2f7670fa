package render

import (
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/render/internal/pages"
)

const markBytes = 4 * pages.Side * pages.Side // of a page

// marks is the pages of two fields: the mask, and the map that an overlay shows.
type marks struct {
	pagedTexture[[2]float32]
	fields [2]*mesh.Field
}

// mapped returns the field that the frame's overlay shows, or nil.
func (f Frame) mapped() *mesh.Field {
	switch f.Options.Overlay {
	case Flow:
		return f.Cover.Flow
	case Deposit:
		return f.Deposit
	default:
		return nil
	}
}

func (m *marks) follow(table pageTable, painted regions, f Frame) (pages.Progress, error) {
	if f.Mask == nil && !f.Options.Overlay.mapped() {
		m.free()
		return pages.Progress{}, nil
	}
	if m.sheet == nil {
		m.create(table, marksUnit, twoHalves, pages.Side, markBytes)
	}
	var replaced regions
	for i, field := range []*mesh.Field{f.Mask, f.mapped()} {
		replaced.addDifference(m.fields[i], field)
		m.fields[i] = field
	}
	m.spoil(painted, 0)
	m.spoil(replaced, 0)
	return m.sheet.Follow(staleTexels, m.make)
}

func (m *marks) make(p pages.Page, r image.Rectangle, dst [][2]float32, scratch *[]float32) error {
	first, step := p.Lattice(r)
	samples := parallel.Resize(scratch, len(dst))
	clear(dst)
	for channel, field := range m.fields {
		if field == nil {
			continue
		}
		if err := field.ReadEvery(first, step, r.Size(), samples); err != nil {
			return err
		}
		for i, sample := range samples {
			dst[i][channel] = sample
		}
	}
	return nil
}
