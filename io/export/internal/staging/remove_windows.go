package staging

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// errInvalidFunction is how Wine 8 refuses the call that os.Root and os.RemoveAll delete with.
// The methods below then turn to the older call of os.Remove.
const errInvalidFunction = syscall.Errno(1)

func (f folder) Remove(name string) error {
	err := f.Root.Remove(name)
	if errors.Is(err, errInvalidFunction) { // the root has opened it, so it lies inside
		return os.Remove(filepath.Join(f.Name(), name))
	}
	return err
}

func (f folder) RemoveAll(name string) error {
	if err := f.Root.RemoveAll(name); !errors.Is(err, errInvalidFunction) {
		return err
	}
	var names []string
	err := fs.WalkDir(f.FS(), name, func(found string, _ fs.DirEntry, err error) error {
		names = append(names, found)
		return err
	})
	for _, found := range slices.Backward(names) {
		err = errors.Join(err, f.Remove(found))
	}
	return err
}
