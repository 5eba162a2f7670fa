package heightmap

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terrain-editor/io/heightmap/internal/bmp"
	"terrain-editor/io/heightmap/internal/dem"
	"terrain-editor/io/heightmap/internal/exr"
	"terrain-editor/io/heightmap/internal/netpbm"
	"terrain-editor/io/heightmap/internal/picture"
	"terrain-editor/io/heightmap/internal/psd"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/io/heightmap/internal/tga"
	"terrain-editor/io/heightmap/internal/tiff"
)

// headBytes is how much of a file is enough to recognise it, even after comments.
const headBytes = 64 << 10

// inputFormat is a kind of file that can be read. Its decoder is an internal package.
type inputFormat struct {
	name       string
	extensions []string
	recognises func(head []byte) bool
	decode     func(ctx context.Context, data []byte, options raster.Options) (*raster.Raster, error)
}

var inputFormats = []inputFormat{
	{"PNG", []string{".png"}, picture.IsPNG, picture.DecodePNG},
	{"JPEG", []string{".jpg", ".jpeg"}, picture.IsJPEG, picture.DecodeJPEG},
	{"Binary Terrain", []string{".bt"}, dem.IsBT, dem.DecodeBT},
	{"Terragen", []string{".ter"}, dem.IsTerragen, dem.DecodeTerragen},
	{"ESRI ASCII", []string{".asc"}, dem.IsASCII, dem.DecodeASCII},
	{"TIFF", []string{".tif", ".tiff"}, tiff.Is, tiff.Decode},
	{"OpenEXR", []string{".exr"}, exr.Is, exr.Decode},
	{"PSD", []string{".psd", ".psb"}, psd.Is, psd.Decode},
	{"BMP", []string{".bmp"}, bmp.Is, bmp.Decode},
	{"GIF", []string{".gif"}, picture.IsGIF, picture.DecodeGIF},
	{"WebP", []string{".webp"}, picture.IsWebP, picture.DecodeWebP},
	{"PGM, PPM, PAM, PFM", []string{".pgm", ".ppm", ".pbm", ".pnm", ".pam", ".pfm"}, netpbm.Is, netpbm.Decode},
	{"TGA", []string{".tga"}, tga.Is, tga.Decode}, // has no signature, so it follows those that do
}

// Extensions returns the usual endings of the files that [Read] takes, in lower case with their dot.
// They are for file dialogs: Read itself goes by content.
func Extensions() []string {
	var all []string
	for _, format := range inputFormats {
		all = append(all, format.extensions...)
	}
	return slices.Concat(all, slices.Sorted(maps.Keys(rawExtensions)), []string{".hgt", ".gz", ".btz", ".zip"})
}

func isKnownExtension(extension string) bool { return slices.Contains(Extensions(), extension) }

// recognise returns the format whose signature a file starts with.
func recognise(data []byte) (inputFormat, bool) {
	for _, format := range inputFormats {
		if len(data) > 0 && format.recognises(data[:min(len(data), headBytes)]) {
			return format, true
		}
	}
	return inputFormat{}, false
}

func unsupportedError() error {
	var names []string
	for _, format := range inputFormats {
		names = append(names, format.name)
	}
	return fmt.Errorf("not a supported heightmap format (%s, SRTM); convert it to one, or give --raw-size and --raw-type if it has no header",
		strings.Join(names, ", "))
}
