// Package editor holds the document: a base heightmap under layers, what lies and stands on it,
// the commands that change it, their history, and jobs for work that takes longer than a frame.
package editor

import (
	"context"
	"image"
	"reflect"
	"slices"

	"terrain-editor/editor/internal/damage"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/roam"
)

// Document is a terrain being edited. It belongs to one goroutine at a time; [Plan], [Snapshot]
// and [mesh.Surface.Snapshot] take work to others.
type Document struct {
	state   *state // what is shown: the history's present, or the work of an open gesture
	history history
	gesture *gesture
	active  int // the present's active layer
	working workingGround
	views   views

	unseen   extent // since the last TakeChange
	reshaped bool

	export, savedExport ExportSetup

	name, path, description    string
	edition                    edition // of the file at path, as opened or last saved
	warnings, losses, unusable []string
	recovered                  *slot // the journal that it was read from, if any
}

// Change says what became of the samples.
type Change struct {
	Region image.Rectangle   // holds every changed height
	Parts  []image.Rectangle // hold the same in a few rectangles, which may cover far less
	// PaintedParts hold every change to the mask, the paint, the flow and the paths' materials.
	PaintedParts []image.Rectangle
	// Reshaped means that the size, the spacing or every height was replaced. The regions are then
	// the whole terrain, and [Document.Variance] must be asked anew.
	Reshaped bool
}

func newDocument(s *state, name, description string) *Document {
	return &Document{state: s, history: newHistory(s, 0), name: name, description: description}
}

// Branch returns an independent copy of the document as last committed, without its history. It
// is cheap, and may go to another goroutine.
func (d *Document) Branch() *Document {
	s := d.history.present.draft()
	s.shape = new(shape)
	branch := newDocument(s, d.name, d.description)
	branch.path, branch.edition, branch.warnings, branch.active = d.path, d.edition, d.warnings, d.active
	branch.history.firstActive = d.active
	branch.export, branch.savedExport = d.export, d.export
	return branch
}

// Surface returns the ground as it is now. Ask again after any change.
func (d *Document) Surface() mesh.Surface { return d.state.surface() }

// Range returns the heights of black and white. Sculpting may go beyond them.
func (d *Document) Range() mesh.Range { return d.state.heights }

// Scene returns a copy of the settings for showing the terrain.
func (d *Document) Scene() Scene { return d.state.scene.clone() }

// Name returns what to call the document in a title.
func (d *Document) Name() string { return d.name }

// Path returns the project file that the document was opened from or last saved to, if any.
func (d *Document) Path() string { return d.path }

// Description says what kind of file the document came from.
func (d *Document) Description() string { return d.description }

// Warnings returns what was assumed or looked wrong when the document was opened, and what a
// [Recipe] has since lost or could not read. Those about terraces go once the base is de-terraced.
func (d *Document) Warnings() []string {
	warnings := slices.Clone(d.warnings)
	if chainOf(d.state.base).deterrace != nil {
		return slices.DeleteFunc(warnings, isAboutTerraces)
	}
	return warnings
}

// Modified reports whether there is work that closing would lose.
func (d *Document) Modified() bool {
	return d.history.modified() || !reflect.DeepEqual(d.export, d.savedExport) || d.gesture != nil && !d.state.equal(d.history.present)
}

// TakeChange returns all that changed since the last call.
func (d *Document) TakeChange() Change {
	heights, painted, reshaped := d.unseen.heights, d.unseen.painted, d.reshaped
	if whole := d.state.composite.Bounds(); reshaped {
		heights, painted = damage.Set{whole}, damage.Set{whole}
	}
	d.unseen, d.reshaped = extent{}, false
	return Change{Region: heights.Bounds(), Parts: heights, PaintedParts: painted, Reshaped: reshaped}
}

// show is the one way in which the visible state changes. Unless next has another shape, its
// samples differ from those shown so far only within changed.
func (d *Document) show(next *state, changed extent) {
	if next.shape == d.state.shape {
		next.shape.stale.Add(changed.heights...)
		d.unseen.heights.Add(changed.heights...)
		d.unseen.painted.Add(changed.painted...)
	} else {
		d.reshaped = true
	}
	d.state = next
}

// Variance returns the error bounds of the present surface. The first call builds them; later
// calls update the same table in place, so it must not be in use on another goroutine.
func (d *Document) Variance(ctx context.Context, progress parallel.Progress) (*roam.Variance, error) {
	return d.state.shape.catchUp(ctx, d.Surface(), progress)
}

// MemoryAt estimates the bytes that the document and its variance would take after resampling.
func (d *Document) MemoryAt(size image.Point) int64 {
	s := d.state
	samples := float64(size.X) * float64(size.Y)
	growth := samples / float64(area(s.composite.Bounds()))
	ground := []*mesh.Field{s.base.Source, s.base.Result}
	total := float64(mesh.ExtraBytes(ground[:1], nil)) + growth*float64(mesh.ExtraBytes(s.fields(), ground))
	if c := chainOf(s.base); size != s.base.Source.Size() || len(c.heights) > 0 || c.orient.FlipX || c.orient.Turns > 0 || c.deterrace != nil {
		total += sampleBytes * samples
	}
	return int64(total + varianceBytes*samples)
}
