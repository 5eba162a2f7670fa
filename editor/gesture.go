package editor

import (
	"cmp"
	"context"
	"errors"

	"terrain-editor/brush"
)

// gesture is an edit that is shown but not yet in the history: a stroke or a preview.
type gesture struct {
	edit    *edit
	painter *painter // nil for a preview
	stroke  *brush.Stroke
	command Stroke // the stroke so far
	shown   extent // of the stroke, before its latest point

	kept        *state // see Document.worthKeeping
	keptSeconds float64
}

// Editing reports whether a stroke or a preview is open.
func (d *Document) Editing() bool { return d.gesture != nil }

func (d *Document) stroking() bool { return d.Editing() && d.gesture.stroke != nil }

// Preview shows the result of a command in place of the last preview, until [Document.Commit] or
// [Document.Rollback]. If the command fails, the last preview stays. An open stroke is committed first.
func (d *Document) Preview(command Command) error {
	if d.stroking() {
		if err := d.Commit(); err != nil {
			return err
		}
	}
	e := d.newEdit()
	if err := e.run(context.Background(), command, d.history.present, nil); err != nil {
		return err
	}
	d.preview(e)
	return nil
}

func (d *Document) preview(e *edit) {
	d.Rollback()
	d.gesture = &gesture{edit: e}
	d.show(e.state, e.extent)
}

// BeginStroke commits any open gesture and starts a stroke. Its result is that of a [Stroke]
// command with the same points.
func (d *Document) BeginStroke(settings brush.Settings) (err error) {
	if err := d.Commit(); err != nil {
		return err
	}
	g := &gesture{edit: d.newEdit(), command: Stroke{Brush: cloneBrush(settings)}}
	if g.painter, g.stroke, err = g.edit.newStroke(context.Background(), g.command.Brush); err != nil {
		return err
	}
	d.gesture = g
	return nil
}

// ExtendStroke moves the brush to a point. On an error the whole stroke is rolled back.
// The work grows with the time since the last point, so a window should limit how far the
// stroke's clock advances in one frame: otherwise each slow frame makes the next one slower.
func (d *Document) ExtendStroke(to brush.Point) error {
	if !d.stroking() {
		return errors.New("no stroke has begun")
	}
	g := d.gesture
	g.command.Points = append(g.command.Points, to)
	return d.showStroke(g.stroke.Extend(context.Background(), to))
}

// showStroke shows what the open stroke has just painted, unless that failed with err.
func (d *Document) showStroke(err error) error {
	g, e := d.gesture, d.gesture.edit
	e.extent = extent{}
	if err == nil {
		err = g.painter.flush(context.Background())
	}
	if err == nil && len(e.heights)+len(e.painted) > 0 {
		d.show(e.state, e.extent)
	}
	g.shown.heights.Add(e.heights...)
	g.shown.painted.Add(e.painted...)
	if e.extent = g.shown; err != nil {
		d.Rollback()
	}
	return err
}

// worthKeeping returns what a crash should leave: the committed state, or else a long stroke as it was
// within the last second of its own clock. Of that, only what a project holds may be read.
func (d *Document) worthKeeping() *state {
	if !d.stroking() || len(d.gesture.command.Points) == 0 {
		return d.history.present
	}
	g, points := d.gesture, d.gesture.command.Points
	if seconds := points[len(points)-1].Seconds - points[0].Seconds; seconds >= g.keptSeconds+1 {
		g.kept, g.keptSeconds = g.edit.state.draft(), seconds
		committed := d.history.present.grids()
		for i, grid := range g.kept.grids() {
			if *grid != *committed[i] {
				*grid = (*grid).Snapshot()
			}
		}
	}
	return cmp.Or(g.kept, d.history.present)
}

// Commit ends the open gesture, if any, as one undo step; as none if it changed nothing.
// On an error the gesture is rolled back.
func (d *Document) Commit() error {
	g := d.gesture
	if g == nil {
		return nil
	}
	e := g.edit
	if g.stroke != nil {
		if err := d.showStroke(g.stroke.Finish(context.Background())); err != nil {
			return err
		}
		e.finish(g.command, d.history.present)
	}
	d.gesture = nil
	if e.state.equal(d.history.present) {
		d.state = d.history.present
		return nil
	}
	d.state = e.state
	if d.working.follow(d.history.push(e)); e.working.ground != nil {
		d.working = e.working
	}
	if e.restacked {
		d.active = e.active
	}
	return nil
}

// Rollback ends the open gesture, if any, and restores what was there before it.
func (d *Document) Rollback() {
	if d.gesture != nil {
		d.show(d.history.present, d.gesture.edit.extent)
		d.gesture = nil
	}
}
