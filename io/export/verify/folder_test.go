package verify

import (
	"bytes"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/mesh/meshtest"
)

func TestAMissingPatchIsFoundUnlessItIsAHole(t *testing.T) {
	s := newSpecimen(t, export.Settings{LODs: 1})
	name := s.entry(middle).Levels[0].File
	meshtest.Must(t, os.Remove(filepath.Join(s.dir, name)))
	s.expect(nil, middle, name, "missing")

	s.Patches = slices.Delete(s.Patches, 4, 5)
	s.saveManifest()
	s.expect(nil, middle, "nothing covers samples (16, 16) to (32, 32)")

	s.Holes = [][2]int{{1, 1}}
	s.saveManifest()
	s.expect(nil, nowhere, name, "missing") // it is still among the files

	s.Files = slices.DeleteFunc(s.Files, func(f fileEntry) bool { return f.File == name })
	s.saveManifest()
	s.expectNone(&s.source)
}

func TestAManifestThatContradictsItselfIsFound(t *testing.T) {
	s := newSpecimen(t, export.Settings{Collision: true})
	s.entry(middle).Levels = s.entry(middle).Levels[:2]
	s.Patches[1].Collision = nil
	s.Patches = append(s.Patches, s.Patches[2], patchEntry{X: 3})
	unlisted := s.Patches[0].Levels[0].File
	s.Files = slices.DeleteFunc(s.Files, func(f fileEntry) bool { return f.File == unlisted })
	s.saveManifest()
	s.expect(nil, middle, "2 levels, and should have 3")
	s.expect(nil, image.Pt(1, 0), "same kinds of file")
	s.expect(nil, image.Pt(2, 0), "listed twice")
	s.expect(nil, nowhere, "(3, 0) lies outside")
	s.expect(nil, image.Pt(0, 0), unlisted, "no hash")
}

func TestScenesAreHashed(t *testing.T) {
	s := newSpecimen(t, export.Settings{Format: export.OBJ, Scene: true, LODs: 1})
	level := s.entry(middle).Levels[0]
	s.write(level.File, bytes.Replace(s.read(level.File), []byte(level.Node), bytes.ToUpper([]byte(level.Node)), 1))
	s.expect(nil, nowhere, level.File, "hash")
	s.expect(nil, middle, level.Node, "the node is missing")
}

func TestNamesMustStayInsideTheFolder(t *testing.T) {
	s, outside := newSpecimen(t, export.Settings{LODs: 1}), t.TempDir()
	level := &s.entry(middle).Levels[0]
	copied := filepath.Join(outside, "patch.glb")
	meshtest.Must(t, os.WriteFile(copied, s.read(level.File), 0o666))
	for _, level.File = range []string{copied, "../" + filepath.Base(outside) + "/patch.glb", `..\patch.glb`} {
		s.saveManifest()
		s.expect(nil, middle, "does not stay inside")
	}
	if err := os.Symlink(copied, filepath.Join(s.dir, "link.glb")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	level.File = "link.glb"
	s.saveManifest()
	s.expect(nil, middle, "link.glb", "escapes")
}

func TestAnInterruptedExportIsReported(t *testing.T) {
	s := newSpecimen(t, export.Settings{LODs: 1})
	stage := ".export-" + strings.Repeat("A", 26)
	meshtest.Must(t, os.Mkdir(filepath.Join(s.dir, stage), 0o777))
	s.write("patch.glb.meta", []byte("an engine's"))
	s.expectNone(nil) // without a journal, nothing was moved

	s.write(stage+"/journal.json", []byte("{}"))
	s.expect(nil, nowhere, stage, "interrupted")
	meshtest.Must(t, os.Remove(filepath.Join(s.dir, manifestName)))
	s.expect(nil, nowhere, stage, "interrupted")
}

// A hash would hide whether the readers notice, so this goes to them directly.
func TestDamagedFilesNeverPanic(t *testing.T) {
	for _, format := range []export.Format{export.GLB, export.OBJ, export.PNG, export.R16, export.R32, export.EXR} {
		t.Run(string(format), func(t *testing.T) {
			s := newSpecimen(t, export.Settings{Format: format, LODs: 1, Seams: export.Skirt, MaxError: new(20.0)})
			folder, err := openFolder(s.dir)
			meshtest.Must(t, err)
			defer folder.close()
			entry := s.entry(middle)
			name := slices.Concat(entry.Levels, []levelEntry{{}})[0].File
			if name == "" {
				name = entry.Heights[0].File
			}
			folder.list(s.Files, &findings{})
			c, w := &checker{manifest: s.manifest, folder: folder, source: &s.source}, new(worker)
			sound := s.read(name)
			noticed := func(data []byte) bool {
				s.write(name, data)
				p, err := c.checkPatch(w, entry)
				meshtest.Must(t, err)
				return slices.ContainsFunc(p.failures, func(f Failure) bool { return !strings.Contains(f.Problem, "changed since") })
			}
			for length := 0; length < len(sound); length += 1 + len(sound)/300 {
				// An OBJ that ends after any face of its skirt is whole; only its seams can tell.
				if !noticed(sound[:length]) && (format != export.OBJ || sound[length-1] != '\n') {
					t.Errorf("%d of %d bytes passed", length, len(sound))
				}
			}
			random := rand.New(rand.NewPCG(3, 4))
			for range 500 {
				data := slices.Clone(sound)
				for range 1 + random.IntN(3) {
					data[random.IntN(len(data))] = "0189-e\x00\x7f\xff"[random.IntN(9)]
				}
				noticed(data)
			}
			if noticed(sound) {
				t.Error("damage left the worker's buffers unfit for a sound file")
			}
		})
	}
}

func TestGodotMayRewriteItsImportSettings(t *testing.T) {
	s := newSpecimen(t, export.Settings{Preset: export.Godot})
	name := s.Patches[0].Levels[0].File + ".import"
	s.write(name, append(s.read(name), "uid=\"uid://b1\"\n"...))
	s.expectNone(nil)
}

func TestAManifestMayHaveAByteOrderMark(t *testing.T) {
	s := newSpecimen(t, export.Settings{LODs: 1})
	path := filepath.Join(s.dir, manifestName)
	data, err := os.ReadFile(path)
	meshtest.Must(t, err)
	meshtest.Must(t, os.WriteFile(path, append([]byte("\ufeff"), data...), 0o666))
	s.expectNone(&s.source)
}
