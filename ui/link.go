package ui

import (
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/ui/internal/widget"
)

// link reloads the base when a paint program saves the source.
type link struct {
	files   []string // being watched
	watcher *editor.Watcher
	due     bool // the source may differ from the base
	job     *editor.Job[*editor.Repaint]
	problem string // why the source was last not read
}

func (l *link) stop() {
	if l.watcher != nil {
		l.watcher.Close()
	}
	if l.job != nil {
		l.job.Cancel()
	}
	*l = link{}
}

func (a *app) followSource() {
	l, source := &a.link, a.doc.Source()
	if !source.Linked {
		source.Files = nil
	}
	if !slices.Equal(source.Files, l.files) {
		l.stop()
		if l.files = source.Files; len(l.files) > 0 {
			watcher, err := editor.Watch(l.files, a.wake)
			// Unless it was imported just now, it may have been repainted while nobody was watching.
			if l.watcher, l.due = watcher, err == nil && (a.doc.Path() != "" || a.doc.Modified()); err != nil {
				l.problem = err.Error()
			}
		}
	}
	if l.watcher != nil && l.watcher.Changed() {
		l.due = true
	}
	if l.job == nil && l.due {
		l.due, l.job = false, editor.StartJob(a.doc.ReadSource(source.Path), a.wake)
	}
	// A reload waits for the stroke or the question under way.
	if l.job == nil || !l.job.Done() || a.doc.Editing() || a.viewport.drag != noDrag || len(a.modals) > 0 {
		return
	}
	repaint, err := l.job.Wait()
	l.job, l.problem, a.changed = nil, "", true
	switch {
	case l.due:
	case err != nil:
		l.problem, a.notice = err.Error(), "The source could not be read, so the terrain stays as it was"
	default:
		a.offerReload(source.Path, repaint)
	}
}

// offerReload puts a repainted source under the sculpting, asking first if it would be stretched.
func (a *app) offerReload(path string, repaint *editor.Repaint) {
	if repaint.Unchanged {
		return
	}
	reload := func() {
		a.apply("Reloading", editor.Reload{Repaint: repaint}).then = func() {
			a.notice = "Reloaded " + filepath.Base(path)
			if repaint.Finer {
				a.ask("Finer source", "The source now holds more detail than the terrain's "+dimensions(a.doc.Surface().Size())+" samples can show.",
					"Use "+dimensions(repaint.FinerSize), func() { a.apply("Resampling", editor.Resample{Size: repaint.FinerSize}) })
			}
		}
	}
	if !repaint.Misshapen {
		reload()
		return
	}
	a.ask("The proportions changed", filepath.Base(path)+" is "+dimensions(repaint.Size)+", and the source was "+dimensions(repaint.OldSize)+
		". It would be stretched over the same ground.", "Stretch", reload)
}

func (a *app) askToReplaceSource() {
	if path, ok := a.chooseFile("Replace source", heightmapFilter()); ok {
		a.readSource(path)
	}
}

func (a *app) readSource(path string) {
	a.block(startTask(a, "Opening", "Cannot open", a.doc.ReadSource(path), func(repaint *editor.Repaint) {
		a.link.problem, a.notice = "", "The source has not changed"
		a.offerReload(path, repaint)
	}))
}

func (a *app) drawSourceRows() {
	k, source := a.kit, a.doc.Source()
	if source.Path != "" {
		k.Row("File", source.Path).Value(filepath.Base(source.Path))
		if k.Row("Reload when it is saved", "Sculpting stays on top, and each reload is one undo step.").Check(&source.Linked) {
			a.do(editor.SetLinked{Linked: source.Linked})
		}
		if k.Button("Reload", "") {
			a.readSource(source.Path)
		}
		imgui.SameLine()
	}
	a.button(a.commands.replaceSource)
	if a.link.problem != "" {
		k.Paragraph(widget.Warning, a.link.problem)
	}
	if source.Terraced && k.Button("Smooth the terraces", deterraceTip) {
		a.apply("De-terracing", editor.Repair{Repairs: editor.Repairs{Deterrace: true}})
	}
	drawFindings(k, a.doc)
}
