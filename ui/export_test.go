//go:build linux

package ui

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"terrain-editor/editor"
	"terrain-editor/io/export"
	"terrain-editor/mesh/meshtest"
)

func (d *driver) exportPreview() *export.Preview {
	d.t.Helper()
	d.waitFor("the export's preview", func(a *app) bool { return a.export.preview.result != nil })
	d.digest()
	return get(d, func(a *app) *export.Preview { return a.export.preview.result })
}

func TestThePreviewIsWhatIsWritten(t *testing.T) {
	d, folder := launchOnHills(t), t.TempDir()
	d.press("ctrl+e")
	d.fill("Export/Folder", folder)
	d.click("Export/Patch size", "Export/Patch size/32 cells", "Export/Level", "Export/Level/Level 1")
	previewed := d.exportPreview().Summary.Triangles
	if drawn := d.picture().Triangles; drawn != previewed {
		t.Errorf("the viewport drew %d triangles of a preview of %d", drawn, previewed)
	}
	d.moveTo(d.ground(300, 600))
	if !d.shows("Viewport/Patch 1, 2: ") {
		t.Errorf("no figures for the patch under the pointer among %q", d.labels())
	}
	d.click("Export/Export")

	var manifest struct {
		Patches []struct{ Lods []struct{ Triangles int } }
	}
	data, err := os.ReadFile(filepath.Join(folder, "manifest.json"))
	meshtest.Must(t, err)
	meshtest.Must(t, json.Unmarshal(data, &manifest))
	written := 0
	for _, patch := range manifest.Patches {
		written += patch.Lods[1].Triangles
	}
	if written != previewed || len(manifest.Patches) != 16 {
		t.Errorf("%d triangles in %d patches were written, and %d previewed", written, len(manifest.Patches), previewed)
	}

	d.hold(380, 640, 0.1) // well inside one patch
	d.click("Export/Export")
	if !d.shows("Export/Wrote 4 of 49 files") || !d.shows("Export/Verified") {
		t.Errorf("one patch's three levels and the manifest should be new: %q", d.labels())
	}
}

func TestOutgrowingTheTileRangeAsks(t *testing.T) {
	d, folder := launchOnHills(t), t.TempDir()
	d.slide("Tool/Size", "300")
	d.slide("Tool/Strength", "1")
	d.press("ctrl+e")
	d.fill("Export/Folder", folder)
	d.click("Export/Engine", "Export/Engine/Unity", "Export/Export")
	setup := func(a *app) editor.ExportSetup { return a.doc.Export() }
	first := get(d, setup).Settings.TileRange
	if first.High <= d.surface().Range().High {
		t.Fatalf("the range %v has no headroom above %v", first, d.surface().Range())
	}

	d.hold(400, 600, first.High/300)
	d.click("Export/Export", "Widen the height range/Cancel")
	if got := get(d, setup).Settings.TileRange; got != first {
		t.Errorf("after Cancel the range is %v", got)
	}
	d.click("Export/Export", "Widen the height range/Widen and export")
	wider := get(d, setup)
	if wider.Settings.TileRange.High <= d.surface().Range().High || !d.shows("Export/Verified") {
		t.Errorf("the range is %v, and the window shows %q", wider.Settings.TileRange, d.labels())
	}

	project := filepath.Join(t.TempDir(), "level.terrain")
	d.chooseFile(saveDialog, project, "ctrl+s")
	saved, err := editor.Open(t.Context(), project, editor.OpenOptions{})
	meshtest.Must(t, err)
	if got := saved.Export(); fmt.Sprint(got) != fmt.Sprint(wider) || got.Folder != folder {
		t.Errorf("the project holds %+v, want %+v", got, wider)
	}
}
