package editor

import (
	"context"
	"errors"
	"image"
	"slices"

	"terrain-editor/editor/internal/damage"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Command is a change to a document, given by plain parameters, such as a [Stroke], an [AddLayer]
// or a [Resample].
type Command interface {
	// label names the undo step.
	label() string
	// apply changes a draft, which is thrown away on an error.
	apply(ctx context.Context, e *edit, progress parallel.Progress) error
	// record returns the command as a recipe's step. It was applied to before without an error.
	record(before *state) record
}

// extent says how far two states differ. Its regions matter only if they have one shape.
type extent struct {
	heights, painted damage.Set
	restacked        bool // layers were added, moved or removed
}

// edit is a draft of the next state, and how far it has changed so far.
type edit struct {
	extent
	state        *state
	from, active int // the active layer, before the edit and after it
	label        string
	record       record
	owned        []*mesh.Field  // the grids that no other state holds
	cache        *workingGround // of the state that the draft was taken from
	working      workingGround  // of the draft, if it sculpts a buried layer
}

func newEdit(from *state, active int, cache *workingGround) *edit {
	return &edit{state: from.draft(), from: active, active: active, cache: cache}
}

// own makes one of the draft's grids writable, and returns it. Nil becomes zeros.
func (e *edit) own(grid **mesh.Field) *mesh.Field {
	switch {
	case *grid == nil:
		*grid = blank(e.state.base.Result)
	case slices.Contains(e.owned, *grid):
		return *grid
	default:
		*grid = (*grid).Snapshot()
	}
	e.owned = append(e.owned, *grid)
	return *grid
}

func (e *edit) everywhere() image.Rectangle { return e.state.base.Result.Bounds() }

// run applies a command to a new edit of before.
func (e *edit) run(ctx context.Context, command Command, before *state, progress parallel.Progress) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := command.apply(ctx, e, progress); err != nil {
		return err
	}
	if err := e.state.checkSavable(before); err != nil {
		return err
	}
	e.finish(command, before)
	progress.Report(1)
	return nil
}

// finish ends the writing of a draft that command has made of before.
func (e *edit) finish(command Command, before *state) {
	s := e.state
	e.label, e.record, e.owned = command.label(), command.record(before), nil
	s.mask = orNil(s.mask)
	for m, paint := range s.paint {
		s.paint[m] = orNil(paint)
	}
	if s.eroded().flow != before.eroded().flow {
		e.painted.Add(e.everywhere())
	}
}

// Do carries out a command as one undo step, after committing any open gesture. A command that
// fails or is cancelled changes nothing, and one that changes nothing leaves no step.
func (d *Document) Do(ctx context.Context, command Command) error { return d.do(ctx, command, nil) }

func (d *Document) do(ctx context.Context, command Command, progress parallel.Progress) error {
	if err := d.Commit(); err != nil {
		return err
	}
	e := d.newEdit()
	if err := e.run(ctx, command, d.history.present, progress); err != nil {
		return err
	}
	d.preview(e)
	return d.Commit()
}

func (d *Document) newEdit() *edit { return newEdit(d.history.present, d.active, &d.working) }

// Plan is a command to be worked out away from the document, which stays usable meanwhile.
type Plan struct {
	command Command
	from    *state
	active  int
	result  *edit
}

// Plan prepares a command for the document as last committed. The command's slices must not
// change until [Plan.Run] returns.
func (d *Document) Plan(command Command) *Plan {
	return &Plan{command: command, from: d.history.present, active: d.active}
}

// Run does the work, on any goroutine. If the terrain is reshaped, that includes its variance.
func (p *Plan) Run(ctx context.Context, progress parallel.Progress) error {
	commandShare := 0.6
	if _, slow := p.command.(operation); slow {
		commandShare = 0.9
	}
	e := newEdit(p.from, p.active, new(workingGround))
	if err := e.run(ctx, p.command, p.from, progress.Part(0, commandShare)); err != nil {
		return err
	}
	if s := e.state; s.shape != p.from.shape {
		if _, err := s.shape.catchUp(ctx, s.surface(), progress.Part(commandShare, 1)); err != nil {
			return err
		}
	}
	progress.Report(1)
	p.result = e
	return nil
}

var errEditedMeanwhile = errors.New("the terrain was edited meanwhile, so the result was not applied")

// PreviewPlan shows the result of a plan that has run in place of the last preview, until
// [Document.Commit] or [Document.Rollback]. It refuses if the document has changed since the plan
// was made, or a stroke is open.
func (d *Document) PreviewPlan(p *Plan) error {
	switch {
	case p.result == nil:
		return errors.New("the work has not finished")
	case d.stroking() || d.history.present != p.from:
		return errEditedMeanwhile
	}
	d.preview(p.result)
	return nil
}

// Apply makes the result of a plan that has run one undo step. It refuses if the document has
// changed since the plan was made, or a gesture other than the plan's preview is open.
func (d *Document) Apply(p *Plan) error {
	if p.result != nil && d.Editing() && d.gesture.edit != p.result {
		return errEditedMeanwhile
	}
	if err := d.PreviewPlan(p); err != nil {
		return err
	}
	return d.Commit()
}
