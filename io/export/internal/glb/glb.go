// Package glb encodes triangle meshes as binary glTF 2.0.
package glb

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"terrain-editor/io/export/internal/model"
)

// glTF's numbers for component types, buffer targets and samplers.
const (
	typeUint16   = 5123
	typeUint32   = 5125
	typeFloat    = 5126
	vertexTarget = 34962
	indexTarget  = 34963

	filterLinear    = 9729
	filterTrilinear = 9987
	clampToEdge     = 33071
)

// Append adds to dst a file with a node for each model, whose skirt is a second primitive.
// Indices take 16 bits where that is enough.
func Append(dst []byte, models ...*model.Model) ([]byte, error) {
	doc := describe(models)
	text, err := json.Marshal(doc)
	if err != nil {
		return dst, fmt.Errorf("glb: %w", err)
	}
	for len(text)%4 != 0 {
		text = append(text, ' ')
	}
	binaryBytes := doc.Buffers[0].ByteLength
	total := 12 + 8 + len(text) + 8 + binaryBytes
	if int64(total) > math.MaxUint32 {
		return dst, fmt.Errorf("%d bytes are more than a GLB file can hold", total)
	}

	order := binary.LittleEndian
	dst = append(slices.Grow(dst, total), "glTF"...)
	dst = order.AppendUint32(order.AppendUint32(dst, 2), uint32(total))
	dst = append(append(order.AppendUint32(dst, uint32(len(text))), "JSON"...), text...)
	dst = append(order.AppendUint32(dst, uint32(binaryBytes)), "BIN\x00"...)
	for _, m := range models {
		for _, part := range m.Parts() {
			dst = appendIndices(appendVertices(dst, part.Vertices, m.Bare), part)
		}
	}
	return dst, nil
}

func appendVertices(dst []byte, vertices []model.Vertex, bare bool) []byte {
	for i := range vertices {
		dst = appendFloats(dst, vertices[i].Position[:])
	}
	if bare {
		return dst
	}
	for i := range vertices {
		dst = appendFloats(dst, vertices[i].Normal[:])
	}
	for i := range vertices {
		dst = appendFloats(dst, vertices[i].UV[:])
	}
	return dst
}

func appendFloats(dst []byte, values []float32) []byte {
	for _, v := range values {
		dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(v))
	}
	return dst
}

// needsWideIndices allows for the rule that an index may not be its type's greatest value.
func needsWideIndices(part *model.Part) bool { return len(part.Vertices) > math.MaxUint16 }

// appendIndices pads them to a multiple of four bytes.
func appendIndices(dst []byte, part *model.Part) []byte {
	if needsWideIndices(part) {
		for _, index := range part.Indices {
			dst = binary.LittleEndian.AppendUint32(dst, index)
		}
		return dst
	}
	for _, index := range part.Indices {
		dst = binary.LittleEndian.AppendUint16(dst, uint16(index))
	}
	return append(dst, make([]byte, 2*(len(part.Indices)&1))...)
}
