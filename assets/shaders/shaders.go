// Package shaders holds the viewport's GLSL.
package shaders

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed *.glsl *.vert *.geom *.frag
var files embed.FS

// Source returns the named shader ready to compile: after a version line and a #define for
// each of defines, and with each line `#include "file"` replaced by that file.
func Source(name string, defines []string) (string, error) {
	var source strings.Builder
	source.WriteString("#version 410 core\n")
	for _, define := range defines {
		source.WriteString("#define " + define + "\n")
	}
	err := include(&source, name)
	return source.String(), err
}

func include(source *strings.Builder, name string) error {
	text, err := files.ReadFile(name)
	if err != nil {
		return fmt.Errorf("shaders: %w", err)
	}
	for line := range strings.Lines(string(text)) {
		if quoted, ok := strings.CutPrefix(line, "#include "); !ok {
			source.WriteString(line)
		} else if err := include(source, strings.Trim(quoted, "\"\r\n")); err != nil {
			return err
		}
	}
	return nil
}
