package editor

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

func fromProject(ctx context.Context, p *project.Project, path string, progress parallel.Progress) (*Document, error) {
	folder, err := newFolder(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	s := newState(p.Base.Result, p.Spacing, p.Range)
	s.base, s.mask, s.unknown = p.Base, orNil(p.Mask), p.Unknown
	if err := s.restoreLayers(p.Layers); err != nil {
		return nil, err
	}
	d := newDocument(s, filepath.Base(path), "Terrain Editor project")
	d.path, d.active = path, p.Active
	d.unusable = d.restoreOptional(p, folder)
	d.warnings = slices.Clone(d.unusable)
	return d, s.reshape(ctx, progress)
}

// Unusable returns those of [Document.Warnings] that name a part of the project that it was opened without.
func (d *Document) Unusable() []string { return slices.Clone(d.unusable) }

// isUsable reports whether opening would keep all of a project's optional sections.
func isUsable(p *project.Project) bool {
	d, err := NewFlat(image.Pt(2, 2), mesh.Spacing{X: 1, Z: 1}, mesh.Range{High: 1})
	return err == nil && len(d.restoreOptional(p, anywhere)) == 0
}

// restoreOptional returns a warning for each section that it leaves out. None is worth losing the terrain for.
func (d *Document) restoreOptional(p *project.Project, folder folder) (warnings []string) {
	s := d.state
	for _, section := range []struct {
		err     error
		warning string
	}{
		{s.restoreLink(p.Source, folder), "the saved link to the source is unusable, so there is none"},
		{s.restoreScene(p.Scene), "the saved scene is unusable, so the default is shown"},
		{d.restoreExport(p.Export), "the saved export settings are unusable, so the defaults apply"},
		{s.restoreMaterials(p, folder), "the saved materials are unusable, so there are none"},
		{s.restoreProps(p.Props, folder), "the saved props are unusable, so there are none"},
	} {
		if section.err != nil {
			warnings = append(warnings, fmt.Sprintf("%s: %v", section.warning, section.err))
		}
	}
	return warnings
}

func (s *state) restoreLayers(saved []project.Layer) error {
	if len(saved) > 0 {
		s.layers = nil
	}
	for i, p := range saved {
		l := layer{
			Layer:  Layer{Name: cmp.Or(p.Name, s.layerName(defaultNames[SculptLayer])), Kind: SculptLayer, Hidden: p.Hidden, Locked: p.Locked, Opacity: p.Opacity},
			offset: p.Offset, coverage: p.Coverage, flow: p.Flow, deposit: p.Deposit,
		}
		if p.Paths != nil {
			// Anything in a path may change the heights, so nothing in it can be skipped.
			decoder := json.NewDecoder(bytes.NewReader(p.Paths))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(&l.Paths); err != nil {
				return fmt.Errorf("it may need a newer Terrain Editor: the paths of layer %d: %w", i, err)
			}
			l.Kind, l.Paths = PathLayer, cloneEach(l.Paths, clonePath)
		}
		s.layers = append(s.layers, l)
	}
	return nil
}

func (s *state) restoreScene(section json.RawMessage) error {
	if section == nil {
		return nil
	}
	scene := s.scene.clone()
	if err := json.Unmarshal(section, &scene); err != nil {
		return err
	}
	return s.setScene(scene)
}

func (d *Document) restoreExport(section json.RawMessage) error {
	if section == nil {
		return nil
	}
	var setup ExportSetup
	if err := json.Unmarshal(section, &setup); err != nil {
		return err
	}
	err := d.SetExport(setup)
	d.savedExport = d.export
	return err
}

// restoreMaterials does not look at the materials' files, so a missing one loses nothing.
func (s *state) restoreMaterials(p *project.Project, f folder) error {
	if p.Materials == nil {
		return nil
	}
	var saved materialsSection
	if err := json.Unmarshal(p.Materials, &saved); err != nil {
		return err
	}
	if err := cmp.Or(checkMaterials(saved.Materials), saved.Drape.Check()); err != nil {
		return err
	}
	s.materials, s.drape = renameTextures(saved.Materials, f.resolve), saved.Drape
	s.drape.Path = f.resolve(s.drape.Path)
	for m := range s.materials {
		s.paint[m] = orNil(p.Paint[m])
	}
	return nil
}

// restoreProps does not look at the models' files, so a missing one loses nothing.
func (s *state) restoreProps(section json.RawMessage, f folder) error {
	if section == nil {
		return nil
	}
	saved := propsSection{Wind: s.wind}
	if err := json.Unmarshal(section, &saved); err != nil {
		return err
	}
	if err := saved.Wind.Check(); err != nil {
		return err
	}
	s.wind = saved.Wind
	return s.addProps(renameModels(saved.Props, f.resolve))
}
