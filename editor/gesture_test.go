package editor

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"
	"testing"

	"terrain-editor/brush"
	"terrain-editor/mesh/parallel"
)

func TestLiveStrokeEqualsTheCommand(t *testing.T) {
	live, commanded, random := rough(t, 200, 150), rough(t, 200, 150), rand.New(rand.NewPCG(4, 4))
	for range 20 {
		stroke := randomStroke(random, live.Surface())
		begin(t, live, stroke)
		must(t, live.Commit())
		do(t, commanded, stroke)
		wantLikeness(t, live, look(t, commanded), string(stroke.Brush.Kind))
	}
}

func TestOtherCallsDuringAStroke(t *testing.T) {
	start := func() (d *Document, before, during likeness) {
		d = rough(t, 100, 100)
		do(t, d, held(brush.Lower, 20, 20, 20, 0))
		d.Undo()
		before = look(t, d)
		begin(t, d, held(brush.Raise, 100, 100, 30, 0.5))
		if during = look(t, d); during.is(before) || !d.Modified() || !d.Editing() {
			t.Fatal("an open stroke does not show")
		}
		return d, before, during
	}
	t.Run("undo takes the stroke back, and redo restores it", func(t *testing.T) {
		d, before, during := start()
		if !d.Undo() || d.Editing() || d.ExtendStroke(brush.Point{Seconds: 1}) == nil {
			t.Error("the stroke is still open")
		}
		wantLikeness(t, d, before, "undone")
		d.Redo()
		wantLikeness(t, d, during, "redone")
	})
	t.Run("redo waits", func(t *testing.T) {
		d, before, _ := start()
		if d.Redo() || !d.Editing() {
			t.Error("Redo broke into the stroke")
		}
		d.Rollback()
		wantLikeness(t, d, before, "rolled back")
		if d.RedoLabel() != "Lower" || d.Modified() {
			t.Error("a stroke that was rolled back left a trace")
		}
	})
	t.Run("a command comes after the stroke", func(t *testing.T) {
		d, _, during := start()
		do(t, d, Resample{image.Pt(50, 50)})
		d.Undo()
		wantLikeness(t, d, during, "undoing the command")
	})
	t.Run("a bad point rolls back", func(t *testing.T) {
		d, before, _ := start()
		if d.ExtendStroke(brush.Point{Seconds: -1}) == nil || d.Editing() {
			t.Error("time ran backwards")
		}
		wantLikeness(t, d, before, "after the error")
	})
}

func TestPreviewsReplaceEachOther(t *testing.T) {
	d, want := rough(t, 200, 100), rough(t, 200, 100)
	before, last := look(t, d), MoveVertices{[]image.Point{{150, 50}}, 12, -3}
	must(t, d.Preview(MoveVertices{[]image.Point{{10, 10}}, 30, 8}))
	must(t, d.Preview(last))
	if d.Preview(Resample{}) == nil {
		t.Error("a resample to nothing was previewed")
	}
	must(t, d.Commit())
	do(t, want, last)
	wantLikeness(t, d, look(t, want), "committed")
	if !d.Undo() || d.Undo() {
		t.Error("the previews are not one step")
	}
	must(t, d.Preview(last))
	last.By = 0
	must(t, d.Preview(last))
	must(t, d.Commit())
	wantLikeness(t, d, before, "dragging there and back")
	if d.Modified() {
		t.Error("dragging there and back left a step")
	}
}

func TestPlanRunsBesideTheDocument(t *testing.T) {
	d := rough(t, 200, 200)
	small := variance(t, d)
	plan := d.Plan(Resample{image.Pt(400, 300)})
	if d.Apply(plan) == nil {
		t.Error("a plan that has not run was applied")
	}
	job := StartJob(func(ctx context.Context, progress parallel.Progress) (struct{}, error) {
		return struct{}{}, plan.Run(ctx, progress)
	}, nil)
	do(t, d, held(brush.Smooth, 100, 100, 80, 0.2))
	variance(t, d)
	_, err := job.Wait()
	must(t, err)
	if d.Apply(plan) == nil || job.Progress() != 1 {
		t.Fatalf("a stale plan was applied, or progress stopped at %v", job.Progress())
	}
	d.Undo()
	must(t, d.Apply(plan))
	if change := d.TakeChange(); !change.Reshaped || change.Region != image.Rect(0, 0, 400, 300) || d.state.shape.variance == nil {
		t.Errorf("got %+v, or no variance came with it", change)
	}
	if d.Undo(); variance(t, d) != small {
		t.Error("undoing a resample rebuilt the variance")
	}
}

func TestJobIsCancelledAndThenWakes(t *testing.T) {
	reported, woken := make(chan struct{}), make(chan struct{})
	job := StartJob(func(ctx context.Context, progress parallel.Progress) (int, error) {
		progress(0.25)
		close(reported)
		<-ctx.Done()
		return 7, ctx.Err()
	}, func() { close(woken) })
	if <-reported; job.Done() || job.Progress() != 0.25 {
		t.Errorf("a running job has Done %v and Progress %v", job.Done(), job.Progress())
	}
	job.Cancel()
	if <-woken; !job.Done() {
		t.Error("woken before the job was done")
	}
	if result, err := job.Wait(); result != 7 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", result, err)
	}
}
