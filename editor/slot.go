package editor

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"terrain-editor/editor/internal/claim"
	"terrain-editor/io/project"
)

const slotPrefix = "unsaved-"

// slot is a folder that holds one document's journal, locked for as long as an editor uses it.
type slot struct {
	folder  string
	lock    io.Closer
	journal *project.Journal // nil until this editor writes
}

// note is what a journal says of its document.
type note struct {
	Name        string  `json:"name"`
	Path        string  `json:"path,omitzero"`
	Description string  `json:"description,omitzero"`
	Edition     edition `json:"edition,omitzero"` // of the file at Path, when the work began
	given       string  // Path before it is made absolute
}

func newSlot(parent string) (*slot, error) {
	folder := filepath.Join(parent, slotPrefix+rand.Text())
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	s, err := takeSlot(folder)
	if err != nil {
		_ = os.RemoveAll(folder)
	}
	return s, err
}

func takeSlot(folder string) (*slot, error) {
	lock, err := claim.Take(filepath.Join(folder, "lock"))
	if err != nil {
		return nil, err
	}
	return &slot{folder: folder, lock: lock}, nil
}

func journalIn(folder string) string { return filepath.Join(folder, "journal") }

func (s *slot) journalPath() string { return journalIn(s.folder) }

// gone, release and remove accept a nil slot, and may be repeated.
func (s *slot) gone() bool {
	if s == nil {
		return false
	}
	_, err := os.Stat(s.folder)
	return errors.Is(err, fs.ErrNotExist)
}

func (s *slot) release() {
	if s != nil && s.lock != nil {
		_, s.lock = s.lock.Close(), nil
	}
}

func (s *slot) remove() {
	if s == nil {
		return
	}
	_ = os.Remove(s.journalPath()) // while still locked; Windows cannot remove the lock itself until after
	s.release()
	// os.RemoveAll fails under Wine. FindLost clears whatever stays.
	entries, _ := os.ReadDir(s.folder)
	for _, entry := range entries {
		_ = os.Remove(filepath.Join(s.folder, entry.Name()))
	}
	_ = os.Remove(s.folder)
}

func (s *slot) note() (n note, err error) {
	text, err := project.ReadJournalNote(s.journalPath())
	if err == nil {
		err = json.Unmarshal(text, &n)
	}
	return n, err
}
