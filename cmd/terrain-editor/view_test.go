package main

import (
	"bytes"
	"strings"
	"testing"
)

func TestViewRefusesBeforeOpeningAWindow(t *testing.T) {
	empty := t.TempDir()
	for _, test := range []struct {
		args   []string
		status int
		phrase string
	}{
		{nil, exitUsage, "DIR|URL is missing"},
		{[]string{empty}, exitFailure, "not an export"},
		{[]string{empty, "--generate", "hills"}, exitUsage, "not both"},
		{[]string{empty, "--seed", "2"}, exitUsage, "go with --generate"},
		{[]string{"--generate", "moon"}, exitUsage, "mountains"},
		{[]string{"--generate", "hills", "--baked"}, exitUsage, "no colour tiles"},
		{[]string{empty, "--view-distance", "NaN"}, exitUsage, "positive length"},
		{[]string{empty, "--memory", "0"}, exitUsage, "from 1 to"},
		{[]string{empty, "--finest", "16"}, exitUsage, "from 0 to 15"},
	} {
		if newViewCommand().DisableFlagParsing {
			test.status, test.phrase = exitFailure, "CGO_ENABLED=0"
		}
		var output bytes.Buffer
		if status := run(t.Context(), append([]string{"view"}, test.args...), &output, &output); status != test.status || !strings.Contains(output.String(), test.phrase) {
			t.Errorf("view %q ended with %d and %q, want %d and %q", test.args, status, &output, test.status, test.phrase)
		}
	}
}
