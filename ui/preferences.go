package ui

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"terrain-editor/io/atomicfile"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// preferences is what the window remembers between runs.
type preferences struct {
	Width        int      `json:"width"` // at 100%
	Height       int      `json:"height"`
	Scale        float32  `json:"scale"` // zero follows the display
	HiddenPanels []string `json:"hidden_panels"`
	Folder       string   `json:"folder"`       // of the last file opened or saved
	Layout       string   `json:"layout"`       // ImGui's own text
	LayoutScale  float32  `json:"layout_scale"` // the percentage that Layout was made at

	Recent      []string          `json:"recent"` // the latest first
	Reopen      bool              `json:"reopen"` // the latest project, at the start
	Welcomed    bool              `json:"welcomed"`
	MouseSpeed  float64           `json:"mouse_speed"` // of orbiting and looking; 1 is usual
	InvertLook  bool              `json:"invert_look"`
	InvertWheel bool              `json:"invert_wheel"`
	Quality     string            `json:"quality"` // a label of qualityOptions; empty suits the driver
	Keys        map[string]string `json:"keys"`    // by a command's label; empty is no key
	Presets     []preset          `json:"presets"`

	path string
}

func preferencesPath() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "terrain-editor", "preferences.json")
}

// loadPreferences falls back to the defaults, since no work is kept in the file.
func loadPreferences(path string) *preferences {
	defaults := preferences{Width: 1440, Height: 860, MouseSpeed: 1, path: path}
	defaults.Folder, _ = os.UserHomeDir() // without one, the dialogs choose
	stored := defaults
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &stored) != nil ||
		min(stored.Width, stored.Height) < 200 || max(stored.Width, stored.Height) > 16384 ||
		stored.Scale != 0 && (stored.Scale < 1 || stored.Scale > 4) {
		return &defaults
	}
	if !(stored.MouseSpeed >= slowestMouse && stored.MouseSpeed <= fastestMouse) {
		stored.MouseSpeed = 1
	}
	return &stored
}

const slowestMouse, fastestMouse = 0.25, 4

func (p *preferences) quality(usual render.Quality) render.Quality {
	if i := slices.IndexFunc(qualityOptions, func(o widget.Option[render.Quality]) bool { return o.Label == p.Quality }); i >= 0 {
		return qualityOptions[i].Value
	}
	return usual
}

// remember puts a file that was opened or saved at the top of the recent ones.
func (p *preferences) remember(path string) {
	const most = 10
	absolute, err := filepath.Abs(path)
	if err != nil {
		return
	}
	p.Folder = filepath.Dir(absolute)
	p.Recent = slices.Insert(slices.DeleteFunc(p.Recent, func(other string) bool { return other == absolute }), 0, absolute)
	p.Recent = p.Recent[:min(len(p.Recent), most)]
	p.save()
}

func (p *preferences) save() {
	if p.path == "" {
		return
	}
	err := os.MkdirAll(filepath.Dir(p.path), 0o755)
	if err == nil {
		err = atomicfile.Write(p.path, func(w io.Writer) error {
			encoder := json.NewEncoder(w)
			encoder.SetIndent("", "  ")
			return encoder.Encode(p)
		})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "warning: the preferences were not kept:", err)
	}
}
