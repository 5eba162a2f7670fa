package render

import (
	"context"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	textures "terrain-editor/io/texture"
	"terrain-editor/mesh/splat"
	"terrain-editor/ui/render/internal/paint"
)

// materials is the textures of a list of materials, for materials.glsl. It knows nothing of where they lie.
type materials struct {
	colours, normals, variation texture
	anisotropy                  float32
	layers                      [splat.MaxMaterials]materialLayer
	// read, unless nil, stands in for reading a material's files.
	read func(context.Context, splat.Material) (*textures.Set, error)
	// ready is set once a list's textures have all arrived. Later arrivals are plain grey meanwhile.
	ready bool
}

// materialLayer is one layer of the texture arrays. Materials with the same files share it.
type materialLayer struct {
	used    bool
	files   materialFiles
	stamps  [2]stamp
	loading *load[mipmappedSet]
	problem error
	filled  bool
	mean    mgl32.Vec3
}

type materialFiles struct{ colour, normal string }

func filesOf(m splat.Material) materialFiles { return materialFiles{m.Colour, m.Normal} }

func (f materialFiles) stamps() [2]stamp { return [2]stamp{stampOf(f.colour), stampOf(f.normal)} }

type mipmappedSet struct {
	colours, normals []*image.NRGBA
	mean             mgl32.Vec3
}

// materialUniforms is the materials' part of the block in frame.glsl.
type materialUniforms struct {
	places [splat.MaxMaterials]mgl32.Vec4 // the eye's place in repeats, and the repeats in a metre
	gains  [splat.MaxMaterials]mgl32.Vec4 // the tint, and the layer
	means  [splat.MaxMaterials]mgl32.Vec4 // the texture's mean colour, and 1 once it has arrived
}

// follow loads and uploads the textures of a list, and reports whether any changed.
// If look is set, it loads again the files that have changed.
func (m *materials) follow(l *loader, list []splat.Material, look bool) (changed bool) {
	if len(list) == 0 {
		m.free()
		return false
	}
	if m.colours.name == 0 {
		m.create()
	}
	for i := range m.layers {
		layer := &m.layers[i]
		if layer.used && !slices.ContainsFunc(list, func(each splat.Material) bool { return filesOf(each) == layer.files }) {
			layer.loading.abandon()
			*layer = materialLayer{}
		}
	}
	for _, material := range list {
		i := m.layerOf(material)
		if i < 0 {
			i = slices.IndexFunc(m.layers[:], func(l materialLayer) bool { return !l.used })
			m.load(l, i, material)
		} else if layer := &m.layers[i]; look && layer.loading == nil && layer.files.stamps() != layer.stamps {
			m.load(l, i, material)
		}
		changed = m.receive(i) || changed
	}
	m.ready = m.ready || !m.loading()
	return changed
}

func (m *materials) create() {
	size, levels := image.Pt(textures.Side, textures.Side), bits.Len(textures.Side)
	m.colours = newTextureArray(materialColoursUnit, fourBytes, size, len(m.layers), levels)
	m.normals = newTextureArray(materialNormalsUnit, fourBytes, size, len(m.layers), levels)
	for _, t := range []texture{m.colours, m.normals} {
		t.repeatSmoothly()
		t.filterAnisotropically(m.anisotropy)
	}
	m.variation = newMipmapped(variationUnit, textures.Variation())
}

func (m *materials) layerOf(material splat.Material) int {
	return slices.IndexFunc(m.layers[:], func(l materialLayer) bool { return l.used && l.files == filesOf(material) })
}

func (m *materials) load(l *loader, index int, material splat.Material) {
	layer, read := &m.layers[index], m.read
	if read == nil {
		read = func(_ context.Context, material splat.Material) (*textures.Set, error) {
			return textures.Load(material)
		}
	}
	layer.used, layer.files, layer.stamps = true, filesOf(material), filesOf(material).stamps()
	layer.loading = startLoad(l, func(ctx context.Context) (mipmappedSet, error) {
		set, err := read(ctx, material) // a placeholder comes with an error
		return mipmappedSet{paint.Mipmaps(set.Colour), paint.Mipmaps(set.Normal), set.Mean}, err
	})
}

// receive uploads a layer's textures if they have arrived, and reports whether they had.
func (m *materials) receive(index int) bool {
	layer := &m.layers[index]
	if !layer.loading.done() {
		return false
	}
	set := layer.loading.value
	for level, colour := range set.colours {
		m.colours.writeLayer(index, level, colour.Rect, address(colour.Pix))
		m.normals.writeLayer(index, level, colour.Rect, address(set.normals[level].Pix))
	}
	layer.mean, layer.problem, layer.filled, layer.loading = set.mean, layer.loading.err, true, nil
	return true
}

func (m *materials) loading() bool {
	return slices.ContainsFunc(m.layers[:], func(l materialLayer) bool { return l.loading != nil })
}

func (m *materials) appendProblems(problems []string) []string {
	for _, layer := range m.layers {
		if layer.problem != nil {
			problems = append(problems, layer.problem.Error())
		}
	}
	return problems
}

// uniforms describes the list last followed.
func (m *materials) uniforms(list []splat.Material, eye mgl64.Vec3) materialUniforms {
	// The pattern of repeats comes round again after this many, so far from the origin no precision is lost.
	const period = 64
	var u materialUniforms
	for i, material := range list {
		index := m.layerOf(material)
		mean := mgl32.Vec3{0.5, 0.5, 0.5}
		if m.layers[index].filled {
			mean = m.layers[index].mean
		}
		for axis := range eye {
			u.places[i][axis] = float32(math.Mod(eye[axis]/material.Metres, period))
		}
		u.places[i][3] = float32(1 / material.Metres)
		u.gains[i], u.means[i] = mgl32.Vec3(material.Gain()).Vec4(float32(index)), mean.Vec4(oneIf(m.layers[index].filled))
	}
	return u
}

// features returns those that make a shader show the materials.
func (m *materials) features() features { return withMaterials | withAnisotropy.when(m.anisotropy > 1) }

func (m *materials) bind() {
	m.colours.bind()
	m.normals.bind()
	m.variation.bind()
}

func (m *materials) free() {
	if m.colours.name == 0 {
		return
	}
	for _, layer := range m.layers {
		layer.loading.abandon()
	}
	m.colours.free()
	m.normals.free()
	m.variation.free()
	*m = materials{anisotropy: m.anisotropy}
}
