package meshtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// SharedHeightmap returns the path of a public test file in shared/heightmaps beside the
// checkout. Without it the test is skipped, or fails where CI is set.
func SharedHeightmap(t testing.TB, name string) string {
	t.Helper()
	folder, err := os.Getwd()
	Must(t, err)
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		path := filepath.Join(folder, "shared", "heightmaps", name)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("../shared/heightmaps/%s is missing", name)
	}
	t.Skipf("../shared/heightmaps/%s is missing", name)
	return ""
}

// Program runs another program and returns its output. Without it the test is skipped, or fails where CI is set.
func Program(t testing.TB, name string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil && os.Getenv("CI") == "" {
		t.Skipf("%s is not installed", name)
	}
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), name, args...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s%s", name, args, err, output, complaints.String())
	}
	return string(output)
}
