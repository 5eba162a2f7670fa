package verify

import (
	"bytes"
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// FuzzReaders gives every reader the same bytes, and holds each to what it promises the checks.
func FuzzReaders(f *testing.F) {
	size := image.Pt(3, 3)
	ground := mesh.NewSurface(meshtest.Rough(f, size.X, size.Y, 1), mesh.Spacing{X: 1, Z: 1})
	for _, format := range []export.Format{export.GLB, export.OBJ, export.PNG, export.R16, export.R32, export.EXR} {
		dir, settings := f.TempDir(), export.Settings{Format: format, Seams: export.Skirt}
		_, err := export.Write(f.Context(), dir, ground, export.Options{Settings: settings})
		meshtest.Must(f, err)
		for _, name := range []string{"lod0/patch_00_00." + string(format), manifestName} {
			data, err := os.ReadFile(filepath.Join(dir, name))
			meshtest.Must(f, err)
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"a.glb", "a.obj"} {
			var m model
			if file, err := openMeshFile(name, bytes.NewReader(data), int64(len(data))); err == nil && file.read("", size.X*size.Y, &m) == nil {
				requireConsistent(t, m.surface)
				requireConsistent(t, m.skirt)
			}
		}
		for _, name := range []string{"a.png", "a.r16", "a.r32", "a.exr"} {
			values := 0
			err := new(rasterReader).readHeights(name, data, size, func(_ int, row []float32, _ bool) { values += len(row) })
			if err == nil && values != size.X*size.Y {
				t.Errorf("%s gave %d values", name, values)
			}
		}
		if s, err := readSlice("a.png", data, true); err == nil && image.Pt(len(s.rim.sides[north]), len(s.rim.sides[west])) != s.size {
			t.Errorf("the rim does not fit %v", s.size)
		}
		if m := new(manifest); json.Unmarshal(data, m) == nil && m.check() == nil {
			if corner := m.region(m.grid().Sub(image.Pt(1, 1))); corner.Max != m.size() || min(corner.Dx(), corner.Dy()) < 2 {
				t.Errorf("the last patch of %v samples is %v", m.size(), corner)
			}
		}
	})
}

func requireConsistent(t *testing.T, p primitive) {
	t.Helper()
	vertices := len(p.positions) / 3
	if len(p.positions)%3 != 0 || len(p.indices)%3 != 0 ||
		len(p.normals) != 0 && len(p.normals) != 3*vertices || len(p.uvs) != 0 && len(p.uvs) != 2*vertices ||
		slices.ContainsFunc(p.indices, func(i uint32) bool { return int64(i) >= int64(vertices) }) {
		t.Errorf("the lists disagree: %+v", p)
	}
}
