package ui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/brush"
	"terrain-editor/brush/symmetry"
	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
)

// Rows that several panels share.

// heightLimits returns the range for sliders of heights.
func (a *app) heightLimits() mesh.Range {
	given := a.doc.Range()
	return mesh.Range{Low: given.Low - given.Span()/4, High: given.High + given.Span()/2}
}

// limitRows edits an optional band within a range, and reports whether it changed. The band
// pointed to is replaced, never written.
func (a *app) limitRows(label, tip string, limit **brush.Limit, within mesh.Range, format string) bool {
	k, on, changed := a.kit, *limit != nil, edits(false)
	b := brush.Limit{Low: within.Low + within.Span()/4, High: within.High - within.Span()/4, Fade: within.Span() / 20}
	if on {
		b = **limit
	}
	if changed.note(k.Row(label, tip).Check(&on)); on {
		ends := [2]float64{b.Low, b.High}
		changed.note(a.spanRows(label, &ends, within, format))
		b.Low, b.High = ends[0], ends[1]
		changed.note(k.Row(label+" fade", "How far beyond each end it fades out.").Slider(&b.Fade, 0, within.Span()/4, format))
	}
	if changed {
		if *limit = nil; on {
			*limit = &b
		}
	}
	return bool(changed)
}

// spanRows edits two ends, which stay in order, and reports whether they changed.
func (a *app) spanRows(label string, ends *[2]float64, within mesh.Range, format string) (changed bool) {
	if a.kit.Row(label+" from", "").Slider(&ends[0], within.Low, within.High, format) {
		ends[1], changed = max(ends[0], ends[1]), true
	}
	if a.kit.Row(label+" to", "").Slider(&ends[1], within.Low, within.High, format) {
		ends[0], changed = min(ends[0], ends[1]), true
	}
	return changed
}

func talusRow(k *widget.Kit, degrees *float64) bool {
	return k.Row("Talus angle", "The steepest slope that stands.").Slider(degrees, 5, 75, "%.0f°")
}

// seedRow edits a seed, with a button for the next one.
func seedRow(k *widget.Kit, seed *uint64) bool {
	value := int(*seed)
	changed := k.Row("Seed", "Each gives another result.").Spare(listButton + 8).Count(&value)
	if imgui.SameLine(); k.IconButton(widget.Turn, "Next seed", listButton, false) {
		value, changed = value+1, true
	}
	k.Tip("Try another.", "")
	*seed = uint64(max(value, 0))
	return changed
}

// named offers values under their own names.
func named[T ~string](values []T) (options []widget.Option[T]) {
	for _, value := range values {
		options = append(options, widget.Option[T]{Value: value, Label: capital(strings.ReplaceAll(string(value), "-", " "))})
	}
	return options
}

var symmetryOptions = func() []widget.Option[brush.Symmetry] {
	options := []widget.Option[brush.Symmetry]{
		{Value: symmetry.None, Label: "None"},
		{Value: symmetry.MirrorX, Label: "Mirror west and east"},
		{Value: symmetry.MirrorZ, Label: "Mirror north and south"},
		{Value: symmetry.MirrorXZ, Label: "Mirror both ways"},
	}
	for _, s := range symmetry.All() {
		if copies, turns := strings.CutPrefix(string(s), "rotate-"); turns {
			options = append(options, widget.Option[brush.Symmetry]{Value: s, Label: copies + " round the middle"})
		}
	}
	return options
}()

func (a *app) symmetryRow(value *brush.Symmetry) bool {
	return widget.Choose(a.kit.Row("Symmetry", "Repeats each edit about the terrain's middle."), value, symmetryOptions)
}

func shareRow(k *widget.Kit, label, tip string, value *float64) bool {
	return k.Row(label, tip).Slider(value, 0, 1, "%.2f")
}

// edits notes whether any of a form's controls changed its value.
type edits bool

func (e *edits) note(changed bool) { *e = *e || edits(changed) }
