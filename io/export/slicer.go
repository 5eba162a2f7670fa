package export

import (
	"bytes"
	"context"
	"image"
	"io"
	"strings"

	"terrain-editor/io/export/internal/engine"
	"terrain-editor/mesh"
)

// slicer cuts a terrain, and pictures of it, into a file for each patch.
type slicer struct {
	surface  mesh.Surface
	settings Settings
	patches  layout
	put      engine.Put
	// unchanged reports whether the last export made its tiles and maps from the same samples in region.
	unchanged func(region image.Rectangle) bool
	keep      func(name string) bool // takes the last export's file, if the folder still has it
}

func newSlicer(surface mesh.Surface, settings Settings, put engine.Put) slicer {
	return slicer{
		surface: surface, settings: settings, put: put,
		patches:   layout{cells: surface.Size().Sub(image.Pt(1, 1)), side: settings.Patch},
		unchanged: func(image.Rectangle) bool { return false },
	}
}

// name returns the file of one patch in the given folder.
func (s slicer) name(folder string, index image.Point, extension string) string {
	switch {
	case s.settings.Preset.stitched():
		return folder + "." + extension
	case s.settings.Preset == Unity:
		return folder + "/tile" + strings.TrimPrefix(s.patches.name(s.northwards(index)), "patch") + "." + extension
	}
	return folder + "/" + s.patches.name(index) + "." + extension
}

// northwards counts a patch's row from the south, as Unity does.
func (s slicer) northwards(index image.Point) image.Point {
	return image.Pt(index.X, s.patches.grid().Y-1-index.Y)
}

// store encodes one file and hands it over, unless it would be the same as the last export's and that
// is still there. The end of ctx stops it at its next write.
func (s slicer) store(ctx context.Context, file *bytes.Buffer, name string, same bool, encode func(io.Writer) error) error {
	if same && s.keep(name) {
		return nil
	}
	file.Reset()
	if err := encode(stoppableWriter{file, ctx.Err}); err != nil {
		return err
	}
	return s.put(name, file.Bytes())
}

type stoppableWriter struct {
	w       io.Writer
	stopped func() error
}

func (w stoppableWriter) Write(data []byte) (int, error) {
	if err := w.stopped(); err != nil {
		return 0, err
	}
	return w.w.Write(data)
}
