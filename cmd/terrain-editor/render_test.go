//go:build cgo && linux

// Other systems open windows only on the main thread, or have no DISPLAY to take away.

package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"terrain-editor/mesh/meshtest"
)

func TestRenderWritesAPictureThatFollowsItsFlags(t *testing.T) {
	enterFolderWithRamp(t)
	seen := map[string]string{}
	for _, flags := range []string{
		"", "--overlay wireframe,variance", "--top", "--yaw 90 --pitch -50", "--at 900:300 --zoom 3", "--style lines",
		"--style lines --full-mesh", "--sea-level 60", "--sun-azimuth 90 --sun-elevation 5",
	} {
		got := mustRunLine(t, "render ramp.png --out out.png --image-size 240x150 "+flags)
		data, err := os.ReadFile("out.png")
		meshtest.Must(t, err)
		picture, err := png.Decode(bytes.NewReader(data))
		meshtest.Must(t, err)
		if picture.Bounds().Size() != image.Pt(240, 150) || !strings.Contains(got.stdout, "240 x 150") {
			t.Errorf("%q: a picture of %v, and %+v", flags, picture.Bounds(), got)
		}
		if other, same := seen[string(data)]; same {
			t.Errorf("%q draws the same as %q", flags, other)
		}
		seen[string(data)] = flags
	}
}

func TestRenderExplainsMistakes(t *testing.T) {
	enterFolderWithRamp(t)
	t.Setenv("DISPLAY", "")
	for _, c := range []struct {
		flags   string
		status  int
		message string
	}{
		{"--out out.png", exitFailure, "xvfb-run"},
		{"", exitUsage, "--out is missing"},
		{"--out out.jpg", exitUsage, ".png"},
		{"--out ./ramp.png", exitUsage, "would replace the heightmap"},
		{"--out out.png --overlay wire", exitUsage, `not "wire"`},
		{"--out out.png --overlay slope,depth", exitUsage, "choose one"},
		{"--out out.png --style dots", exitUsage, `not "dots"`},
		{"--out out.png --image-size 0x10", exitUsage, "8192"},
		{"--out out.png --zoom NaN", exitUsage, "want a number"},
		{"--out out.png --top --yaw 3", exitUsage, "top yaw"},
		{"--out out.png --at -5:0", exitFailure, "is not on ramp.png"},
		{"--out out.png --bookmark bay", exitFailure, `no bookmark named "bay"`},
	} {
		if got := runLine(t.Context(), "render ramp.png "+c.flags); got.status != c.status || !strings.Contains(got.stderr, c.message) {
			t.Errorf("%q: %+v; want status %d and %q", c.flags, got, c.status, c.message)
		}
	}
	if _, err := os.Stat("out.png"); err == nil {
		t.Error("a failed command left a picture")
	}
}

func TestRenderShowsAProjectsDressingAndWarnsOfWhatIsMissing(t *testing.T) {
	enterFolderWithRamp(t)
	meshtest.Must(t, os.WriteFile("dress.json", []byte(`[
		{"op": "set-materials", "materials": [{"name": "Moss", "colour": "moss.png", "metres": 300}]},
		{"op": "set-drape", "path": "ramp.png", "opacity": 0.5},
		{"op": "add-props", "props": [{"model": "hut.glb", "x": 600, "z": 400, "scale": 50}]},
		{"op": "stroke", "brush": "protect", "radius": 400, "strength": 1, "points": [[300, 300, 0], [300, 300, 2]]}]`), 0o666))
	mustRunLine(t, "apply ramp.png dress.json dressed.terrain")
	seen := map[string]string{}
	for flags, warnings := range map[string][2]bool{"": {true, true}, "--no-props": {true, false}, "--no-materials": {false, true}, "--overlay mask": {true, true}} {
		got := mustRunLine(t, "render dressed.terrain --top --out out.png --image-size 120x80 "+flags)
		if warnings != [2]bool{strings.Contains(got.stderr, "moss.png"), strings.Contains(got.stderr, "hut.glb")} {
			t.Errorf("%q warns %q", flags, got.stderr)
		}
		data, err := os.ReadFile("out.png")
		meshtest.Must(t, err)
		if other, same := seen[string(data)]; same {
			t.Errorf("%q draws the same as %q", flags, other)
		}
		seen[string(data)] = flags
	}
}
