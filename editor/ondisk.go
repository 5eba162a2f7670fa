package editor

import "os"

// edition tells one save of a file from another. It is zero for no file.
type edition struct {
	Bytes    int64 `json:"bytes"`
	Modified int64 `json:"modified"` // nanoseconds since 1970
}

func editionOf(path string) edition {
	info, err := os.Stat(path)
	if err != nil {
		return edition{}
	}
	return edition{info.Size(), info.ModTime().UnixNano()}
}

// replacedAt reports whether the file at path is another edition. One that is gone has nothing to lose.
func (e edition) replacedAt(path string) bool {
	now := editionOf(path)
	return now != edition{} && now != e
}

// ChangedOnDisk reports whether the file at [Document.Path] is no longer the one that was opened
// or last saved, so that saving would replace somebody's work. Recovery does not forget that.
func (d *Document) ChangedOnDisk() bool { return d.edition.replacedAt(d.path) }
