package project

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"terrain-editor/io/atomicfile"
	"terrain-editor/mesh/parallel"
)

// BackupSuffix is added to the name of the file that [Write] replaces.
const BackupSuffix = ".bak"

// DamagedName returns where the next save to path would keep a file that is no whole project. That is
// never a name in use, so neither a good backup nor an earlier damaged file is lost.
func DamagedName(path string) string {
	name := path + ".damaged"
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s.damaged-%d", path, n)
	}
}

// Write saves a project, and keeps the file that it replaces beside it. If it fails or is
// cancelled, a file already at path stays as it was.
func Write(ctx context.Context, path string, p *Project, progress parallel.Progress) error {
	return WriteOver(ctx, path, p, func(*Project) bool { return true }, progress)
}

// WriteOver is [Write] for a caller that understands the optional sections of JSON. It shows usable
// those of the old file, in a Project that holds nothing else. If they are not, that file counts as damaged.
func WriteOver(ctx context.Context, path string, p *Project, usable func(old *Project) bool, progress parallel.Progress) error {
	backup := ""
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		backup = path + BackupSuffix
		if old, err := readFile(path, readOptional); err == nil && !usable(old) || err != nil && !errors.Is(err, errNewer) {
			backup = DamagedName(path)
		}
	}
	return atomicfile.WriteKeeping(path, backup, func(w io.Writer) error { return encode(ctx, w, p, progress) })
}

// readOptional returns only the optional sections of JSON, from a file that passes all its checksums.
func readOptional(file io.ReaderAt, size int64) (*Project, error) {
	entries, err := checkSums(file, size)
	p := new(Project)
	for _, t := range p.texts() {
		for _, e := range entries {
			if err == nil && e.Name == t.name {
				*t.data, err = e.bytes(file)
			}
		}
	}
	return p, err
}
