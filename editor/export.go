package editor

import (
	"slices"

	"terrain-editor/io/export"
)

// ExportSetup is where and how a document is exported. It is saved with the project.
type ExportSetup struct {
	Folder   string          `json:"folder,omitzero"`
	Settings export.Settings `json:"settings"`
}

func (e ExportSetup) clone() ExportSetup {
	if s := &e.Settings; s.MaxError != nil {
		s.MaxError = new(*s.MaxError)
	}
	// Empty becomes nil, so that equal setups compare equal.
	e.Settings.Images = slices.AppendSeq([]string(nil), slices.Values(e.Settings.Images))
	return e
}

// Export returns a copy of the export setup.
func (d *Document) Export() ExportSetup { return d.export.clone() }

// SetExport replaces the export setup, whose settings must pass [export.Settings.Check]. It is not
// part of the history, so exporting costs nothing that could be redone, and undoing an edit does
// not take back the tile range that an engine was given.
func (d *Document) SetExport(setup ExportSetup) error {
	if err := setup.Settings.Check(); err != nil {
		return err
	}
	d.export = setup.clone()
	return nil
}
