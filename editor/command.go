package editor

import (
	"context"
	"errors"
	"image"

	"terrain-editor/brush"
	"terrain-editor/mesh/parallel"
)

// Command is a change to a document, given by plain parameters: a [Stroke], [MoveVertices],
// [SetVertexHeight], [Resample], [SetWorld], [Repair], [Reload], [SetLinked] or [SetScene].
type Command interface {
	// label names the undo step.
	label() string
	// apply changes a draft, which is thrown away on an error.
	apply(ctx context.Context, e *edit, progress parallel.Progress) error
}

// edit is a draft of the next state, and the region in which its heights have changed so far.
type edit struct {
	state  *state
	region image.Rectangle
}

func (e *edit) canvas(ctx context.Context) brush.Canvas {
	return e.state.canvas(ctx, func(region image.Rectangle) { e.region = e.region.Union(region) })
}

func run(ctx context.Context, command Command, from *state, progress parallel.Progress) (*edit, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	e := &edit{state: from.draft()}
	if err := command.apply(ctx, e, progress); err != nil {
		return nil, err
	}
	progress.Report(1)
	return e, nil
}

// Do carries out a command as one undo step, after committing any open gesture. A command that
// fails or is cancelled changes nothing, and one that changes nothing leaves no step.
func (d *Document) Do(ctx context.Context, command Command) error { return d.do(ctx, command, nil) }

func (d *Document) do(ctx context.Context, command Command, progress parallel.Progress) error {
	if err := d.Commit(); err != nil {
		return err
	}
	result, err := run(ctx, command, d.state, progress)
	if err != nil {
		return err
	}
	d.preview(command.label(), result)
	return d.Commit()
}

// Plan is a command to be worked out away from the document, which stays usable meanwhile.
type Plan struct {
	command Command
	from    *state
	result  *edit
}

// Plan prepares a command for the document as last committed. The command's slices must not
// change until [Plan.Run] returns.
func (d *Document) Plan(command Command) *Plan {
	return &Plan{command: command, from: d.history.present}
}

// Run does the work, on any goroutine. If the terrain is reshaped, that includes its variance.
func (p *Plan) Run(ctx context.Context, progress parallel.Progress) error {
	const commandShare = 0.6
	result, err := run(ctx, p.command, p.from, progress.Part(0, commandShare))
	if err != nil {
		return err
	}
	if s := result.state; s.shape != p.from.shape {
		if _, err := s.shape.catchUp(ctx, s.surface(), progress.Part(commandShare, 1)); err != nil {
			return err
		}
	}
	progress.Report(1)
	p.result = result
	return nil
}

// Apply makes the result of a plan that has run one undo step. It refuses if the document has
// changed since the plan was made, or a gesture is open.
func (d *Document) Apply(p *Plan) error {
	switch {
	case p.result == nil:
		return errors.New("the work has not finished")
	case d.Editing() || d.history.present != p.from:
		return errors.New("the terrain was edited meanwhile, so the result was not applied")
	}
	d.preview(p.command.label(), p.result)
	return d.Commit()
}
