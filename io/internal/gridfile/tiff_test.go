package gridfile

import (
	"errors"
	"image"
	"io"
	"strings"
	"testing"
)

func TestATIFFPastFourGigabytesIsRefused(t *testing.T) {
	started := errors.New("started")
	grid := Grid{Size: image.Pt(32768, 32768), Read: func(image.Rectangle, []float32) error { return started }}
	if err := TIFF(io.Discard, grid); err == nil || !strings.Contains(err.Error(), "4 GB") {
		t.Errorf("got %v", err)
	}
	grid.Size.Y = 32700
	if err := TIFF(io.Discard, grid); !errors.Is(err, started) {
		t.Errorf("one that fits gave %v", err)
	}
}
