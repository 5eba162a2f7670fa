package verify

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// specimen is a real export, to be damaged. It has 3 x 3 patches of 16 cells, the last ones smaller.
type specimen struct {
	*testing.T
	*manifest
	dir    string
	source mesh.Surface
}

// middle is the patch that has four neighbours. Its samples run from 16 to 32 each way.
var middle = image.Pt(1, 1)

func newSpecimen(t *testing.T, settings export.Settings) *specimen {
	t.Helper()
	return newDressedSpecimen(t, settings, export.Dressing{})
}

func newDressedSpecimen(t *testing.T, settings export.Settings, dressing export.Dressing) *specimen {
	t.Helper()
	s := &specimen{T: t, dir: t.TempDir(), source: mesh.NewSurface(meshtest.Rough(t, 44, 39, 1), mesh.Spacing{X: 2, Z: 3})}
	settings.Patch = 16
	if settings.Format.IsMesh() && settings.MaxError == nil {
		settings.MaxError = new(1.0)
	}
	_, err := export.Write(t.Context(), s.dir, s.source, export.Options{Settings: settings, Dressing: dressing})
	meshtest.Must(t, err)
	meshtest.Must(t, json.Unmarshal(s.read(manifestName), &s.manifest))
	return s
}

func (s *specimen) entry(p image.Point) *patchEntry {
	return &s.Patches[slices.IndexFunc(s.Patches, func(e patchEntry) bool { return image.Pt(e.X, e.Z) == p })]
}

func (s *specimen) read(name string) []byte {
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	meshtest.Must(s, err)
	return data
}

func (s *specimen) write(name string, data []byte) {
	meshtest.Must(s, os.WriteFile(filepath.Join(s.dir, name), data, 0o666))
}

func (s *specimen) saveManifest() {
	data, err := json.Marshal(s.manifest)
	meshtest.Must(s, err)
	s.write(manifestName, data)
}

// replace writes a file and corrects its hash, so that only its contents can give it away.
func (s *specimen) replace(name string, data []byte) {
	s.write(name, data)
	sum := sha256.Sum256(data)
	s.Files[slices.IndexFunc(s.Files, func(f fileEntry) bool { return f.File == name })] = fileEntry{name, int64(len(data)), hex.EncodeToString(sum[:])}
	s.saveManifest()
}

// editGLB changes the numbers of one level of the middle patch in place.
func (s *specimen) editGLB(level levelEntry, edit func(m *model)) {
	data := s.read(level.File)
	file, err := openGLB(bytes.NewReader(data), int64(len(data)))
	meshtest.Must(s, err)
	var m model
	meshtest.Must(s, file.read(level.Node, 17*17, &m))
	edit(&m)

	g := file.(*glbFile)
	_, start, _ := g.data.Outer()
	bytesOf := func(accessor *int) []byte {
		a := g.Accessors[*accessor]
		return data[start+g.BufferViews[*a.BufferView].ByteOffset+a.ByteOffset:]
	}
	putFloats := func(accessor *int, values []float32) {
		for i, v := range values {
			le.PutUint32(bytesOf(accessor)[4*i:], math.Float32bits(v))
		}
	}
	node, err := pick(g.placed, level.Node)
	meshtest.Must(s, err)
	for n, to := range g.Meshes[node.mesh].Primitives {
		from := []primitive{m.surface, m.skirt}[n]
		putFloats(to.Attributes.Position, from.positions)
		putFloats(to.Attributes.Normal, from.normals)
		putFloats(to.Attributes.UV, from.uvs)
		for i, index := range from.indices {
			le.PutUint16(bytesOf(to.Indices)[2*i:], uint16(index))
		}
	}
	s.replace(level.File, data)
}

// vertexAt returns the number of the vertex on a sample, counted from the patch's corner.
func (s *specimen) vertexAt(p primitive, x, z float32) int {
	for v := range len(p.positions) / 3 {
		if p.positions[3*v] == 2*x && p.positions[3*v+2] == 3*z {
			return v
		}
	}
	s.Fatalf("there is no vertex on sample (%g, %g)", x, z)
	return 0
}

func (s *specimen) verify(against *mesh.Surface) Report {
	s.Helper()
	report, err := Folder(s.Context(), s.dir, Options{Against: against})
	meshtest.Must(s, err)
	return report
}

// expect requires a failure of the patch that has all the phrases.
func (s *specimen) expect(against *mesh.Surface, patch image.Point, phrases ...string) {
	s.Helper()
	report := s.verify(against)
	for _, f := range report.Failures {
		if f.Patch == patch && !slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(f.Problem, p) }) {
			return
		}
	}
	s.Errorf("no failure of patch %v says %q; got %q", patch, phrases, report.Failures)
}

func (s *specimen) expectNone(against *mesh.Surface) {
	s.Helper()
	if report := s.verify(against); report.FailureCount != 0 {
		s.Errorf("got %q, want no failures", report.Failures)
	}
}
