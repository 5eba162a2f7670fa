package ui

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/io/heightmap"
	"terrain-editor/io/project"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/internal/native"
	"terrain-editor/ui/internal/widget"
)

const projectExtension = ".terrain"

var projectFilter = native.Filter{Name: "Terrain projects", Extensions: []string{projectExtension}}

func heightmapFilter() native.Filter {
	return native.Filter{Name: "Heightmaps", Extensions: heightmap.Extensions()}
}

// fileDialogs asks the user for paths. An empty one means cancelled.
type fileDialogs interface {
	Open(title, folder string, filters ...native.Filter) (string, error)
	Save(title, folder, name string, filter native.Filter) (string, error)
	Folder(title string) (string, error)
}

func (a *app) chooseFile(title string, filters ...native.Filter) (string, bool) {
	a.keepWork()
	return a.chosen(a.dialogs.Open(title, a.prefs.Folder, filters...))
}

// chosen takes a native dialog's answer, and reports whether there is a path.
func (a *app) chosen(path string, err error) (string, bool) {
	a.wasBlocked, a.changed = true, true
	a.fail("Cannot choose a file", err)
	return path, err == nil && path != ""
}

func (a *app) askToOpen() {
	both := native.Filter{Name: "Projects and heightmaps", Extensions: append(heightmap.Extensions(), projectExtension)}
	a.askForFile("Open", both, projectFilter)
}

func (a *app) askToImport() {
	a.askForFile("Import heightmap", heightmapFilter())
}

func (a *app) askForFile(title string, filters ...native.Filter) {
	a.afterSaving(func() {
		if path, ok := a.chooseFile(title, filters...); ok {
			a.open(path)
		}
	})
}

// open opens a project, or shows the import window for a heightmap.
func (a *app) open(path string) {
	if editor.IsProject(path) {
		a.load(path, editor.OpenOptions{})
	} else {
		a.startImport(path, editor.OpenOptions{})
	}
}

func (a *app) startImport(path string, options editor.OpenOptions) {
	a.read(path, options, func(doc *editor.Document) { a.push(newImportModal(path, doc)) })
}

// load replaces the document with the file's, if that can be read.
func (a *app) load(path string, options editor.OpenOptions) { a.read(path, options, a.adopt) }

// opener returns the work of making a file ready to be shown.
func opener(path string, options editor.OpenOptions) func(context.Context, parallel.Progress) (*editor.Document, error) {
	return func(ctx context.Context, progress parallel.Progress) (*editor.Document, error) {
		options.Progress = progress.Part(0, 0.8)
		doc, err := editor.Open(ctx, path, options)
		if err == nil {
			_, err = doc.Variance(ctx, progress.Part(0.8, 1))
		}
		return doc, err
	}
}

func (a *app) read(path string, options editor.OpenOptions, done func(*editor.Document)) {
	options.Salvage = false // the window offers that by itself
	reading := a.block(startTask(a, "Opening", "Cannot open", opener(path, options), func(doc *editor.Document) {
		a.prefs.remember(path)
		done(doc)
	}))
	reading.remedy = func(err error) bool {
		if isDamaged(path, err) {
			a.offerSalvage(path, options)
			return true
		}
		// With another window open, the user is already choosing the layout there.
		return len(a.modals) == 1 && a.askAboutRaw(path, err)
	}
}

// stem returns the document's name without an extension.
func (a *app) stem() string { return strings.TrimSuffix(a.doc.Name(), filepath.Ext(a.doc.Name())) }

// save writes the project, asking where if it has no file or if rename is set. Without a next
// step it runs in the background; with one, that follows only if the save succeeds.
func (a *app) save(rename bool, next func()) {
	a.endGesture()
	if !rename && a.doc.Path() != "" {
		// A save under way changes the file too.
		if path := a.doc.Path(); (a.saving == nil || a.saving.finished) && a.doc.ChangedOnDisk() {
			a.ask("Changed on disk", path+" was changed by another program since it was opened or saved here. Replace it? To keep both, use Save as.",
				"Replace", func() { a.saveTo(path, next) })
		} else {
			a.saveTo(path, next)
		}
		return
	}
	a.askWhereToSave("Save project", projectFilter, func(path string) { a.saveTo(path, next) })
}

// askWhereToSave calls write with a path that has the filter's first extension, and may be replaced.
func (a *app) askWhereToSave(title string, filter native.Filter, write func(path string)) {
	a.keepWork()
	path, ok := a.chosen(a.dialogs.Save(title, a.prefs.Folder, a.stem()+filter.Extensions[0], filter))
	if !ok {
		return
	}
	if !filter.Takes(path) {
		// The dialog asked about replacing the name as typed, not this one.
		path += filter.Extensions[0]
		if _, err := os.Lstat(path); err == nil {
			a.ask("Replace file", path+" already exists. Replace it?", "Replace", func() { write(path) })
			return
		}
	}
	write(path)
}

func (a *app) saveTo(path string, next func()) {
	write := func() {
		doc, snapshot, aside := a.doc, a.doc.Snapshot(), project.DamagedName(path)
		work := func(ctx context.Context, progress parallel.Progress) (*editor.Snapshot, error) {
			return snapshot, snapshot.Save(ctx, path, progress)
		}
		a.saving = startTask(a, "Saving", "Cannot save", work, func(snapshot *editor.Snapshot) {
			doc.MarkSaved(snapshot, path)
			a.prefs.remember(path)
			a.notice = "Saved " + path
			if _, err := os.Stat(aside); err == nil {
				a.notice += ", and kept the damaged file as " + filepath.Base(aside)
			}
		})
		if next != nil {
			a.block(a.saving).then = next
		}
	}
	// An earlier save that finished last would win.
	if a.saving != nil && !a.saving.finished {
		a.after(a.saving, write)
	} else {
		write()
	}
}

// afterSaving calls next, which leaves the document, once the user has decided about unsaved work.
func (a *app) afterSaving(next func()) {
	a.endGesture()
	a.afterTasks(func() {
		if a.doc.Modified() {
			a.push(&unsavedModal{next})
		} else {
			next()
		}
	})
}

func (a *app) quit() { a.afterSaving(func() { a.quitting = true }) }

type unsavedModal struct{ next func() }

func (m *unsavedModal) heading() (string, float32) { return "Unsaved changes", 420 }

func (m *unsavedModal) draw(a *app) bool {
	a.kit.Paragraph(widget.Normal, "Save the changes to "+a.doc.Name()+"?")
	a.kit.Paragraph(widget.Muted, "They will be lost otherwise.")
	imgui.Spacing()
	save := a.kit.Primary("Save", true) || enterPressed()
	imgui.SameLine()
	discard := a.kit.Button("Don't save", "")
	imgui.SameLine()
	cancel := a.kit.Button("Cancel", "") || a.escapePressed()
	if save {
		a.save(false, m.next)
	} else if discard {
		m.next()
	}
	return save || discard || cancel
}
