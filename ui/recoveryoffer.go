package ui

import (
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/ui/internal/widget"
)

// recoveryModal offers the work that earlier editors left unsaved.
type recoveryModal struct {
	lost   []editor.Lost
	report string // the path of a crash report, if the last editor left one
}

func (m *recoveryModal) heading() (string, float32) {
	if len(m.lost) == 0 {
		return "The editor crashed", 520
	}
	return "Recover unsaved work", 520
}

func (m *recoveryModal) draw(a *app) (done bool) {
	k := a.kit
	if len(m.lost) == 0 {
		if m.report == "" {
			return true
		}
		k.Paragraph(widget.Normal, "The editor crashed last time. A report is in "+m.report)
		imgui.Spacing()
		return k.Primary("OK", true) || enterPressed() || a.escapePressed()
	}
	k.Paragraph(widget.Normal, "The editor stopped before this was saved.")
	for i, lost := range m.lost {
		imgui.PushIDInt(int32(i))
		imgui.Separator()
		k.Scope("Recover " + lost.Name)
		k.Title(lost.Name)
		k.Paragraph(widget.Muted, "Last changed "+moment(lost.Time))
		if lost.Path != "" {
			k.Paragraph(widget.Muted, lost.Path)
		}
		if lost.Outdated {
			k.Paragraph(widget.Warning, "That file has been saved since.")
		}
		if k.Primary("Recover", true) || i == 0 && enterPressed() {
			a.afterSaving(func() { a.recover(lost) })
			done = true
		}
		if imgui.SameLine(); k.Button("Discard", "") {
			a.ask("Discard work", "Delete the unsaved changes to "+lost.Name+" for good?", "Discard", func() {
				a.fail("Cannot discard", lost.Discard())
				m.lost = slices.DeleteFunc(m.lost, func(other editor.Lost) bool { return other == lost })
			})
		}
		imgui.PopID()
	}
	imgui.Separator()
	k.Scope("Recover unsaved work")
	if m.report != "" {
		k.Paragraph(widget.Muted, "A report of the crash is in "+m.report)
	}
	return k.Button("Later", "Whatever you leave here is offered again at the next start.") || a.escapePressed() || done
}

func moment(t time.Time) string { return t.Format("Monday 2 January 2006, 15:04") }

func (a *app) recover(lost editor.Lost) {
	a.block(startTask(a, "Recovering", "Cannot recover", lost.Recover, func(doc *editor.Document) {
		a.adopt(doc)
		a.notice = "Recovered " + lost.Name + "; save it to keep it"
	}))
}
