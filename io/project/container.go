package project

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/bits"
	"slices"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// A file is a header, the sections one after another, their index, and a trailer.
const (
	magic         = "\x89TERRAIN\r\n\x1a\n"
	version       = 1                     // see isDamagedVersion before choosing the next
	headerBytes   = int64(len(magic)) + 4 // the version follows the magic
	trailerBytes  = 8                     // the index's length and checksum
	maxIndexBytes = 16 << 20
)

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// ErrDamaged marks the errors of a file in which [Salvage] may still find something.
var ErrDamaged = errors.New("the project is damaged")

var (
	errNewer     = errors.New("needs a newer Terrain Editor")
	errNoVersion = errors.New("no Terrain Editor writes that")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrDamaged, fmt.Errorf(format, args...))
}

type index struct {
	Sections []entry `json:"sections"`
}

type entry struct {
	Name     string `json:"name"`
	Required bool   `json:"required"`
	Length   int64  `json:"length"`
	Checksum uint32 `json:"crc32c"`
	offset   int64
	cut      bool // in a rebuilt index: its end is unknown
}

// writer streams a file's sections.
type writer struct {
	out   io.Writer
	index index
}

func newWriter(out io.Writer) (*writer, error) {
	_, err := out.Write(order.AppendUint32([]byte(magic), version))
	return &writer{out: out}, err
}

// begin starts a section, to which writes then go.
func (w *writer) begin(name string, required bool) error {
	if slices.ContainsFunc(w.index.Sections, func(e entry) bool { return e.Name == name }) {
		return fmt.Errorf("two sections are named %q", name)
	}
	w.index.Sections = append(w.index.Sections, entry{Name: name, Required: required})
	return nil
}

func (w *writer) Write(data []byte) (int, error) {
	e := &w.index.Sections[len(w.index.Sections)-1]
	e.Length, e.Checksum = e.Length+int64(len(data)), crc32.Update(e.Checksum, castagnoli, data)
	return w.out.Write(data)
}

func (w *writer) section(name string, required bool, data []byte) error {
	if err := w.begin(name, required); err != nil {
		return err
	}
	_, err := w.Write(data)
	return err
}

func (w *writer) finish() error {
	text, err := json.Marshal(w.index)
	if err != nil {
		return err
	}
	length, sum := uint32(len(text)), checksum(text)
	_, err = w.out.Write(order.AppendUint32(order.AppendUint32(text, length), sum))
	return err
}

func checkHeader(file io.ReaderAt, size int64, magic string) error {
	header := make([]byte, min(size, headerBytes))
	_, err := io.ReadFull(io.NewSectionReader(file, 0, size), header)
	switch {
	case err != nil:
		return err
	case len(header) < len(magic) || string(header[:len(magic)]) != magic:
		return errors.New("it is not a Terrain Editor project")
	case size < headerBytes:
		return damaged("it is cut short")
	}
	if v := order.Uint32(header[len(magic):]); isDamagedVersion(v) {
		return damaged("it claims format version %d, and %w", v, errNoVersion)
	} else if v > version {
		return fmt.Errorf("it has format version %d and %w: this one reads version %d", v, errNewer, version)
	}
	return nil
}

// isDamagedVersion stands in for the checksum that the header lacks. Versions stay below 256, and skip
// the numbers that one flipped bit makes of an earlier version.
func isDamagedVersion(v uint32) bool { return v > math.MaxUint8 || bits.OnesCount32(v^1) == 1 }

// readIndex returns the sections of a file, which are sure to lie inside it.
func readIndex(file io.ReaderAt, size int64) ([]entry, error) {
	read := func(offset, length int64) ([]byte, error) {
		data := make([]byte, length)
		_, err := io.ReadFull(io.NewSectionReader(file, offset, length), data)
		return data, err
	}
	if size < headerBytes+trailerBytes {
		return nil, damaged("it is cut short")
	}
	trailer, err := read(size-trailerBytes, trailerBytes)
	if err != nil {
		return nil, err
	}
	length := int64(order.Uint32(trailer))
	start := size - trailerBytes - length
	if length > maxIndexBytes || start < headerBytes {
		return nil, damaged("its index is missing; the file may be cut short")
	}
	text, err := read(start, length)
	if err != nil {
		return nil, err
	}
	if checksum(text) != order.Uint32(trailer[4:]) {
		return nil, damaged("its index fails its checksum; the file may be cut short")
	}
	return parseIndex(text, start)
}

// parseIndex places the sections, which must exactly fill the file from the header to end.
func parseIndex(text []byte, end int64) ([]entry, error) {
	var parsed index
	if err := json.Unmarshal(text, &parsed); err != nil {
		return nil, damaged("its index: %w", err)
	}
	offset, named := headerBytes, map[string]bool{}
	for i, e := range parsed.Sections {
		if e.Length < 0 || e.Length > end-offset {
			return nil, damaged("section %q does not fit in the file", e.Name)
		}
		if named[e.Name] {
			return nil, damaged("two sections are named %q", e.Name)
		}
		parsed.Sections[i].offset, named[e.Name] = offset, true
		offset += e.Length
	}
	if offset != end {
		return nil, damaged("%d bytes belong to no section", end-offset)
	}
	return parsed.Sections, nil
}

// stream gives consume the section's bytes, and then checks that it took them all and that they were whole.
func (e entry) stream(file io.ReaderAt, consume func(io.Reader) error) error {
	sum := crc32.New(castagnoli)
	in := bufio.NewReader(io.TeeReader(io.NewSectionReader(file, e.offset, e.Length), sum))
	if err := consume(in); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return damaged("section %q ends early", e.Name)
	} else if err != nil {
		return err
	}
	if _, err := in.ReadByte(); err == nil {
		return damaged("section %q is too long", e.Name)
	}
	if sum.Sum32() != e.Checksum {
		return damaged("section %q fails its checksum", e.Name)
	}
	return nil
}

func (e entry) grid(ctx context.Context, file io.ReaderAt, progress parallel.Progress) (field *mesh.Field, err error) {
	err = e.stream(file, func(in io.Reader) (err error) {
		field, err = readGrid(ctx, in, e, progress)
		return err
	})
	return field, err
}

func (e entry) bytes(file io.ReaderAt) ([]byte, error) {
	data := make([]byte, e.Length)
	return data, e.stream(file, func(in io.Reader) error {
		_, err := io.ReadFull(in, data)
		return err
	})
}
