package verify

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"terrain-editor/mesh/parallel"
)

// checkMaps reads a patch's normal and slope maps. It returns an error only if the source cannot be read.
func (c *checker) checkMaps(w *worker, p *patchResult, entry *patchEntry) error {
	first := &c.Patches[0]
	if (entry.Normals == "") != (first.Normals == "") || (entry.Slope == "") != (first.Slope == "") ||
		(entry.Collision == nil) != (first.Collision == nil) {
		p.add(manifestName, "the patch does not have the same kinds of file as patch %s", place(image.Pt(first.X, first.Z)))
	}
	for i, name := range [2]string{entry.Normals, entry.Slope} {
		if name == "" {
			continue
		}
		data, ok := c.folder.load(name, mostRasterBytes(p.region.Size()), &w.file, &p.findings)
		if !ok {
			continue
		}
		picture, err := decodePNG(data, p.region.Size())
		var m groundMap
		if err == nil {
			m, err = c.newGroundMap(picture, i == 0)
		}
		if err != nil {
			p.add(name, "%v", err)
			continue
		}
		if p.maps[i] = pictureRim(name, picture); c.source != nil {
			if err := c.compareMap(w, p, name, m); err != nil {
				return err
			}
		}
	}
	return nil
}

// groundMap is a picture whose 8-bit channels follow from the lie of the ground.
type groundMap struct {
	pixels                 []byte
	stride, step, channels int // bytes from row to row and from pixel to pixel, and those that count
	// ideal returns the unrounded channels for ground that rises so much in a metre east and south.
	ideal func(east, south float64) [3]float64
}

func (c *checker) newGroundMap(picture image.Image, normals bool) (groundMap, error) {
	if !normals {
		grey, ok := picture.(*image.Gray)
		if !ok {
			return groundMap{}, errors.New("it is not 8-bit grey")
		}
		return groundMap{grey.Pix, grey.Stride, 1, 1, func(east, south float64) [3]float64 {
			return [3]float64{math.Atan(math.Sqrt(east*east+south*south)) / (math.Pi / 2) * 255}
		}}, nil
	}
	rgb, ok := picture.(*image.RGBA)
	if !ok {
		return groundMap{}, errors.New("it is not 8-bit RGB")
	}
	greenIsSouth := c.Green == "down"
	return groundMap{rgb.Pix, rgb.Stride, 4, 3, func(east, south float64) [3]float64 {
		up := 1 / math.Sqrt(1+east*east+south*south)
		green := south * up // ground that rises southwards faces north
		if greenIsSouth {
			green = -green
		}
		return [3]float64{(1 - east*up) * 127.5, (1 + green) * 127.5, (1 + up) * 127.5}
	}}, nil
}

// compareMap reports the first pixel that is more than rounding away from the source's slope, which is
// taken between a sample's neighbours, or the sample itself where the terrain ends.
func (c *checker) compareMap(w *worker, p *patchResult, name string, m groundMap) error {
	for z := p.region.Min.Y; z < p.region.Max.Y; z++ {
		around := image.Rect(p.region.Min.X-1, z-1, p.region.Max.X+1, z+2).Intersect(image.Rectangle{Max: c.size()})
		width, rows := around.Dx(), around.Dy()
		heights := parallel.Resize(&w.source, width*rows)
		if err := c.source.Read(around, heights); err != nil {
			return err
		}
		here, below := heights[(z-around.Min.Y)*width:], heights[(rows-1)*width:]
		for x := range p.region.Dx() {
			i := p.region.Min.X + x - around.Min.X
			left, right := max(i-1, 0), min(i+1, width-1)
			ideal := m.ideal(
				(float64(here[right])-float64(here[left]))/(float64(right-left)*c.Spacing[0]),
				(float64(below[i])-float64(heights[i]))/(float64(rows-1)*c.Spacing[1]))
			pixel := m.pixels[(z-p.region.Min.Y)*m.stride+x*m.step:][:m.channels]
			for channel, value := range pixel {
				if math.Abs(float64(value)-ideal[channel]) > 0.5+slack(1) {
					p.add(name, "sample %s holds %v, and the source gives %.1f", place(image.Pt(p.region.Min.X+x, z)), pixel, ideal[:m.channels])
					return nil
				}
			}
		}
	}
	return nil
}

func pictureRim(name string, picture image.Image) *rim {
	r, end := &rim{name: name, step: 1}, last(picture.Bounds())
	keep := func(s side, x, y int) { r.sides[s] = append(r.sides[s], packPixel(picture.At(x, y))) }
	for x := range end.X + 1 {
		keep(north, x, 0)
		keep(south, x, end.Y)
	}
	for y := range end.Y + 1 {
		keep(west, 0, y)
		keep(east, end.X, y)
	}
	return r
}

// packPixel gives 16 bits each to red, green, blue and alpha. It does not multiply by alpha, which in
// a splat map is one more weight.
func packPixel(pixel color.Color) uint64 {
	r, g, b, a := pixel.RGBA()
	switch p := pixel.(type) {
	case color.NRGBA:
		r, g, b = uint32(p.R)*0x101, uint32(p.G)*0x101, uint32(p.B)*0x101
	case color.NRGBA64:
		r, g, b = uint32(p.R), uint32(p.G), uint32(p.B)
	}
	return uint64(r)<<48 | uint64(g)<<32 | uint64(b)<<16 | uint64(a)
}

func describePixel(pixel uint64) string {
	return fmt.Sprintf("RGBA %04x %04x %04x %04x", pixel>>48, uint16(pixel>>32), uint16(pixel>>16), uint16(pixel))
}
