package ui

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"terrain-editor/io/atomicfile"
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
	defaults := preferences{Width: 1440, Height: 860, path: path}
	defaults.Folder, _ = os.UserHomeDir() // without one, the dialogs choose
	stored := defaults
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &stored) != nil ||
		min(stored.Width, stored.Height) < 200 || max(stored.Width, stored.Height) > 16384 ||
		stored.Scale != 0 && (stored.Scale < 1 || stored.Scale > 4) {
		return &defaults
	}
	return &stored
}

func (p *preferences) save() {
	if p.path == "" {
		return
	}
	err := os.MkdirAll(filepath.Dir(p.path), 0o755)
	if err == nil {
		err = atomicfile.Write(p.path, func(w io.Writer) error { return json.NewEncoder(w).Encode(p) })
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "warning: the window's layout was not kept:", err)
	}
}
