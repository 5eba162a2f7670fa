package heightmap

import (
	"encoding/json"
	"fmt"
	"image"
	"path"

	"terrain-editor/io/heightmap/internal/dem"
	"terrain-editor/io/heightmap/internal/headerless"
	"terrain-editor/io/heightmap/internal/raster"
)

// rawExtensions gives the usual bytes in a sample of each kind of headerless file, or 0.
var rawExtensions = map[string]int{".raw": 0, ".r8": 1, ".r16": 2, ".r32": 4}

// isNamedRaw reports whether a file's name, or the user, says that it has no header.
func (l loader) isNamedRaw(name string) bool {
	_, named := rawExtensions[extension(name)]
	return named || l.reading.RawType != "" || l.reading.RawSize != image.Point{}
}

// decodeHeaderless reads a file that has no signature: an SRTM tile or bare samples.
func (l loader) decodeHeaderless(name string, data []byte) (*source, error) {
	options := l.rasterOptions(name)
	known, assumed := headerless.Layout{Size: l.reading.RawSize, Type: headerless.Type(l.reading.RawType)}, []string(nil)
	if described, ok := unrealSidecar(options.Beside(".json")); ok && known.Size == (image.Point{}) {
		if known.Size = described.Size; known.Type == "" {
			known.Type = described.Type
		}
		assumed = append(assumed, fmt.Sprintf("its size is taken from %s.json", path.Base(stem(name))))
	} else if !ok {
		forget(l.folder, stem(name)+".json")
	}
	layouts, sure := headerless.Detect(data, known, rawExtensions[extension(name)])
	if known == (headerless.Layout{}) && isSRTM(name, len(data), layouts, sure) {
		r, err := dem.DecodeSRTM(data, options)
		return &source{Raster: r}, err
	}
	switch {
	case !l.isNamedRaw(name) && known.Size == image.Point{} && (!sure || !headerless.HasRelief(data)):
		return nil, unsupportedError()
	case sure:
	case len(layouts) > 0:
		return nil, l.ambiguous(layouts)
	case known.Size != image.Point{}:
		return nil, fmt.Errorf("%d bytes are not %d x %d samples of 1, 2 or 4 bytes: it is cut short, or needs another --raw-size", len(data), known.Size.X, known.Size.Y)
	default:
		return nil, fmt.Errorf("it has no header, and its %d bytes make no smooth terrain of any size: it is cut short, or needs --raw-size and --raw-type", len(data))
	}
	r, err := headerless.Decode(data, layouts[0], options)
	if err != nil {
		return nil, err
	}
	if layouts[0] != known {
		assumed = append(assumed, fmt.Sprintf("it has no header, and reads best as %v; --raw-size and --raw-type say otherwise", layouts[0]))
	}
	if size := r.Size; known.Size == (image.Point{}) && size.Y < size.X {
		assumed = append(assumed, "it is taken to be whole; a square that was cut short at the end of a row would look the same")
	}
	r.Assumed = append(assumed, r.Assumed...)
	return &source{r, layouts[0]}, nil
}

// isSRTM goes by a file's length and samples, and by its name where they leave a doubt.
func isSRTM(name string, length int, layouts []headerless.Layout, sure bool) bool {
	size, fits := dem.SRTMSize(length)
	_, placed := dem.SRTMCorner(path.Base(name))
	if extension(name) == ".hgt" {
		// One cut short at the end of a row is still a smooth rectangle, which must not pass.
		return !sure || layouts[0].Size.X != layouts[0].Size.Y || fits && layouts[0].Type.Bytes() == 2
	}
	_, raw := rawExtensions[extension(name)]
	return fits && sure && layouts[0].Size == size && layouts[0].Type.IsBigEndian() && (placed || !raw)
}

func (l loader) ambiguous(layouts []headerless.Layout) error {
	var err AmbiguousError
	for _, layout := range layouts {
		reading := l.reading
		reading.RawSize, reading.RawType = layout.Size, RawType(layout.Type)
		err.Readings = append(err.Readings, reading)
	}
	return &err
}

// unrealSidecar reads the JSON that Unreal keeps beside a .raw file.
func unrealSidecar(text []byte) (layout headerless.Layout, ok bool) {
	var sidecar struct {
		Width  int `json:"width"`
		Height int `json:"height"`
		Bits   int `json:"bbp"` // so spelled
	}
	if json.Unmarshal(raster.PlainText(text), &sidecar) != nil || sidecar.Width <= 0 || sidecar.Height <= 0 {
		return layout, false
	}
	types := map[int]headerless.Type{8: headerless.U8, 16: headerless.U16LE}
	return headerless.Layout{Size: image.Pt(sidecar.Width, sidecar.Height), Type: types[sidecar.Bits]}, true
}
