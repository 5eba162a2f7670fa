package heightmap

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"

	"terrain-editor/io/heightmap/internal/pixels"
)

// mostWrappings is how many archives may lie one inside another.
const mostWrappings = 2

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b\x08")) }
func isZip(head []byte) bool  { return bytes.HasPrefix(head, []byte("PK\x03\x04")) }

func unpackError(err error) error {
	if errors.Is(err, zip.ErrAlgorithm) {
		return errors.New("the zip's kind of compression is not supported; unpack it first")
	}
	return fmt.Errorf("the archive is cut short or damaged (%w); copy or download it again", err)
}

// unpacker explains the errors of a decompressor.
type unpacker struct{ io.ReadCloser }

func (u unpacker) Read(p []byte) (int, error) {
	n, err := u.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = unpackError(err)
	}
	return n, err
}

// unwrap reads the heightmap inside a gzip or zip file.
func (l loader) unwrap(ctx context.Context, name string, data []byte) (*source, error) {
	if l.wrappings++; l.wrappings > mostWrappings {
		return nil, errors.New("it holds archives within archives; unpack it first")
	}
	kind, open := "gzip", l.gunzip
	if isZip(data) {
		kind, open = "zip", l.unzip
	}
	found, err := open(ctx, name, data)
	if err != nil {
		return nil, err
	}
	found.Description += ", in " + kind
	return found, nil
}

func (l loader) gunzip(ctx context.Context, name string, data []byte) (*source, error) {
	stream, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, unpackError(err)
	}
	if extension(name) == ".gz" {
		name = stem(name)
	}
	if extension(name) == "" && stream.Name != "" && !strings.ContainsAny(stream.Name, `/\`) {
		name = stream.Name
	}
	// The last four bytes give the length, unless the file is cut short, so it is only room to reserve.
	claimed := min(int64(binary.LittleEndian.Uint32(data[len(data)-4:])), int64(len(data))*pixels.MostDeflateRatio, l.mostBytes(name, nil))
	if data, err = l.readAll(ctx, name, unpacker{stream}, claimed); err != nil {
		return nil, err
	}
	return l.decode(ctx, name, data)
}

func (l loader) unzip(ctx context.Context, _ string, data []byte) (*source, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, unpackError(err)
	}
	inside := zipFolder{map[string]*zip.File{}, int64(len(data))}
	for _, file := range archive.File {
		inside.files[file.Name] = file
	}
	l.folder = inside
	return l.loadFolder(ctx)
}
