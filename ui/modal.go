package ui

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/ui/internal/widget"
)

// modal is a window that must be answered before anything else.
type modal interface {
	heading() (title string, width float32)
	// draw shows the contents, and reports whether the window has served its purpose.
	draw(a *app) (done bool)
}

func (a *app) push(m modal) {
	a.modals, a.changed = append(a.modals, m), true
}

// topModal returns the modal window that is shown, or nil.
func (a *app) topModal() modal {
	if len(a.modals) == 0 {
		return nil
	}
	return a.modals[len(a.modals)-1]
}

// dismissModals cancels every modal window, except those that wait for a task.
func (a *app) dismissModals() {
	a.modals = slices.DeleteFunc(a.modals, func(m modal) bool {
		_, waits := m.(*progressModal)
		return !waits
	})
}

func (a *app) drawModal() {
	a.modals = slices.DeleteFunc(a.modals, func(m modal) bool {
		progress, ok := m.(*progressModal)
		return ok && progress.task.finished
	})
	// Every modal is the same popup to ImGui, so that one can take another's place.
	const id = "###modal"
	if len(a.modals) == 0 {
		if imgui.BeginPopupModal(id) {
			imgui.CloseCurrentPopup()
			imgui.EndPopup()
		}
		return
	}
	m := a.topModal()
	title, width := m.heading()
	if !imgui.IsPopupOpenStr(id) {
		imgui.OpenPopupStr(id)
	}
	screen := imgui.MainViewport()
	width = min(a.kit.Px(width), screen.Size().X)
	imgui.SetNextWindowPosV(screen.Center(), imgui.CondAlways, imgui.NewVec2(0.5, 0.5))
	imgui.SetNextWindowSizeConstraints(imgui.NewVec2(width, 0), imgui.NewVec2(width, screen.Size().Y))
	if !imgui.BeginPopupModalV(title+id, nil, imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoSavedSettings) {
		return
	}
	a.kit.Scope(title)
	if m.draw(a) {
		a.modals, a.changed = slices.DeleteFunc(a.modals, func(other modal) bool { return other == m }), true
	}
	imgui.EndPopup()
}

// enterPressed and escapePressed answer the current window, unless a list in it is open.
func enterPressed() bool {
	return windowFocused() && (imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false))
}

func windowFocused() bool {
	return imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows | imgui.FocusedFlagsNoPopupHierarchy)
}

func (a *app) escapePressed() bool { return a.escaped && windowFocused() }

// routeEscape gives Esc to a text field, or else to an open menu or list, before anything else.
func (a *app) routeEscape() {
	a.escaped = imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) && !a.typing
	if popups := imgui.CurrentContext().OpenPopupStack().Size; a.escaped && popups > min(len(a.modals), 1) {
		imgui.InternalClosePopupToLevel(int32(popups-1), true)
		a.escaped = false
	}
}

// answer ends a form with its main button and Cancel. A problem is shown, and disables the button.
func (a *app) answer(label string, problem error) (accepted, done bool) {
	if problem != nil {
		a.kit.Paragraph(widget.Failure, sentence(problem.Error()))
	}
	imgui.Spacing()
	accepted = a.kit.Primary(label, problem == nil) || problem == nil && enterPressed()
	imgui.SameLine()
	return accepted, a.kit.Button("Cancel", "") || a.escapePressed() || accepted
}

type messageModal struct{ title, text string }

// fail shows err, if there is one.
func (a *app) fail(title string, err error) {
	if err != nil {
		a.push(&messageModal{title, err.Error()})
	}
}

func (m *messageModal) heading() (string, float32) { return m.title, 480 }

func (m *messageModal) draw(a *app) bool {
	a.kit.Paragraph(widget.Normal, m.text)
	imgui.Spacing()
	return a.kit.Primary("OK", true) || enterPressed() || a.escapePressed()
}

type questionModal struct {
	title, text, yes string
	accept           func()
}

// ask calls accept if the user presses the button labelled yes.
func (a *app) ask(title, text, yes string, accept func()) {
	a.push(&questionModal{title, text, yes, accept})
}

func (m *questionModal) heading() (string, float32) { return m.title, 480 }

func (m *questionModal) draw(a *app) bool {
	a.kit.Paragraph(widget.Normal, m.text)
	accepted, done := a.answer(m.yes, nil)
	if accepted {
		m.accept()
	}
	return done
}

type progressModal struct {
	task *task
	// waiting means that the task was running anyway, and something else is to follow it.
	waiting bool
}

func (m *progressModal) heading() (string, float32) { return m.task.label, 360 }

func (m *progressModal) draw(a *app) bool {
	imgui.Spacing()
	a.kit.Progress(m.task.job.Progress())
	imgui.Spacing()
	cancelled := a.kit.Button("Cancel", "") || a.escapePressed()
	if m.waiting && cancelled {
		m.task.then = nil
		return true
	}
	if m.waiting {
		imgui.SameLine()
		cancelled = a.kit.Button("Stop "+strings.ToLower(m.task.label), "")
	}
	if cancelled {
		m.task.job.Cancel()
	}
	return false
}
