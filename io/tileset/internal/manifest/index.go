package manifest

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"unsafe"

	"terrain-editor/io/tileset/internal/store"
)

// File is one of the export's files.
type File struct {
	Name   string
	Bytes  int64   // if it is listed
	sum    [7]byte // the start of its SHA-256, which is plenty against accidents
	Listed bool
	placed bool // a patch names it
}

// Matches reports whether data can be the file.
func (f *File) Matches(data []byte) bool {
	if !f.Listed {
		return true
	}
	sum := sha256.Sum256(data)
	return int64(len(data)) == f.Bytes && bytes.HasPrefix(sum[:], f.sum[:])
}

// Patch is the files of one patch. Those that it lacks are nil.
type Patch struct {
	Ground                        []*File   // a tile or a mesh for each level, and at least one
	Errors                        []float64 // for each level of a mesh
	Node                          string    // in a scene
	Normals, Colour, Image, Props *File
	Splat                         []*File
}

// Manifest is an export's description.
type Manifest struct {
	Header
	Scene      bool // a mesh file holds many patches
	ListsFiles bool
	Bytes      int // of memory that it takes

	patches []*Patch         // row by row
	others  map[string]*File // that no patch names
}

// At returns the patch in a column and row of the grid, or nil if it is absent.
func (m *Manifest) At(x, z int) *Patch {
	columns, _ := m.grid()
	return m.patches[z*columns+x]
}

// Other returns a file that belongs to no patch, such as a model.
func (m *Manifest) Other(name string) *File { return cmp.Or(m.others[name], &File{Name: name}) }

type patchEntry struct {
	X      int `json:"x"`
	Z      int `json:"z"`
	Levels []struct {
		File     string  `json:"file"`
		Node     string  `json:"node"`
		MaxError float64 `json:"max_error"`
	} `json:"lods"`
	Heights []struct {
		File string `json:"file"`
	} `json:"heights"`
	Normals string   `json:"normals"`
	Images  []string `json:"images"`
	Splat   []string `json:"splat"`
	Colour  string   `json:"colour"`
	Props   string   `json:"props"`
}

type fileEntry struct {
	File   string `json:"file"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// Parse reads and checks a manifest.
func Parse(data []byte) (*Manifest, error) {
	var whole struct {
		Header
		Patches []patchEntry `json:"patches"`
		Files   []fileEntry  `json:"files"`
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &whole); err != nil && whole.Format <= newestFormat {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if err := whole.check(); err != nil {
		return nil, err
	}
	columns, rows := whole.grid()
	m := &Manifest{Header: whole.Header, ListsFiles: len(whole.Files) > 0, patches: make([]*Patch, columns*rows), others: map[string]*File{}}
	x := indexer{Manifest: m, byName: make(map[string]*File, len(whole.Files))}
	for _, entry := range whole.Files {
		x.list(entry)
	}
	for i := range whole.Patches {
		x.place(&whole.Patches[i])
	}
	const pointer, mapEntry = 8, 48
	for name, file := range x.byName {
		if m.Bytes += int(unsafe.Sizeof(*file)) + len(name) + pointer; !file.placed {
			m.others[name] = file
			m.Bytes += mapEntry
		}
	}
	m.Bytes += len(m.patches)*pointer + len(whole.Patches)*int(unsafe.Sizeof(Patch{}))
	if x.err != nil {
		return nil, x.err
	}
	return m, nil
}

type indexer struct {
	*Manifest
	byName map[string]*File
	err    error // the first
}

func checkName(name string) error {
	if !store.Inside(name) {
		return fmt.Errorf("%.200q: %w", name, store.ErrOutside)
	}
	return nil
}

func (x *indexer) fail(format string, args ...any) {
	if x.err == nil {
		x.err = fmt.Errorf(format, args...)
	}
}

func (x *indexer) named(name string) *File {
	file := x.byName[name]
	if file == nil {
		file, x.err = &File{Name: name}, cmp.Or(x.err, checkName(name))
		x.byName[name] = file
	}
	return file
}

func (x *indexer) list(entry fileEntry) {
	file := x.named(entry.File)
	sum, err := hex.DecodeString(entry.SHA256)
	if err != nil || len(sum) != sha256.Size || entry.Bytes < 0 {
		x.fail("%.200q has no usable size and hash", entry.File)
	}
	file.Listed, file.Bytes = true, entry.Bytes
	copy(file.sum[:], sum)
}

func (x *indexer) required(name string) *File {
	file := x.named(name)
	file.placed = true
	return file
}

func (x *indexer) optional(name string) *File {
	if name == "" {
		return nil
	}
	return x.required(name)
}

func (x *indexer) place(entry *patchEntry) {
	columns, rows := x.grid()
	if entry.X < 0 || entry.X >= columns || entry.Z < 0 || entry.Z >= rows || x.At(entry.X, entry.Z) != nil {
		x.fail("patch %d, %d is listed twice, or lies outside the terrain", entry.X, entry.Z)
		return
	}
	p := &Patch{Normals: x.optional(entry.Normals), Colour: x.optional(entry.Colour), Props: x.optional(entry.Props)}
	if len(entry.Images) > 0 {
		p.Image = x.required(entry.Images[0])
	}
	for _, name := range entry.Splat {
		p.Splat = append(p.Splat, x.required(name))
	}
	if x.Tiles != nil {
		for _, tile := range entry.Heights {
			p.Ground = append(p.Ground, x.required(tile.File))
		}
	} else {
		for _, level := range entry.Levels {
			p.Ground, p.Errors, p.Node = append(p.Ground, x.required(level.File)), append(p.Errors, level.MaxError), level.Node
		}
	}
	if len(p.Ground) == 0 || len(p.Ground) > MostLevels {
		x.fail("patch %d, %d has %d levels, and not 1 to %d", entry.X, entry.Z, len(p.Ground), MostLevels)
	}
	x.Scene = x.Scene || p.Node != ""
	x.patches[entry.Z*columns+entry.X] = p
}
