package main

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
)

// node is a part of a model.
type node struct {
	name, annotation string
	at               vec
	shape            shape
	cloth            bool // seen from both sides
	children         []node
}

type object = map[string]any

// document is a GLB file being put together.
type document struct {
	nodes, meshes, accessors, views []object
	materials                       []object
	data                            []byte
}

// encode returns a GLB file. The assets import nothing of the editor's, so this is a writer of their own.
func encode(root node) ([]byte, error) {
	var d document
	d.node(root)
	text, err := json.Marshal(object{
		"asset": object{"version": "2.0", "generator": "Terrain Editor"},
		"scene": 0, "scenes": []object{{"name": root.name, "nodes": []int{0}}},
		"nodes": d.nodes, "meshes": d.meshes, "materials": d.materials,
		"accessors": d.accessors, "bufferViews": d.views, "buffers": []object{{"byteLength": len(d.data)}},
	})
	text = append(text, "   "[:-len(text)&3]...)
	number := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat(
		[]byte("glTF"), number(2), number(28+len(text)+len(d.data)),
		number(len(text)), []byte("JSON"), text,
		number(len(d.data)), []byte("BIN\x00"), d.data), err
}

func (d *document) node(n node) int {
	index, entry := len(d.nodes), object{"name": n.name}
	d.nodes = append(d.nodes, entry)
	if n.annotation != "" {
		entry["extras"] = object{"annotation": n.annotation}
	}
	if n.at != (vec{}) {
		entry["translation"] = rounded(n.at)
	}
	if len(n.shape) > 0 {
		entry["mesh"] = len(d.meshes)
		d.meshes = append(d.meshes, object{"name": n.name, "primitives": []object{d.primitive(n)}})
	}
	var children []int
	for _, child := range n.children {
		children = append(children, d.node(child))
		entry["children"] = children
	}
	return index
}

// primitive puts the colours at the vertices, so that a node is drawn in one call.
func (d *document) primitive(n node) object {
	type vertex struct{ position, normal, colour [3]float32 }
	var positions, normals, colours [][3]float32
	var indices []uint16
	numbers := map[vertex]uint16{}
	for _, f := range n.shape {
		for _, corner := range f.corners {
			v := vertex{rounded(corner), rounded(f.normal()), rounded(f.linear())}
			if _, ok := numbers[v]; !ok {
				numbers[v] = uint16(len(positions))
				positions, normals, colours = append(positions, v.position), append(normals, v.normal), append(colours, v.colour)
			}
			indices = append(indices, numbers[v])
		}
	}
	const unsignedShort, indexTarget = 5123, 34963
	var data []byte
	for _, index := range indices {
		data = binary.LittleEndian.AppendUint16(data, index)
	}
	return object{
		"attributes": object{"POSITION": d.vectors(positions), "NORMAL": d.vectors(normals), "COLOR_0": d.vectors(colours)},
		"indices":    d.accessor(data, indexTarget, object{"type": "SCALAR", "componentType": unsignedShort, "count": len(indices)}),
		"material":   d.material(n.cloth),
	}
}

func (d *document) material(cloth bool) int {
	index := slices.IndexFunc(d.materials, func(m object) bool { return m["doubleSided"] == cloth })
	if index >= 0 {
		return index
	}
	d.materials = append(d.materials, object{
		"name": map[bool]string{false: "body", true: "cloth"}[cloth], "doubleSided": cloth,
		"pbrMetallicRoughness": object{"metallicFactor": 0, "roughnessFactor": 0.85},
	})
	return len(d.materials) - 1
}

func (d *document) vectors(values [][3]float32) int {
	const float, vertexTarget = 5126, 34962
	var data []byte
	low, high := values[0], values[0]
	for _, v := range values {
		for axis, part := range v {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(part))
			low[axis], high[axis] = min(low[axis], part), max(high[axis], part)
		}
	}
	return d.accessor(data, vertexTarget, object{"type": "VEC3", "componentType": float, "count": len(values), "min": low, "max": high})
}

func (d *document) accessor(data []byte, target int, entry object) int {
	entry["bufferView"] = len(d.views)
	d.views = append(d.views, object{"buffer": 0, "byteOffset": len(d.data), "byteLength": len(data), "target": target})
	d.data = append(append(d.data, data...), make([]byte, -len(data)&3)...)
	d.accessors = append(d.accessors, entry)
	return len(d.accessors) - 1
}

// rounded drops the last bits, and the sign of zero, in which processors differ.
func rounded(v vec) (result [3]float32) {
	const steps = 1 << 13
	for axis, part := range v {
		result[axis] = float32(int(math.Round(part*steps))) / steps
	}
	return result
}

func (f facet) linear() (result vec) {
	for i := range result {
		stored := float64(uint8(f.colour>>(16-8*i))) / 255
		result[i] = min(math.Pow((stored+0.055)/1.055, 2.4)*f.shade, 1)
	}
	return result
}
