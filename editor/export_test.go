package editor

import (
	"image"
	"reflect"
	"strings"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestExportSetupIsSavedButOutsideTheHistory(t *testing.T) {
	d := rough(t, 20, 20)
	setup := func() ExportSetup {
		return ExportSetup{Folder: "out", Settings: export.Settings{
			Preset: export.Unity, Tiles: image.Pt(2, 3), MaxError: new(0.0), TileRange: mesh.Range{Low: -5, High: 700}, Images: []string{"a.png"},
		}}
	}
	given := setup()
	do(t, d, Resample{image.Pt(9, 9)})
	d.Undo()
	meshtest.Must(t, d.SetExport(given))
	if !d.Modified() {
		t.Error("new settings do not count as unsaved")
	}
	*given.Settings.MaxError, d.Export().Settings.Images[0] = 9, "b.png"
	if got := open(t, save(t, d, "a.terrain"), OpenOptions{}).Export(); !reflect.DeepEqual(got, setup()) {
		t.Errorf("the project has %+v", got)
	}
	if d.MarkSaved(d.Snapshot(), "a.terrain"); d.Modified() || !d.Redo() || !reflect.DeepEqual(d.Export(), setup()) {
		t.Errorf("saving and redoing left %+v", d.Export())
	}
	if err := d.SetExport(ExportSetup{Settings: export.Settings{LODs: -1}}); err == nil {
		t.Error("bad settings were accepted")
	}
}

func TestUnusableExportSetupOnlyWarns(t *testing.T) {
	path := save(t, rough(t, 20, 20), "a.terrain")
	p, err := project.Read(t.Context(), path, nil)
	meshtest.Must(t, err)
	p.Export = []byte(`{"settings": {"patch": 64, "mesher": "voxel"}}`)
	meshtest.Must(t, project.Write(t.Context(), path, p, nil))
	if d := open(t, path, OpenOptions{}); d.Export().Settings.Patch != 0 || !strings.Contains(strings.Join(d.Warnings(), ""), "voxel") {
		t.Errorf("the settings are %+v, with warnings %q", d.Export(), d.Warnings())
	}
}
