package render

import (
	"image"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// unit is a texture unit. Each sampler has its own; the last is for textures that none reads.
type unit uint32

const (
	noiseUnit unit = iota
	pagesUnit
	pageTableUnit
	lightUnit
	palettesUnit
	detailsUnit
	digitsUnit
	heightsUnit
	weightsUnit
	marksUnit
	materialColoursUnit
	materialNormalsUnit
	variationUnit
	drapeUnit
	drapeTableUnit
	patternUnit
	propUnit
	propShadowsUnit
	spareUnit
)

var samplerNames = [spareUnit]string{
	"uNoise", "uPages", "uPageTable", "uLight", "uPalettes", "uDetails", "uDigits", "uHeights", "uWeights", "uMarks",
	"uMaterialColours", "uMaterialNormals", "uVariation", "uDrape", "uDrapeTable", "uPattern", "uProp", "uPropShadows",
}

// format is how texels are stored, and the layout that they are uploaded in.
type format struct {
	stored            int32
	channels, element uint32
}

var (
	fourBytes  = format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	oneFloat   = format{gl.R32F, gl.RED, gl.FLOAT}
	twoHalves  = format{gl.RG16F, gl.RG, gl.FLOAT}
	depths     = format{gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT, gl.FLOAT}
	twoFloats  = format{gl.RG32F, gl.RG, gl.FLOAT}
	fourFloats = format{gl.RGBA32F, gl.RGBA, gl.FLOAT}
)

// texture is an OpenGL texture. The zero texture is none, and safe to bind and free.
type texture struct {
	name, kind uint32
	unit       unit
	format     format
}

// newTexture returns a bound texture without storage.
func newTexture(u unit, kind uint32, f format) texture {
	t := texture{kind: kind, unit: u, format: f}
	gl.GenTextures(1, &t.name)
	t.bind()
	if kind != gl.TEXTURE_BUFFER {
		gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		t.wrap(gl.CLAMP_TO_EDGE)
	}
	return t
}

func newTexture2D(u unit, f format, size image.Point) texture {
	t := newTexture(u, gl.TEXTURE_2D, f)
	gl.TexImage2D(gl.TEXTURE_2D, 0, f.stored, int32(size.X), int32(size.Y), 0, f.channels, f.element, nil)
	return t
}

// newTextureArray returns an array with this many mipmap levels.
func newTextureArray(u unit, f format, size image.Point, layers, levels int) texture {
	t := newTexture(u, gl.TEXTURE_2D_ARRAY, f)
	gl.TexParameteri(t.kind, gl.TEXTURE_MAX_LEVEL, int32(levels-1))
	for level := range int32(levels) {
		gl.TexImage3D(t.kind, level, f.stored, int32(size.X)>>level, int32(size.Y)>>level, int32(layers), 0, f.channels, f.element, nil)
	}
	return t
}

// newMipmapped returns a texture of picture that repeats.
func newMipmapped(u unit, picture *image.NRGBA) texture {
	t := newTexture2D(u, fourBytes, picture.Rect.Size())
	t.write(picture.Rect, address(picture.Pix), picture.Rect.Dx())
	gl.GenerateMipmap(gl.TEXTURE_2D)
	t.repeatSmoothly()
	return t
}

// repeatSmoothly makes a mipmapped texture tile, and blend between its levels.
func (t texture) repeatSmoothly() {
	t.bind()
	gl.TexParameteri(t.kind, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	t.wrap(gl.REPEAT)
}

// driverAnisotropy returns the most taps worth taking across a slanted pixel: 1 if the driver cannot.
func driverAnisotropy() float32 {
	for i := range driverLimit(gl.NUM_EXTENSIONS) {
		if strings.HasSuffix(gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i))), "_texture_filter_anisotropic") {
			return float32(min(driverLimit(gl.MAX_TEXTURE_MAX_ANISOTROPY), 8))
		}
	}
	return 1
}

func (t texture) filterAnisotropically(taps float32) {
	if taps > 1 {
		t.bind()
		gl.TexParameterf(t.kind, gl.TEXTURE_MAX_ANISOTROPY, taps)
	}
}

func (t texture) wrap(mode int32) {
	gl.TexParameteri(t.kind, gl.TEXTURE_WRAP_S, mode)
	gl.TexParameteri(t.kind, gl.TEXTURE_WRAP_T, mode)
}

func (t texture) bind() {
	if t.name != 0 {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(t.unit))
		gl.BindTexture(t.kind, t.name)
	}
}

// write replaces a rectangle of a 2D texture with rows that start stride texels apart.
func (t texture) write(r image.Rectangle, texels unsafe.Pointer, stride int) {
	t.bind()
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(stride))
	gl.TexSubImage2D(t.kind, 0, int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy()), t.format.channels, t.format.element, texels)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
}

// writeLayer replaces a rectangle of one level of one layer of an array.
func (t texture) writeLayer(layer, level int, r image.Rectangle, texels unsafe.Pointer) {
	t.bind()
	gl.TexSubImage3D(t.kind, int32(level), int32(r.Min.X), int32(r.Min.Y), int32(layer), int32(r.Dx()), int32(r.Dy()), 1,
		t.format.channels, t.format.element, texels)
}

func (t *texture) free() {
	gl.DeleteTextures(1, &t.name)
	*t = texture{}
}
