// Package staging replaces our files in a folder as one step, and leaves all others alone.
//
// A manifest in the folder lists the files that are ours. Changed files are first written to a
// hidden folder inside it, the stage. Then a journal is written there, the files are renamed into
// place, and the manifest is replaced last. Until the journal exists the stage can be thrown
// away; from then on, the update can be completed from it any number of times.
package staging

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"terrain-editor/io/internal/manifest"
)

// File identifies the contents of one file.
type File = manifest.File

func describe(name string, data []byte) File {
	sum := sha256.Sum256(data)
	return File{Name: name, Bytes: int64(len(data)), SHA256: hex.EncodeToString(sum[:])}
}

// mostSyncs is how many staged files may be waiting for the disk while more are made.
const mostSyncs = 32

// Update is a replacement in preparation.
type Update struct {
	folder   folder
	stage    string
	manifest string
	created  []string        // folders that Begin made, deepest first
	owned    map[string]File // as the old manifest lists them, and itself
	pending  bool            // a journal waits to be completed
	ledger   Ledger          // from an earlier update
	syncs    errgroup.Group  // of the staged files

	mutex   sync.Mutex
	seen    Ledger
	files   map[string]File
	changed []move
}

// Begin opens or creates the folder dir and completes any interrupted update. If the folder has a
// file named manifest, list returns the files that it claims. The ledger may be nil. The caller
// must call Close.
func Begin(dir, manifest string, list func(manifest []byte) ([]File, error), ledger Ledger) (*Update, error) {
	u := &Update{
		stage: stagePrefix + rand.Text(), manifest: manifest, created: missingFolders(dir),
		owned: map[string]File{}, files: map[string]File{}, ledger: ledger, seen: Ledger{},
	}
	u.syncs.SetLimit(mostSyncs)
	if err := u.open(dir, list); err != nil {
		u.Close()
		return nil, err
	}
	return u, nil
}

func (u *Update) open(dir string, list func([]byte) ([]File, error)) (err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return plain("creating the folder", err)
	}
	if u.folder.Root, err = os.OpenRoot(dir); err != nil {
		return plain("opening the folder", err)
	}
	if err := u.folder.settleStages(); err != nil {
		return err
	}
	if err := u.readManifest(list); err != nil {
		return err
	}
	return plain("writing in the folder", u.folder.Mkdir(u.stage, 0o777))
}

func (u *Update) readManifest(list func([]byte) ([]File, error)) error {
	data, err := u.folder.read(u.manifest)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	files, err := list(data)
	if err != nil {
		return err
	}
	for _, file := range files {
		if !fs.ValidPath(file.Name) {
			return fmt.Errorf("%s lists %q, which is not a path inside the folder", u.manifest, file.Name)
		}
		u.owned[file.Name] = file
	}
	u.owned[u.manifest] = describe(u.manifest, data)
	return nil
}

// Put stages a file, unless the folder has it already. It is safe for concurrent use.
func (u *Update) Put(name string, data []byte) (File, error) {
	_, owned := u.owned[name]
	m := move{File: describe(name, data), Replaces: owned}
	if u.Keep(m.File) {
		return m.File, nil
	}
	if err := u.folder.checkRoom(m); err != nil {
		return File{}, err
	}
	file, err := u.folder.start(stagedName(u.stage, name), data)
	if err != nil {
		return File{}, plain("writing "+name, err)
	}
	info, err := file.Stat()
	u.syncs.Go(func() error { return plain("writing "+name, finish(file)) })
	if err != nil {
		return File{}, plain("writing "+name, err)
	}
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.files[name], u.seen[name], u.changed = m.File, sighting{m.File, info}, append(u.changed, m)
	return m.File, nil
}

// Keep reports whether the folder has exactly this file, which then counts as put.
// It is safe for concurrent use.
func (u *Update) Keep(file File) bool {
	info, err := u.folder.Lstat(file.Name)
	if err != nil || !u.ledger.vouchesFor(file, info) && !u.folder.holds(file) {
		return false
	}
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.files[file.Name], u.seen[file.Name] = file, sighting{file, info}
	return true
}

// Rewritten returns the number of files that the folder did not have already.
func (u *Update) Rewritten() int { return len(u.changed) }

// Files returns what has been put, in order of name.
func (u *Update) Files() []File {
	return slices.SortedFunc(maps.Values(u.files), func(a, b File) int { return strings.Compare(a.Name, b.Name) })
}

// Commit makes the files put, and manifest, the folder's own. Its former files go.
// Once files have begun to move, the end of ctx no longer stops it.
func (u *Update) Commit(ctx context.Context, manifest []byte) error {
	j, err := u.prepare(ctx, manifest)
	if err != nil {
		return err
	}
	if err := u.folder.complete(u.stage, j); err != nil {
		return fmt.Errorf("%w; the export is half in place, and the next one will complete it", err)
	}
	u.pending = false
	return nil
}

// stale returns the files that were ours and have not been put. On a disk that ignores case, one
// may have been put under another spelling.
func (u *Update) stale() (files []File) {
	spellings := map[string]fs.FileInfo{}
	for name := range u.files {
		if _, owned := u.owned[name]; !owned {
			spellings[strings.ToLower(name)] = u.seen[name].info
		}
	}
	for _, name := range slices.Sorted(maps.Keys(u.owned)) {
		if _, kept := u.files[name]; kept {
			continue
		}
		if put := spellings[strings.ToLower(name)]; put != nil {
			if info, err := u.folder.Lstat(name); err == nil && os.SameFile(info, put) {
				continue
			}
		}
		files = append(files, u.owned[name])
	}
	return files
}

// prepare does everything up to and including the journal.
func (u *Update) prepare(ctx context.Context, manifest []byte) (journal, error) {
	slices.SortFunc(u.changed, func(a, b move) int { return strings.Compare(a.Name, b.Name) })
	files := len(u.changed)
	if _, err := u.Put(u.manifest, manifest); err != nil {
		return journal{}, err
	}
	if err := u.syncs.Wait(); err != nil {
		return journal{}, err
	}
	j := journal{Files: u.changed[:files], Stale: u.stale(), Manifest: u.changed[files:]}
	// A folder that refuses files must show it now, while giving up is still harmless.
	for _, dir := range j.folders() {
		if err := u.folder.probe(path.Join(dir, u.stage+".probe")); err != nil {
			return journal{}, plain("writing in "+dir, err)
		}
	}
	if err := ctx.Err(); err != nil {
		return journal{}, err
	}
	if err := u.folder.writeJournal(u.stage, j); err != nil {
		return journal{}, plain("writing the journal", err)
	}
	u.pending = true
	u.forgetRecent()
	return j, nil
}

// Close discards what was not committed. What it cannot remove, the next update does.
func (u *Update) Close() {
	_ = u.syncs.Wait() // Commit reports their errors
	if u.folder.Root != nil {
		if !u.pending {
			_ = u.folder.RemoveAll(u.stage)
		}
		_ = u.folder.Close() // it was opened for reading
	}
	for _, dir := range u.created {
		_ = os.Remove(dir) // only if it is still empty
	}
}
