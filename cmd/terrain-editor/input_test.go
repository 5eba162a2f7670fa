package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"terrain-editor/mesh/meshtest"
)

func TestRepairFlagsOnHeightmapsAndProjects(t *testing.T) {
	enterFolderWithRamp(t)
	const ramp = "ramp.png --spacing 2:4 --height-range 0:100 "
	mustRunLine(t, "convert "+ramp+"ramp.terrain")
	for flags, want := range map[string]contractFacts{
		"--crop 2:0:4:8":                      {3, 3, [2]float64{2, 4}, 20, 60},
		"--crop 2.4:0:4:8 --flip-x --flip-z":  {3, 3, [2]float64{2, 4}, 20, 60},
		"--crop 1:1:5:10 --size 11":           {11, 11, [2]float64{0.5, 1}, 10, 60},
		"--crop 2:0:4:8 --invert":             {3, 3, [2]float64{2, 4}, 40, 80},
		"--crop 2:0:4:8 --lowest-to-zero":     {3, 3, [2]float64{2, 4}, 0, 40},
		"--rotate -90 --curve 0:0.25,1:0.5":   {4, 6, [2]float64{4, 2}, 25, 50},
		"--square-cells --max-samples 100x10": {6, 7, [2]float64{2, 2}, 0, 100},
	} {
		for _, file := range []string{ramp, "ramp.terrain "} {
			if got := factsOf(t, file+flags); got != want {
				t.Errorf("%s%s: got %+v, want %+v", file, flags, got, want)
			}
		}
	}
}

func TestBadInputFlagsAreExplained(t *testing.T) {
	enterFolderWithRamp(t)
	mustRunLine(t, "convert ramp.png ramp.terrain")
	for line, want := range map[string]outcome{
		"ramp.png --crop 1:2:3":                   {status: exitUsage, stderr: "X:Z:WIDTH:DEPTH"},
		"ramp.png --crop 0:0:9000:300":            {status: exitFailure, stderr: "1280 x 768 m"},
		"ramp.png --crop 0:0:10:300":              {status: exitFailure, stderr: "less than one cell"},
		"ramp.png --rotate 45":                    {status: exitUsage, stderr: "90, 180 or 270"},
		"ramp.png --curve 0:0,2:1":                {status: exitUsage, stderr: "between 0 and 1"},
		"ramp.png --encoding srgb":                {status: exitUsage, stderr: "terrarium"},
		"ramp.png --raw-type u12":                 {status: exitUsage, stderr: "u16le"},
		"ramp.png --raw-size 1x9":                 {status: exitUsage, stderr: "too small"},
		"ramp.png --nodata none":                  {status: exitUsage, stderr: "-9999"},
		"ramp.png --max-samples 20":               {status: exitFailure, stderr: "limit"},
		"ramp.terrain --max-samples 20":           {status: exitFailure, stderr: "limit"},
		"ramp.terrain --single-tile --nodata -99": {status: exitSuccess, stderr: "ignored"},
	} {
		if got := runLine(t.Context(), "info "+line); got.status != want.status || !strings.Contains(got.stderr, want.stderr) {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}

func TestInfoDiagnoses(t *testing.T) {
	enterFolderWithRamp(t)
	var facts struct {
		Assumed   []string `json:"assumed"`
		Voids     int      `json:"voids"`
		Histogram []int    `json:"histogram"`
	}
	meshtest.Must(t, json.Unmarshal([]byte(mustRunLine(t, "info ramp.png --json").stdout), &facts))
	if facts.Assumed == nil || facts.Voids != 0 || !slices.Equal(facts.Histogram, []int{4, 0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4}) {
		t.Errorf("got %+v", facts)
	}
	if got := mustRunLine(t, "info ramp.png --nodata 102").stdout; !strings.Contains(got, "Voids filled  4") || !strings.Contains(got, "16.7% ####") {
		t.Errorf("got %s", got)
	}
}

func TestMaxSamplesRaisesTheLimitOnSize(t *testing.T) {
	t.Chdir(t.TempDir())
	if got := runLine(t.Context(), "info absent.png --size 20000"); got.status != exitUsage || !strings.Contains(got.stderr, "--max-samples 20000x20000") {
		t.Errorf("got %+v", got)
	}
	if got := runLine(t.Context(), "info absent.png --size 20000 --max-samples 20000x20000"); !strings.Contains(got.stderr, "cannot read absent.png") {
		t.Errorf("got %+v", got)
	}
}
