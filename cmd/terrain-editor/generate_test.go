package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"terrain-editor/editor"
	"terrain-editor/mesh/meshtest"
)

func TestGenerateTakesItsMeasuresFromTheFlags(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, says := range map[string]string{
		"a.r32 --size 33": "33 x 33 samples, spacing 32 m\n",
		"a.tif --size 41x21 --world-size 100 --preset dunes":    "41 x 21 samples, spacing 2.5 m\n",
		"a.png --size 17 --spacing 2:3 --out-range -10:90":      "spacing 2:3 m, height range -10:90 m\n",
		"a.terrain --size 65x33 --height-range -20:80 --seed 4": "65 x 33 samples, spacing 16 m\n",
	} {
		if got := mustRunLine(t, "generate "+line); !strings.HasSuffix(got.stdout, says) || got.stderr != "" {
			t.Errorf("%s: got %+v, want %q", line, got, says)
		}
	}
	document, err := editor.Open(t.Context(), "a.terrain", editor.OpenOptions{})
	meshtest.Must(t, err)
	if s := document.Surface(); s.At(0, 0) != -20 || s.Range().High < 30 || s.Range().High > 80 {
		t.Errorf("the island spans %v, with a corner at %g m", s.Range(), s.At(0, 0))
	}
}

func TestGenerateDependsOnTheSeedAndThePreset(t *testing.T) {
	t.Chdir(t.TempDir())
	generate := func(flags string) []byte {
		mustRunLine(t, "generate out.r32 --size 17 "+flags)
		data, err := os.ReadFile("out.r32")
		meshtest.Must(t, err)
		return data
	}
	first := generate("")
	for flags, same := range map[string]bool{"--seed 1 --preset island --height-range 0:128": true, "--seed 2": false, "--preset hills": false} {
		if bytes.Equal(generate(flags), first) != same {
			t.Errorf("%s: is the land the default one? Want %v", flags, same)
		}
	}
}

func TestGenerateRefusesWrongUsage(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, says := range map[string]string{
		"":                                 "OUT is missing",
		"a.jpg":                            ".terrain",
		"a.png --preset moon":              "island mountains hills canyons dunes",
		"a.png --seed -1":                  "--seed",
		"a.png --size 60000":               "too large",
		"a.png --spacing 1 --world-size 9": "not both",
		"a.png --world-size 1e-9":          "spacing",
		"a.r32 --out-range 0:1":            "holds metres",
	} {
		if got := runLine(t.Context(), "generate "+line); got.status != exitUsage || !strings.Contains(got.stderr, says) {
			t.Errorf("%s: got %+v, want %q", line, got, says)
		}
	}
}
