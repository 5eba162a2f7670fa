package editor

import (
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"terrain-editor/assets"
	"terrain-editor/io/heightmap"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// OpenOptions overrides what a file says or implies. Zero members override nothing.
type OpenOptions struct {
	Range     *mesh.Range       // the heights of black and white
	Spacing   mesh.Spacing      // between the file's samples
	WorldSize float64           // metres along the longer side, instead of Spacing
	Reading   heightmap.Reading // for a heightmap only
	Crop      Area              // keep only this, before Repairs: exactly with Size, or else to the nearest samples
	Repairs   Repairs
	Size      image.Point // resample to this last, keeping the world size
	// Salvage opens what is left of a damaged project, as an unsaved document without a path. See [Document.Losses].
	Salvage  bool
	Progress parallel.Progress
}

// IsProject reports whether a file's content is a project's, whatever its name.
func IsProject(path string) bool { return project.Detect(path) }

// Open reads a heightmap or a project. The options cannot be undone, and a project that they
// change counts as modified. A backup opens as an unsaved document without a path.
func Open(ctx context.Context, path string, options OpenOptions) (*Document, error) {
	open, reading, resample := openHeightmap, options, options.Size != image.Point{}
	if options.Salvage || IsProject(path) {
		open = openProject
	}
	if resample {
		if err := checkSize(options.Size, options.Reading.MaxSamples); err != nil {
			return nil, fmt.Errorf("cannot resample %s: %w", path, err)
		}
	}
	if resample || options.Repairs.Deterrace {
		reading.Progress = options.Progress.Part(0, 0.4)
	}
	d, err := open(ctx, path, reading)
	if err != nil {
		return nil, err
	}
	if options.Crop != (Area{}) {
		if err := d.do(ctx, cropArea{options.Crop, resample}, nil); err != nil {
			return nil, fmt.Errorf("cannot crop %s: %w", path, err)
		}
	}
	repairs, last := options.Repairs, Repairs{LowestToZero: options.Repairs.LowestToZero}
	repairs.LowestToZero = false
	var repairing parallel.Progress
	if options.Repairs.Deterrace {
		repairing = options.Progress.Part(0.4, 0.8)
	}
	if err := d.do(ctx, Repair{repairs}, repairing); err != nil {
		return nil, fmt.Errorf("cannot repair %s: %w", path, err)
	}
	if resample {
		if err := d.do(ctx, Resample{options.Size}, options.Progress.Part(0.8, 1)); err != nil {
			return nil, fmt.Errorf("cannot resample %s: %w", path, err)
		}
	}
	if err := d.do(ctx, Repair{last}, nil); err != nil {
		return nil, fmt.Errorf("cannot repair %s: %w", path, err)
	}
	options.Progress.Report(1)
	changed := d.Modified()
	d.history = newHistory(d.state, d.active)
	d.TakeChange()
	if changed && d.path != "" {
		d.history.saved = noRevision
	}
	if name, backup := strings.CutSuffix(d.name, project.BackupSuffix); d.path != "" && (backup || len(d.losses) > 0) {
		d.name, d.path, d.history.saved = name, "", noRevision
	}
	return d, nil
}

func openHeightmap(ctx context.Context, path string, options OpenOptions) (*Document, error) {
	h, err := heightmap.Read(ctx, path, heightmap.Options{
		Range: options.Range, Spacing: options.Spacing, WorldSize: options.WorldSize,
		Reading: options.Reading, Progress: options.Progress,
	})
	if err != nil {
		return nil, err
	}
	d := fromHeightmap(h, filepath.Base(path))
	if h.RealHeights && options.Range != nil {
		d.state.link.Scaled, d.state.link.Given = true, pairOf(*options.Range)
	}
	d.state.link.attach(path, h.Files)
	return d, nil
}

func fromHeightmap(h *heightmap.Heightmap, name string) *Document {
	s := newState(h.Heights, h.Spacing, h.Range)
	d := newDocument(s, name, h.Description)
	s.link, d.warnings = linkOf(h), h.Warnings
	if s.link.Terraced && !slices.ContainsFunc(d.warnings, isAboutTerraces) {
		d.warnings = append(d.warnings, fmt.Sprintf("the slopes are terraces, with steps of %.3g m; de-terrace rebuilds them", s.link.Step))
	}
	return d
}

func openProject(ctx context.Context, path string, options OpenOptions) (*Document, error) {
	var (
		p      *project.Project
		losses []string
		err    error
	)
	opened := editionOf(path) // first, so that a save meanwhile counts as a change
	if options.Salvage {
		p, losses, err = salvageProject(ctx, path, options.Progress.Part(0, 0.8))
	} else {
		p, err = project.Read(ctx, path, options.Progress.Part(0, 0.8))
	}
	if err != nil {
		return nil, err
	}
	d, err := fromProject(ctx, p, path, options.Progress.Part(0.8, 0.9))
	if err == nil {
		d.losses, d.edition = losses, opened
		err = d.checkSamples(options.Reading.MaxSamples)
	}
	if err == nil {
		d.state.link.Reading.MaxSamples = max(d.state.link.Reading.MaxSamples, options.Reading.MaxSamples)
		if options.Reading != (heightmap.Reading{MaxSamples: options.Reading.MaxSamples}) {
			d.warnings = append(d.warnings, "a project holds its own heights, so the settings for reading a heightmap were ignored")
		}
		err = d.do(ctx, options.world(d.state), options.Progress.Part(0.9, 1))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return d, nil
}

// checkSamples holds a project to the limit, unless that is raised now or was for its import.
func (d *Document) checkSamples(limit int) error {
	if limit == 0 {
		limit = max(mesh.MaxSamples, d.state.link.Reading.MaxSamples)
	}
	if size := d.Surface().Size(); size.X*size.Y > limit {
		return fmt.Errorf("%d x %d samples is too large: the limit is %d in all, which --max-samples raises", size.X, size.Y, limit)
	}
	return nil
}

// world returns the command that gives a project the spacing and range asked for.
func (o OpenOptions) world(s *state) SetWorld {
	world := SetWorld{s.spacing, s.heights}
	if o.Range != nil {
		world.Range = *o.Range
	}
	if o.Spacing != (mesh.Spacing{}) {
		world.Spacing = o.Spacing
	} else if o.WorldSize != 0 {
		scale := o.WorldSize / tidy(max(s.surface().Extent()))
		world.Spacing = mesh.Spacing{X: s.spacing.X * scale, Z: s.spacing.Z * scale}
	}
	return world
}

// Sample returns the built-in island.
func Sample(ctx context.Context) (*Document, error) {
	h, err := heightmap.Decode(ctx, assets.Island, heightmap.Options{
		Range: &mesh.Range{Low: 0, High: 320}, Spacing: mesh.Spacing{X: 2, Z: 2},
	})
	if err != nil {
		return nil, err
	}
	return fromHeightmap(h, "Island"), nil
}

// NewFlat returns level ground an eighth of the way up its range: above the sea, with room to dig.
func NewFlat(size image.Point, spacing mesh.Spacing, heights mesh.Range) (*Document, error) {
	if err := checkWorld(spacing, heights); err != nil {
		return nil, err
	}
	ground, err := mesh.NewField(size.X, size.Y, float32(heights.Low+heights.Span()/8))
	if err != nil {
		return nil, err
	}
	return fromHeightmap(&heightmap.Heightmap{Heights: ground, Spacing: spacing, Range: heights, Description: "Flat terrain"}, "Untitled"), nil
}
