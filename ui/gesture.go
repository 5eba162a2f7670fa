package ui

import "terrain-editor/editor"

// previewKind says who is showing a command that is not yet in the history, other than a drag.
type previewKind int

const (
	noPreview  previewKind = iota
	adjustment             // a control in a panel; it becomes a step when that is let go
	trial                  // a hovering stamp or an operation; it is dropped unless asked for
)

// endGesture makes one undo step of the stroke, drag or slider movement under way, if any.
func (a *app) endGesture() {
	a.endTrial()
	a.leaveGesture()
	if a.doc.Editing() {
		a.fail("Cannot edit", a.doc.Commit())
	}
}

func (a *app) cancelGesture() {
	a.leaveGesture()
	a.doc.Rollback()
}

func (a *app) leaveGesture() {
	a.preview, a.tools.stroke = noPreview, stroke{seconds: a.tools.stroke.seconds}
	if a.viewport.drag == toolDrag {
		a.viewport.drag = noDrag
	}
}

// endTrial takes back a trial, if one is shown.
func (a *app) endTrial() {
	if a.preview == trial {
		a.cancelGesture()
	}
}

// abandonOn takes back the gesture under way if it failed.
func (a *app) abandonOn(err error) {
	if err != nil {
		a.cancelGesture()
		a.fail("Cannot edit", err)
	}
}

// adjust shows a command. It becomes one undo step when the control that made it is let go.
// A value that the document refuses, as a half-typed one may be, leaves the last good one.
func (a *app) adjust(command editor.Command) {
	if a.preview != adjustment {
		a.endGesture()
	}
	a.preview, a.notice = adjustment, ""
	if err := a.doc.Preview(command); err != nil {
		a.notice = sentence(err.Error())
	}
}
