package editor

import (
	"context"
	"errors"
	"image"

	"terrain-editor/brush"
)

// gesture is an edit that is shown but not yet in the history: a stroke or a preview.
type gesture struct {
	label  string
	region image.Rectangle // where the state shown differs from the history's present
	stroke *brush.Stroke   // nil for a preview
}

// Editing reports whether a stroke or a preview is open.
func (d *Document) Editing() bool { return d.gesture != nil }

// Preview shows the result of a command in place of the last preview, until [Document.Commit] or
// [Document.Rollback]. If the command fails, the last preview stays. An open stroke is committed first.
func (d *Document) Preview(command Command) error {
	if d.Editing() && d.gesture.stroke != nil {
		if err := d.Commit(); err != nil {
			return err
		}
	}
	result, err := run(context.Background(), command, d.history.present, nil)
	if err != nil {
		return err
	}
	d.preview(command.label(), result)
	return nil
}

func (d *Document) preview(label string, result *edit) {
	d.Rollback()
	d.gesture = &gesture{label: label, region: result.region}
	d.show(result.state, result.region)
}

// BeginStroke commits any open gesture and starts a stroke. Its result is that of a [Stroke]
// command with the same points.
func (d *Document) BeginStroke(settings brush.Settings) error {
	if err := d.Commit(); err != nil {
		return err
	}
	next, g := d.state.draft(), &gesture{label: Stroke{Brush: settings}.label()}
	stroke, err := brush.NewStroke(settings, next.canvas(context.Background(), func(region image.Rectangle) {
		g.region = g.region.Union(region)
		d.show(next, region)
	}))
	if err != nil {
		return err
	}
	g.stroke, d.gesture = stroke, g
	return nil
}

// ExtendStroke moves the brush to a point. On an error the whole stroke is rolled back.
// The work grows with the time since the last point, so a window should limit how far the
// stroke's clock advances in one frame: otherwise each slow frame makes the next one slower.
func (d *Document) ExtendStroke(to brush.Point) error {
	if !d.Editing() || d.gesture.stroke == nil {
		return errors.New("no stroke has begun")
	}
	err := d.gesture.stroke.Extend(context.Background(), to)
	if err != nil {
		d.Rollback()
	}
	return err
}

// Commit ends the open gesture, if any, as one undo step; as none if it changed nothing.
// On an error the gesture is rolled back.
func (d *Document) Commit() error {
	g := d.gesture
	if g == nil {
		return nil
	}
	if g.stroke != nil {
		if err := g.stroke.Finish(context.Background()); err != nil {
			d.Rollback()
			return err
		}
	}
	d.gesture = nil
	if d.state.equal(d.history.present) {
		d.state = d.history.present
	} else {
		d.history.push(g.label, d.state, g.region)
	}
	return nil
}

// Rollback ends the open gesture, if any, and restores what was there before it.
func (d *Document) Rollback() {
	if d.gesture != nil {
		d.show(d.history.present, d.gesture.region)
		d.gesture = nil
	}
}
