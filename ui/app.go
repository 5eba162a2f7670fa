package ui

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/brush"
	"terrain-editor/editor"
	"terrain-editor/ui/internal/native"
)

// app is everything in the window. All of it belongs to the window's thread.
type app struct {
	*shell
	dialogs  fileDialogs
	version  string
	recovery *recovery

	doc        *editor.Document
	tools      tools
	topView    topView
	statistics statistics
	world      worldPanel
	bookmark   string // the name typed for the next one
	export     exportWindow
	thumbnails thumbnails
	link       link
	operation  *operation // being tried, if any
	layers     layersPanel
	dressing   dressing

	patternSwatches  swatches[*brush.Pattern]
	materialSwatches swatches[string] // by colour texture

	modals []modal // the last is shown
	tasks  []*task
	saving *task // the latest

	typing      bool // in a text field, as the last frame ended
	escaped     bool // Esc was pressed in this frame, and no field or list took it
	preview     previewKind
	unsaved     bool // when last seen without a trial
	resetLayout bool
	showPanel   string // brought to the front in the next frame
}

func newApp(s *shell) *app {
	a := &app{shell: s, dialogs: native.Dialogs{}, tools: newTools()}
	a.patternSwatches, a.materialSwatches = swatches[*brush.Pattern]{}, swatches[string]{}
	a.addCommands()
	return a
}

// start shows the sample, which stays if the file asked for cannot be read.
func (a *app) start(options Options) error {
	a.recovery = newRecovery(stateFolder(), options.Version, a.wake)
	sample, err := editor.Sample(context.Background())
	if err != nil {
		return err
	}
	a.adopt(sample)
	if a.version = options.Version; options.Path == "" && a.prefs.Reopen && len(a.prefs.Recent) > 0 && editor.IsProject(a.prefs.Recent[0]) {
		options.Path = a.prefs.Recent[0]
	}
	if options.Path != "" {
		a.load(options.Path, options.Open)
	}
	return nil
}

// adopt replaces the open document.
func (a *app) adopt(doc *editor.Document) {
	a.closeOperation()
	a.doc, a.preview, a.notice = doc, noPreview, ""
	a.saving = nil
	a.tools.fit(doc.Surface(), doc.Range())
	a.dressing, a.layers = newDressing(), layersPanel{}
	a.tools.scatter.fit(doc.Scene(), doc.Range())
	a.viewport.reset(doc.Surface())
	a.export.reset(doc.Export())
	a.link.stop()
	if parts := doc.Unusable(); len(parts) > 0 {
		for i, part := range parts {
			parts[i] = sentence(part)
		}
		a.push(&messageModal{"Opened in part", strings.Join(parts, "\n") + "\n\nIf you save over the file, it is kept beside the new one."})
	}
}

func (a *app) title() string {
	if a.preview != trial {
		a.unsaved = a.doc.Modified()
	}
	if a.unsaved {
		return "*" + a.doc.Name() + " - " + productName
	}
	return a.doc.Name() + " - " + productName
}

// waiting reports whether frames are needed, though not at full speed.
func (a *app) waiting() bool {
	return len(a.tasks) > 0 || a.export.preview.job != nil || a.operation != nil && a.operation.job != nil || !a.viewport.result.Settled || a.topView.stale || a.dressing.stirring
}

// frame lays out and draws the whole window, elapsed seconds after the last time.
func (a *app) frame(elapsed float64) error {
	a.moving = false
	a.routeEscape()
	a.finishTasks()
	a.takeRequests()
	a.followSource()
	a.followOperation()
	a.runShortcuts()
	a.drawMenuBar()
	a.drawStatusBar()
	a.drawToolStrip()
	a.drawDock()
	a.drawPanels()
	a.drawExportWindow()
	err := errors.Join(a.drawViewport(elapsed), a.drawTopView(elapsed))
	a.panel(windPanel, a.drawWindPanel)
	a.panel(statisticsPanel, a.drawStatistics)
	a.drawWelcome()
	a.drawModal()
	a.typing = imgui.IsAnyItemActive() && imgui.CurrentIO().WantTextInput()
	if a.preview == adjustment && !imgui.IsAnyItemActive() {
		a.endGesture()
	}
	a.followRecovery()
	return err
}

// takeRequests acts on what the system asked for since the last frame.
func (a *app) takeRequests() {
	dropped, closeAsked := a.dropped, a.closeAsked
	if !closeAsked && len(dropped) == 0 {
		return
	}
	if a.dismissModals(); len(a.modals) > 0 {
		return // until the task under way has ended
	}
	a.dropped, a.closeAsked = nil, false
	switch {
	case closeAsked:
		a.quit()
	case len(dropped) > 1:
		a.fail("Cannot open", fmt.Errorf("%d files were dropped; drop one heightmap or project at a time", len(dropped)))
	case modelFilter.Takes(dropped[0]):
		a.offerModel(dropped[0])
	default:
		a.afterSaving(func() { a.open(dropped[0]) })
	}
}
