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

	"terrain-editor/brush"
)

// LoadPattern returns the built-in footprint or stamp of this name, or else the heightmap or
// project at this path as one. A file's pattern is named by its absolute path.
func LoadPattern(ctx context.Context, nameOrPath string) (*brush.Pattern, error) {
	if pattern := brush.Builtin(nameOrPath); pattern != nil {
		return pattern, nil
	}
	path, err := filepath.Abs(nameOrPath)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		names := rows(slices.Concat(brush.Footprints(), brush.Stamps()), (*brush.Pattern).Name)
		return nil, fmt.Errorf("cannot read %s: there is no such file, and the built-in patterns are %s", nameOrPath, strings.Join(names, ", "))
	}
	d, err := Open(ctx, path, OpenOptions{})
	if err != nil {
		return nil, err
	}
	return brush.NewPattern(path, d.state.composite)
}
