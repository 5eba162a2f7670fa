package heightmap

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"terrain-editor/io/heightmap/internal/picture"
	"terrain-editor/io/heightmap/internal/raster"
)

// headBytes is how much of a file is enough to recognise it.
const headBytes = 512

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
}

// Extensions returns the usual endings of the files that [Read] takes, in lower case with their dot.
// They are for file dialogs: Read itself goes by content.
func Extensions() []string {
	var all []string
	for _, format := range inputFormats {
		all = append(all, format.extensions...)
	}
	return all
}

func recognise(head []byte) (inputFormat, error) {
	if len(head) == 0 {
		return inputFormat{}, errors.New("the file is empty")
	}
	var names []string
	for _, format := range inputFormats {
		if format.recognises(head) {
			return format, nil
		}
		names = append(names, format.name)
	}
	return inputFormat{}, fmt.Errorf("not a supported heightmap format (%s)", strings.Join(names, ", "))
}
