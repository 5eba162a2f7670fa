package staging

import (
	"io/fs"
	"maps"
	"os"
	"path"
)

// Ledger remembers files by name, so that a later update need not read those whose identity, size
// and time are still the same.
type Ledger map[string]sighting

type sighting struct {
	File
	info fs.FileInfo
}

func (l Ledger) vouchesFor(file File, now fs.FileInfo) bool {
	s, ok := l[file.Name]
	return ok && s.File == file && os.SameFile(s.info, now) && now.Size() == file.Bytes && now.ModTime().Equal(s.info.ModTime())
}

// Ledger describes the files of an update that has been committed.
func (u *Update) Ledger() Ledger { return u.seen }

// forgetRecent drops the files that are no older than the journal. The disk's clock may be so
// coarse that another write would leave their time as it is.
func (u *Update) forgetRecent() {
	journal, err := u.folder.Lstat(path.Join(u.stage, journalName))
	maps.DeleteFunc(u.seen, func(_ string, s sighting) bool {
		return err != nil || !s.info.ModTime().Before(journal.ModTime())
	})
}
