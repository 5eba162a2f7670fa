package main

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestVersionNamesTheReleaseAndTheCommit(t *testing.T) {
	if got := mustRunLine(t, "--version"); !strings.HasPrefix(got.stdout, "terrain-editor "+release) || got.stderr != "" {
		t.Errorf("got %+v", got)
	}
	commit := debug.BuildSetting{Key: "vcs.revision", Value: "0123456789abcdef"}
	for want, settings := range map[string][]debug.BuildSetting{
		release:                             nil,
		release + " (0123456789)":           {commit, {Key: "vcs.modified", Value: "false"}},
		release + " (0123456789, modified)": {commit, {Key: "vcs.modified", Value: "true"}},
	} {
		if got := versionOf(settings); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
