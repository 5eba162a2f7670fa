package editor

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"terrain-editor/editor/internal/claim"
	"terrain-editor/io/project"
	"terrain-editor/mesh/parallel"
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
	Name        string `json:"name"`
	Path        string `json:"path,omitzero"`
	Description string `json:"description,omitzero"`
	given       string // Path before it is made absolute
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

// release and remove accept a nil slot, and may be repeated.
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

// Lost is unsaved work that an editor left behind.
type Lost struct {
	Name   string
	Path   string    // of its project, if it has one
	Time   time.Time // of its last change
	folder string
}

// FindLost lists what [Autosaver]s left in folder, the latest first. It leaves out the work of
// editors that are still running.
func FindLost(folder string) (found []Lost) {
	entries, _ := os.ReadDir(folder) // it need not exist
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), slotPrefix) {
			continue
		}
		l := Lost{Name: "Unreadable work", folder: filepath.Join(folder, entry.Name())}
		journal, err := os.Stat(journalIn(l.folder))
		// Without a journal, its editor may be just about to lock it.
		if info, failure := entry.Info(); err != nil && (failure != nil || time.Since(info.ModTime()) < time.Minute) {
			continue
		}
		s, failure := takeSlot(l.folder)
		if failure != nil {
			continue
		}
		if _, failure := os.Stat(s.journalPath()); errors.Is(failure, fs.ErrNotExist) {
			s.remove()
		} else if err == nil {
			if n, err := s.note(); err == nil {
				l.Name, l.Path = n.Name, n.Path
			}
			l.Time = journal.ModTime()
			found = append(found, l)
		}
		s.release()
	}
	slices.SortFunc(found, func(a, b Lost) int { return b.Time.Compare(a.Time) })
	return found
}

func (s *slot) note() (n note, err error) {
	text, err := project.ReadJournalNote(s.journalPath())
	if err == nil {
		err = json.Unmarshal(text, &n)
	}
	return n, err
}

// Recover returns the work as an unsaved document, with its variance built. Its journal stays, and
// is not offered to other editors; the [Autosaver] that follows the document takes it over.
func (l Lost) Recover(ctx context.Context, progress parallel.Progress) (*Document, error) {
	s, err := takeSlot(l.folder)
	if err != nil {
		return nil, l.refusal("recover", err)
	}
	d, err := s.recover(ctx, progress)
	if err != nil {
		s.release()
		return nil, l.refusal("recover", err)
	}
	return d, nil
}

func (s *slot) recover(ctx context.Context, progress parallel.Progress) (*Document, error) {
	n, err := s.note()
	if err != nil {
		return nil, err
	}
	p, err := project.ReadJournal(ctx, s.journalPath(), progress.Part(0, 0.7))
	if err != nil {
		return nil, err
	}
	d, err := fromProject(ctx, p, s.journalPath(), progress.Part(0.7, 0.8))
	if err != nil {
		return nil, err
	}
	d.name, d.path, d.description, d.recovered = n.Name, n.Path, n.Description, s
	d.history.saved = noRevision
	_, err = d.Variance(ctx, progress.Part(0.8, 1))
	return d, err
}

// Discard removes the work for good.
func (l Lost) Discard() error {
	s, err := takeSlot(l.folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return l.refusal("discard", err)
	}
	s.remove()
	return nil
}

func (l Lost) refusal(verb string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("another editor has already dealt with it")
	}
	return fmt.Errorf("cannot %s %s: %w", verb, l.Name, err)
}
