// Package gltf parses the parts of glTF 2.0 that give a still model its shape and colour.
package gltf

import (
	"encoding/json"
	"fmt"
)

// Document is a file's JSON. Indices in it are not checked until they are followed.
type Document struct {
	Asset              struct{ Version, MinVersion string }
	ExtensionsRequired []string
	ExtensionsUsed     []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []Node
	Meshes             []struct{ Primitives []Primitive }
	Materials          []Material
	Textures           []Texture
	Samplers           []struct{ MagFilter, WrapS, WrapT int32 }
	Images             []Image
	Accessors          []accessor
	BufferViews        []view
	Buffers            []Buffer
}

// Node is a glTF node.
type Node struct {
	Name                                 string
	Children                             []int
	Mesh                                 *int
	Matrix, Translation, Rotation, Scale []float32
	Extras                               json.RawMessage
}

// Primitive is a glTF mesh primitive.
type Primitive struct {
	Attributes              map[string]int
	Indices, Material, Mode *int
}

// The modes that make triangles.
const (
	Triangles = 4
	Strip     = 5
	Fan       = 6
)

// Material is a glTF material.
type Material struct {
	Name                 string
	PbrMetallicRoughness struct {
		BaseColorFactor  []float32
		BaseColorTexture *TextureUse
	}
	AlphaMode   string
	AlphaCutoff *float32
	DoubleSided bool
	Extensions  struct {
		Glossy *struct {
			DiffuseFactor  []float32
			DiffuseTexture *TextureUse
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

// TextureUse is a material's reference to a texture.
type TextureUse struct {
	Index, TexCoord int
	Extensions      struct {
		Transform *struct {
			Offset   [2]float32
			Rotation float32
			Scale    *[2]float32
			TexCoord *int
		} `json:"KHR_texture_transform"`
	}
}

// Texture is a glTF texture.
type Texture struct {
	Source, Sampler *int
	Extensions      struct {
		WebP struct{ Source *int } `json:"EXT_texture_webp"`
	}
}

// Image is a glTF image.
type Image struct {
	URI        string
	BufferView *int
}

// Buffer is a glTF buffer.
type Buffer struct {
	URI        string
	ByteLength int
}

type view struct{ Buffer, ByteOffset, ByteLength, ByteStride int }

type accessor struct {
	BufferView                       *int
	ByteOffset, ComponentType, Count int
	Normalized                       bool
	Type                             string
	Sparse                           *struct {
		Count           int
		Indices, Values struct{ BufferView, ByteOffset, ComponentType int }
	}
}

// Item returns list[index], or an error that calls it a what.
func Item[T any](list []T, index int, what string) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("there is no %s %d", what, index)
	}
	return &list[index], nil
}
