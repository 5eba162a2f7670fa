package staging

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
)

const (
	stagePrefix = ".export-"
	journalName = "journal.json"
)

// stagePattern matches the prefix and crypto/rand's text, and so no name that a person would choose.
var stagePattern = regexp.MustCompile("^" + regexp.QuoteMeta(stagePrefix) + "[A-Z2-7]{26,}$")

// stagedName is short whatever the length of the path that it stands for.
func stagedName(stage, name string) string {
	return fmt.Sprintf("%s/%x.new", stage, sha256.Sum256([]byte(name)))
}

// move is a staged file on its way into the folder.
type move struct {
	File
	Replaces bool `json:"replaces"` // its name was ours before
}

// journal lists the steps of an update, in order.
type journal struct {
	Files    []move `json:"files"`
	Stale    []File `json:"stale"`
	Manifest []move `json:"manifest"` // empty if it is unchanged
}

// folders returns those that receive files.
func (j journal) folders() []string {
	var dirs []string
	for _, m := range j.Files {
		dirs = append(dirs, path.Dir(m.Name))
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func (f folder) writeJournal(stage string, j journal) error {
	data, err := json.Marshal(j)
	if err != nil {
		return err
	}
	name := path.Join(stage, journalName)
	if err := f.create(name+".part", data); err != nil {
		return err
	}
	f.sync(stage, ".")
	if err := f.Rename(name+".part", name); err != nil {
		return err
	}
	f.sync(stage)
	return nil
}

// settleStages completes the stages that have a journal, and removes them all.
func (f folder) settleStages() error {
	entries, err := fs.ReadDir(f.FS(), ".")
	if err != nil {
		return plain("reading the folder", err)
	}
	for _, entry := range entries {
		if entry.IsDir() && stagePattern.MatchString(entry.Name()) {
			if err := f.settle(entry.Name()); err != nil {
				return fmt.Errorf("completing the interrupted export in %s: %w", entry.Name(), err)
			}
		}
	}
	return nil
}

func (f folder) settle(stage string) error {
	data, err := f.read(path.Join(stage, journalName))
	if errors.Is(err, fs.ErrNotExist) {
		// Should the stage's writer be alive, the rename takes all its files at once, and it fails
		// before it can write a journal of missing files.
		if err := f.Rename(stage, stage+"X"); err != nil {
			return plain("removing it", err)
		}
		return plain("removing it", f.RemoveAll(stage+"X"))
	} else if err != nil {
		return err
	}
	var j journal
	if err := json.Unmarshal(data, &j); err != nil {
		return fmt.Errorf("its journal is damaged: %w", err)
	}
	if err := f.complete(stage, j); err != nil {
		return err
	}
	return plain("removing it", f.RemoveAll(stage))
}

// complete carries out whichever of the journal's steps are still to do.
func (f folder) complete(stage string, j journal) error {
	if err := f.install(stage, j.Files); err != nil {
		return err
	}
	for _, file := range j.Stale {
		if err := f.removeStale(file); err != nil {
			return err
		}
	}
	f.sync(j.folders()...)
	if err := f.install(stage, j.Manifest); err != nil {
		return err
	}
	f.sync(".")
	return nil
}

func (f folder) install(stage string, moves []move) error {
	for _, m := range moves {
		staged := stagedName(stage, m.Name)
		if _, err := f.Lstat(staged); errors.Is(err, fs.ErrNotExist) {
			continue // moved before the interruption
		}
		if !m.Replaces { // somebody may have taken the name since
			if err := f.checkRoom(m); err != nil && !f.holds(m.File) {
				return err
			}
		}
		if err := f.MkdirAll(path.Dir(m.Name), 0o777); err != nil {
			return plain("creating "+path.Dir(m.Name), err)
		}
		if err := f.Rename(staged, m.Name); err != nil {
			return plain("replacing "+m.Name, err)
		}
	}
	return nil
}

// removeStale keeps a file that somebody has changed: it is theirs now.
func (f folder) removeStale(file File) error {
	if !f.holds(file) {
		return nil
	}
	if err := f.Remove(file.Name); err != nil {
		return plain("removing "+file.Name, err)
	}
	for dir := path.Dir(file.Name); dir != "."; dir = path.Dir(dir) {
		if info, err := f.Lstat(dir); err == nil && info.IsDir() {
			_ = f.Remove(dir) // only if it is now empty
		}
	}
	return nil
}
