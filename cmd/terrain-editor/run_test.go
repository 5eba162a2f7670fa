package main

import (
	"context"
	"errors"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"terrain-editor/mesh/meshtest"
)

// outcome is what a command line left behind.
type outcome struct {
	status         int
	stdout, stderr string
}

func runLine(ctx context.Context, line string) outcome {
	var stdout, stderr strings.Builder
	status := run(ctx, strings.Fields(line), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func mustRunLine(t *testing.T, line string) outcome {
	t.Helper()
	got := runLine(t.Context(), line)
	if got.status != exitSuccess {
		t.Fatalf("%s: %+v", line, got)
	}
	return got
}

// enterFolderWithRamp moves to a new folder that holds ramp.png: 6 x 4 and 8-bit, black in the west and white in the east.
func enterFolderWithRamp(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	ramp := image.NewGray(image.Rect(0, 0, 6, 4))
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i % 6 * 51)
	}
	file, err := os.Create("ramp.png")
	meshtest.Must(t, err)
	meshtest.Must(t, errors.Join(png.Encode(file, ramp), file.Close()))
}

func TestMistakesGiveAStatusAndOneMessage(t *testing.T) {
	enterFolderWithRamp(t)
	meshtest.Must(t, os.WriteFile("notes.txt", []byte("hills"), 0o666))
	tests := []struct {
		line   string
		status int
		says   string
	}{
		{"covnert a b", exitUsage, `did you mean "convert"`},
		{"ramp.png ramp.png", exitUsage, "unexpected argument"},
		{"--spacing 2", exitUsage, "none is given"},
		{"info", exitUsage, "FILE is missing"},
		{"convert ramp.png", exitUsage, "OUT is missing"},
		{"info ramp.png --colour", exitUsage, "--colour"},
		{"info ramp.png --height-range 5", exitUsage, "LOW:HIGH"},
		{"info ramp.png --height-range 5:5", exitUsage, "low to high"},
		{"info ramp.png --height-range 0:NaN", exitUsage, "LOW:HIGH"},
		{"info ramp.png --spacing -2", exitUsage, "spacing of -2 m"},
		{"info ramp.png --spacing 1:2:3", exitUsage, "MX:MZ"},
		{"info ramp.png --world-size 0", exitUsage, "positive"},
		{"info ramp.png --world-size 10 --spacing 1", exitUsage, "not both"},
		{"info ramp.png --size 1", exitUsage, "too small"},
		{"info ramp.png --size 60000x60000", exitUsage, "too large"},
		{"info ramp.png --size 9x", exitUsage, "WxH"},
		{"convert ramp.png out.jpg", exitUsage, ".tiff or .bt, and a project's in .terrain"},
		{"convert ramp.png out.r32 --out-range 0:1", exitUsage, "holds metres"},
		{"convert ramp.png out.terrain --out-range 0:1", exitUsage, "holds metres"},
		{"info absent.png", exitFailure, "absent.png"},
		{"info notes.txt", exitFailure, "notes.txt: not a supported"},
		{"convert ramp.png absent/out.png", exitFailure, "cannot write absent/out.png"},
		{"apply ramp.png absent.json out.png", exitFailure, "cannot read absent.json"},
		{"apply ramp.png notes.txt out.png", exitFailure, "cannot read notes.txt"},
	}
	for _, test := range tests {
		got := runLine(t.Context(), test.line)
		if got.status != test.status || got.stdout != "" || !strings.Contains(got.stderr, test.says) ||
			strings.Count(got.stderr, "terrain-editor: ") != 1 || strings.Contains(got.stderr, "--help") != (test.status == exitUsage) {
			t.Errorf("%s: got %+v, want status %d and %q", test.line, got, test.status, test.says)
		}
	}
	if files, err := os.ReadDir("."); err != nil || len(files) != 2 {
		t.Errorf("the folder now holds %v, %v", files, err)
	}
}

func TestHelpIsAResult(t *testing.T) {
	for _, line := range []string{"--help", "help convert", "info -h"} {
		if got := mustRunLine(t, line); !strings.Contains(got.stdout, "--height-range LOW:HIGH") || got.stderr != "" {
			t.Errorf("%s: %+v", line, got)
		}
	}
}

func TestCancellingFailsAndWritesNothing(t *testing.T) {
	enterFolderWithRamp(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := runLine(ctx, "convert ramp.png out.png"); got != (outcome{exitFailure, "", "terrain-editor: cancelled\n"}) {
		t.Errorf("got %+v", got)
	}
	if _, err := os.Stat("out.png"); err == nil {
		t.Error("out.png was written")
	}
}
