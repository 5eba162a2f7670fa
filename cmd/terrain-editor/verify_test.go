package main

import (
	"os"
	"strings"
	"testing"

	"terrain-editor/mesh/meshtest"
)

func TestVerify(t *testing.T) {
	enterFolderWithRamp(t)
	mustRunLine(t, "export ramp.png --out out --patch 4 --lods 1 --height-range 0:10")
	expect := func(line string, status int, says string) {
		t.Helper()
		if got := runLine(t.Context(), line); got.status != status || !strings.Contains(got.stdout+got.stderr, says) {
			t.Errorf("%s: got %+v, want status %d and %q", line, got, status, says)
		}
	}
	expect("verify out", exitSuccess, "Verified out: 2 patches, 1 seam, 3 files; add --against")
	expect("verify out --against ramp.png --height-range 0:10", exitSuccess, "24 samples, largest error")
	expect("verify out --against ramp.png --height-range 0:20", exitFailure, "patch (1, 0): lod0/patch_01_00.glb: ")
	expect("verify out --against ramp.png --size 9", exitFailure, "exported from 6 x 4 samples")
	expect("verify out --against absent.png", exitFailure, "absent.png")
	expect("verify out --spacing 2", exitUsage, "--against")
	expect("verify", exitUsage, "DIR is missing")
	expect("verify .", exitFailure, "manifest.json")

	meshtest.Must(t, os.Remove("out/lod0/patch_00_00.glb"))
	expect("verify out", exitFailure, "patch (0, 0): lod0/patch_00_00.glb: the file is missing\nterrain-editor: out: 1 failure\n")
}
