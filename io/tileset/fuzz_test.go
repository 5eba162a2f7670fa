package tileset_test

import (
	"encoding/json"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh/meshtest"
)

// unlisted writes an export whose manifest has no hashes, so that changed files reach the decoders.
func unlisted(f *testing.F, format export.Format, scene bool) (dir string, manifest []byte) {
	settings := export.Settings{Format: format, Patch: 3, LODs: 2, Scene: scene, Normals: export.GreenUp, Seams: export.Skirt}
	dir = write(f, rough(f, 6, 3, square), export.Options{Settings: settings})
	edit(f, filepath.Join(dir, "manifest.json"), func(data []byte) []byte {
		var members map[string]json.RawMessage
		meshtest.Must(f, json.Unmarshal(data, &members))
		delete(members, "files")
		data, err := json.Marshal(members)
		meshtest.Must(f, err)
		manifest = data
		return data
	})
	return dir, manifest
}

// playSome loads every part of the first patches, and checks what comes.
func playSome(t *testing.T, dir string) {
	e, err := tileset.Open(t.Context(), dir, tileset.Options{})
	if err != nil {
		return
	}
	defer func() { meshtest.Must(t, e.Close()) }()
	l := e.Layout()
	for _, index := range points(image.Rect(0, 0, 2, 1)) {
		for i := range 6 {
			piece, err := e.Load(t.Context(), tileset.Request{Index: index, Part: tileset.Part(i % 3), Level: i / 3 * 3})
			height := 0.0
			switch {
			case piece == nil && err == nil:
				t.Fatal("there is neither a piece nor an error")
			case piece == nil:
			case piece.Tile != nil && piece.Tile.Cells != l.Region(index).Size():
				t.Fatalf("a tile has %v cells, in a layout of %+v", piece.Tile.Cells, l)
			case piece.Tile != nil:
				height, _, _ = piece.Tile.Ground(1.5, 1e9)
			case piece.Mesh != nil:
				height, _ = piece.Mesh.Ground(1.5, 1e9)
			}
			if math.IsNaN(height) || math.IsInf(height, 0) {
				t.Fatalf("the ground is at %g", height)
			}
		}
	}
}

func FuzzManifest(f *testing.F) {
	dir := f.TempDir()
	for _, format := range []export.Format{export.GLB, export.OBJ, export.PNG, export.R16, export.EXR} {
		own, manifest := unlisted(f, format, format == export.OBJ)
		meshtest.Must(f, os.RemoveAll(filepath.Join(dir, "normals")))
		meshtest.Must(f, os.Remove(filepath.Join(own, "manifest.json")))
		meshtest.Must(f, os.CopyFS(dir, os.DirFS(own)))
		f.Add(manifest)
	}
	listed, err := os.ReadFile(filepath.Join(smallExport(f), "manifest.json"))
	meshtest.Must(f, err)
	f.Add(listed)
	f.Add([]byte(`{"format":1,"width":600,"height":3,"spacing":[1,1],"patch":400,"file_format":"r16","tiles":{"range":[0,1],"scale":1,"shared_edges":true},
		"splat_layout":"grey","materials":[{"metres":1}],"models":[{"file":"lod0/patch_00_00.glb"}],"sea_level":1,
		"patches":[{"heights":[{"file":"a"}],"splat":["normals/patch_00_00.png"],"colour":"lod0/patch_00_00.png","props":"manifest.json"}]}`))
	f.Fuzz(func(t *testing.T, manifest []byte) {
		meshtest.Must(t, os.WriteFile(filepath.Join(dir, "manifest.json"), manifest, 0o666))
		playSome(t, dir)
	})
}

func FuzzGround(f *testing.F) {
	var dirs, paths []string
	for i, format := range []export.Format{export.GLB, export.OBJ, export.PNG, export.R32, export.EXR} {
		dir, _ := unlisted(f, format, false)
		dirs, paths = append(dirs, dir), append(paths, filepath.Join(dir, "lod0", "patch_00_00."+string(format)))
		data, err := os.ReadFile(paths[i])
		meshtest.Must(f, err)
		f.Add(uint8(i), data)
	}
	f.Fuzz(func(t *testing.T, format uint8, data []byte) {
		i := int(format) % len(dirs)
		meshtest.Must(t, os.WriteFile(paths[i], data, 0o666))
		playSome(t, dirs[i])
	})
}
