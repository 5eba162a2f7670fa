// Package obj encodes triangle meshes as Wavefront OBJ.
package obj

import (
	"strconv"

	"terrain-editor/io/export/internal/model"
)

// Append adds to dst a file with an object for each model, whose skirt is a group of its own.
// OBJ has no transforms, so positions are the world's.
func Append(dst []byte, models ...*model.Model) []byte {
	dst = append(dst, "# Terrain Editor. Metres; X is east, Y up and Z south.\n"...)
	first := 1 // the number of the next vertex
	for _, m := range models {
		dst = append(dst, "o "+m.Name+"\n"...)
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
		dst = appendLine(dst, "vt", v.UV[0], 1-v.UV[1]) // OBJ counts from the bottom
	}
	for _, v := range vertices {
		dst = appendLine(dst, "vn", v.Normal[:]...)
	}
	return dst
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
