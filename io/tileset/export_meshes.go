package tileset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/model"
	"terrain-editor/io/tileset/internal/catalogue"
	"terrain-editor/io/tileset/internal/obj"
	"terrain-editor/io/tileset/internal/store"
)

// mostMeshBytes bounds a scene.
const mostMeshBytes = 1 << 30

// meshFile is the meshes of a file by name. The first is also under "".
type meshFile map[string]*Mesh

func (e *Export) loadMesh(ctx context.Context, request Request) (*Piece, error) {
	p := e.manifest.At(request.Index.X, request.Index.Y)
	file := p.Ground[request.Level]
	meshes, err := decode(ctx, e, file, mostMeshBytes, e.manifest.Scene, func(data []byte) (meshFile, int, error) {
		meshes, bytes := meshFile{}, 0
		add := func(name string, origin mgl64.Vec3, vertices []Vertex, indices []uint32) error {
			m, err := NewMesh(origin, vertices, indices)
			if err != nil {
				return err
			}
			if meshes[name], bytes = m, bytes+m.bytes(); meshes[""] == nil {
				meshes[""] = m
			}
			return nil
		}
		read := readGLB
		if e.manifest.FileFormat == catalogue.OBJ {
			read = readOBJ
		}
		err := read(data, add)
		return meshes, bytes, err
	})
	if err != nil {
		return nil, err
	}
	m := meshes[p.Node]
	if m == nil {
		return nil, fmt.Errorf("%s: it has no mesh %q", file.Name, p.Node)
	}
	return &Piece{Request: request, Mesh: m, Heights: m.Heights()}, nil
}

type addMesh func(name string, origin mgl64.Vec3, vertices []Vertex, indices []uint32) error

func readGLB(data []byte, add addMesh) error {
	// The colour tile that it may refer to comes with the maps.
	const name = "mesh.glb"
	m, err := model.Read(store.FS(func(wanted string) ([]byte, error) {
		if wanted != name {
			return nil, fs.ErrNotExist
		}
		return data, nil
	}), name)
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // without that name
	}
	added := make([]bool, len(m.Meshes))
	for _, node := range m.Nodes {
		if node.Mesh < 0 || added[node.Mesh] {
			continue
		}
		added[node.Mesh] = true
		parts, vertexCount, indexCount := m.Meshes[node.Mesh].Primitives, 0, 0
		for _, part := range parts {
			vertexCount, indexCount = vertexCount+len(part.Vertices), indexCount+len(part.Indices)
		}
		vertices, indices := make([]Vertex, 0, vertexCount), make([]uint32, 0, indexCount)
		for _, part := range parts {
			for _, index := range part.Indices {
				indices = append(indices, index+uint32(len(vertices)))
			}
			for i := range part.Vertices {
				vertices = append(vertices, Vertex{part.Vertices[i].Position, part.Vertices[i].Normal})
			}
		}
		if err := add(node.Name, widen(node.Local.Col(3).Vec3()), vertices, indices); err != nil {
			return err
		}
	}
	return nil
}

func readOBJ(data []byte, add addMesh) error {
	return obj.Read(data, func(o *obj.Object) error {
		// Positions are the world's. The north-west corner comes off exactly, as it was put on.
		corner := mgl32.Vec3{o.Positions[0][0], 0, o.Positions[0][2]}
		for _, p := range o.Positions {
			corner[0], corner[2] = min(corner[0], p[0]), min(corner[2], p[2])
		}
		vertices := make([]Vertex, len(o.Positions))
		for i, p := range o.Positions {
			vertices[i] = Vertex{p.Sub(corner), o.Normals[i]}
		}
		return add(o.Name, widen(corner), vertices, append(make([]uint32, 0, len(o.Indices)), o.Indices...))
	})
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
