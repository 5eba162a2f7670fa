package export

import (
	"image"

	"terrain-editor/io/export/internal/glb"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/roam"
)

// builder holds one worker's buffers.
type builder struct {
	window    window
	triangles []roam.Triangle
	numbers   []uint32 // for each sample of the window, one more than its vertex's index, or 0
	mesh      glb.Mesh
	file      []byte
}

// patch is one level of one patch, ready to write.
type patch struct {
	glb       []byte // valid until the builder's next use
	origin    [3]float64
	triangles int
	maxError  float64
}

func (b *builder) build(surface mesh.Surface, name string, samples image.Rectangle, triangulate mesher) (patch, error) {
	if err := b.window.load(surface, samples); err != nil {
		return patch{}, err
	}
	b.triangles = triangulate(b.triangles[:0], samples)
	clear(parallel.Resize(&b.numbers, len(b.window.heights)))

	origin := worldPosition(samples.Min, surface.Spacing())
	b.mesh = glb.Mesh{Name: name, Translation: origin, Vertices: b.mesh.Vertices[:0], Indices: b.mesh.Indices[:0]}
	built := patch{origin: [3]float64{float64(origin[0]), 0, float64(origin[2])}, triangles: len(b.triangles)}
	for _, t := range b.triangles {
		for _, corner := range t {
			number := &b.numbers[b.window.index(corner)]
			if *number == 0 {
				b.mesh.Vertices = append(b.mesh.Vertices, b.vertex(corner, samples))
				*number = uint32(len(b.mesh.Vertices))
			}
			b.mesh.Indices = append(b.mesh.Indices, *number-1)
		}
		built.maxError = max(built.maxError, b.window.worstError(t))
	}
	var err error
	b.file, err = glb.Append(b.file[:0], &b.mesh)
	built.glb = b.file
	return built, err
}

func (b *builder) vertex(sample image.Point, samples image.Rectangle) glb.Vertex {
	world, origin, local := worldPosition(sample, b.window.spacing), b.mesh.Translation, sample.Sub(samples.Min)
	return glb.Vertex{
		Position: [3]float32{world[0] - origin[0], b.window.heights[b.window.index(sample)], world[2] - origin[2]},
		Normal:   b.window.normal(sample),
		UV:       [2]float32{float32(local.X) / float32(samples.Dx()-1), float32(local.Y) / float32(samples.Dy()-1)},
	}
}

// worldPosition rounds a sample's place to float32 before any origin is taken from it. An origin
// is zero or at least half of every coordinate in its patch, so that subtraction is exact
// (Sterbenz's lemma), and neighbours add up to the very same seam whatever the spacing.
func worldPosition(sample image.Point, spacing mesh.Spacing) [3]float32 {
	return [3]float32{float32(float64(sample.X) * spacing.X), 0, float32(float64(sample.Y) * spacing.Z)}
}
