package meshtest

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"terrain-editor/mesh"
)

// LetterF returns ground that no flip or turn leaves the same: an F, upright with north at the top,
// on a plain that rises from -20 m in the north-west. Its stem is 100 m high, its upper arm 150 m and its lower 50 m.
func LetterF(t Failer, width, height int) *mesh.Field {
	return Field(t, width, height, func(x, z int) float32 {
		u, v := float32(x)/float32(width-1), float32(z)/float32(height-1)
		switch {
		case u < 0.2 || v < 0.1:
		case u < 0.35 && v < 0.9:
			return 100
		case u < 0.8 && v < 0.25:
			return 150
		case u < 0.6 && v > 0.4 && v < 0.55:
			return 50
		}
		return -20 + 10*u + 25*v
	})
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
