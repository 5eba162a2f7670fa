package verify

import (
	"errors"
	"fmt"
	"image"

	"terrain-editor/mesh/parallel"
)

type materialEntry struct {
	Colour string `json:"colour"`
	Normal string `json:"normal"`
}

type modelEntry struct {
	File string `json:"file"`
	Meta string `json:"meta"`
}

// requireDressing reports files of materials and models that would escape being hashed.
func (c *checker) requireDressing(found *findings) {
	for _, m := range c.Materials {
		c.folder.requireListed(m.Colour, found)
		c.folder.requireListed(m.Normal, found)
	}
	for _, m := range c.Models {
		if c.folder.requireListed(m.File, found); m.Meta != "" {
			c.folder.requireListed(m.Meta, found)
		}
	}
}

// checkColour reads a patch's colour texture, whose edges the seams compare.
func (c *checker) checkColour(w *worker, p *patchResult, entry *patchEntry) {
	if entry.Colour == "" {
		if c.ColourSize != 0 {
			p.add(manifestName, "the patch has no colour texture")
		}
		return
	}
	if data, ok := c.folder.load(entry.Colour, mostImageBytes, &w.file, &p.findings); ok {
		var err error
		if p.colour, err = readSlice(entry.Colour, data, len(c.Patches) > 1); err != nil {
			p.add(entry.Colour, "%v", err)
		}
	}
}

// checkSplat requires the weights of the materials to total 255 at every pixel, and any spare channel to be zero.
func (c *checker) checkSplat(w *worker, p *patchResult, entry *patchEntry) {
	channels, size := 4, p.region.Size()
	if c.SplatLayout == "grey" {
		channels = 1
	}
	if c.SplatSize != 0 {
		size = image.Pt(c.SplatSize, c.SplatSize)
	}
	if want := (len(c.Materials) + channels - 1) / channels; len(entry.Splat) != want {
		p.add(manifestName, "the patch has %d splat maps, and should have %d", len(entry.Splat), want)
		return
	}
	if entry.Control != "" {
		c.folder.requireListed(entry.Control, &p.findings)
	}
	for i, name := range entry.Splat {
		data, ok := c.folder.load(name, mostRasterBytes(size), &w.file, &p.findings)
		if !ok {
			return
		}
		picture, err := decodePNG(data, size)
		if err == nil {
			if i == 0 {
				clear(parallel.Resize(&w.totals, size.X*size.Y))
			}
			err = addWeights(w.totals, picture, channels, len(c.Materials)-i*channels)
		}
		if err != nil {
			p.add(name, "%v", err)
			return
		}
		p.splat = append(p.splat, &slice{name, size, pictureRim(name, picture)})
	}
	if len(entry.Splat) == 0 {
		return
	}
	for i, total := range w.totals {
		if total != 255 {
			p.add(entry.Splat[0], "the weights at pixel %s total %d, not 255", place(image.Pt(i%size.X, i/size.X)), total)
			return
		}
	}
}

// addWeights adds a picture's channels to totals. Only the first used of them belong to materials.
func addWeights(totals []uint16, picture image.Image, channels, used int) error {
	var weights []byte
	if rgba, ok := picture.(*image.NRGBA); ok && channels == 4 {
		weights = rgba.Pix
	} else if grey, ok := picture.(*image.Gray); ok && channels == 1 {
		weights = grey.Pix
	} else {
		return errors.New("it does not have the 8-bit channels of the manifest's splat_layout")
	}
	width := picture.Bounds().Dx()
	for i := range totals {
		for channel, weight := range weights[i*channels:][:channels] {
			if totals[i] += uint16(weight); weight != 0 && channel >= used {
				return fmt.Errorf("pixel %s gives weight to a material that does not exist", place(image.Pt(i%width, i/width)))
			}
		}
	}
	return nil
}
