// Package obj encodes triangle meshes as Wavefront OBJ.
package obj

import (
	"strconv"

	"terrain-editor/io/export/internal/model"
)

// Append adds to dst a file with an object for each model, whose skirt is a group of its own.
// OBJ has no transforms, so positions are the world's. library names the file of [Library], or is empty.
func Append(dst []byte, library string, models ...*model.Model) []byte {
	dst = append(dst, "# Terrain Editor. Metres; X is east, Y up and Z south.\n"...)
	if library != "" {
		dst = append(dst, "mtllib "+library+"\n"...)
	}
	first := 1 // the number of the next vertex
	for _, m := range models {
		dst = append(dst, "o "+m.Name+"\n"...)
		if library != "" {
			dst = append(dst, "usemtl "+m.Name+"\n"...)
		}
		for _, part := range m.Parts() {
			if part == &m.Skirt {
				dst = append(dst, "g skirt\n"...)
			} else if len(m.Skirt.Indices) > 0 {
				dst = append(dst, "g surface\n"...)
			}
			dst = appendFaces(appendVertices(dst, m, part.Vertices), part.Indices, first, m.Bare)
			first += len(part.Vertices)
		}
	}
	return dst
}

func appendVertices(dst []byte, m *model.Model, vertices []model.Vertex) []byte {
	for _, v := range vertices {
		dst = appendLine(dst, "v", v.Position[0]+m.Translation[0], v.Position[1]+m.Translation[1], v.Position[2]+m.Translation[2])
	}
	if m.Bare {
		return dst
	}
	for _, v := range vertices {
		dst = appendLine(dst, "vt", inset(v.UV[0], m.Texture.Size.X), 1-inset(v.UV[1], m.Texture.Size.Y)) // OBJ counts from the bottom
	}
	for _, v := range vertices {
		dst = appendLine(dst, "vn", v.Normal[:]...)
	}
	return dst
}

// inset keeps a coordinate within the centres of a texture's outer pixels, if there is a texture. Importers
// ignore MTL's option to clamp, and would blend each edge with the opposite one.
func inset(coordinate float32, pixels int) float32 {
	if pixels == 0 {
		return coordinate
	}
	half := 0.5 / float32(pixels)
	return min(max(coordinate, half), 1-half)
}

// Library returns an MTL file with a matt material for each model's texture.
func Library(models ...*model.Model) []byte {
	text := []byte("# Terrain Editor\n")
	for _, m := range models {
		text = append(text, "newmtl "+m.Name+"\nKd 1 1 1\nKs 0 0 0\nNs 0\nillum 1\nmap_Kd "+m.Texture.File+"\n"...)
	}
	return text
}

// appendLine prints the fewest digits that read back as the same float32.
func appendLine(dst []byte, keyword string, values ...float32) []byte {
	dst = append(dst, keyword...)
	for _, v := range values {
		dst = strconv.AppendFloat(append(dst, ' '), float64(v), 'f', -1, 32)
	}
	return append(dst, '\n')
}

func appendFaces(dst []byte, indices []uint32, first int, bare bool) []byte {
	for t := 0; t < len(indices); t += 3 {
		dst = append(dst, 'f')
		for _, index := range indices[t : t+3] {
			start := len(dst) + 1
			dst = strconv.AppendInt(append(dst, ' '), int64(first)+int64(index), 10)
			if number := dst[start:]; !bare {
				dst = append(append(dst, '/'), number...)
				dst = append(append(dst, '/'), number...)
			}
		}
		dst = append(dst, '\n')
	}
	return dst
}
