package heightmap

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"terrain-editor/io/heightmap/internal/headerless"
	"terrain-editor/io/heightmap/internal/raster"
	"terrain-editor/io/heightmap/internal/tga"
	"terrain-editor/mesh/parallel"
)

// source is a decoded file or set, before it is given a size in metres.
type source struct {
	*raster.Raster
	layout headerless.Layout // zero unless it is a headerless file
}

// loader decodes the files of one folder.
type loader struct {
	folder    folder // nil for a file in memory
	reading   Reading
	progress  parallel.Progress
	like      *raster.Raster // see [raster.Options]
	wrappings int            // archives around the folder
}

// decodeShare is the part of the work that is done once a file is decoded.
const decodeShare = 0.85

func newLoader(options Options) loader {
	return loader{reading: options.Reading, progress: options.Progress.Part(0, decodeShare)}
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }
func stem(name string) string      { return strings.TrimSuffix(name, path.Ext(name)) }

func (l loader) rasterOptions(name string) raster.Options {
	return raster.Options{
		Encoding: raster.Encoding(l.reading.Encoding), MaxSamples: l.reading.MaxSamples, Name: path.Base(name), Progress: l.progress, Like: l.like,
		Beside: func(extension string) []byte {
			if data := readSmall(l.folder, stem(name)+extension); data != nil {
				return data
			}
			return readSmall(l.folder, stem(name)+strings.ToUpper(extension))
		},
	}
}

// load decodes one file, whatever set it may belong to.
func (l loader) load(ctx context.Context, name string) (*source, error) {
	file, length, err := l.folder.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := l.readAll(ctx, name, file, length)
	if err != nil {
		return nil, err
	}
	return l.decode(ctx, name, data)
}

// mostBytes returns how long a file that starts with head can be without passing the limit on samples.
func (l loader) mostBytes(name string, head []byte) int64 {
	samples := int64(l.rasterOptions(name).Limit())
	if _, ok := recognise(head); ok || isGzip(head) || isZip(head) {
		return 24*samples + 64<<20 // text with every digit of a double, and room for what else a file holds
	}
	if l.reading.RawType != "" {
		return samples * int64(headerless.Type(l.reading.RawType).Bytes())
	}
	if bytes := rawExtensions[extension(name)]; bytes != 0 {
		return samples * int64(bytes)
	}
	return 4 * samples
}

// readAll returns a file's bytes, unless its start or its claimed length already rules it out.
func (l loader) readAll(ctx context.Context, name string, file io.Reader, length int64) ([]byte, error) {
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, headBytes)); err != nil || data.Len() < headBytes {
		return data.Bytes(), err
	}
	const largeBytes = 64 << 20
	most := l.mostBytes(name, data.Bytes())
	if format, ok := recognise(data.Bytes()); ok && length > min(largeBytes, int64(l.rasterOptions(name).Limit())) {
		options := l.rasterOptions(name)
		options.Progress = nil
		_, err := format.decode(ctx, data.Bytes(), options) // it will stop at the header or where the head ends
		if limit, ok := errors.AsType[*raster.LimitError](err); ok {
			return nil, limit
		}
	}
	if length <= most {
		data.Grow(int(length) + bytes.MinRead)
	}
	for length <= most && int64(data.Len()) <= most {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if n, err := data.ReadFrom(io.LimitReader(file, min(largeBytes, most))); err != nil || n == 0 {
			return data.Bytes(), err
		}
	}
	return nil, fmt.Errorf("at over %d bytes it is too large for a heightmap within the limit on samples; --max-samples raises it", most)
}

// decode reads a file as its content says.
func (l loader) decode(ctx context.Context, name string, data []byte) (*source, error) {
	if len(data) == 0 {
		return nil, errors.New("the file is empty")
	}
	// The first samples of a headerless file can spell a short signature, or a TGA's header, which has none.
	namedRaw := l.isNamedRaw(name) || extension(name) == ".hgt"
	if namedRaw && tga.IsDoubtful(data) {
		return l.decodeHeaderless(name, data)
	}
	var (
		found *source
		err   error
	)
	if isGzip(data) || isZip(data) {
		found, err = l.unwrap(ctx, name, data)
	} else if format, ok := recognise(data); ok {
		found = &source{}
		found.Raster, err = format.decode(ctx, data, l.rasterOptions(name))
	} else {
		return l.decodeHeaderless(name, data)
	}
	if err != nil && ctx.Err() == nil && namedRaw {
		if raw, rawErr := l.decodeHeaderless(name, data); rawErr == nil {
			return raw, nil
		}
	}
	if err != nil {
		return nil, err
	}
	return found, nil
}
