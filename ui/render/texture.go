package render

import (
	"image"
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
	spareUnit
)

var samplerNames = [spareUnit]string{"uNoise", "uPages", "uPageTable", "uLight", "uPalettes", "uDetails", "uDigits", "uHeights"}

// format is how texels are stored, and the layout that they are uploaded in.
type format struct {
	stored            int32
	channels, element uint32
}

var (
	fourBytes  = format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	oneFloat   = format{gl.R32F, gl.RED, gl.FLOAT}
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

// newMipmapped returns a texture of picture that repeats.
func newMipmapped(u unit, picture *image.NRGBA) texture {
	t := newTexture2D(u, fourBytes, picture.Rect.Size())
	t.write(picture.Rect, address(picture.Pix), picture.Rect.Dx())
	gl.GenerateMipmap(gl.TEXTURE_2D)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	t.wrap(gl.REPEAT)
	return t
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

func (t *texture) free() {
	gl.DeleteTextures(1, &t.name)
	*t = texture{}
}
