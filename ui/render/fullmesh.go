package render

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// blockCells is the side of the piece of trimesh that is drawn over and over, as in terrain.vert.
const blockCells = 128

// fullMesh draws one vertex a sample, taking the heights from a texture.
type fullMesh struct {
	window          image.Rectangle // the samples drawn; empty while unused
	heights         texture
	array           uint32
	indices, blocks uint32 // buffers
	scratch         []float32
	visible         []mgl32.Vec2
}

// fullMeshCells returns the side of the largest square of cells that is drawn in full.
func (r *Renderer) fullMeshCells() int {
	if r.software {
		return 1024
	}
	return 4096
}

// windowAround returns the whole terrain if it has at most side x side cells, else about as many round pivot.
func windowAround(surface mesh.Surface, pivot mgl64.Vec3, side int) image.Rectangle {
	const longest = 16384 - blockCells // a texture that OpenGL 4.1 promises
	all := surface.Size().Sub(image.Pt(1, 1))
	cells := image.Pt(min(all.X, longest, side*side/min(all.Y, side)), min(all.Y, longest, side*side/min(all.X, side)))
	first := func(centre float64, cells, all int) int {
		// Starting on a block keeps the diagonals right, and small moves from uploading anything.
		blocks := math.Round((centre - float64(cells)/2) / blockCells)
		return int(mgl64.Clamp(blocks, 0, math.Ceil(float64(all-cells)/blockCells))) * blockCells
	}
	corner := image.Pt(first(pivot[0]/surface.Spacing().X, cells.X, all.X), first(pivot[2]/surface.Spacing().Z, cells.Y, all.Y))
	return image.Rect(0, 0, cells.X+1, cells.Y+1).Add(corner).Intersect(surface.Bounds())
}

func (m *fullMesh) create() {
	indices := make([]uint16, 0, 6*blockCells*blockCells)
	for cell := range blockCells * blockCells {
		x, z := cell%blockCells, cell/blockCells
		for _, triangle := range mesh.CellTriangles(x, z) {
			for _, offset := range triangle {
				indices = append(indices, uint16((z+offset.Y)*(blockCells+1)+x+offset.X))
			}
		}
	}
	gl.GenVertexArrays(1, &m.array)
	gl.BindVertexArray(m.array)
	m.indices = newBuffer(gl.ELEMENT_ARRAY_BUFFER, indices)
	gl.GenBuffers(1, &m.blocks)
	gl.BindBuffer(gl.ARRAY_BUFFER, m.blocks)
	gl.EnableVertexAttribArray(0)
	gl.VertexAttribPointerWithOffset(0, 2, gl.FLOAT, false, 0, 0)
	gl.VertexAttribDivisor(0, 1)
}

// follow moves the window to the pivot, and uploads the heights that are new or edited.
func (m *fullMesh) follow(surface mesh.Surface, edited regions, pivot mgl64.Vec3, side int) error {
	if m.array == 0 {
		m.create()
	}
	if window := windowAround(surface, pivot, side); window != m.window {
		m.heights.free()
		m.window, m.heights, edited = window, newTexture2D(heightsUnit, oneFloat, window.Size()), regions{window}
	}
	for _, region := range edited {
		if err := m.upload(surface, region.Intersect(m.window)); err != nil {
			return err
		}
	}
	return nil
}

func (m *fullMesh) upload(surface mesh.Surface, edited image.Rectangle) error {
	for z := edited.Min.Y; z < edited.Max.Y; z += blockCells {
		band := image.Rect(edited.Min.X, z, edited.Max.X, min(z+blockCells, edited.Max.Y))
		heights := parallel.Resize(&m.scratch, band.Dx()*band.Dy())
		if err := surface.Read(band, heights); err != nil {
			return err
		}
		m.heights.write(band.Sub(m.window.Min), address(heights), band.Dx())
	}
	return nil
}

func (m *fullMesh) draw(surface mesh.Surface, frustum *mesh.Frustum, style Style) (triangles int) {
	m.visible = m.visible[:0]
	for z := m.window.Min.Y; z < m.window.Max.Y-1; z += blockCells {
		for x := m.window.Min.X; x < m.window.Max.X-1; x += blockCells {
			block := image.Rect(x, z, x+blockCells+1, z+blockCells+1).Intersect(m.window)
			if !frustum.Excludes(surface.Box(block)) {
				m.visible = append(m.visible, vec2(x, z))
				triangles += 2 * (block.Dx() - 1) * (block.Dy() - 1)
			}
		}
	}
	gl.BindVertexArray(m.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, m.blocks)
	gl.BufferData(gl.ARRAY_BUFFER, byteSize(m.visible), address(m.visible), gl.STREAM_DRAW)
	if style == Points {
		gl.DrawArraysInstanced(gl.POINTS, 0, (blockCells+1)*(blockCells+1), int32(len(m.visible)))
	} else {
		gl.DrawElementsInstanced(gl.TRIANGLES, 6*blockCells*blockCells, gl.UNSIGNED_SHORT, nil, int32(len(m.visible)))
	}
	return triangles
}

func (m *fullMesh) note(surface mesh.Surface) string {
	if m.window.Empty() || m.window == surface.Bounds() {
		return ""
	}
	return fmt.Sprintf("The full mesh covers %d x %d samples round the pivot; the rest is ROAM.", m.window.Dx(), m.window.Dy())
}

func (m *fullMesh) free() {
	if m.array != 0 {
		m.heights.free()
		gl.DeleteVertexArrays(1, &m.array)
		gl.DeleteBuffers(1, &m.indices)
		gl.DeleteBuffers(1, &m.blocks)
		*m = fullMesh{}
	}
}
