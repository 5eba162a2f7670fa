package editor

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"

	"terrain-editor/brush/spline"
	"terrain-editor/editor/internal/chunked"
	"terrain-editor/editor/props"
	"terrain-editor/io/project"
	"terrain-editor/io/texture"
	"terrain-editor/mesh/parallel"
	"terrain-editor/mesh/splat"
)

// Snapshot is a document at one moment. Later edits do not reach it.
type Snapshot struct {
	document *Document
	state    *state
	active   int
	revision revision
	export   ExportSetup
}

// Snapshot returns the document as last committed: an open gesture is not part of it.
func (d *Document) Snapshot() *Snapshot {
	return &Snapshot{d, d.history.present, d.active, d.history.revision, d.export}
}

// materialsSection and propsSection are parts of a project, whose files are relative to it.
type (
	materialsSection struct {
		Materials []splat.Material `json:"materials,omitempty"`
		Drape     texture.Drape    `json:"drape,omitzero"`
	}
	propsSection struct {
		Wind  props.Wind        `json:"wind"`
		Props []props.Placement `json:"props,omitempty"`
	}
)

// Save writes a project file, on any goroutine, and keeps the one that it replaces as a backup, or
// under [project.DamagedName] if any of it is unusable. On an error, a file already at path stays as it was.
func (s *Snapshot) Save(ctx context.Context, path string, progress parallel.Progress) error {
	folder, err := newFolder(filepath.Dir(path))
	if err != nil {
		return err
	}
	p, err := s.project(folder, new(savedProps))
	if err != nil {
		return err
	}
	return project.WriteOver(ctx, path, p, isUsable, progress)
}

// checkSavable refuses a draft that could not be saved and opened again whole. Commands check what
// they are given, but moving the ground also moves all that is on it.
func (s *state) checkSavable(before *state) error {
	if err := s.base.Check(); err != nil {
		return fmt.Errorf("a project cannot hold so much cropping and extending (%w); export the heights and import them to go on", err)
	}
	if s.shape == before.shape {
		return nil
	}
	if err := cmp.Or(s.drape.Check(), s.scene.check(), checkPlacements(s.props.Items())); err != nil {
		return fmt.Errorf("a project could not hold the result: %w", err)
	}
	return nil
}

// savedProps remembers the one section that is slow to make, for the next time in the same folder.
type savedProps struct {
	list    *chunked.List[props.Placement]
	wind    props.Wind
	section json.RawMessage
}

func (s *Snapshot) project(folder folder, last *savedProps) (_ *project.Project, err error) {
	marshal := func(section any) json.RawMessage {
		text, failure := json.Marshal(section)
		err = cmp.Or(err, failure)
		return text
	}
	state, drape := s.state, s.state.drape
	p := &project.Project{
		Spacing: state.spacing, Range: state.heights, Base: state.base, Active: s.active, Mask: state.mask, Paint: state.paint,
		Scene: marshal(state.scene), Export: marshal(s.export), Source: marshal(state.link.renamed(folder.relate)), Unknown: state.unknown,
	}
	for i := range state.layers {
		l := &state.layers[i]
		saved := project.Layer{
			Name: l.Name, Hidden: l.Hidden, Locked: l.Locked, Opacity: l.Opacity,
			Offset: l.offset, Coverage: l.coverage, Flow: l.flow, Deposit: l.deposit,
		}
		if l.Kind == PathLayer {
			saved.Paths = marshal(append([]spline.Path{}, l.Paths...))
		}
		p.Layers = append(p.Layers, saved)
	}
	if drape.Path = folder.relate(drape.Path); len(state.materials) > 0 || drape != (texture.Drape{}) {
		p.Materials = marshal(materialsSection{renameTextures(state.materials, folder.relate), drape})
	}
	if state.props.Len() > 0 || state.wind != props.DefaultWind() {
		if last.section == nil || last.list != state.props || last.wind != state.wind {
			*last = savedProps{state.props, state.wind, marshal(propsSection{state.wind, renameModels(state.props.Items(), folder.relate)})}
		}
		p.Props = last.section
	}
	return p, err
}

// MarkSaved records that a snapshot is now the file at path. Edits made since it was taken still
// count as unsaved. Another document's snapshot is ignored.
func (d *Document) MarkSaved(s *Snapshot, path string) {
	if s.document == d {
		d.history.saved, d.path, d.name = s.revision, path, filepath.Base(path)
		d.savedExport, d.edition = s.export, editionOf(path)
	}
}
