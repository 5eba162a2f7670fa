package verify

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"sync/atomic"

	"terrain-editor/io/internal/fileerror"
	"terrain-editor/mesh/parallel"
)

// stageName matches the hidden folder in which an export gathers its files.
var stageName = regexp.MustCompile(`^\.export-[A-Z2-7]{26,}$`)

var errOutside = errors.New("the name does not stay inside the folder")

// folder reads an export's files, and no others: links that lead out of it are not followed.
type folder struct {
	root   *os.Root
	files  []*listedFile
	byName map[string]*listedFile
}

type listedFile struct {
	fileEntry
	seen atomic.Bool // its hash is checked, or its absence reported
}

func openFolder(dir string) (*folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fileerror.Cause(err)
	}
	return &folder{root: root}, nil
}

func (f *folder) close() { _ = f.root.Close() } // it was only read

// checkJournals looks for an export that stopped while moving files into place. One that stopped
// before its journal changed nothing.
func (f *folder) checkJournals(found *findings) error {
	entries, err := fs.ReadDir(f.root.FS(), ".")
	if err != nil {
		return fileerror.Cause(err)
	}
	for _, entry := range entries {
		if journal := path.Join(entry.Name(), "journal.json"); stageName.MatchString(entry.Name()) {
			if _, err := f.root.Lstat(journal); err == nil {
				found.add(journal, "an export was interrupted; export to this folder again to complete it")
			}
		}
	}
	return nil
}

func (f *folder) list(entries []fileEntry, found *findings) {
	f.byName = make(map[string]*listedFile, len(entries))
	for _, entry := range entries {
		if f.byName[entry.File] != nil {
			found.add(entry.File, "the manifest lists it twice")
			continue
		}
		file := &listedFile{fileEntry: entry}
		f.files, f.byName[entry.File] = append(f.files, file), file
	}
}

// open returns a plain file and its size.
func (f *folder) open(name string) (*os.File, int64, error) {
	if !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) {
		return nil, 0, errOutside
	}
	info, err := f.root.Stat(name) // first, as opening a pipe would block
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, 0, errors.New("the file is missing")
	case err != nil:
		return nil, 0, fileerror.Cause(err)
	case !info.Mode().IsRegular():
		return nil, 0, errors.New("it is not a plain file")
	}
	file, err := f.root.Open(name)
	return file, info.Size(), fileerror.Cause(err)
}

// read returns the contents of a file of at most limit bytes, in buffer.
func (f *folder) read(name string, limit int64, buffer *[]byte) ([]byte, error) {
	file, size, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if size > limit {
		return nil, fmt.Errorf("it has %d bytes, and its contents cannot need more than %d", size, limit)
	}
	data := parallel.Resize(buffer, int(size))
	_, err = io.ReadFull(file, data)
	return data, fileerror.Cause(err)
}

// load is read for a file that the manifest names. A wrong hash is reported, and the contents are
// still returned, so that the fault behind it can be found.
func (f *folder) load(name string, limit int64, buffer *[]byte, found *findings) (data []byte, ok bool) {
	data, err := f.read(name, limit, buffer)
	listed := f.byName[name]
	if listed != nil {
		listed.seen.Store(true)
	}
	if err != nil {
		found.add(name, "%v", err)
		return nil, false
	}
	if f.requireListed(name, found) {
		sum := sha256.Sum256(data)
		listed.compare(int64(len(data)), sum[:], found)
	}
	return data, true
}

func (f *folder) requireListed(name string, found *findings) bool {
	if f.byName[name] == nil {
		found.add(name, "the manifest has no hash for it")
	}
	return f.byName[name] != nil
}

func (l *listedFile) compare(size int64, sum []byte, found *findings) {
	if size != l.Bytes {
		found.add(l.File, "it has changed since the export: %d bytes, and the manifest says %d", size, l.Bytes)
	} else if !strings.EqualFold(hex.EncodeToString(sum), l.SHA256) {
		found.add(l.File, "it has changed since the export: its hash is not the manifest's")
	}
}

// checkUnread hashes the files that belong to no one patch, such as scenes and scripts.
func (f *folder) checkUnread(ctx context.Context, report *Report, progress parallel.Progress) error {
	var unread []*listedFile
	for _, file := range f.files {
		// Godot rewrites its import settings when it first reads them.
		if !file.seen.Load() && !strings.HasSuffix(file.File, ".import") {
			unread = append(unread, file)
		}
	}
	found := make([]findings, len(unread))
	step := progress.Steps(len(unread))
	err := parallel.Each(ctx, len(unread), func(_ *struct{}, i int) error {
		defer step()
		found[i].patch = nowhere
		if err := f.hash(unread[i], &found[i]); err != nil {
			found[i].add(unread[i].File, "%v", err)
		}
		return nil
	})
	for i := range found {
		report.take(&found[i])
	}
	return err
}

func (f *folder) hash(listed *listedFile, found *findings) error {
	file, _, err := f.open(listed.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	size, err := io.Copy(hash, file)
	if err != nil {
		return fileerror.Cause(err)
	}
	listed.compare(size, hash.Sum(nil), found)
	return nil
}
