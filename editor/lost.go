package editor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"terrain-editor/io/project"
	"terrain-editor/mesh/parallel"
)

// Lost is unsaved work that an editor left behind.
type Lost struct {
	Name string
	Path string    // of its project, if it has one
	Time time.Time // of its last change
	// Outdated means that its project was saved by somebody else after the work began.
	Outdated bool
	folder   string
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
				l.Name, l.Path, l.Outdated = n.Name, n.Path, n.Edition.replacedAt(n.Path)
			}
			l.Time = journal.ModTime()
			found = append(found, l)
		}
		s.release()
	}
	slices.SortFunc(found, func(a, b Lost) int { return b.Time.Compare(a.Time) })
	return found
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
	d.name, d.path, d.description, d.edition, d.recovered = n.Name, n.Path, n.Description, n.Edition, s
	d.history.saved = noRevision
	_, err = d.Variance(ctx, progress.Part(0.8, 1))
	return d, err
}

// Discard removes the work for good, unless another editor has added to it since it was found.
func (l Lost) Discard() error {
	s, err := takeSlot(l.folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return l.refusal("discard", err)
	}
	if journal, err := os.Stat(s.journalPath()); err == nil && !journal.ModTime().Equal(l.Time) {
		s.release()
		return l.refusal("discard", errors.New("another editor has worked on it since; the next start will offer it again"))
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
