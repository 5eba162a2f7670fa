package ui

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/io/export"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/internal/native"
	"terrain-editor/ui/internal/widget"
)

// exportWindow does not block: the export works on a snapshot while sculpting goes on.
type exportWindow struct {
	open     bool
	folder   string
	mesher   export.Mesher
	patch    int      // cells
	maxError *float64 // nil until the user types one
	running  *task
	result   string
}

func (e *exportWindow) reset() { *e = exportWindow{mesher: export.ROAM, patch: 128} }

var (
	mesherOptions = []widget.Option[export.Mesher]{{Value: export.ROAM, Label: "ROAM (adaptive)"}, {Value: export.Grid, Label: "Grid (every sample)"}}
	patchOptions  = func() (options []widget.Option[int]) {
		for cells := 16; cells <= 1024; cells *= 2 {
			options = append(options, widget.Option[int]{Value: cells, Label: fmt.Sprintf("%d cells", cells)})
		}
		return options
	}()
)

func (a *app) showExportWindow() {
	e := &a.export
	if e.open = true; e.folder != "" {
		return
	}
	beside := a.prefs.Folder
	if beside == "" {
		beside, _ = os.UserHomeDir() // or else the working folder
	}
	e.folder = filepath.Join(beside, a.stem()+"-patches")
}

func (a *app) drawExportWindow() {
	e, k := &a.export, a.kit
	if !e.open {
		return
	}
	screen := imgui.MainViewport()
	imgui.SetNextWindowPosV(screen.Center(), imgui.CondAppearing, imgui.NewVec2(0.5, 0.6))
	imgui.SetNextWindowSizeConstraints(k.Size(460, 0), imgui.NewVec2(k.Px(460), screen.Size().Y))
	defer imgui.End()
	const flags = imgui.WindowFlagsAlwaysAutoResize | imgui.WindowFlagsNoDocking | imgui.WindowFlagsNoCollapse | imgui.WindowFlagsNoSavedSettings
	if !imgui.BeginV("Export", &e.open, flags) {
		return
	}
	k.Scope("Export")
	busy := e.running != nil && !e.running.finished
	imgui.BeginDisabledV(busy)
	options := a.drawExportSettings()
	imgui.EndDisabled()

	if busy {
		k.Progress(e.running.job.Progress())
		if k.Button("Cancel", "Stop, and leave any earlier export as it was.") {
			e.running.job.Cancel()
		}
		return
	}
	problem := options.Check()
	if strings.TrimSpace(e.folder) == "" {
		problem = errors.New("choose a folder to export to")
	}
	if problem != nil {
		k.Paragraph(widget.Failure, sentence(problem))
	} else if e.result != "" {
		k.Paragraph(widget.Success, e.result)
	}
	imgui.Spacing()
	if k.Primary("Export", problem == nil) {
		a.startExport(options)
	}
	if imgui.SameLine(); k.Button("Close", "") || escapePressed() {
		e.open = false
	}
}

func (a *app) drawExportSettings() export.Options {
	e, k, surface := &a.export, a.kit, a.doc.Surface()
	k.Row("Folder", "Gets one GLB file a patch, and manifest.json. Other files there are left alone.").Text(&e.folder, "")
	imgui.SetCursorPosX(imgui.CursorPosX() + k.Px(112))
	if k.Button("Browse...", "") {
		if path, ok := a.chosen(native.Folder("Export to")); ok {
			e.folder = path
		}
	}
	widget.Choose(k.Row("Mesher", "ROAM spends triangles only where the ground needs them."), &e.mesher, mesherOptions)
	widget.Choose(k.Row("Patch size", "Neighbouring patches share a row of vertices."), &e.patch, patchOptions)
	options := export.Options{Settings: export.Settings{Mesher: e.mesher, Patch: e.patch}, Range: a.doc.Range()}
	if e.mesher != export.Grid {
		tolerance := a.doc.Range().Span() / 1000
		if e.maxError != nil {
			tolerance = *e.maxError
		}
		if k.Row("Max error", "No sample is further than this from the exported surface.").Metres(&tolerance) {
			e.maxError = &tolerance
		}
		options.MaxError = &tolerance
	}
	patches, spacing := surface.Size().Add(image.Pt(e.patch-2, e.patch-2)).Div(e.patch), surface.Spacing()
	k.Row("Patches", "").Value(fmt.Sprintf("%s, each up to %s × %s", dimensions(patches), metres(float64(e.patch)*spacing.X), metres(float64(e.patch)*spacing.Z)))
	return options
}

func (a *app) startExport(options export.Options) {
	e, surface := &a.export, a.doc.Surface().Snapshot()
	folder := e.folder
	work := func(ctx context.Context, progress parallel.Progress) (export.Summary, error) {
		options.Progress = progress
		return export.Write(ctx, folder, surface, options)
	}
	e.result = ""
	e.running = startTask(a, "Exporting", "Cannot export", work, func(s export.Summary) {
		e.result = fmt.Sprintf("Wrote %s patches: %s triangles, %s. The largest error is %s.",
			grouped(s.Patches), grouped(s.Triangles), byteSize(s.Bytes), metres(s.MaxError))
		a.notice = "Exported to " + folder
	})
}
