package model

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/webp"

	"terrain-editor/io/model/internal/gltf"
)

// finish is one of the model's materials, and how vertices get its texture coordinates.
type finish struct {
	index       int
	uvSet       int
	uvTransform mgl32.Mat3
}

// material gives a primitive that names none a plain white one.
func (r *reader) material(index *int) (finish, error) {
	source, key := &gltf.Material{}, -1
	if index != nil {
		var err error
		if source, err = gltf.Item(r.file.Materials, *index, "material"); err != nil {
			return finish{}, err
		}
		key = *index
	}
	if made, ok := r.materials[key]; ok {
		return made, nil
	}
	colour, use := source.PbrMetallicRoughness.BaseColorFactor, source.PbrMetallicRoughness.BaseColorTexture
	if glossy := source.Extensions.Glossy; glossy != nil && colour == nil && use == nil {
		colour, use = glossy.DiffuseFactor, glossy.DiffuseTexture
	}
	m := Material{Name: source.Name, Colour: white, DoubleSided: source.DoubleSided}
	copy(m.Colour[:], colour)
	m.Colour = saturate(m.Colour)
	const half = 0.5
	switch {
	case source.AlphaMode == "MASK" && source.AlphaCutoff != nil:
		m.Cutoff = max(*source.AlphaCutoff, 0)
	case source.AlphaMode == "MASK":
		m.Cutoff = half
	case source.AlphaMode == "BLEND": // leaves keep their outlines, and glass stays visible
		m.Cutoff = half * m.Colour[3]
	}
	made := finish{index: len(r.model.Materials), uvTransform: mgl32.Ident3()}
	if use != nil {
		made.uvSet, made.uvTransform = coordinates(use)
		if m.Texture = r.texture(use.Index); m.Texture == nil {
			m.Texture, m.Colour = chequers(), white
		}
	}
	r.materials[key], r.model.Materials = made, append(r.model.Materials, m)
	return made, nil
}

func coordinates(use *gltf.TextureUse) (set int, transform mgl32.Mat3) {
	t := use.Extensions.Transform
	if t == nil {
		return use.TexCoord, mgl32.Ident3()
	}
	scale := cmp.Or(t.Scale, &[2]float32{1, 1})
	// V runs down the picture, so a turn that looks anticlockwise is a negative one.
	transform = mgl32.Translate2D(t.Offset[0], t.Offset[1]).Mul3(mgl32.HomogRotate2D(-t.Rotation))
	return *cmp.Or(t.TexCoord, &use.TexCoord), transform.Mul3(mgl32.Scale2D(scale[0], scale[1]))
}

// texture warns and returns nil if there is no picture to be had.
func (r *reader) texture(index int) *Texture {
	var picture *int
	source, err := gltf.Item(r.file.Textures, index, "texture")
	if err == nil {
		picture = cmp.Or(source.Source, source.Extensions.WebP.Source)
	}
	if picture == nil {
		r.model.warn(r.name, "texture %d has no PNG, JPEG or WebP picture", index)
		return nil
	}
	if _, tried := r.images[*picture]; !tried {
		if r.images[*picture], err = r.image(*picture); err != nil {
			r.model.warn(r.name, "cannot read image %d: %v", *picture, err)
		}
	}
	t := &Texture{Image: r.images[*picture], Wrap: [2]Wrap{Repeat, Repeat}}
	if t.Image == nil {
		return nil
	}
	if sampler, err := gltf.Item(r.file.Samplers, *cmp.Or(source.Sampler, new(-1)), "sampler"); err == nil {
		const nearest = 9728
		t.Nearest = sampler.MagFilter == nearest
		for axis, wrap := range [2]Wrap{Wrap(sampler.WrapS), Wrap(sampler.WrapT)} {
			if wrap == Clamp || wrap == Mirror {
				t.Wrap[axis] = wrap
			}
		}
	}
	return t
}

func (r *reader) image(index int) (*image.NRGBA, error) {
	source, err := gltf.Item(r.file.Images, index, "image")
	if err != nil {
		return nil, err
	}
	var data []byte
	if source.BufferView != nil {
		data, err = r.file.View(*source.BufferView)
	} else {
		data, err = r.from.fetch(source.URI)
	}
	if err != nil {
		return nil, err
	}
	picture, err := r.decode(data)
	if name, isFile := localName(source.URI); isFile && err != nil {
		return nil, fmt.Errorf("%.200q: %w", name, err)
	}
	return picture, err
}

var pictureFormats = []struct {
	magic   string
	measure func(io.Reader) (image.Config, error)
	decode  func(io.Reader) (image.Image, error)
}{
	{"\x89PNG", png.DecodeConfig, png.Decode},
	{"\xff\xd8", jpeg.DecodeConfig, jpeg.Decode},
	{"RIFF", webp.DecodeConfig, webp.Decode},
}

func (r *reader) decode(data []byte) (*image.NRGBA, error) {
	for _, format := range pictureFormats {
		if !bytes.HasPrefix(data, []byte(format.magic)) {
			continue
		}
		size, err := format.measure(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		if min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > maxTextureSide {
			return nil, fmt.Errorf("it is %d x %d pixels, and a side must be 1 to %d", size.Width, size.Height, maxTextureSide)
		}
		if r.pixels += size.Width * size.Height; r.pixels > maxPixels {
			return nil, fmt.Errorf("the model's textures have more than %d pixels together", maxPixels)
		}
		decoded, err := format.decode(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		if decoded.Bounds() != image.Rect(0, 0, size.Width, size.Height) {
			return nil, errors.New("its size is not the one in its header")
		}
		return straight(decoded), nil
	}
	return nil, errors.New("it is not a PNG, JPEG or WebP picture")
}

// straight returns a picture with alpha that is not premultiplied.
func straight(from image.Image) *image.NRGBA {
	if ready, ok := from.(*image.NRGBA); ok && ready.Stride == 4*ready.Rect.Dx() {
		return ready
	}
	to := image.NewNRGBA(from.Bounds())
	var canvas draw.Image = to
	// The two layouts agree where all is opaque, and only RGBA has fast paths.
	if p, ok := from.(interface{ Opaque() bool }); ok && p.Opaque() {
		canvas = (*image.RGBA)(to)
	}
	draw.Draw(canvas, to.Rect, from, image.Point{}, draw.Src)
	return to
}
