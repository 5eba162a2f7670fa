package engine

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
)

// GodotPatch is the GLB files of one patch. Each has one node, called Name and already in place.
type GodotPatch struct {
	Name      string
	Box       mesh.Box // around every level, relative to the node
	Levels    []manifest.Level
	Collision string // a file, or empty
	Props     []GodotProp
}

// GodotProp is one placed model.
type GodotProp manifest.Prop

// Transform returns the rows of the prop's basis, and then its origin. Godot turns counter-clockwise.
func (p GodotProp) Transform() [12]float64 {
	sin, cos := math.Sincos(-p.Yaw * math.Pi / 180)
	tidy := func(v float64) float64 { return p.Scale * math.Round(v*1e9) / 1e9 }
	return [12]float64{tidy(cos), 0, tidy(sin), 0, p.Scale, 0, tidy(-sin), 0, tidy(cos), p.Position[0], p.Position[1], p.Position[2]}
}

// Begin returns the distance from the patch's centre beyond which a level is shown. From there on
// its error covers two pixels at most, with 1080 lines and Godot's 75 degrees of view.
func (p GodotPatch) Begin(level int) float64 {
	const metresPerMetreOfError = 352
	if level == 0 {
		return 0
	}
	radius := p.Box.Max.Sub(p.Box.Min).Len() / 2
	return math.Ceil(radius + max(p.Levels[level].MaxError*metresPerMetreOfError, p.Begin(level-1), radius))
}

// End returns the distance at which the next level takes over, or 0 for the last.
func (p GodotPatch) End(level int) float64 {
	if level == len(p.Levels)-1 {
		return 0
	}
	return p.Begin(level + 1)
}

// Godot writes a scene, each mesh's import settings and the instructions. dir is the export's folder.
func Godot(put Put, dir string, t Terrain, patches []GodotPatch) error {
	for _, p := range patches {
		for _, level := range p.Levels {
			if err := putImport(put, dir, level.File, ""); err != nil {
				return err
			}
		}
		if p.Collision != "" {
			if err := putImport(put, dir, p.Collision, p.Name); err != nil {
				return err
			}
		}
	}
	scene := struct {
		Patches []GodotPatch
		Models  []manifest.Model
	}{patches, t.Models}
	if len(t.Models) > 0 {
		if err := render(put, "props.gd", "godot.gd", t); err != nil {
			return err
		}
	}
	if err := render(put, "terrain.tscn", "godot.tscn", scene); err != nil {
		return err
	}
	return render(put, instructions, "godot.txt", t)
}

// importSettings keep the borders of patches as they are, and the names of nodes as the scene has them.
var importSettings = []struct {
	line    string
	present *regexp.Regexp
}{
	{"meshes/generate_lods=false", regexp.MustCompile(`(?m)^meshes/generate_lods=\w*`)},
	{"meshes/force_disable_compression=true", regexp.MustCompile(`(?m)^meshes/force_disable_compression=\w*`)},
	{"gltf/naming_version=1", regexp.MustCompile(`(?m)^gltf/naming_version=\w*`)},
}

// putImport writes a mesh's import settings. body names the node that is to collide, if any.
//
// Godot rewrites the file, adding an identifier by which scenes find the mesh. Its version is kept,
// with only our settings put right: otherwise every export would have it import every mesh anew.
func putImport(put Put, dir, file, body string) error {
	const mostBytes = 1 << 20
	file += ".import"
	var text string
	name := filepath.Join(dir, filepath.FromSlash(file))
	if info, err := os.Lstat(name); err == nil && info.Mode().IsRegular() && info.Size() < mostBytes {
		old, _ := os.ReadFile(name) // what cannot be read is written afresh
		text = string(old)
	}
	usable := body == "" || strings.Contains(text, `"generate/physics": true`)
	for _, setting := range importSettings {
		usable = usable && setting.present.MatchString(text)
		text = setting.present.ReplaceAllLiteralString(text, setting.line)
	}
	if usable {
		return put(file, []byte(text))
	}
	data := struct {
		Settings []string
		Body     string
	}{Body: body}
	for _, setting := range importSettings {
		data.Settings = append(data.Settings, setting.line)
	}
	return render(put, file, "godot.import", data)
}
