package editor

import (
	"context"
	"slices"

	"terrain-editor/io/export"
	"terrain-editor/mesh/parallel"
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
func (d *Document) Export() ExportSetup { return d.state.export.clone() }

// SetExport replaces the export setup. Its settings must pass [export.Settings.Check].
type SetExport struct{ Setup ExportSetup }

func (SetExport) label() string { return "Change export settings" }

func (c SetExport) apply(_ context.Context, e *edit, _ parallel.Progress) error {
	return e.state.setExport(c.Setup)
}

func (s *state) setExport(setup ExportSetup) error {
	if err := setup.Settings.Check(); err != nil {
		return err
	}
	s.export = setup.clone()
	return nil
}
