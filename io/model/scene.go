package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/model/internal/gltf"
	"terrain-editor/mesh"
)

// Limits on one model, checked before the memory is taken.
const (
	maxNodes    = 1 << 18
	maxPixels   = 4 * maxTextureSide * maxTextureSide
	maxMetres   = 1e7
	maxWarnings = 30
)

// reader builds a model from what its scene uses.
type reader struct {
	model *Model
	file  *gltf.File
	from  *folder
	name  string

	// These go from the file's indices to what was made of them.
	placed    map[int]bool
	meshes    map[int]int
	materials map[int]finish
	images    map[int]*image.NRGBA // nil for one that could not be read

	vertices, triangles, pixels int
}

func read(from *folder, name string) (*Model, error) {
	data, err := from.read(name)
	if err != nil {
		return nil, err
	}
	file, err := gltf.Parse(data, from.fetch)
	if err != nil {
		return nil, err
	}
	r := reader{
		model: &Model{Files: []string{name}}, file: file, from: from, name: name,
		placed: map[int]bool{}, meshes: map[int]int{}, materials: map[int]finish{}, images: map[int]*image.NRGBA{},
	}
	if err := r.scene(); err != nil {
		return nil, err
	}
	if slices.Contains(file.ExtensionsUsed, "EXT_mesh_gpu_instancing") {
		r.model.warn(name, "EXT_mesh_gpu_instancing is not supported, so each of its meshes is shown once")
	}
	r.listFiles()
	r.model.loadMeta(from, name)
	return r.model, nil
}

// allowance returns how many vertices, and how many triangles, the model may have. It grows with
// the files, because a few bytes of JSON can ask for the same data any number of times.
func (r *reader) allowance() int {
	const least, most, bytesEach = 4_000_000, 64_000_000, 3
	return int(min(max((maxBytes-r.from.left)/bytesEach, least), most))
}

// warn notes a problem with one of the model's files, once.
func (m *Model) warn(file, format string, args ...any) {
	text := file + ": " + fmt.Sprintf(format, args...)
	if len(m.Warnings) == maxWarnings {
		text = file + ": further warnings are left out"
	}
	if len(m.Warnings) <= maxWarnings && !slices.Contains(m.Warnings, text) {
		m.Warnings = append(m.Warnings, text)
	}
}

// listFiles includes the pictures that only an engine will use, such as normal maps.
func (r *reader) listFiles() {
	found := map[string]bool{r.name: true}
	list := func(uri string) (name string, isFile bool) {
		name, isFile = localName(uri)
		if _, sought := found[name]; isFile && !sought {
			if found[name] = r.from.has(name); found[name] {
				r.model.Files = append(r.model.Files, name)
			}
		}
		return name, isFile
	}
	for _, buffer := range r.file.Buffers {
		list(buffer.URI)
	}
	for i, picture := range r.file.Images {
		name, isFile := list(picture.URI)
		switch _, tried := r.images[i]; {
		case tried, picture.URI == "", isDataURI(picture.URI):
		case !isFile:
			r.model.warn(r.name, "image %d, %.200q, is outside the model's folder, and an engine may need it", i, picture.URI)
		case !found[name]:
			r.model.warn(r.name, "image %d, %.200q, is missing, and an engine may need it", i, name)
		}
	}
}

func (r *reader) scene() error {
	if len(r.file.Nodes) > maxNodes {
		return fmt.Errorf("it has %d nodes, and the most is %d", len(r.file.Nodes), maxNodes)
	}
	roots, err := r.roots()
	if err != nil {
		return err
	}
	for _, root := range roots {
		if err := r.node(root, -1); err != nil {
			return err
		}
	}
	m := r.model
	if len(m.Meshes) == 0 {
		return errors.New("its scene has no triangles")
	}
	m.Box = nothing
	for i, transform := range m.Rest() {
		if !finite(transform[:]) {
			return fmt.Errorf("the transform of node %.60q is too large", m.Nodes[i].Name)
		}
		if m.Nodes[i].Mesh < 0 {
			continue
		}
		box := m.Meshes[m.Nodes[i].Mesh].Box
		for corner := range 8 {
			var p mgl32.Vec3
			for axis := range p {
				p[axis] = float32([2]mgl64.Vec3{box.Min, box.Max}[corner>>axis&1][axis])
			}
			include(&m.Box, transform.Mul4x1(p.Vec4(1)).Vec3())
		}
	}
	if !(max(m.Box.Min.Len(), m.Box.Max.Len()) <= maxMetres) {
		return fmt.Errorf("it reaches more than %.0f km from its origin", maxMetres/1000)
	}
	return nil
}

// roots returns the nodes of the default scene, or if there is none, those that have no parent.
func (r *reader) roots() (roots []int, err error) {
	if len(r.file.Scenes) > 0 {
		scene, err := gltf.Item(r.file.Scenes, r.file.Scene, "scene")
		if err != nil {
			return nil, err
		}
		return scene.Nodes, nil
	}
	isChild := map[int]bool{}
	for _, node := range r.file.Nodes {
		for _, child := range node.Children {
			isChild[child] = true
		}
	}
	for i := range r.file.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

// node adds one of the file's nodes and all below it.
func (r *reader) node(index, parent int) error {
	source, err := gltf.Item(r.file.Nodes, index, "node")
	if err != nil {
		return err
	}
	if r.placed[index] {
		return fmt.Errorf("node %d is in the scene twice, or is its own ancestor", index)
	}
	r.placed[index] = true
	node := Node{Name: source.Name, Parent: parent, Mesh: -1, source: index}
	// Extras may be any JSON at all.
	var extras struct{ Annotation string }
	if json.Unmarshal(source.Extras, &extras) == nil {
		node.Annotation = extras.Annotation
	}
	if node.Local, err = local(source); err != nil {
		return fmt.Errorf("node %d: %w", index, err)
	}
	if source.Mesh != nil {
		if node.Mesh, err = r.mesh(*source.Mesh); err != nil {
			return err
		}
	}
	m := r.model
	self := len(m.Nodes)
	if m.Nodes = append(m.Nodes, node); parent >= 0 {
		m.Nodes[parent].Children = append(m.Nodes[parent].Children, self)
	}
	for _, child := range source.Children {
		if err := r.node(child, self); err != nil {
			return err
		}
	}
	return nil
}

func local(node *gltf.Node) (mgl32.Mat4, error) {
	matrix, shift, turn, scale := mgl32.Ident4(), mgl32.Vec3{}, mgl32.Vec4{0, 0, 0, 1}, mgl32.Vec3{1, 1, 1}
	for _, part := range []struct {
		name      string
		dst, from []float32
	}{
		{"matrix", matrix[:], node.Matrix}, {"translation", shift[:], node.Translation},
		{"rotation", turn[:], node.Rotation}, {"scale", scale[:], node.Scale},
	} {
		if len(part.from) != 0 && len(part.from) != len(part.dst) {
			return matrix, fmt.Errorf("its %s has %d numbers, not %d", part.name, len(part.from), len(part.dst))
		}
		copy(part.dst, part.from)
	}
	if len(node.Matrix) > 0 {
		matrix.SetRow(3, mgl32.Vec4{0, 0, 0, 1})
		return matrix, nil
	}
	rotation := mgl32.Quat{W: turn[3], V: turn.Vec3()}.Normalize().Mat4()
	return mgl32.Translate3D(shift.Elem()).Mul4(rotation).Mul4(mgl32.Scale3D(scale.Elem())), nil
}

// nothing is the box that holds no point.
var nothing = mesh.Box{
	Min: mgl64.Vec3{math.Inf(1), math.Inf(1), math.Inf(1)},
	Max: mgl64.Vec3{math.Inf(-1), math.Inf(-1), math.Inf(-1)},
}

func include(box *mesh.Box, point mgl32.Vec3) {
	for axis, v := range point {
		box.Min[axis], box.Max[axis] = min(box.Min[axis], float64(v)), max(box.Max[axis], float64(v))
	}
}

func finite(values []float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return v-v != 0 })
}
