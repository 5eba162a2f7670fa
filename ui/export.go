package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/io/export"
	"terrain-editor/io/export/verify"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/internal/widget"
)

// exportWindow does not block: the export works on a snapshot while sculpting goes on.
type exportWindow struct {
	open     bool
	draft    editor.ExportSetup // what the form shows
	resolved export.Resolved    // what the draft came to when last shown; zero if it is invalid
	preview  exportPreview
	footer   float32 // the height of what stays in view under the form
	cache    *export.Cache
	running  *task
	outcome  *exportOutcome // of the last export
}

type exportOutcome struct {
	folder  string
	summary export.Summary
	report  *verify.Report // nil if the check was cancelled
}

func (e *exportWindow) reset(setup editor.ExportSetup) {
	e.preview.stop()
	*e = exportWindow{draft: setup, cache: &export.Cache{}, preview: exportPreview{shown: true}}
}

func (a *app) exportFolder() string {
	return cmp.Or(strings.TrimSpace(a.export.draft.Folder), filepath.Join(a.prefs.Folder, a.stem()+"-export"))
}

func (a *app) exportOptions() export.Options {
	return export.Options{Settings: a.export.draft.Settings, Range: a.doc.Range()}
}

// keepExportSetup puts the form's settings in the document, if they are valid.
func (a *app) keepExportSetup() {
	if e := &a.export; e.draft.Settings.Check() == nil {
		a.fail("Cannot export", a.doc.SetExport(e.draft))
	}
}

func (a *app) drawExportWindow() {
	e, k := &a.export, a.kit
	a.keepExportSetup()
	var problem error
	if e.open || a.viewport.options.Patches {
		e.resolved, problem = export.Resolve(a.doc.Surface(), a.exportOptions())
		problem = cmp.Or(e.draft.Settings.Check(), problem)
	}
	if !e.open {
		e.preview.stop()
		return
	}
	a.followExportPreview(problem == nil)

	// It opens over the panels, to leave the viewport free for the preview.
	screen := imgui.MainViewport()
	room := screen.WorkSize()
	imgui.SetNextWindowPosV(screen.WorkPos().Add(imgui.NewVec2(room.X, 0)), imgui.CondAppearing, imgui.NewVec2(1, 0))
	imgui.SetNextWindowSizeV(imgui.NewVec2(k.Px(sideWidth), room.Y), imgui.CondAppearing)
	defer imgui.End()
	if !imgui.BeginV("Export", &e.open, imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoCollapse|imgui.WindowFlagsNoSavedSettings) {
		return
	}
	k.Scope("Export")
	busy := e.running != nil && !e.running.finished
	if imgui.BeginChildStrV("form", imgui.NewVec2(0, -e.footer), 0, 0) {
		imgui.BeginDisabledV(busy)
		a.drawExportForm(e.resolved)
		imgui.EndDisabled()
	}
	imgui.EndChild()
	top := imgui.CursorPosY()
	imgui.Separator()
	if busy {
		k.Progress(e.running.job.Progress())
		if k.Button("Cancel", "Stop. An earlier export stays whole.") {
			e.running.job.Cancel()
		}
	} else {
		a.drawExportFooter(problem)
	}
	e.footer = imgui.CursorPosY() - top
}

func (a *app) drawExportFooter(problem error) {
	e, k := &a.export, a.kit
	_, asks := errors.AsType[*export.RangeError](problem)
	switch {
	case asks:
		k.Paragraph(widget.Warning, "The terrain has outgrown the tiles' height range.")
	case problem != nil:
		k.Paragraph(widget.Failure, sentence(problem.Error()))
	default:
		a.drawPreviewSummary(e.resolved.Settings.Format.IsMesh())
	}
	if e.outcome != nil {
		a.drawExportOutcome(e.outcome)
	}
	if k.Primary("Export", problem == nil || asks) {
		a.startExport()
	}
	if e.outcome != nil {
		if imgui.SameLine(); k.Button("Play", "Fly and walk over the export, streamed as a game would.") {
			a.play(e.outcome.folder)
		}
	}
	if imgui.SameLine(); k.Button("Close", "") || a.escapePressed() {
		e.open = false
	}
}

func (a *app) drawExportOutcome(o *exportOutcome) {
	k, s := a.kit, o.summary
	if s.Rewritten == s.Files {
		k.Paragraph(widget.Normal, "Wrote "+counted(s.Files, "file", "files")+".")
	} else {
		k.Paragraph(widget.Normal, fmt.Sprintf("Wrote %s of %s files; the rest were unchanged.", grouped(s.Rewritten), grouped(s.Files)))
	}
	switch r := o.report; {
	case r == nil:
		k.Paragraph(widget.Warning, "Not verified: the check was cancelled.")
	case r.FailureCount == 0:
		k.Paragraph(widget.Success, fmt.Sprintf("Verified from disk: %s, %s, no sample more than %s off.",
			counted(r.Patches, "patch", "patches"), counted(r.Seams, "seam", "seams"), metres(r.MaxError)))
	default:
		k.Paragraph(widget.Failure, "Verifying found "+counted(r.FailureCount, "fault", "faults")+":")
		for _, failure := range r.Failures[:min(len(r.Failures), 3)] {
			k.Paragraph(widget.Failure, failure.String())
		}
	}
}

func (a *app) startExport() {
	e, surface := &a.export, a.doc.Surface().Snapshot()
	e.draft.Folder = a.exportFolder()
	a.keepExportSetup()

	folder, options := e.draft.Folder, a.exportOptions()
	options.Cache, options.Dressing = e.cache, a.doc.Dressing()
	work := func(ctx context.Context, progress parallel.Progress) (*exportOutcome, error) {
		options.Progress = progress.Part(0, 0.6)
		summary, err := export.Write(ctx, folder, surface, options)
		if err != nil {
			return nil, err
		}
		report, err := verify.Folder(ctx, folder, verify.Options{Against: &surface, Progress: progress.Part(0.6, 1)})
		if errors.Is(err, context.Canceled) {
			return &exportOutcome{folder: folder, summary: summary}, nil
		}
		return &exportOutcome{folder, summary, &report}, err
	}
	e.outcome = nil
	e.running = startTask(a, "Exporting", "Cannot export", work, func(outcome *exportOutcome) {
		e.outcome, a.notice = outcome, "Exported to "+folder
		// Keeping the range means that later exports change neither other tiles nor the engine's scale.
		e.draft.Settings.TileRange = cmp.Or(outcome.summary.TileRange, e.draft.Settings.TileRange)
		if outcome.report != nil && outcome.report.FailureCount > 0 {
			e.open, a.notice = true, "The export in "+folder+" has faults"
		}
	})
	e.running.remedy = func(err error) bool {
		ranges, outgrown := errors.AsType[*export.RangeError](err)
		if outgrown {
			a.askToWiden(ranges)
		}
		return outgrown
	}
}

func (a *app) askToWiden(ranges *export.RangeError) {
	text := fmt.Sprintf("The terrain runs from %s, but its tiles span %s. Spanning %s rewrites every tile, and the engine needs the new scale.",
		rangeText(a.doc.Surface().Range()), rangeText(ranges.Have), rangeText(ranges.Need))
	a.ask("Widen the height range", text, "Widen and export", func() {
		a.export.draft.Settings.TileRange = ranges.Need
		a.startExport()
	})
}
