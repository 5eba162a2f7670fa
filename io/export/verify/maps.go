package verify

import (
	"bytes"
	"image"
	"image/png"
)

// mostImageBytes limits a slice of a user's image, whose size the manifest does not give.
const mostImageBytes = 1 << 31

// checkMaps reads the pictures beside a patch. The user's images may be textures, whose slices abut
// instead of sharing an edge, so only their hashes and headers can be checked.
func (c *checker) checkMaps(w *worker, p *patchResult, entry *patchEntry) {
	first := &c.Patches[0]
	if (entry.Normals == "") != (first.Normals == "") || (entry.Slope == "") != (first.Slope == "") ||
		len(entry.Images) != len(first.Images) || (entry.Collision == nil) != (first.Collision == nil) {
		p.add(manifestName, "the patch does not have the same kinds of file as patch %s", place(image.Pt(first.X, first.Z)))
	}
	for i, name := range [2]string{entry.Normals, entry.Slope} {
		if name == "" {
			continue
		}
		if data, ok := c.folder.load(name, mostRasterBytes(p.region.Size()), &w.file, &p.findings); ok {
			if picture, err := decodePNG(data, p.region.Size()); err != nil {
				p.add(name, "%v", err)
			} else {
				p.maps[i] = pictureRim(name, picture)
			}
		}
	}
	for _, name := range entry.Images {
		if data, ok := c.folder.load(name, mostImageBytes, &w.file, &p.findings); ok {
			if _, err := png.DecodeConfig(bytes.NewReader(data)); err != nil {
				p.add(name, "%v", err)
			}
		}
	}
}

func pictureRim(name string, picture image.Image) *rim {
	r, end := &rim{name: name, step: 1}, last(picture.Bounds())
	keep := func(s side, x, y int) {
		red, green, blue, _ := picture.At(x, y).RGBA()
		r.sides[s] = append(r.sides[s], red>>8<<16|green>>8<<8|blue>>8)
	}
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
