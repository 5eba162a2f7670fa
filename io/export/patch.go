package export

import (
	"image"

	"terrain-editor/io/export/internal/glb"
	"terrain-editor/io/export/internal/model"
	"terrain-editor/io/export/internal/obj"
	"terrain-editor/mesh/parallel"
)

// piece is one mesh of a patch: a level of detail, or the collision mesh.
type piece struct {
	model.Model
	samples  []image.Point // that the surface's vertices lie on
	maxError float64
}

func (p *piece) triangles() int { return len(p.Surface.Indices) / 3 }

// builder holds one worker's buffers. What it returns is valid until its next use.
type builder struct {
	triangulation
	numbers []uint32 // for each sample of the window, one more than its vertex's index, or 0
	pieces  []piece
	skirts  skirtMaker
	file    []byte
}

// build returns every level of a patch, and then its collision mesh if there is to be one.
func (b *builder) build(j *job, index image.Point) ([]piece, error) {
	if err := b.window.load(j.surface, j.patches.samples(index)); err != nil {
		return nil, err
	}
	pieces := parallel.Resize(&b.pieces, j.pieceCount())
	levels := pieces[:j.LODs]
	for level := range levels {
		b.buildLevel(&levels[level], j, index, level)
	}
	if j.Seams == Skirt {
		b.skirts.hang(levels, &b.window)
	}
	if j.Collision {
		finest := &levels[0]
		pieces[j.LODs] = piece{
			Model:    model.Model{Name: finest.Name, Translation: finest.Translation, Surface: finest.Surface, Bare: true},
			maxError: finest.maxError,
		}
	}
	return pieces, nil
}

// buildLevel fills p with the surface of the patch in the window, measured and without a skirt.
func (b *builder) buildLevel(p *piece, j *job, index image.Point, level int) {
	w := &b.window
	b.cut(&j.mesher, level)
	numbers := parallel.Resize(&b.numbers, len(w.heights))
	clear(numbers)
	p.Name, p.Translation, p.maxError = j.patches.name(index), j.placement.of(w.samples.Min), 0
	p.Texture = j.colourTexture(index)
	samples, indices := p.samples[:0], p.Surface.Indices[:0]
	for _, t := range b.triangles {
		for _, corner := range t {
			number := &numbers[w.index(corner)]
			if *number == 0 {
				samples = append(samples, corner)
				*number = uint32(len(samples))
			}
			indices = append(indices, *number-1)
		}
		p.maxError = max(p.maxError, w.worstError(t))
	}
	p.samples, p.Surface.Indices = samples, indices

	vertices := p.Surface.Vertices[:0]
	for _, sample := range samples {
		world, local := j.placement.of(sample), sample.Sub(w.samples.Min)
		vertices = append(vertices, model.Vertex{
			Position: [3]float32{world[0] - p.Translation[0], w.heights[w.index(sample)], world[2] - p.Translation[2]},
			Normal:   w.normal(sample),
			UV:       [2]float32{float32(local.X) / float32(w.samples.Dx()-1), float32(local.Y) / float32(w.samples.Dy()-1)},
		})
	}
	p.Surface.Vertices = vertices
}

// encode takes the name of an OBJ file's material library, if it has one.
func (b *builder) encode(format Format, library string, models ...*model.Model) (_ []byte, err error) {
	if format == OBJ {
		b.file = obj.Append(b.file[:0], library, models...)
	} else {
		b.file, err = glb.Append(b.file[:0], models...)
	}
	return b.file, err
}
