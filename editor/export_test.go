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

func TestExportSetupIsOneUndoStepAndIsSaved(t *testing.T) {
	d := rough(t, 20, 20)
	setup := func() ExportSetup {
		return ExportSetup{Folder: "out", Settings: export.Settings{
			Preset: export.Unity, Tiles: image.Pt(2, 3), MaxError: new(0.0), TileRange: mesh.Range{Low: -5, High: 700}, Images: []string{"a.png"},
		}}
	}
	given := setup()
	do(t, d, SetExport{given}, SetExport{setup()})
	*given.Settings.MaxError, d.Export().Settings.Images[0] = 9, "b.png"
	if got := open(t, save(t, d, "a.terrain"), OpenOptions{}).Export(); !reflect.DeepEqual(got, setup()) {
		t.Errorf("the project has %+v", got)
	}
	if !d.Undo() || d.Undo() || !reflect.DeepEqual(d.Export(), ExportSetup{}) {
		t.Errorf("one undo left %+v", d.Export())
	}
	if err := d.Do(t.Context(), SetExport{ExportSetup{Settings: export.Settings{LODs: -1}}}); err == nil {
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
