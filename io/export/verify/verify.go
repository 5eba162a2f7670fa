// Package verify reads an export back from disk and checks it. It shares no code with the
// exporter, so that a mistake there is not repeated here.
package verify

import (
	"context"
	"fmt"
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

const (
	mostFailures = 100 // in a report
	mostPerFile  = 4   // one fault tends to show in many triangles
)

// nowhere is the patch of a failure that belongs to the whole export.
var nowhere = image.Pt(-1, -1)

// Options says what [Folder] compares with.
type Options struct {
	// Against is the terrain that was exported, before any fit. Without it heights are only
	// compared between neighbours.
	Against  *mesh.Surface
	Progress parallel.Progress
}

// Report is what [Folder] found. The export is sound if FailureCount is zero.
type Report struct {
	Patches      int
	Files        int       // with the manifest
	Seams        int       // borders between two patches, each checked at every pair of levels
	Samples      int64     // of the terrain that were compared with the source, at every level
	MaxError     float64   // metres from the source to the finest level; zero without a source
	Failures     []Failure // the first hundred, in an order that does not depend on the cores
	FailureCount int
}

// Failure is one fault in an export.
type Failure struct {
	Patch   image.Point // column and row; (-1, -1) if the fault belongs to no one patch
	Problem string      // names the file and the place
}

// String returns the failure as one line.
func (f Failure) String() string {
	if f.Patch == nowhere {
		return f.Problem
	}
	return fmt.Sprintf("patch %s: %s", place(f.Patch), f.Problem)
}

// Folder checks the export in dir. Faults in the export go in the report. An error means that
// nothing could be checked: there is no readable manifest, the source has another size, or ctx ended.
func Folder(ctx context.Context, dir string, options Options) (Report, error) {
	report, err := check(ctx, dir, options)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s: %w", dir, err)
	}
	return report, err
}

// checker holds what the workers share. They only read it.
type checker struct {
	*manifest
	folder *folder
	source *mesh.Surface // fitted; nil if there is none
	scenes map[string]scene
}

func check(ctx context.Context, dir string, options Options) (Report, error) {
	folder, err := openFolder(dir)
	if err != nil {
		return Report{}, err
	}
	defer folder.close()

	var report Report
	general := findings{patch: nowhere}
	if err := folder.checkJournals(&general); err != nil {
		return Report{}, err
	}
	m, err := readManifest(folder)
	if err != nil {
		if general.count == 0 {
			return Report{}, err
		}
		general.add(manifestName, "%v", err) // as after a first export that was interrupted
		report.take(&general)
		return report, nil
	}
	c := &checker{manifest: m, folder: folder}
	progress := options.Progress
	if options.Against != nil {
		if c.source, err = m.fitted(ctx, *options.Against); err != nil {
			return Report{}, err
		}
	}
	folder.list(m.Files, &general)
	c.requireDressing(&general)
	entries := m.arrange(&report)
	c.openScenes(&general)
	defer c.closeScenes()
	report.take(&general)

	if err := c.checkPatches(ctx, entries, &report, progress.Part(0, 0.95)); err != nil {
		return Report{}, err
	}
	if err := folder.checkUnread(ctx, &report, progress.Part(0.95, 1)); err != nil {
		return Report{}, err
	}
	report.Files = len(m.Files) + 1
	progress.Report(1)
	return report, nil
}

// findings collects the failures of one patch.
type findings struct {
	patch    image.Point
	failures []Failure
	count    int
	file     string // that of the last failure
	repeats  int    // failures in a row in that file
}

func (f *findings) add(file, format string, args ...any) {
	f.count++
	if file != f.file {
		f.file, f.repeats = file, 0
	}
	if f.repeats++; f.repeats <= mostPerFile && len(f.failures) < mostFailures {
		f.failures = append(f.failures, Failure{f.patch, printable(file) + ": " + fmt.Sprintf(format, args...)})
	}
}

func (r *Report) take(f *findings) {
	r.Failures = append(r.Failures, f.failures[:min(len(f.failures), mostFailures-len(r.Failures))]...)
	r.FailureCount += f.count
}

// fail adds a failure that needs no collecting.
func (r *Report) fail(patch image.Point, file, format string, args ...any) {
	f := findings{patch: patch}
	f.add(file, format, args...)
	r.take(&f)
}

func place(p image.Point) string { return fmt.Sprintf("(%d, %d)", p.X, p.Y) }

// printable escapes what a damaged manifest could send to a terminal.
func printable(name string) string {
	if quoted := fmt.Sprintf("%q", name); name == "" || len(quoted) != len(name)+2 {
		return quoted
	}
	return name
}
