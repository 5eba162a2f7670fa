// Package glb encodes a triangle mesh as binary glTF 2.0.
package glb

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Vertex is one corner of a mesh.
type Vertex struct {
	Position, Normal [3]float32
	UV               [2]float32
}

// Mesh is the only node of a scene.
type Mesh struct {
	Name        string
	Translation [3]float32
	Vertices    []Vertex
	Indices     []uint32 // three a triangle, counter-clockwise from the front
}

// glTF's numbers for component types and buffer targets.
const (
	typeUint16   = 5123
	typeUint32   = 5125
	typeFloat    = 5126
	vertexTarget = 34962
	indexTarget  = 34963
)

// Append adds m's file to dst. Indices take 16 bits where that is enough.
func Append(dst []byte, m *Mesh) ([]byte, error) {
	if len(m.Indices) == 0 {
		return dst, errors.New("glb: a mesh needs a triangle")
	}
	indexType, indexBytes := typeUint16, 2
	if len(m.Vertices) > math.MaxUint16 { // an index may not be its type's greatest value
		indexType, indexBytes = typeUint32, 4
	}
	doc := describe(m, indexType, indexBytes)
	text, err := json.Marshal(doc)
	if err != nil {
		return dst, fmt.Errorf("glb: %w", err)
	}
	for len(text)%4 != 0 {
		text = append(text, ' ')
	}
	padding := -doc.Buffers[0].ByteLength & 3
	binaryBytes := doc.Buffers[0].ByteLength + padding
	total := 12 + 8 + len(text) + 8 + binaryBytes
	if int64(total) > math.MaxUint32 {
		return dst, fmt.Errorf("glb: %d bytes are more than a file can hold", total)
	}

	order := binary.LittleEndian
	dst = append(slices.Grow(dst, total), "glTF"...)
	dst = order.AppendUint32(order.AppendUint32(dst, 2), uint32(total))
	dst = append(append(order.AppendUint32(dst, uint32(len(text))), "JSON"...), text...)
	dst = append(order.AppendUint32(dst, uint32(binaryBytes)), "BIN\x00"...)
	for i := range m.Vertices {
		dst = appendFloats(dst, m.Vertices[i].Position[:])
	}
	for i := range m.Vertices {
		dst = appendFloats(dst, m.Vertices[i].Normal[:])
	}
	for i := range m.Vertices {
		dst = appendFloats(dst, m.Vertices[i].UV[:])
	}
	for _, index := range m.Indices {
		if indexType == typeUint16 {
			dst = order.AppendUint16(dst, uint16(index))
		} else {
			dst = order.AppendUint32(dst, index)
		}
	}
	return append(dst, make([]byte, padding)...), nil
}

func appendFloats(dst []byte, values []float32) []byte {
	for _, v := range values {
		dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(v))
	}
	return dst
}
