package picture

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"sync"

	"terrain-editor/mesh/parallel"
)

// runLength is how many pixels are converted at a time; few enough to stay in the nearest cache.
const runLength = 1024

// runs recycles the buffers for those pixels.
var runs = sync.Pool{New: func() any { return new([runLength]color.NRGBA64) }}

// colours fills dst with the pixels of row y from column x on, widened to 16 bits.
type colours func(dst []color.NRGBA64, x, y int)

// colourReader reads each concrete type itself, because Color.RGBA would multiply heights by alpha.
// Decoders return the premultiplied types only for opaque pictures.
func colourReader(picture image.Image) (colours, error) {
	switch p := picture.(type) {
	case *image.Gray:
		return func(dst []color.NRGBA64, x, y int) {
			for i, v := range p.Pix[p.PixOffset(x, y):][:len(dst)] {
				dst[i] = widen(v, v, v, 0xff)
			}
		}, nil
	case *image.Gray16:
		return func(dst []color.NRGBA64, x, y int) {
			src := p.Pix[p.PixOffset(x, y):]
			for i := range dst {
				v := binary.BigEndian.Uint16(src[2*i:])
				dst[i] = color.NRGBA64{R: v, G: v, B: v, A: 0xffff}
			}
		}, nil
	case *image.RGBA:
		return fourBytes(p.Pix, p.Stride), nil
	case *image.NRGBA:
		return fourBytes(p.Pix, p.Stride), nil
	case *image.RGBA64:
		return eightBytes(p.Pix, p.Stride), nil
	case *image.NRGBA64:
		return eightBytes(p.Pix, p.Stride), nil
	case *image.Paletted:
		return paletted(p), nil
	case *image.YCbCr:
		return func(dst []color.NRGBA64, x, y int) {
			for i := range dst {
				c := p.YCbCrAt(x+i, y)
				r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
				dst[i] = widen(r, g, b, 0xff)
			}
		}, nil
	case *image.CMYK:
		return func(dst []color.NRGBA64, x, y int) {
			for i := range dst {
				c := p.CMYKAt(x+i, y)
				r, g, b := color.CMYKToRGB(c.C, c.M, c.Y, c.K)
				dst[i] = widen(r, g, b, 0xff)
			}
		}, nil
	}
	return nil, fmt.Errorf("pixels of type %T are not supported", picture)
}

func widen(r, g, b, a uint8) color.NRGBA64 {
	return color.NRGBA64{R: uint16(r) * 0x101, G: uint16(g) * 0x101, B: uint16(b) * 0x101, A: uint16(a) * 0x101}
}

func fourBytes(pix []byte, stride int) colours {
	return func(dst []color.NRGBA64, x, y int) {
		src := pix[y*stride+4*x:]
		for i := range dst {
			s := src[4*i:][:4]
			dst[i] = widen(s[0], s[1], s[2], s[3])
		}
	}
}

func eightBytes(pix []byte, stride int) colours {
	return func(dst []color.NRGBA64, x, y int) {
		src := pix[y*stride+8*x:]
		for i := range dst {
			v := binary.BigEndian.Uint64(src[8*i:])
			dst[i] = color.NRGBA64{R: uint16(v >> 48), G: uint16(v >> 32), B: uint16(v >> 16), A: uint16(v)}
		}
	}
}

func paletted(p *image.Paletted) colours {
	var table [256]color.NRGBA64
	for i, entry := range p.Palette {
		c, _ := color.NRGBAModel.Convert(entry).(color.NRGBA) // entries with alpha are NRGBA already
		table[i] = widen(c.R, c.G, c.B, c.A)
	}
	return func(dst []color.NRGBA64, x, y int) {
		for i, index := range p.Pix[p.PixOffset(x, y):][:len(dst)] {
			dst[i] = table[index]
		}
	}
}

// eachRun passes count pixels of row y, from column x on, to visit, with the offset of each run from x.
func (c colours) eachRun(x, y, count int, visit func(offset int, run []color.NRGBA64)) {
	buffer, _ := runs.Get().(*[runLength]color.NRGBA64)
	defer runs.Put(buffer)
	for offset := 0; offset < count; offset += runLength {
		run := buffer[:min(runLength, count-offset)]
		c(run, x+offset, y)
		visit(offset, run)
	}
}

func (c colours) levels(dst []float64, x, y int) {
	c.eachRun(x, y, len(dst), func(offset int, run []color.NRGBA64) {
		for i, p := range run {
			dst[offset+i] = float64(int(p.R)+int(p.G)+int(p.B)) / (3 * 0xffff)
		}
	})
}

// findings say what some pixel of a picture is.
type findings struct {
	coloured    bool
	transparent bool
	fine        bool // between two 8-bit levels
}

func survey(ctx context.Context, c colours, size image.Point) (findings, error) {
	var (
		lock sync.Mutex
		all  findings
	)
	err := parallel.Each(ctx, size.Y, func(_ *struct{}, y int) error {
		var difference, seeThrough, fraction uint16
		c.eachRun(0, y, size.X, func(_ int, run []color.NRGBA64) {
			for _, p := range run {
				difference |= (p.R ^ p.G) | (p.R ^ p.B)
				seeThrough |= ^p.A
				fraction |= (p.R ^ p.R>>8) | (p.G ^ p.G>>8) | (p.B ^ p.B>>8)
			}
		})
		lock.Lock()
		defer lock.Unlock()
		all = findings{all.coloured || difference != 0, all.transparent || seeThrough != 0, all.fine || fraction&0xff != 0}
		return nil
	})
	return all, err
}
