package export

import (
	"context"
	"fmt"
	"image"

	"terrain-editor/io/export/internal/drape"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
)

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
