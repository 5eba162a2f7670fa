package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"terrain-editor/mesh/meshtest"
)

// complete returns what a shell is told when Tab is pressed at the end of a line.
func complete(t *testing.T, line string) (words []string, directive string) {
	t.Helper()
	var stdout, stderr strings.Builder
	if run(t.Context(), strings.Split(cobra.ShellCompNoDescRequestCmd+" "+line, " "), &stdout, &stderr) != exitSuccess {
		t.Fatalf("%s: %s", line, &stderr)
	}
	words = strings.Fields(stdout.String())
	return words[:len(words)-1], words[len(words)-1]
}

func TestCompletionSuitsEachArgumentAndFlag(t *testing.T) {
	enterFolderWithRamp(t)
	for _, name := range []string{"export.terrain", "export.txt"} {
		meshtest.Must(t, os.WriteFile(name, nil, 0o666))
	}
	const anyFile, noFile = cobra.ShellCompDirectiveDefault, cobra.ShellCompDirectiveNoFileComp
	for _, test := range []struct {
		line, words string
		directive   cobra.ShellCompDirective
	}{
		{"exp", "export export.terrain", noFile},
		{"maps/", "", anyFile},
		{"convert ", "", anyFile},
		{"convert a b ", "", noFile},
		{"apply a ", "json", cobra.ShellCompDirectiveFilterFileExt},
		{"verify ", "", cobra.ShellCompDirectiveFilterDirs},
		{"verify out ", "", noFile},
		{"verify out --against ", "", anyFile},
		{"export a --out ", "", cobra.ShellCompDirectiveFilterDirs},
		{"export a --preset un", "unity unreal", noFile},
		{"export a --format=r", "r16 r32", noFile},
		{"export a --normals ", "up down", noFile},
		{"export a --max-error ", "", noFile},
		{"info a --height-range ", "", noFile},
		{"info a --rotate ", "90 180 270", noFile},
		{"generate a --preset d", "dunes", noFile},
	} {
		words, directive := complete(t, test.line)
		if strings.Join(words, " ") != test.words || directive != fmt.Sprintf(":%d", test.directive) {
			t.Errorf("%q: got %q %s, want %q :%d", test.line, words, directive, test.words, test.directive)
		}
	}
}

func TestCompletedValuesAreAccepted(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"export --preset", "export --format", "export --mesher", "export --seams", "export --fit", "export --normals",
		"export --encoding", "export --raw-type", "export --rotate",
	} {
		values, _ := complete(t, line+" ")
		if len(values) < 2 || slices.Contains(values, "or") {
			t.Errorf("%s: offers %q", line, values)
		}
		// A value is checked before the input is read, so a good one gets as far as the missing file.
		for _, value := range append(values, "nonsense") {
			got := runLine(t.Context(), line+" "+value+" absent --out out")
			if refused := strings.Contains(got.stderr, value); refused != (value == "nonsense") {
				t.Errorf("%s %s: %+v", line, value, got)
			}
		}
	}
}
