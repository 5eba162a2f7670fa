package verify

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
)

// mostImageBytes limits a slice of a user's image, whose size the manifest does not give.
const mostImageBytes = 1 << 31

// slice is one patch's part of a user's image, its colour texture or one of its splat maps.
type slice struct {
	name string
	size image.Point
	rim  *rim // nil unless neighbours share it
}

func (c *checker) checkImages(w *worker, p *patchResult, entry *patchEntry) {
	if len(entry.Images) != len(c.Images) {
		p.add(manifestName, "the patch has %d images, and should have %d", len(entry.Images), len(c.Images))
		return
	}
	p.images = make([]*slice, len(c.Images))
	for i, name := range entry.Images {
		if data, ok := c.folder.load(name, mostImageBytes, &w.file, &p.findings); ok {
			var err error
			if p.images[i], err = readSlice(name, data, c.Images[i].SharedEdges && len(c.Patches) > 1); err != nil {
				p.add(name, "%v", err)
			}
		}
	}
}

// readSlice decodes the pixels only if they have a rim to compare.
func readSlice(name string, data []byte, shared bool) (*slice, error) {
	const mostPixelsPerByte = 1032 // a byte a pixel, at deflate's best
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	s := &slice{name: name, size: image.Pt(config.Width, config.Height)}
	if int64(s.size.X)*int64(s.size.Y) > mostPixelsPerByte*int64(len(data)) {
		return nil, fmt.Errorf("%d bytes cannot hold %d x %d pixels", len(data), s.size.X, s.size.Y)
	}
	if shared {
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		s.rim = pictureRim(name, picture)
	}
	return s, nil
}

// checkImageSeams requires neighbouring slices to be equally long, and to agree on an edge that they share.
func checkImageSeams(p, neighbour *patchResult, towards side, slices, neighbours []*slice) {
	for i := range min(len(slices), len(neighbours)) {
		ours, theirs := slices[i], neighbours[i]
		if ours == nil || theirs == nil {
			continue
		}
		if a, b := towards.along(ours.size), towards.along(theirs.size); a != b {
			p.failSeam(neighbour, towards, ours.name, theirs.name, 0, fmt.Sprintf("the edges have %d and %d pixels", a, b))
		} else if ours.rim != nil {
			a, b := ours.rim.sides[towards], theirs.rim.sides[towards.opposite()]
			if at := firstDifference(a, b); at >= 0 {
				along := at * towards.along(last(p.region).Sub(p.region.Min)) / max(len(a)-1, 1)
				p.failSeam(neighbour, towards, ours.name, theirs.name, along, "the edges hold "+describePixel(a[at])+" and "+describePixel(b[at]))
			}
		}
	}
}
