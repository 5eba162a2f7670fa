package verify

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"terrain-editor/io/internal/fileerror"
	"terrain-editor/mesh/parallel"
)

// glTF's numbers.
const (
	glUint8     = 5121
	glUint16    = 5123
	glUint32    = 5125
	glFloat     = 5126
	glTriangles = 4
)

var (
	le           = binary.LittleEndian
	errTruncated = errors.New("the file is cut short")
)

// glbFile is the description of a binary glTF file, whose data stays on disk.
type glbFile struct {
	Scene  int
	Scenes []struct{ Nodes []int }
	Nodes  []struct {
		Name                    string
		Mesh                    *int
		Children                []int
		Translation             [3]float64
		Rotation, Scale, Matrix []float64
	}
	Meshes      []struct{ Primitives []glbPrimitive }
	Accessors   []glbAccessor
	BufferViews []struct{ Buffer, ByteOffset, ByteLength, ByteStride int64 }

	data   *io.SectionReader
	placed map[string]glbPlacement // the scene's nodes that have a mesh, by name
}

type glbPrimitive struct {
	Attributes struct {
		Position *int `json:"POSITION"`
		Normal   *int `json:"NORMAL"`
		UV       *int `json:"TEXCOORD_0"`
	}
	Indices, Mode *int
}

type glbAccessor struct {
	BufferView        *int
	ByteOffset, Count int64
	ComponentType     int
	Type              string
}

type glbPlacement struct {
	mesh        int
	translation [3]float64
}

func openGLB(r io.ReaderAt, size int64) (meshFile, error) {
	var header [20]byte
	if _, err := r.ReadAt(header[:], 0); err != nil {
		return nil, errTruncated
	}
	if string(header[:4]) != "glTF" || le.Uint32(header[4:]) != 2 || string(header[16:]) != "JSON" {
		return nil, errors.New("it is not binary glTF 2.0")
	}
	if stated := int64(le.Uint32(header[8:])); stated != size {
		return nil, fmt.Errorf("it has %d bytes, and its header says %d", size, stated)
	}
	textBytes := int64(le.Uint32(header[12:]))
	start := 20 + textBytes + 8
	if start > size || textBytes > mostManifestBytes {
		return nil, errTruncated
	}
	text := make([]byte, textBytes+8)
	if _, err := r.ReadAt(text, 20); err != nil {
		return nil, fileerror.Cause(err)
	}
	dataBytes := int64(le.Uint32(text[textBytes:]))
	if string(text[textBytes+4:]) != "BIN\x00" || start+dataBytes > size {
		return nil, errors.New("its binary chunk is damaged")
	}
	g := &glbFile{data: io.NewSectionReader(r, start, dataBytes), placed: make(map[string]glbPlacement)}
	if err := json.Unmarshal(text[:textBytes], g); err != nil {
		return nil, fmt.Errorf("its JSON is damaged: %w", err)
	}
	if err := g.placeNodes(); err != nil {
		return nil, err
	}
	return g, nil
}

func within[T any](list []T, index *int) bool {
	return index != nil && *index >= 0 && *index < len(list)
}

// placeNodes walks the default scene, as an importer would.
func (g *glbFile) placeNodes() error {
	if !within(g.Scenes, &g.Scene) {
		return errors.New("it has no scene")
	}
	type family struct {
		nodes  []int
		parent [3]float64
	}
	visited := make([]bool, len(g.Nodes))
	for queue := []family{{nodes: g.Scenes[g.Scene].Nodes}}; len(queue) > 0; queue = queue[1:] {
		for _, i := range queue[0].nodes {
			if !within(g.Nodes, &i) || visited[i] {
				return errors.New("its nodes do not form a tree")
			}
			visited[i] = true
			node, at := g.Nodes[i], queue[0].parent
			if node.Matrix != nil || node.Rotation != nil && !slices.Equal(node.Rotation, []float64{0, 0, 0, 1}) ||
				node.Scale != nil && !slices.Equal(node.Scale, []float64{1, 1, 1}) {
				return fmt.Errorf("node %q is turned or scaled", node.Name)
			}
			for axis := range at {
				at[axis] += float64(float32(node.Translation[axis]))
			}
			queue = append(queue, family{node.Children, at})
			if node.Mesh == nil {
				continue
			}
			if _, twice := g.placed[node.Name]; twice || !within(g.Meshes, node.Mesh) {
				return fmt.Errorf("node %q is repeated or names no mesh", node.Name)
			}
			g.placed[node.Name] = glbPlacement{*node.Mesh, at}
		}
	}
	return nil
}

func (g *glbFile) read(node string, samples int, m *model) error {
	at, err := pick(g.placed, node)
	if err != nil {
		return err
	}
	m.translation, m.placed = at.translation, true
	primitives := g.Meshes[at.mesh].Primitives
	if len(primitives) < 1 || len(primitives) > 2 {
		return fmt.Errorf("its mesh has %d primitives, and should have a surface and at most a skirt", len(primitives))
	}
	for i, into := range []*primitive{&m.surface, &m.skirt}[:len(primitives)] {
		if err := g.readPrimitive(primitives[i], int64(samples)*12, into, &m.buffer); err != nil {
			return err
		}
	}
	return nil
}

// pick returns the mesh of this name, or the only one if name is empty.
func pick[T any](meshes map[string]T, name string) (T, error) {
	found, ok := meshes[name]
	switch {
	case name == "" && len(meshes) == 1:
		for _, found = range meshes {
		}
	case name == "":
		return found, fmt.Errorf("it shows %d meshes, and should show one", len(meshes))
	case !ok:
		return found, errors.New("the node is missing")
	}
	return found, nil
}

func (g *glbFile) readPrimitive(from glbPrimitive, limit int64, p *primitive, buffer *[]byte) error {
	if from.Mode != nil && *from.Mode != glTriangles {
		return errors.New("a primitive is not a list of triangles")
	}
	if err := g.floats(from.Attributes.Position, 3, limit, &p.positions, buffer); err != nil {
		return fmt.Errorf("POSITION: %w", err)
	}
	vertices := len(p.positions) / 3
	for _, a := range []struct {
		name     string
		accessor *int
		width    int
		into     *[]float32
	}{{"NORMAL", from.Attributes.Normal, 3, &p.normals}, {"TEXCOORD_0", from.Attributes.UV, 2, &p.uvs}} {
		if a.accessor == nil {
			continue
		}
		if err := g.floats(a.accessor, a.width, limit, a.into, buffer); err != nil {
			return fmt.Errorf("%s: %w", a.name, err)
		}
		if len(*a.into) != a.width*vertices {
			return fmt.Errorf("%s and POSITION have different lengths", a.name)
		}
	}
	if err := g.indices(from.Indices, vertices, limit, &p.indices, buffer); err != nil {
		return fmt.Errorf("indices: %w", err)
	}
	return nil
}

// elements returns an accessor's bytes, in which an element of this size starts every stride.
func (g *glbFile) elements(a glbAccessor, size, limit int64, buffer *[]byte) (data []byte, stride int, err error) {
	if a.Count < 1 || a.Count > limit {
		return nil, 0, fmt.Errorf("the patch cannot have %d elements", a.Count)
	}
	if !within(g.BufferViews, a.BufferView) {
		return nil, 0, errors.New("there is no buffer view")
	}
	view := g.BufferViews[*a.BufferView]
	step := max(view.ByteStride, size)
	length := (a.Count-1)*step + size
	if view.Buffer != 0 || step > 252 || min(view.ByteOffset, view.ByteLength, a.ByteOffset) < 0 ||
		view.ByteLength > g.data.Size()-view.ByteOffset || length > view.ByteLength-a.ByteOffset {
		return nil, 0, errors.New("the data lies outside the buffer")
	}
	data = parallel.Resize(buffer, int(length))
	if n, err := g.data.ReadAt(data, view.ByteOffset+a.ByteOffset); n < len(data) {
		return nil, 0, fileerror.Cause(err)
	}
	return data, int(step), nil
}

func (g *glbFile) floats(accessor *int, width int, limit int64, into *[]float32, buffer *[]byte) error {
	if !within(g.Accessors, accessor) {
		return errors.New("there is no accessor")
	}
	a := g.Accessors[*accessor]
	if a.ComponentType != glFloat || a.Type != [...]string{2: "VEC2", 3: "VEC3"}[width] {
		return fmt.Errorf("it is not %d floats a vertex", width)
	}
	data, stride, err := g.elements(a, int64(4*width), limit, buffer)
	if err != nil {
		return err
	}
	values := parallel.Resize(into, int(a.Count)*width)
	for i := range int(a.Count) {
		for j := range width {
			values[i*width+j] = math.Float32frombits(le.Uint32(data[i*stride+4*j:]))
		}
	}
	return nil
}

func (g *glbFile) indices(accessor *int, vertices int, limit int64, into *[]uint32, buffer *[]byte) error {
	if !within(g.Accessors, accessor) {
		return errors.New("there is no accessor")
	}
	a := g.Accessors[*accessor]
	size := map[int]int64{glUint8: 1, glUint16: 2, glUint32: 4}[a.ComponentType]
	if size == 0 || a.Type != "SCALAR" || a.Count%3 != 0 {
		return errors.New("they are not unsigned numbers, three a triangle")
	}
	data, stride, err := g.elements(a, size, limit, buffer)
	if err != nil {
		return err
	}
	end := uint32(min(int64(vertices), 1<<(8*size)-1)) // a type's greatest value restarts a strip
	indices := parallel.Resize(into, int(a.Count))
	for i := range indices {
		switch size {
		case 1:
			indices[i] = uint32(data[i*stride])
		case 2:
			indices[i] = uint32(le.Uint16(data[i*stride:]))
		default:
			indices[i] = le.Uint32(data[i*stride:])
		}
		if indices[i] >= end {
			return fmt.Errorf("triangle %d names vertex %d of %d", i/3, indices[i], vertices)
		}
	}
	return nil
}
