package export

import (
	"bytes"
	"fmt"
	"path"
	"strings"
	"unicode"

	"terrain-editor/io/export/internal/engine"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/io/model"
)

// copiedModel is a model's files, under their names in the export.
type copiedModel struct {
	entry manifest.Model
	files []model.File
	// placed is the file that the preset's scene or script places.
	placed string
	foot   model.Foot
}

// readModel gives the n-th model a folder of its own. The model and its meta file get plain names, which
// scripts and scenes can hold. The files that it refers to keep theirs.
func (j *job) readModel(n int, nameOrPath string) (copiedModel, error) {
	m, files, err := model.LoadWithFiles(nameOrPath)
	if err != nil {
		return copiedModel{}, err
	}
	extension := path.Ext(files[0].Name)
	name := strings.TrimSuffix(files[0].Name, extension)
	for _, file := range files[1:] {
		// The viewer would refuse the whole export.
		if file.Name != m.Meta && (strings.ContainsAny(file.Name, `\:`) || strings.ContainsFunc(file.Name, unicode.IsControl)) {
			return copiedModel{}, fmt.Errorf("it needs %q, a name that not every system allows", file.Name)
		}
	}
	folder := "models/" + numbered(n, name)
	stem := path.Join(folder, numbered(n, name))

	copied := copiedModel{entry: manifest.Model{Name: name, File: stem + ".gltf"}, foot: m.Foot()}
	if bytes.HasPrefix(files[0].Data, []byte("glTF")) {
		copied.entry.File = stem + ".glb"
	}
	for i, file := range files {
		to := path.Join(folder, file.Name)
		if i == 0 {
			to = copied.entry.File
		} else if file.Name == m.Meta {
			if to = stem + ".meta"; j.Preset == Unity {
				to += ".json" // Unity deletes a .meta file that is not one of its own
			}
			copied.entry.Meta = to
		}
		copied.files = append(copied.files, model.File{Name: to, Data: file.Data})
	}
	if copied.placed = copied.entry.File; j.Preset == Unity || j.Preset == Godot {
		still, err := m.Still(files[0].Data, j.Dressing.Wind.Speed)
		if err != nil {
			return copiedModel{}, err
		}
		if still != nil {
			copied.placed = stem + "_still" + path.Ext(copied.entry.File)
			copied.files = append(copied.files, model.File{Name: copied.placed, Data: still})
		}
	}
	for _, warning := range m.Warnings {
		j.note("A model is copied with a fault: %s.", warning)
	}
	return copied, nil
}

func (j *job) copyModels(put engine.Put) (entries []manifest.Model, err error) {
	for _, copied := range j.outfit.models {
		for _, file := range copied.files {
			if err := put(file.Name, file.Data); err != nil {
				return nil, err
			}
		}
		entries = append(entries, copied.entry)
	}
	return entries, nil
}
