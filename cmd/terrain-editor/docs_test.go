//go:build cgo && linux

package main

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"terrain-editor/editor"
	"terrain-editor/mesh/meshtest"
)

var (
	codeBlock    = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
	shownCommand = regexp.MustCompile(`^(?:\$ )?(?:bin/)?terrain-editor (.*?)(?:\s+#.*)?$`)
	pageLink     = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
)

func manualPages(t *testing.T) (root string, pages []string) {
	t.Helper()
	root, err := filepath.Abs("../..")
	meshtest.Must(t, err)
	pages, err = filepath.Glob(filepath.Join(root, "docs", "*.md"))
	meshtest.Must(t, err)
	return root, append(pages, filepath.Join(root, "README.md"))
}

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	meshtest.Must(t, err)
	return string(data)
}

// supply makes a file or folder that the manual takes the reader to have.
func supply(t *testing.T, name, page string) {
	t.Helper()
	if _, err := os.Stat(name); err == nil {
		return
	}
	switch name {
	case "island.png", "painted.png", "island.terrain":
		mustRunLine(t, "generate "+name+" --size 129")
	case "patches":
		supply(t, "island.png", page)
		mustRunLine(t, "export island.png --out patches --spacing 2 --height-range 0:320")
	case "n43e042.hgt":
		meshtest.Must(t, os.WriteFile(name, []byte(strings.Repeat("\x01\x02", 1201*1201)), 0o600))
	case "village.json":
		meshtest.Must(t, os.WriteFile(name, []byte(codeBlock.FindAllStringSubmatch(page, 2)[1][2]), 0o600))
	}
}

func TestTheManualsCommandsWork(t *testing.T) {
	root, pages := manualPages(t)
	for _, path := range pages {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, folder := range []string{"assets", "docs"} {
				meshtest.Must(t, os.Symlink(filepath.Join(root, folder), folder))
			}
			page := readText(t, path)
			for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
				var printed string
				for line := range strings.Lines(block[2]) {
					line = strings.TrimSuffix(line, "\n")
					if command := shownCommand.FindStringSubmatch(line); command != nil {
						printed = runShown(t, command[1], page)
					} else if block[1] == "console" && line != "..." && !strings.Contains(printed, line) {
						t.Errorf("%q is not in what was printed:\n%s", line, printed)
					}
				}
			}
			if filepath.Base(path) == "tutorial.md" {
				checkTutorial(t)
			}
		})
	}
}

// runShown runs a command line and returns its output. One that would stay open in a window is only parsed.
func runShown(t *testing.T, line, page string) string {
	t.Helper()
	words, root := strings.Fields(line), newRootCommand()
	if cmd, rest, err := root.Find(words); err == nil && (cmd == root || cmd.Name() == "view") && words[0] != "completion" && words[0] != "--version" {
		meshtest.Must(t, cmd.ParseFlags(rest))
		return ""
	}
	for i, word := range words[1:] {
		if words[0] != "generate" && words[i] != "--out" {
			supply(t, word, page)
		}
	}
	if words[0] == "render" {
		line += " --image-size 160x120" // large pictures are slow in software
	}
	return mustRunLine(t, line).stdout
}

func checkTutorial(t *testing.T) {
	t.Helper()
	d, err := editor.Open(t.Context(), "tutorial.terrain", editor.OpenOptions{})
	meshtest.Must(t, err)
	ground, sea := d.Surface(), d.Scene().SeaLevel
	if ground.At(0, 0) > float32(sea) || ground.Range().High < 100 || d.Flow() == nil || len(d.Props()) < 300 {
		t.Errorf("the island spans %v, with %d props", ground.Range(), len(d.Props()))
	}
	for _, p := range []image.Point{{580, 742}, {585, 756}, {596, 761}, {608, 756}} {
		if rise := ground.At(p.X, p.Y) - ground.At(596, 724); math.Abs(float64(rise)) > 0.01 {
			t.Errorf("the village site rises %v m at %v", rise, p)
		}
	}
	const step = 5 // metres
	along := func(index int, visit func(rise, height float64)) {
		course, last := d.Course(d.PathLayer(), index), math.NaN()
		for metres := 0.0; metres < course.Length(); metres += step {
			at, _ := course.At(metres)
			height, _ := ground.Ground(at[0], at[2])
			visit(height-last, height)
			last = height
		}
	}
	var mouth float64
	along(0, func(rise, height float64) {
		if mouth = height; rise > 0.1 {
			t.Errorf("the river climbs %v m", rise)
		}
	})
	along(1, func(rise, _ float64) {
		if math.Abs(rise) > 0.125*step {
			t.Errorf("the road rises %v m in %v m", rise, step)
		}
	})
	if mouth > sea {
		t.Errorf("the river ends at %v m, above the sea", mouth)
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	_, pages := manualPages(t)
	anchorOf := strings.NewReplacer(" ", "-", "`", "", ",", "", "'", "", ":", "")
	for _, path := range pages {
		for _, link := range pageLink.FindAllStringSubmatch(readText(t, path), -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			data, err := os.ReadFile(target)
			found := err == nil && link[2] == ""
			for _, title := range heading.FindAllStringSubmatch(string(data), -1) {
				found = found || anchorOf.Replace(strings.ToLower(title[1])) == link[2]
			}
			if !found {
				t.Errorf("%s: %s leads nowhere", filepath.Base(path), link[0][1:])
			}
		}
	}
}
