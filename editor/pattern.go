package editor

import (
	"context"
	"path/filepath"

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
	d, err := Open(ctx, path, OpenOptions{})
	if err != nil {
		return nil, err
	}
	return brush.NewPattern(path, d.state.composite)
}
