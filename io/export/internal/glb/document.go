package glb

// document is the part of glTF's JSON that we write. Coordinates are float64, so that they print
// as the exact values of their float32 originals whatever precision a reader parses them in.
type document struct {
	Asset       asset        `json:"asset"`
	Scene       int          `json:"scene"`
	Scenes      []scene      `json:"scenes"`
	Nodes       []node       `json:"nodes"`
	Meshes      []meshEntry  `json:"meshes"`
	Materials   []material   `json:"materials"`
	Accessors   []accessor   `json:"accessors"`
	BufferViews []bufferView `json:"bufferViews"`
	Buffers     [1]buffer    `json:"buffers"`
}

type asset struct {
	Version   string `json:"version"`
	Generator string `json:"generator"`
}

type scene struct {
	Nodes []int `json:"nodes"`
}

type node struct {
	Name        string    `json:"name"`
	Mesh        int       `json:"mesh"`
	Translation []float64 `json:"translation"`
}

type meshEntry struct {
	Name       string      `json:"name"`
	Primitives []primitive `json:"primitives"`
}

type primitive struct {
	Attributes struct {
		Position int `json:"POSITION"`
		Normal   int `json:"NORMAL"`
		UV       int `json:"TEXCOORD_0"`
	} `json:"attributes"`
	Indices  int `json:"indices"`
	Material int `json:"material"`
}

// material is matt. Without one, glTF draws a mesh as metal.
type material struct {
	Name    string `json:"name"`
	Surface struct {
		Metallic float64 `json:"metallicFactor"`
	} `json:"pbrMetallicRoughness"`
}

type accessor struct {
	BufferView    int       `json:"bufferView"`
	ComponentType int       `json:"componentType"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float64 `json:"min,omitempty"`
	Max           []float64 `json:"max,omitempty"`
}

type bufferView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset"`
	ByteLength int `json:"byteLength"`
	Target     int `json:"target"`
}

type buffer struct {
	ByteLength int `json:"byteLength"`
}

// describe lays out positions, normals, UVs and indices, in that order.
func describe(m *Mesh, indexType, indexBytes int) *document {
	low, high := m.Vertices[0].Position, m.Vertices[0].Position
	for i := range m.Vertices {
		for axis, v := range m.Vertices[i].Position {
			if v < low[axis] {
				low[axis] = v
			} else if v > high[axis] {
				high[axis] = v
			}
		}
	}
	d := &document{
		Asset:     asset{Version: "2.0", Generator: "Terrain Editor"},
		Scenes:    []scene{{Nodes: []int{0}}},
		Nodes:     []node{{Name: m.Name, Translation: widen(m.Translation)}},
		Materials: []material{{Name: "terrain"}},
	}
	var p primitive
	count := len(m.Vertices)
	p.Attributes.Position = d.add(accessor{ComponentType: typeFloat, Count: count, Type: "VEC3", Min: widen(low), Max: widen(high)}, 12, vertexTarget)
	p.Attributes.Normal = d.add(accessor{ComponentType: typeFloat, Count: count, Type: "VEC3"}, 12, vertexTarget)
	p.Attributes.UV = d.add(accessor{ComponentType: typeFloat, Count: count, Type: "VEC2"}, 8, vertexTarget)
	p.Indices = d.add(accessor{ComponentType: indexType, Count: len(m.Indices), Type: "SCALAR"}, indexBytes, indexTarget)
	d.Meshes = []meshEntry{{Name: m.Name, Primitives: []primitive{p}}}
	return d
}

// add puts an accessor's elements at the end of the buffer, and returns its index.
func (d *document) add(a accessor, elementBytes, target int) int {
	a.BufferView = len(d.BufferViews)
	view := bufferView{ByteOffset: d.Buffers[0].ByteLength, ByteLength: a.Count * elementBytes, Target: target}
	d.Accessors, d.BufferViews = append(d.Accessors, a), append(d.BufferViews, view)
	d.Buffers[0].ByteLength += view.ByteLength
	return len(d.Accessors) - 1
}

func widen(v [3]float32) []float64 { return []float64{float64(v[0]), float64(v[1]), float64(v[2])} }
