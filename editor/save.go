package editor

import (
	"context"
	"encoding/json"
	"path/filepath"

	"terrain-editor/io/project"
	"terrain-editor/mesh/parallel"
)

// Snapshot is a document at one moment. Later edits do not reach it.
type Snapshot struct {
	document *Document
	state    *state
	revision revision
	export   ExportSetup
}

// Snapshot returns the document as last committed: an open gesture is not part of it.
func (d *Document) Snapshot() *Snapshot {
	return &Snapshot{d, d.history.present, d.history.revision, d.export}
}

// Save writes a project file, on any goroutine. On an error, a file already at path stays as it was.
func (s *Snapshot) Save(ctx context.Context, path string, progress parallel.Progress) error {
	scene, err := json.Marshal(s.state.scene)
	if err != nil {
		return err
	}
	setup, err := json.Marshal(s.export)
	if err != nil {
		return err
	}
	source, err := s.state.link.marshal(path)
	if err != nil {
		return err
	}
	return project.Write(ctx, path, &project.Project{
		Spacing: s.state.spacing, Range: s.state.heights, Base: s.state.base, Layers: s.state.layers,
		Scene: scene, Export: setup, Source: source, Unknown: s.state.unknown,
	}, progress)
}

// MarkSaved records that a snapshot is now the file at path. Edits made since it was taken still
// count as unsaved. Another document's snapshot is ignored.
func (d *Document) MarkSaved(s *Snapshot, path string) {
	if s.document == d {
		d.history.saved, d.path, d.name = s.revision, path, filepath.Base(path)
		d.savedExport = s.export
	}
}
