// Package catalogue turns an export's manifest into a compact index of its files. Whatever Parse returns
// has been checked: sizes are within limits, and names stay inside the export.
package catalogue

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"unsafe"

	"terrain-editor/io/internal/manifest"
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

// Catalogue is an export's description.
type Catalogue struct {
	manifest.Header
	Scene      bool // a mesh file holds many patches
	ListsFiles bool
	Bytes      int // of memory that it takes

	patches []*Patch         // row by row
	others  map[string]*File // that no patch names
}

// At returns the patch in a column and row of the grid, or nil if it is absent.
func (c *Catalogue) At(x, z int) *Patch {
	columns, _ := c.Grid()
	return c.patches[z*columns+x]
}

// Other returns a file that belongs to no patch, such as a model.
func (c *Catalogue) Other(name string) *File { return cmp.Or(c.others[name], &File{Name: name}) }

// Parse reads and checks a manifest.
func Parse(data []byte) (*Catalogue, error) {
	whole, err := manifest.Decode(data)
	if err != nil {
		return nil, err
	}
	c := &Catalogue{Header: whole.Header, ListsFiles: len(whole.Files) > 0, others: map[string]*File{}}
	if err := c.check(); err != nil {
		return nil, err
	}
	columns, rows := c.Grid()
	c.patches = make([]*Patch, columns*rows)
	x := indexer{Catalogue: c, byName: make(map[string]*File, len(whole.Files))}
	for _, entry := range whole.Files {
		x.list(entry)
	}
	for i := range whole.Patches {
		x.place(&whole.Patches[i])
	}
	const pointer, mapEntry = 8, 48
	for name, file := range x.byName {
		if c.Bytes += int(unsafe.Sizeof(*file)) + len(name) + pointer; !file.placed {
			c.others[name] = file
			c.Bytes += mapEntry
		}
	}
	c.Bytes += len(c.patches)*pointer + len(whole.Patches)*int(unsafe.Sizeof(Patch{}))
	if x.err != nil {
		return nil, x.err
	}
	return c, nil
}

type indexer struct {
	*Catalogue
	byName map[string]*File
	err    error // the first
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

func (x *indexer) list(entry manifest.File) {
	file := x.named(entry.Name)
	sum, err := hex.DecodeString(entry.SHA256)
	if err != nil || len(sum) != sha256.Size || entry.Bytes < 0 {
		x.fail("%.200q has no usable size and hash", entry.Name)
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

func (x *indexer) place(entry *manifest.Patch) {
	columns, rows := x.Grid()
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
	if len(p.Ground) == 0 || len(p.Ground) > manifest.MostLevels {
		x.fail("patch %d, %d has %d levels, and not 1 to %d", entry.X, entry.Z, len(p.Ground), manifest.MostLevels)
	}
	x.Scene = x.Scene || p.Node != ""
	x.patches[entry.Z*columns+entry.X] = p
}
