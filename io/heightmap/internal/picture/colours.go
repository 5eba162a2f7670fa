package picture

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"

	"terrain-editor/io/heightmap/internal/pixels"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/mesh/parallel"
)

// newRaster returns the heights of a picture whose file has bits for each channel.
//
// It reads each concrete type itself, because Color.RGBA would multiply heights by alpha.
// Decoders return the premultiplied types only for opaque pictures.
func newRaster(ctx context.Context, picture image.Image, bits int, description string, options raster.Options) (*raster.Raster, error) {
	p := pixels.Picture{Size: picture.Bounds().Size(), Description: description}
	word := pixels.Type{Kind: pixels.Unsigned, Bytes: 2, BigEndian: true}
	use := func(pix []byte, stride int, sample pixels.Type, channels, colours int) {
		p.Planes = pixels.Interleaved(pix, sample, channels*sample.Bytes, stride, []int{0, 1, 2, 3}[:channels]...)
		p.Planes, p.White = p.Planes[:colours], float64(int(1)<<(8*sample.Bytes)-1)
	}
	useAlpha := func(pix []byte, stride int, sample pixels.Type) {
		use(pix, stride, sample, 4, 4)
		p.Planes, p.Alpha = p.Planes[:3], &p.Planes[3]
	}
	var convert func(x, y int) (r, g, b uint8)
	switch source := picture.(type) {
	case *image.Gray:
		use(source.Pix, source.Stride, pixels.Byte, 1, 1)
	case *image.Gray16:
		use(source.Pix, source.Stride, word, 1, 1)
	case *image.RGBA:
		use(source.Pix, source.Stride, pixels.Byte, 4, 3)
	case *image.RGBA64:
		use(source.Pix, source.Stride, word, 4, 3)
	case *image.NRGBA:
		useAlpha(source.Pix, source.Stride, pixels.Byte)
	case *image.NRGBA64:
		useAlpha(source.Pix, source.Stride, word)
	case *image.Paletted:
		usePalette(&p, source)
	case *image.YCbCr:
		convert = func(x, y int) (r, g, b uint8) {
			c := source.YCbCrAt(x, y)
			return color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		}
	case *image.CMYK:
		convert = func(x, y int) (r, g, b uint8) {
			c := source.CMYKAt(x, y)
			return color.CMYKToRGB(c.C, c.M, c.Y, c.K)
		}
	case videoColours:
		convert, p.Alpha = source.rgb, source.alpha
	default:
		return nil, fmt.Errorf("pixels of type %T are not supported", picture)
	}
	if convert != nil {
		pix, err := toRGB(ctx, p.Size, convert)
		if err != nil {
			return nil, err
		}
		use(pix, 3*p.Size.X, pixels.Byte, 3, 3)
	}
	result, err := p.Raster(ctx, options)
	if err == nil && bits < 8 {
		result.Bits = bits
	}
	return result, err
}

func usePalette(p *pixels.Picture, source *image.Paletted) {
	palette, opacity := make([][3]uint16, 256), make([]float64, 256)
	for i, entry := range source.Palette {
		c, _ := color.NRGBAModel.Convert(entry).(color.NRGBA) // entries with alpha are NRGBA already
		palette[i], opacity[i] = [3]uint16{uint16(c.R), uint16(c.G), uint16(c.B)}, float64(c.A)
	}
	indices := pixels.Plane{Data: source.Pix, Type: pixels.Byte, Step: 1, Stride: source.Stride}
	p.Planes, p.White = pixels.Indexed(indices, palette), math.MaxUint8
	indices.Table = opacity
	p.Alpha = &indices
}

func toRGB(ctx context.Context, size image.Point, at func(x, y int) (r, g, b uint8)) ([]byte, error) {
	pix := make([]byte, 3*size.X*size.Y)
	return pix, parallel.Each(ctx, size.Y, func(_ *struct{}, y int) error {
		for x := range size.X {
			rgb := pix[3*(y*size.X+x):][:3]
			rgb[0], rgb[1], rgb[2] = at(x, y)
		}
		return nil
	})
}
