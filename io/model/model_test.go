package model_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/model"
	"terrain-editor/mesh/meshtest"
)

// square is a glTF file with one upright square, and data for the tests to switch on by replacing text.
const square = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
"nodes": [{"name": "sign", "mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"materials": [{"name": "paint", "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 1], "baseColorTexture": {"index": 0}}}],
"textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapT": 33071, "magFilter": 9728}], "images": [{"uri": "skins/my%20paint.png"}],
"accessors": [
 {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
 {"bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 6},
 {"bufferView": 0, "byteOffset": 12, "componentType": 5120, "normalized": true, "type": "VEC3", "count": 4},
 {"bufferView": 0, "byteOffset": 16, "componentType": 5123, "normalized": true, "type": "VEC2", "count": 4},
 {"bufferView": 0, "byteOffset": 20, "componentType": 5121, "normalized": true, "type": "VEC4", "count": 4}],
"bufferViews": [{"buffer": 0, "byteLength": 96, "byteStride": 24}, {"buffer": 0, "byteOffset": 96, "byteLength": 12}, {"buffer": 0, "byteOffset": 108, "byteLength": 16}],
"buffers": [{"uri": "square.bin", "byteLength": 124}]}`

var dressed = []string{`{"POSITION": 0}`, `{"POSITION": 0, "NORMAL": 2, "TEXCOORD_0": 3, "COLOR_0": 4}, "material": 0`}

func squareData() []byte {
	var data bytes.Buffer
	put := func(values ...any) {
		for _, v := range values {
			_ = binary.Write(&data, binary.LittleEndian, v) // a buffer takes all
		}
	}
	for i := range 4 {
		x, y := i%2, i/2
		put([]float32{float32(x), float32(y), 0}, []int8{-128, 0, 0, 0}, []uint16{uint16(65535 * x), uint16(65535 * y)}, []uint8{255, 51, 0, 255})
	}
	put([]uint16{0, 1, 2, 2, 1, 3}, []float32{5, 6, 7}, []uint8{3, 0, 0, 0})
	return data.Bytes()
}

func picture(width int) []byte {
	p := image.NewNRGBA(image.Rect(0, 0, width, 1))
	p.SetNRGBA(1, 0, color.NRGBA{200, 100, 50, 10})
	var file bytes.Buffer
	_ = png.Encode(&file, p) // a buffer takes all
	return file.Bytes()
}

// folder holds the square, after replacements in its text.
func folder(t testing.TB, replacements ...string) fstest.MapFS {
	t.Helper()
	text := square
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("there is no %s to replace", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return fstest.MapFS{
		"in/square.gltf": {Data: []byte(text)}, "in/square.bin": {Data: squareData()},
		"in/skins/my paint.png": {Data: picture(2)}, "secret.bin": {Data: squareData()},
	}
}

func read(t *testing.T, replacements ...string) *model.Model {
	t.Helper()
	m, err := model.Read(folder(t, replacements...), "in/square.gltf")
	meshtest.Must(t, err)
	check(t, m)
	return m
}

func positions(m *model.Model) (corners []mgl32.Vec3) {
	p := m.Meshes[0].Primitives[0]
	for _, index := range p.Indices {
		corners = append(corners, p.Vertices[index].Position)
	}
	return corners
}

// check fails unless a model keeps the promises of its types.
func check(t *testing.T, m *model.Model) {
	t.Helper()
	for i, node := range m.Nodes {
		if node.Parent >= i || node.Mesh >= len(m.Meshes) || node.Parent >= 0 && !slices.Contains(m.Nodes[node.Parent].Children, i) {
			t.Fatalf("node %d is %+v", i, node)
		}
	}
	for _, shape := range m.Meshes {
		for _, p := range shape.Primitives {
			if len(p.Indices) == 0 || len(p.Indices)%3 != 0 || int(slices.Max(p.Indices)) >= len(p.Vertices) || p.Material >= len(m.Materials) {
				t.Fatalf("a primitive has %d indices, %d vertices and material %d", len(p.Indices), len(p.Vertices), p.Material)
			}
			for _, v := range p.Vertices {
				at := mgl64.Vec3{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2])}
				if shape.Box.Distance(at) != 0 || !(mgl32.Abs(v.Normal.Len()-1) < 1e-4) || v.UV.Sub(v.UV) != (mgl32.Vec2{}) || !(v.Colour.Len() <= 2) {
					t.Fatalf("a vertex is %+v", v)
				}
			}
		}
	}
	for _, f := range m.Features {
		if slices.ContainsFunc(f.Nodes, func(node int) bool { return node >= len(m.Nodes) }) || f.Decode(&struct{}{}) != nil {
			t.Fatalf("a feature is %+v", f)
		}
	}
	if size := m.Box.Max.Sub(m.Box.Min).Len(); len(m.Meshes) == 0 || math.IsNaN(size) || math.IsInf(size, 0) {
		t.Fatalf("%d meshes fill %v", len(m.Meshes), m.Box)
	}
}

func TestInterleavedAndNormalisedAttributes(t *testing.T) {
	m := read(t, dressed...)
	p := m.Meshes[0].Primitives[0]
	want := model.Vertex{Position: mgl32.Vec3{1, 0, 0}, Normal: mgl32.Vec3{-1, 0, 0}, UV: mgl32.Vec2{1, 0}, Colour: mgl32.Vec4{1, 0.2, 0, 1}}
	if len(p.Vertices) != 4 || p.Vertices[1] != want || !slices.Equal(p.Indices, []uint32{0, 1, 2, 2, 1, 3}) || len(m.Warnings) > 0 {
		t.Errorf("got %+v with %q", p, m.Warnings)
	}
	paint := m.Materials[p.Material]
	if paint.Colour != (mgl32.Vec4{1, 0.5, 0.25, 1}) || paint.Cutoff != 0 || paint.DoubleSided || !paint.Texture.Nearest ||
		paint.Texture.Wrap != [2]model.Wrap{model.Repeat, model.Clamp} || paint.Texture.Image.NRGBAAt(1, 0) != (color.NRGBA{200, 100, 50, 10}) {
		t.Errorf("got %+v with %+v", paint, paint.Texture)
	}
	if !slices.Equal(m.Files, []string{"square.gltf", "square.bin", "skins/my paint.png"}) || m.Meta != "" {
		t.Errorf("the files are %q", m.Files)
	}
}

func TestWaysToListTriangles(t *testing.T) {
	a, b, c, d, moved := mgl32.Vec3{}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{1, 1, 0}, mgl32.Vec3{5, 6, 7}
	const sparse = `"sparse": {"count": 1, "indices": {"bufferView": 2, "byteOffset": 12, "componentType": 5121}, "values": {"bufferView": 2}}, `
	embedded := "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(squareData())
	for name, c := range map[string]struct {
		replacements []string
		want         []mgl32.Vec3
	}{
		"no indices":        {[]string{`, "indices": 1`, ``}, []mgl32.Vec3{a, b, c}},
		"strip":             {[]string{`"indices": 1`, `"mode": 5`}, []mgl32.Vec3{a, b, c, b, d, c}},
		"strip with a join": {[]string{`"indices": 1`, `"indices": 1, "mode": 5`}, []mgl32.Vec3{a, b, c, c, d, b}},
		"fan":               {[]string{`"indices": 1`, `"mode": 6`}, []mgl32.Vec3{b, c, a, c, d, a}},
		"sparse":            {[]string{`"componentType": 5126`, sparse + `"componentType": 5126`}, []mgl32.Vec3{a, b, c, c, b, moved}},
		"sparse over zeros": {[]string{`"bufferView": 0, `, sparse, `"count": 4`, `"count": 2000000000`}, []mgl32.Vec3{a, a, a, a, a, moved}},
		"data URI":          {[]string{"square.bin", embedded}, []mgl32.Vec3{a, b, c, c, b, d}},
		"no scene":          {[]string{`"scenes": [{"nodes": [0]}],`, ``}, []mgl32.Vec3{a, b, c, c, b, d}},
	} {
		if got := positions(read(t, c.replacements...)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestMissingNormalsAreFlat(t *testing.T) {
	p := read(t, `"indices": 1`, `"mode": 6`).Meshes[0].Primitives[0]
	for i, index := range p.Indices {
		if v := p.Vertices[index]; v.Normal != (mgl32.Vec3{0, 0, float32(1 - i/3*2)}) || v.Colour != (mgl32.Vec4{1, 1, 1, 1}) {
			t.Errorf("corner %d is %+v", i, v)
		}
	}
}

func TestNodeTree(t *testing.T) {
	m := read(t, `"nodes": [0]`, `"nodes": [2]`, `{"name": "sign", "mesh": 0}`, `
		{"name": "leaf", "mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1], "extras": {"annotation": "@dis part"}},
		{"name": "unused", "mesh": 0},
		{"name": "root", "children": [3, 0], "translation": [0, 10, 0], "rotation": [0, 0.7071068, 0, 0.7071068], "scale": [2, 3, 1], "extras": 7},
		{"name": "empty"}`)
	if len(m.Nodes) != 3 || !slices.Equal(m.Nodes[0].Children, []int{1, 2}) || m.Nodes[1].Mesh != -1 || m.Nodes[2].Annotation != "@dis part" {
		t.Errorf("got %+v", m.Nodes)
	}
	if m.Box.Min.Sub(mgl64.Vec3{0, 10, -4}).Len()+m.Box.Max.Sub(mgl64.Vec3{0, 13, -2}).Len() > 1e-5 {
		t.Errorf("the box is %v", m.Box)
	}
}

func TestMaterials(t *testing.T) {
	with := func(old, text string) *model.Model { return read(t, append([]string{old, text}, dressed...)...) }
	for text, want := range map[string]float32{`"alphaMode": "MASK"`: 0.5, `"alphaMode": "MASK", "alphaCutoff": 0.2`: 0.2, `"alphaCutoff": 0.2`: 0, `"alphaMode": "BLEND"`: 0.5} {
		if got := with(`"name": "paint"`, text+`, "doubleSided": true`).Materials[0]; got.Cutoff != want || !got.DoubleSided {
			t.Errorf("%s gave %+v", text, got)
		}
	}
	// A quarter turn that shows the lower left quarter of the picture.
	turned := with(`{"index": 0}`, `{"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1.5707963, "scale": [0.5, 0.5], "texCoord": 0}}}`)
	if got := turned.Meshes[0].Primitives[0].Vertices[1].UV; got.Sub(mgl32.Vec2{0, 0.5}).Len() > 1e-6 {
		t.Errorf("(1, 0) became %v", got)
	}
	var grey bytes.Buffer
	meshtest.Must(t, jpeg.Encode(&grey, &image.Gray{Pix: []uint8{90}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}, &jpeg.Options{Quality: 100}))
	photo := with("skins/my%20paint.png", "data:image/jpeg;base64,"+base64.StdEncoding.EncodeToString(grey.Bytes()))
	if got := photo.Materials[0].Texture.Image.Pix; !bytes.Equal(got, []uint8{90, 90, 90, 255}) {
		t.Errorf("a JPEG gave %v", got)
	}
}

func TestABadTextureIsChequeredAndReported(t *testing.T) {
	const path = "in/skins/my paint.png"
	for want, spoil := range map[string]func(fstest.MapFS){
		"does not exist":  func(f fstest.MapFS) { delete(f, path) },
		"pixel data":      func(f fstest.MapFS) { f[path].Data = f[path].Data[:45] },
		"not a PNG":       func(f fstest.MapFS) { f[path].Data = []byte("hello") },
		"8193 x 1 pixels": func(f fstest.MapFS) { f[path].Data = picture(8193) },
	} {
		files := folder(t, dressed...)
		spoil(files)
		m, err := model.Read(files, "in/square.gltf")
		meshtest.Must(t, err)
		if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], want) || !strings.Contains(m.Warnings[0], "my paint.png") ||
			!bytes.Equal(m.Materials[0].Texture.Image.Pix, model.Placeholder().Materials[0].Texture.Image.Pix) {
			t.Errorf("got %q, not %q and chequers", m.Warnings, want)
		}
	}
}

func TestABadModelGivesAPlaceholderAndItsCause(t *testing.T) {
	for _, c := range [][]string{
		{`"KHR_draco_mesh_compression", which is not supported`, `"scenes"`, `"extensionsRequired": ["KHR_materials_unlit", "KHR_draco_mesh_compression"], "scenes"`},
		{`glTF "1.0"`, `"2.0"`, `"1.0"`, `[{"nodes": [0]}]`, `{}`},
		{"line 2, column 27", `"sign",`, `"sign"`},
		{"expected a whole number in Mesh", `"mesh": 0`, `"mesh": "a"`},
		{"not a glTF or GLB", `{"asset"`, `solid {"asset"`},
		{"own ancestor", `"mesh": 0`, `"mesh": 0, "children": [0]`},
		{"no mesh 4", `"mesh": 0`, `"mesh": 4`},
		{"no triangles", `"indices": 1`, `"mode": 1`},
		{"scale has 2 numbers", `"mesh": 0`, `"mesh": 0, "scale": [1, 2]`},
		{"km from its origin", `"mesh": 0`, `"mesh": 0, "scale": [1e30, 1, 1]`},
		{"uses vertex 3, and there are 3", `"count": 4`, `"count": 3`},
		{"do not fit", `"count": 4`, `"count": 5`},
		{"stride of 8", `"byteStride": 24`, `"byteStride": 8`},
		{"outside its buffer", `"byteOffset": 96`, `"byteOffset": 9223372036854775807`},
		{"124 of its 999 bytes", `124`, `999`},
		{"cannot hold indices", `"indices": 1`, `"indices": 0`},
		{"more than 4000000 triangles", `"bufferView": 1, `, ``, `"count": 6`, `"count": 2000000000`},
		{"not a finite number", `"bufferView": 0, `, `"bufferView": 0, "byteOffset": 8, `},
		{`"gone.bin": file does not exist`, "square.bin", "gone.bin"},
		{"base64", "square.bin", "data:;base64,*"},
		{"outside the model's folder", "square.bin", "../secret.bin"},
		{"outside the model's folder", "square.bin", `skins\\..\\%2e%2e%2fsecret.bin`},
		{"outside the model's folder", "square.bin", "/secret.bin"},
		{"outside the model's folder", "square.bin", "file:secret.bin"},
	} {
		m, err := model.Read(folder(t, c[1:]...), "in/square.gltf")
		if check(t, m); err == nil || !strings.Contains(err.Error(), c[0]) || !strings.Contains(err.Error(), "square.gltf") || !m.Placeholder {
			t.Errorf("%q gave %v, not %q", c[1:], err, c[0])
		}
	}
}

// glb packs JSON with the square's data.
func glb(text string) []byte {
	number := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	data := squareData()
	return slices.Concat([]byte("glTF"), number(2), number(28+len(text)+len(data)), number(len(text)), []byte("JSON"+text), number(len(data)), []byte("BIN\x00"), data)
}

func TestEveryTruncationOfAGLBIsRefused(t *testing.T) {
	whole := glb(strings.Replace(square, `"uri": "square.bin", `, "", 1))
	for length := range len(whole) + 1 {
		if _, err := model.Read(fstest.MapFS{"a.glb": {Data: whole[:length]}}, "a.glb"); (err == nil) != (length == len(whole)) {
			t.Fatalf("%d of %d bytes gave %v", length, len(whole), err)
		}
	}
}

func FuzzRead(f *testing.F) {
	text := string(folder(f, dressed...)["in/square.gltf"].Data)
	f.Add([]byte(text), squareData(), picture(2))
	f.Add([]byte(strings.Replace(text, `"count": 6`, `"count": 6, "sparse": {"count": 1, "indices": {"bufferView": 2, "byteOffset": 12, "componentType": 5121}, "values": {"bufferView": 1}}`, 1)), squareData(), picture(2))
	f.Add([]byte(strings.Replace(text, `"mesh": 0`, `"children": [1], "rotation": [1, 2, 3, 4]}, {"mesh": 0, "scale": [1, -2, 3]`, 1)), squareData(), picture(2))
	f.Add(glb(strings.NewReplacer(`"uri": "square.bin", `, "", `"indices": 1`, `"mode": 5`).Replace(text)), []byte{}, []byte{})
	f.Fuzz(func(t *testing.T, file, data, skin []byte) {
		m, err := model.Read(fstest.MapFS{"a.gltf": {Data: file}, "square.bin": {Data: data}, "skins/my paint.png": {Data: skin}}, "a.gltf")
		if check(t, m); m.Placeholder != (err != nil) {
			t.Fatalf("got a placeholder: %v, and %v", m.Placeholder, err)
		}
	})
}
