package ui

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/ui/internal/widget"
)

// stepHistory redoes so many steps, or undoes them if negative.
func (a *app) stepHistory(steps int) {
	_, done := a.doc.History()
	props := len(a.doc.Props())
	if a.doc.JumpTo(done + steps); len(a.doc.Props()) != props {
		a.tools.props.picked = nil // their indices may now be others'
	}
}

func (a *app) drawHistoryPanel() {
	labels, done := a.doc.History()
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	clipper.Begin(int32(len(labels) + 1))
	clipper.IncludeItemByIndex(int32(done))
	for clipper.Step() {
		for i := int(clipper.DisplayStart()); i < int(clipper.DisplayEnd()); i++ {
			colour, text := widget.Normal, "Start"
			if i > 0 {
				text = fmt.Sprintf("%d  %s", i, labels[i-1])
			}
			if i > done {
				colour = widget.Muted
			}
			imgui.PushIDInt(int32(i))
			if a.kit.Entry(colour, text, i == done) {
				a.endGesture()
				a.stepHistory(i - done)
				a.layers.shownAt = i
			} else if i == done && a.layers.shownAt != done {
				imgui.SetScrollHereY()
				a.layers.shownAt = done
			}
			imgui.PopID()
		}
	}
}
