package ui

import (
	"context"
	"errors"
	"slices"

	"terrain-editor/editor"
	"terrain-editor/mesh/parallel"
)

// task is a job together with what the window does when it ends.
type task struct {
	label string // such as "Saving"
	job   interface {
		Progress() float64
		Cancel()
		Done() bool
	}
	wait     func() error
	succeed  func()
	failure  string           // the title of the message if it fails
	remedy   func(error) bool // may take over a failure, and reports whether it did
	finished bool
	then     func() // follows a success
}

// startTask runs work in the background, and then done on the window's thread if it succeeded.
func startTask[T any](a *app, label, failure string, work func(context.Context, parallel.Progress) (T, error), done func(T)) *task {
	job := editor.StartJob(work, a.wake)
	var result T
	t := &task{label: label, job: job, failure: failure, succeed: func() { done(result) }}
	t.wait = func() (err error) {
		result, err = job.Wait()
		return err
	}
	a.tasks = append(a.tasks, t)
	return t
}

func (a *app) finishTasks() {
	for _, t := range slices.Clone(a.tasks) {
		if !t.job.Done() {
			continue
		}
		a.tasks = slices.DeleteFunc(a.tasks, func(other *task) bool { return other == t })
		t.finished, a.changed = true, true
		switch err := t.wait(); {
		case errors.Is(err, context.Canceled):
			a.notice = t.label + " was cancelled"
		case err != nil && t.remedy != nil && t.remedy(err):
		case err != nil:
			a.fail(t.failure, err)
		default:
			if t.succeed(); t.then != nil {
				t.then()
			}
		}
	}
}

// block keeps the user from editing until t ends, showing its progress.
func (a *app) block(t *task) *task {
	a.push(&progressModal{task: t})
	return t
}

// afterTasks calls next once the background tasks have all succeeded.
func (a *app) afterTasks(next func()) {
	if len(a.tasks) == 0 {
		next()
		return
	}
	a.after(a.tasks[0], func() { a.afterTasks(next) })
}

// after calls next once a background task has succeeded, unless the user tires of waiting.
func (a *app) after(t *task, next func()) {
	t.then = next
	a.push(&progressModal{task: t, waiting: true})
}

func (a *app) stopTasks() {
	a.export.preview.stop()
	a.closeOperation()
	a.link.stop()
	for _, t := range a.tasks {
		t.job.Cancel()
		_ = t.wait() // nobody is left to tell
	}
	a.recovery.close(a.quitting)
}

// do runs a command that takes no time.
func (a *app) do(command editor.Command) {
	a.endGesture()
	a.fail("Cannot edit", a.doc.Do(context.Background(), command))
}

// apply runs a command that may take longer than a frame.
func (a *app) apply(label string, command editor.Command) *task {
	a.endGesture()
	plan := a.doc.Plan(command)
	run := func(ctx context.Context, progress parallel.Progress) (*editor.Plan, error) {
		return plan, plan.Run(ctx, progress)
	}
	return a.block(startTask(a, label, "Cannot edit", run, func(plan *editor.Plan) {
		a.endTrial() // an open operation has shown its preview again meanwhile
		a.fail("Cannot edit", a.doc.Apply(plan))
	}))
}
