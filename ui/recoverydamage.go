package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/io/project"
	"terrain-editor/ui/internal/widget"
)

// damageModal offers what is left of a damaged project, and its backup.
type damageModal struct {
	path   string
	rest   *editor.Document // nil if nothing is left
	cause  error            // why nothing is
	backup time.Time        // when it was saved; zero without one
}

// isDamaged reports whether err, from opening path, is that of a damaged project.
func isDamaged(path string, err error) bool {
	if errors.Is(err, project.ErrDamaged) {
		return true
	}
	// Its first bytes may be the damaged ones.
	info, statErr := os.Stat(path)
	return statErr == nil && info.Mode().IsRegular() && projectFilter.Takes(path) && !editor.IsProject(path)
}

// offerSalvage finds out what is left of a project, and asks what to open.
func (a *app) offerSalvage(path string, options editor.OpenOptions) {
	m := &damageModal{path: path}
	if info, err := os.Stat(path + project.BackupSuffix); err == nil && editor.IsProject(path+project.BackupSuffix) {
		m.backup = info.ModTime()
	}
	options.Salvage = true
	a.block(startTask(a, "Salvaging", "Cannot open", opener(path, options), func(doc *editor.Document) {
		m.rest = doc
		a.push(m)
	})).remedy = func(err error) bool {
		m.cause = err
		a.push(m)
		return true
	}
}

func (m *damageModal) heading() (string, float32) { return "Damaged project", 560 }

func (m *damageModal) draw(a *app) bool {
	const mostLines = 8
	k := a.kit
	k.Title(filepath.Base(m.path))
	if m.rest == nil {
		k.Paragraph(widget.Failure, sentence(m.cause.Error()))
	} else {
		losses := m.rest.Losses()
		for _, loss := range losses[:min(len(losses), mostLines)] {
			k.Paragraph(widget.Warning, sentence(loss))
		}
		if more := len(losses) - mostLines; more > 0 {
			k.Paragraph(widget.Warning, fmt.Sprintf("And %d more.", more))
		}
		k.Paragraph(widget.Normal, "The rest opens as an unsaved copy. The damaged file stays as it is.")
	}
	if !m.backup.IsZero() {
		k.Paragraph(widget.Normal, "The backup holds the save before this one, from "+moment(m.backup)+".")
	}
	imgui.Spacing()
	if m.rest != nil {
		if k.Primary("Open the rest", true) || enterPressed() {
			a.adopt(m.rest)
			return true
		}
		imgui.SameLine()
	}
	if !m.backup.IsZero() {
		if k.Button("Open the backup", "") {
			a.load(m.path+project.BackupSuffix, editor.OpenOptions{})
			return true
		}
		imgui.SameLine()
	}
	return k.Button("Cancel", "") || a.escapePressed()
}
