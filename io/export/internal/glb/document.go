package glb

import "terrain-editor/io/export/internal/model"

// document is the part of glTF's JSON that we write. Coordinates are float64, so that they print
// as the exact values of their float32 originals whatever precision a reader parses them in.
type document struct {
	Asset       asset        `json:"asset"`
	Scene       int          `json:"scene"`
	Scenes      []scene      `json:"scenes"`
	Nodes       []node       `json:"nodes"`
	Meshes      []meshEntry  `json:"meshes"`
	Materials   []material   `json:"materials"`
	Textures    []texture    `json:"textures,omitempty"`
	Images      []picture    `json:"images,omitempty"`
	Samplers    []sampler    `json:"samplers,omitempty"`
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
		Normal   int `json:"NORMAL,omitzero"` // never the first accessor
		UV       int `json:"TEXCOORD_0,omitzero"`
	} `json:"attributes"`
	Indices  int `json:"indices"`
	Material int `json:"material"`
}

// material is matt. Without one, glTF draws a mesh as metal.
type material struct {
	Name    string `json:"name"`
	Surface struct {
		Colour   *textureUse `json:"baseColorTexture,omitzero"`
		Metallic float64     `json:"metallicFactor"`
	} `json:"pbrMetallicRoughness"`
}

type textureUse struct {
	Index int `json:"index"`
}

type texture struct {
	Sampler int `json:"sampler"`
	Source  int `json:"source"`
}

type picture struct {
	URI string `json:"uri"`
}

type sampler struct {
	Magnify int `json:"magFilter"`
	Minify  int `json:"minFilter"`
	WrapS   int `json:"wrapS"`
	WrapT   int `json:"wrapT"`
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

func describe(models []*model.Model) *document {
	d := &document{
		Asset:  asset{Version: "2.0", Generator: "Terrain Editor"},
		Scenes: make([]scene, 1),
	}
	for i, m := range models {
		entry, worn := meshEntry{Name: m.Name}, d.addMaterial(m)
		for _, part := range m.Parts() {
			p := d.addPart(part, m.Bare)
			p.Material = worn
			entry.Primitives = append(entry.Primitives, p)
		}
		d.Meshes = append(d.Meshes, entry)
		d.Nodes = append(d.Nodes, node{Name: m.Name, Mesh: i, Translation: widen(m.Translation)})
		d.Scenes[0].Nodes = append(d.Scenes[0].Nodes, i)
	}
	return d
}

// addMaterial returns the index of a model's material. Either all models have a texture, or they share one plain material.
func (d *document) addMaterial(m *model.Model) int {
	if m.Texture.File == "" {
		d.Materials = []material{{Name: "terrain"}}
		return 0
	}
	n, textured := len(d.Materials), material{Name: m.Name}
	textured.Surface.Colour = &textureUse{n}
	d.Materials, d.Textures, d.Images = append(d.Materials, textured), append(d.Textures, texture{Source: n}), append(d.Images, picture{m.Texture.File})
	d.Samplers = []sampler{{filterLinear, filterTrilinear, clampToEdge, clampToEdge}}
	return n
}

// addPart lays out positions, normals, UVs and indices, in that order.
func (d *document) addPart(part *model.Part, bare bool) (p primitive) {
	low, high := part.Vertices[0].Position, part.Vertices[0].Position
	for i := range part.Vertices {
		for axis, v := range part.Vertices[i].Position {
			if v < low[axis] {
				low[axis] = v
			} else if v > high[axis] {
				high[axis] = v
			}
		}
	}
	count := len(part.Vertices)
	p.Attributes.Position = d.add(accessor{ComponentType: typeFloat, Count: count, Type: "VEC3", Min: widen(low), Max: widen(high)}, 12, vertexTarget)
	if !bare {
		p.Attributes.Normal = d.add(accessor{ComponentType: typeFloat, Count: count, Type: "VEC3"}, 12, vertexTarget)
		p.Attributes.UV = d.add(accessor{ComponentType: typeFloat, Count: count, Type: "VEC2"}, 8, vertexTarget)
	}
	indexType, indexBytes := typeUint16, 2
	if needsWideIndices(part) {
		indexType, indexBytes = typeUint32, 4
	}
	p.Indices = d.add(accessor{ComponentType: indexType, Count: len(part.Indices), Type: "SCALAR"}, indexBytes, indexTarget)
	return p
}

// add puts an accessor's elements at the end of the buffer, and returns its index.
func (d *document) add(a accessor, elementBytes, target int) int {
	a.BufferView = len(d.BufferViews)
	view := bufferView{ByteOffset: d.Buffers[0].ByteLength, ByteLength: a.Count * elementBytes, Target: target}
	d.Accessors, d.BufferViews = append(d.Accessors, a), append(d.BufferViews, view)
	d.Buffers[0].ByteLength += view.ByteLength + -view.ByteLength&3
	return len(d.Accessors) - 1
}

func widen(v [3]float32) []float64 { return []float64{float64(v[0]), float64(v[1]), float64(v[2])} }
