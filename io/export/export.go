// Package export writes a terrain as a folder of mesh patches or height tiles, with a manifest.
// docs/export.md describes the files.
package export

import (
	"context"
	"fmt"
	"image"

	"terrain-editor/io/export/internal/drape"
	"terrain-editor/io/export/internal/engine"
	"terrain-editor/io/export/internal/staging"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/io/internal/picturefile"
	"terrain-editor/mesh"
)

// Write exports surface into the folder dir, which it creates if need be. The surface must not
// change meanwhile: pass a snapshot.
//
// Files of an earlier export are replaced or removed, and no others are touched. If Write fails or
// ctx ends, the earlier export stays whole. Only a kill or a disk fault during the final renaming
// leaves a mixture, which the next Write completes before it starts.
//
// Without a [Settings.TileRange], 16-bit tiles keep the range of those in dir, if there are any.
func Write(ctx context.Context, dir string, surface mesh.Surface, options Options) (Summary, error) {
	summary, err := write(ctx, dir, surface, options)
	if err != nil {
		return Summary{}, fmt.Errorf("cannot export to %s: %w", dir, err)
	}
	options.Progress.Report(1)
	return summary, nil
}

func write(ctx context.Context, dir string, source mesh.Surface, options Options) (Summary, error) {
	if err := checkInputs(options); err != nil {
		return Summary{}, err
	}
	var earlier earlierExport
	update, err := staging.Begin(dir, manifest.Name, earlier.read, options.Cache.recall().ledger)
	if err != nil {
		return Summary{}, err
	}
	defer update.Close()
	inherited := options.TileRange == (mesh.Range{}) && options.format().holdsLevels() && earlier.tileRange != (mesh.Range{})
	if inherited {
		options.TileRange = earlier.tileRange
	}
	j, err := newJob(ctx, source, options)
	if err != nil {
		return Summary{}, err
	}
	if inherited {
		j.note("Kept the height range of the tiles that were there.")
	}
	if err := j.loadDressing(ctx); err != nil {
		return Summary{}, err
	}

	m, split := j.newManifest(), j.groundShare()
	progress := j.Progress.Part(0, split)
	var meshes *meshRecord
	if j.Format.IsMesh() {
		share := j.meshShare()
		if meshes, err = j.writeMeshes(ctx, update, m, progress.Part(0, share)); err != nil {
			return Summary{}, err
		}
		progress = progress.Part(share, 1)
	}
	tiles, err := j.writeTiles(ctx, update, m, progress)
	if err != nil {
		return Summary{}, err
	}
	dressing, err := j.writeDressing(ctx, update, m, meshes, j.Progress.Part(split, 1))
	if err != nil {
		return Summary{}, err
	}
	if err := j.writeEngineFiles(dir, m, putInto(update)); err != nil {
		return Summary{}, err
	}
	m.Files = update.Files()
	tiles.files = m.Files
	encoded, err := m.Encode()
	if err != nil {
		return Summary{}, err
	}
	if err := update.Commit(ctx, encoded); err != nil {
		return Summary{}, err
	}
	options.Cache.change(func(c *memory) { c.ledger, c.meshes, c.tiles, c.dressing = update.Ledger(), meshes, tiles, dressing })

	summary := j.summary()
	summary.addFiles(m)
	summary.Files, summary.Rewritten = summary.Files+1, update.Rewritten()
	summary.Bytes += int64(len(encoded))
	return summary, nil
}

// checkInputs finds what it can before the folder is touched or time is spent.
func checkInputs(options Options) error {
	if err := options.Check(); err != nil {
		return err
	}
	for _, path := range options.Images {
		if _, err := picturefile.Stat(path); err != nil {
			return err
		}
	}
	return nil
}

func putInto(update *staging.Update) engine.Put {
	return func(name string, data []byte) error {
		_, err := update.Put(name, data)
		return err
	}
}

// job is an export with every choice made. Its Progress covers the work on the patches.
type job struct {
	Options
	surface   mesh.Surface // fitted
	patches   layout
	placement placement
	notes     []string
	fit       *manifest.Fit // nil if the surface is the source
	lie       drape.Ground  // how the source lies on the surface
	mesher    mesher        // for mesh formats
	outfit    outfit
}

func (j *job) note(format string, args ...any) {
	j.notes = append(j.notes, fmt.Sprintf(format, args...))
}

func newJob(ctx context.Context, source mesh.Surface, options Options) (*job, error) {
	if options.Range == (mesh.Range{}) {
		options.Range = source.Range()
	} else if err := options.Range.Check(); err != nil {
		return nil, err
	}
	if err := options.Dressing.check(source.Size()); err != nil {
		return nil, err
	}
	resolved, err := Resolve(source, options)
	if err != nil {
		return nil, err
	}
	j := &job{Options: options, notes: resolved.Notes, fit: resolved.fitEntry(source), lie: resolved.lie(source)}
	j.Settings = resolved.Settings.withMeshDefaults()
	j.patches = layout{cells: resolved.Size.Sub(image.Pt(1, 1)), side: j.Patch}
	if err := j.patches.check(j.Format.IsMesh()); err != nil {
		return nil, err
	}
	fitted, prepared := 0.05, 0.1
	if j.MaxTriangles > 0 {
		prepared = 0.7
	}
	j.Progress = options.Progress.Part(prepared, 0.98)
	if j.surface, err = fitSurface(ctx, source, resolved, options.Progress.Part(0, fitted)); err != nil {
		return nil, err
	}
	j.placement = newPlacement(j.surface, j.Settings)
	j.dress(source)
	if j.Format.IsMesh() {
		err = j.prepareMesher(ctx, options.Progress.Part(fitted, prepared))
	}
	return j, err
}

// groundShare guesses the part of the time that the ground takes beside its dressing.
func (j *job) groundShare() float64 {
	switch {
	case j.outfit.colour > 0:
		return 0.25
	case j.outfit.splat:
		return 0.6
	}
	return 0.99
}

// meshShare guesses the part of the time that meshes take beside the maps that go with them.
func (j *job) meshShare() float64 {
	if j.Normals != "" || j.Slopes || len(j.Images) > 0 {
		return 0.5
	}
	return 1
}

// summary has all that is known before any patch is made.
func (j *job) summary() Summary {
	s := Summary{Patches: j.patches.count(), Tolerance: j.mesher.tolerance, Notes: j.notes}
	if j.Format.holdsLevels() {
		s.TileRange = j.TileRange
	}
	return s
}

func (s *Summary) addFiles(m *manifest.Manifest) {
	for _, p := range m.Patches {
		if len(p.Levels) > 0 {
			s.Triangles += p.Levels[0].Triangles
			s.MaxError = max(s.MaxError, p.Levels[0].MaxError)
		}
	}
	for _, file := range m.Files {
		s.Files, s.Bytes = s.Files+1, s.Bytes+file.Bytes
	}
}
