package export_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"

	"terrain-editor/mesh/meshtest"
)

// This file reads exports as another program would, sharing no code or types with the writer.

type manifest struct {
	Format, Width, Height, Patch int
	Spacing                      [2]float64
	HeightRange                  [2]float64 `json:"height_range"`
	Mesher, Seams                string
	Tolerance                    float64
	Patches                      []struct {
		X, Z   int
		Origin [3]float64
		Lods   []struct {
			File      string
			Triangles int
			MaxError  float64 `json:"max_error"`
		}
	}
	Files []struct{ File, SHA256 string }
}

func readFile(t meshtest.Failer, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	meshtest.Must(t, err)
	return data
}

func readManifest(t meshtest.Failer, dir string) (m manifest) {
	t.Helper()
	meshtest.Must(t, json.Unmarshal(readFile(t, dir, "manifest.json"), &m))
	return m
}

type model struct {
	translation        [3]float64
	low, high          [3]float64
	positions, normals [][3]float32
	uvs                [][2]float32
	indices            []uint32
	indexBits          int
}

type gltf struct {
	Nodes  []struct{ Translation [3]float64 }
	Meshes []struct {
		Primitives []struct {
			Attributes map[string]int
			Indices    int
		}
	}
	Accessors []struct {
		BufferView, ComponentType, Count int
		Min, Max                         [3]float64
	}
	BufferViews []struct{ ByteOffset, ByteLength int }
	buffer      []byte
}

func elements[T any](t meshtest.Failer, g *gltf, accessor int) []T {
	t.Helper()
	a := g.Accessors[accessor]
	view, values := g.BufferViews[a.BufferView], make([]T, a.Count)
	if view.ByteOffset%4 != 0 || view.ByteLength != binary.Size(values) {
		t.Fatal("accessor", accessor, "does not fit its view", view)
	}
	meshtest.Must(t, binary.Read(bytes.NewReader(g.buffer[view.ByteOffset:]), binary.LittleEndian, values))
	return values
}

func readModel(t meshtest.Failer, data []byte) model {
	t.Helper()
	word := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	second := 20 + word(12)
	if string(data[:4]) != "glTF" || word(4) != 2 || word(8) != len(data) || len(data)%4 != 0 || second%4 != 0 ||
		string(data[16:20]) != "JSON" || string(data[second+4:second+8]) != "BIN\x00" || second+8+word(second) != len(data) {
		t.Fatal("the GLB's header or chunks are wrong")
	}
	g := &gltf{buffer: data[second+8:]}
	meshtest.Must(t, json.Unmarshal(data[20:second], g))
	p := g.Meshes[0].Primitives[0]
	position := p.Attributes["POSITION"]
	m := model{
		translation: g.Nodes[0].Translation, low: g.Accessors[position].Min, high: g.Accessors[position].Max,
		positions: elements[[3]float32](t, g, position),
		normals:   elements[[3]float32](t, g, p.Attributes["NORMAL"]),
		uvs:       elements[[2]float32](t, g, p.Attributes["TEXCOORD_0"]),
	}
	switch g.Accessors[p.Indices].ComponentType {
	case 5123:
		m.indexBits = 16
		for _, index := range elements[uint16](t, g, p.Indices) {
			m.indices = append(m.indices, uint32(index))
		}
	case 5125:
		m.indexBits, m.indices = 32, elements[uint32](t, g, p.Indices)
	}
	return m
}
