package main

import (
	"encoding/json"
	"strings"
	"testing"

	"terrain-editor/mesh/meshtest"
)

// contractFacts is the part of info's JSON that scripts rely on, spelled out again so that a renaming fails.
type contractFacts struct {
	Width   int        `json:"width"`
	Height  int        `json:"height"`
	Spacing [2]float64 `json:"spacing"`
	Min     float64    `json:"min"`
	Max     float64    `json:"max"`
}

func factsOf(t *testing.T, fileAndFlags string) contractFacts {
	t.Helper()
	var facts contractFacts
	meshtest.Must(t, json.Unmarshal([]byte(mustRunLine(t, "info --json "+fileAndFlags).stdout), &facts))
	return facts
}

func TestInfoFollowsTheInputFlags(t *testing.T) {
	enterFolderWithRamp(t)
	for flags, want := range map[string]contractFacts{
		"":                                     {6, 4, [2]float64{256, 256}, 0, 160},
		"--height-range -50:-10 --spacing 2:3": {6, 4, [2]float64{2, 3}, -50, -10},
		"--height-range=-.5:1e3":               {6, 4, [2]float64{256, 256}, -0.5, 1000},
		"--world-size 40":                      {6, 4, [2]float64{8, 8}, 0, 5},
		"--spacing 8 --size 11x13":             {11, 13, [2]float64{4, 2}, 0, 5},
		"--spacing 8 --size 17":                {17, 17, [2]float64{2.5, 1.5}, 0, 5},
	} {
		if got := factsOf(t, "ramp.png "+flags); got != want {
			t.Errorf("%q: got %+v, want %+v", flags, got, want)
		}
	}
}

func TestInfoKeepsResultsAndWarningsApart(t *testing.T) {
	enterFolderWithRamp(t)
	got := mustRunLine(t, "--height-range -5:250 info ramp.png")
	if !strings.Contains(got.stdout, "PNG, 8-bit grey") || !strings.Contains(got.stdout, "-5 to 250 m") || strings.Contains(got.stdout, "steps") ||
		!strings.HasPrefix(got.stderr, "warning: ramp.png: 8-bit heights make steps of 1 m") {
		t.Errorf("got %+v", got)
	}
	if got := mustRunLine(t, "info ramp.png --json"); !strings.Contains(got.stdout, "8-bit heights") {
		t.Errorf("the JSON lacks the warning: %s", got.stdout)
	}
	mustRunLine(t, "convert ramp.png fine.png --size 50")
	if got := mustRunLine(t, "info fine.png --json"); !strings.Contains(got.stdout, `"warnings": []`) || got.stderr != "" {
		t.Errorf("got %+v", got)
	}
}
