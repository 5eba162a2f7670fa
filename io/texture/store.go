package texture

import (
	"fmt"
	"os"
	"runtime"

	"terrain-editor/io/internal/fileerror"
)

// store holds bytes in memory, or in a temporary file if there are many.
type store struct {
	memory  []byte
	file    *os.File
	discard func() // frees the file now, and not when the store is collected
}

func newStore(bytes, mostInMemory int64) (*store, error) {
	if bytes <= mostInMemory {
		return &store{memory: make([]byte, bytes), discard: func() {}}, nil
	}
	file, err := os.CreateTemp("", "terrain-editor-picture-")
	if err != nil {
		return nil, storeError(err)
	}
	// An open file that is removed leaves nothing behind, even after a crash. Windows refuses that.
	removed := os.Remove(file.Name()) == nil
	s := &store{file: file, discard: func() {
		_ = file.Close() // nothing in it is wanted
		if !removed {
			_ = os.Remove(file.Name())
		}
	}}
	runtime.AddCleanup(s, func(discard func()) { discard() }, s.discard)
	return s, nil
}

func storeError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot keep a large image in the temporary folder %s: %w", os.TempDir(), fileerror.Cause(err))
}

func (s *store) write(src []byte, offset int64) error {
	if s.file == nil {
		copy(s.memory[offset:], src)
		return nil
	}
	defer runtime.KeepAlive(s)
	_, err := s.file.WriteAt(src, offset)
	return storeError(err)
}

func (s *store) read(dst []byte, offset int64) error {
	if s.file == nil {
		copy(dst, s.memory[offset:])
		return nil
	}
	defer runtime.KeepAlive(s)
	_, err := s.file.ReadAt(dst, offset)
	return storeError(err)
}
