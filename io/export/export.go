// Package export writes a terrain as a folder of mesh patches or height tiles, with a manifest.
// docs/export.md describes the files.
package export

import (
	"context"
	"fmt"

	"terrain-editor/io/export/internal/engine"
	"terrain-editor/io/export/internal/staging"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/io/internal/picturefile"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Options says what [Write] and [NewPreview] make.
type Options struct {
	Settings
	Range    mesh.Range // the terrain's height range setting; default the lowest and highest heights
	Dressing Dressing   // exported with the ground, as far as the settings allow
	Cache    *Cache     // optional
	Progress parallel.Progress
}

// Summary describes an export.
type Summary struct {
	Patches   int
	Triangles int        // of the surface at level 0, or in a preview at the level shown
	Files     int        // with the manifest
	Rewritten int        // files that were missing or different
	Bytes     int64      // of all files
	MaxError  float64    // metres, of the same triangles, measured at every sample
	Tolerance float64    // metres that level 0 was allowed
	TileRange mesh.Range // that 16-bit tiles span; zero for other formats
	Notes     []string   // what was chosen on the user's behalf
}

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
