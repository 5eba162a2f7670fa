package ui

import (
	"context"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/internal/widget"
)

// operation is a change to the whole terrain that is being tried. It takes the Tool panel's
// place, and the viewport shows its result until that is applied or dropped.
type operation struct {
	*operationKind
	form operationForm

	job      *editor.Job[*editor.Plan]
	result   *editor.Plan // for the form as it is, or nil
	problem  error
	before   bool // the user is comparing
	accepted bool // apply the result as soon as there is one
}

func (a *app) openOperation(kind *operationKind) {
	a.closeOperation()
	a.endGesture()
	a.operation, a.notice = &operation{operationKind: kind, form: kind.newForm(a)}, ""
	a.setPanelShown(toolPanel, true)
}

func (a *app) closeOperation() {
	if a.operation != nil {
		a.operation.forget()
		a.endTrial()
		a.operation = nil
	}
}

// forget drops what was worked out, so that it is worked out anew.
func (o *operation) forget() {
	if o.job != nil {
		o.job.Cancel()
	}
	o.job, o.result, o.problem = nil, nil, nil
}

// followOperation keeps the preview in step with the form and with the document.
func (a *app) followOperation() {
	o := a.operation
	if o == nil {
		return
	}
	if o.job != nil && o.job.Done() {
		o.result, o.problem = o.job.Wait()
		o.job, a.changed = nil, true
		a.endTrial() // an earlier result stays in view until now
	}
	switch {
	case o.problem != nil:
		o.result, o.accepted = nil, false
	case o.result == nil && o.job == nil:
		plan := a.doc.Plan(o.form.command())
		o.job = editor.StartJob(func(ctx context.Context, progress parallel.Progress) (*editor.Plan, error) {
			return plan, plan.Run(ctx, progress)
		}, a.wake)
	case o.result == nil || a.preview == adjustment:
	case o.accepted:
		if a.endTrial(); a.doc.Apply(o.result) != nil {
			o.forget() // the terrain changed meanwhile
			return
		}
		a.operation, a.notice = nil, o.name+" is now a layer of its own"
	case o.before:
		a.endTrial()
	case a.preview == noPreview:
		if a.preview = trial; a.doc.PreviewPlan(o.result) != nil {
			a.endTrial()
			o.forget()
		}
	}
}

func (a *app) drawOperation() {
	k, o := a.kit, a.operation
	k.Title(o.name)
	k.Paragraph(widget.Muted, o.tip)
	imgui.Spacing()
	if o.form.draw(k) {
		o.forget()
		o.accepted, o.before = false, false
	}
	k.Row("Show before", "Compare with the terrain as it was.").Check(&o.before)
	switch {
	case o.problem != nil:
		k.Paragraph(widget.Failure, sentence(o.problem.Error()))
	case o.job != nil:
		k.Progress(o.job.Progress())
	default:
		imgui.Dummy(k.Size(0, 8))
	}
	o.accepted = k.Primary("Apply", o.problem == nil && !o.accepted) || o.accepted
	a.changed = a.changed || o.accepted && o.job == nil
	if imgui.SameLine(); k.Button("Cancel", "") {
		a.closeOperation()
	}
}
