package project

import (
	"context"
	"errors"
	"image"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// A grid section is a width and a height, then a record for each tile: a length, a checksum and
// that many bytes.
const (
	tileSide        = 256 // fixed by the format, whatever a mesh.Field uses in memory
	pairBytes       = 8   // a width and a height, or a length and a checksum
	levelBytes      = 4   // the record of a tile whose samples are all equal
	maxTileBytes    = 2 * 4 * tileSide * tileSide
	tilesInOneBatch = 64 // bounds the compressed bytes held at once
)

// tilesOf returns a grid's tiles in the order of the file.
func tilesOf(size image.Point) []image.Rectangle {
	var tiles []image.Rectangle
	for z := 0; z < size.Y; z += tileSide {
		for x := 0; x < size.X; x += tileSide {
			tiles = append(tiles, image.Rect(x, z, min(x+tileSide, size.X), min(z+tileSide, size.Y)))
		}
	}
	return tiles
}

func writePair(out io.Writer, a, b uint32) error {
	_, err := out.Write(order.AppendUint32(order.AppendUint32(nil, a), b))
	return err
}

func readPair(in io.Reader) (a, b uint32, err error) {
	var pair [pairBytes]byte
	_, err = io.ReadFull(in, pair[:])
	return order.Uint32(pair[:]), order.Uint32(pair[4:]), err
}

// tileBuffers is one worker's scratch space.
type tileBuffers struct {
	samples []float32
	planes  []byte
}

var compressor = sync.OnceValue(func() *zstd.Encoder {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false),
		zstd.WithWindowSize(4*tileSide*tileSide))
	if err != nil {
		panic(err) // the options are constants
	}
	return encoder
})

func newTileDecoder() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxMemory(maxTileBytes))
}

// encode appends a tile's record.
func (b *tileBuffers) encode(record []byte, field *mesh.Field, tile image.Rectangle) ([]byte, error) {
	if low, high := field.Extremes(tile); low == high {
		return order.AppendUint32(record, math.Float32bits(low)), nil
	}
	if err := field.Read(tile, parallel.Resize(&b.samples, tile.Dx()*tile.Dy())); err != nil {
		return nil, err
	}
	splitPlanes(parallel.Resize(&b.planes, 4*len(b.samples)), b.samples, tile.Dx())
	return compressor().EncodeAll(b.planes, record), nil
}

func writeGrid(ctx context.Context, out io.Writer, field *mesh.Field, progress parallel.Progress) error {
	if err := writePair(out, uint32(field.Size().X), uint32(field.Size().Y)); err != nil {
		return err
	}
	tiles := tilesOf(field.Size())
	step := progress.Steps(len(tiles))
	var records [tilesInOneBatch][]byte
	for batch := range slices.Chunk(tiles, tilesInOneBatch) {
		err := parallel.Each(ctx, len(batch), func(b *tileBuffers, i int) (err error) {
			defer step()
			records[i], err = b.encode(records[i][:0], field, batch[i])
			return err
		})
		if err != nil {
			return err
		}
		for _, record := range records[:len(batch)] {
			if err := writePair(out, uint32(len(record)), checksum(record)); err != nil {
				return err
			}
			if _, err := out.Write(record); err != nil {
				return err
			}
		}
	}
	return nil
}

func readGrid(ctx context.Context, in io.Reader, section entry, progress parallel.Progress) (*mesh.Field, error) {
	width, height, err := readPair(in)
	if err != nil {
		return nil, err
	}
	field, err := mesh.NewField(int(width), int(height), 0)
	if err != nil {
		return nil, damaged("section %q: %w", section.Name, err)
	}
	decoder, err := newTileDecoder()
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	badTile := func(tile image.Rectangle, cause error) error {
		return damaged("section %q, tile at %d, %d: %w", section.Name, tile.Min.X, tile.Min.Y, cause)
	}
	tiles := tilesOf(field.Size())
	step := progress.Steps(len(tiles))
	var records [tilesInOneBatch][]byte
	var writing sync.Mutex // the format's tiles need not be the field's independent blocks
	for batch := range slices.Chunk(tiles, tilesInOneBatch) {
		for i, tile := range batch {
			length, sum, err := readPair(in)
			if err != nil {
				return nil, err
			}
			if length > maxTileBytes {
				return nil, badTile(tile, errors.New("it is too long"))
			}
			if _, err := io.ReadFull(in, parallel.Resize(&records[i], int(length))); err != nil {
				return nil, err
			}
			if checksum(records[i]) != sum {
				return nil, badTile(tile, errors.New("it fails its checksum"))
			}
		}
		err := parallel.Each(ctx, len(batch), func(b *tileBuffers, i int) error {
			defer step()
			if len(records[i]) == levelBytes && order.Uint32(records[i]) == 0 {
				return nil // as the field began
			}
			err := b.decode(decoder, records[i], batch[i].Size())
			if err == nil {
				writing.Lock()
				defer writing.Unlock()
				err = field.Write(batch[i], b.samples)
			}
			if err != nil {
				return badTile(batch[i], err)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return field, nil
}

// decode fills b.samples from a tile's record.
func (b *tileBuffers) decode(decoder *zstd.Decoder, record []byte, size image.Point) error {
	samples := parallel.Resize(&b.samples, size.X*size.Y)
	if len(record) == levelBytes {
		level := math.Float32frombits(order.Uint32(record))
		for i := range samples {
			samples[i] = level
		}
		return nil
	}
	planes, err := decoder.DecodeAll(record, parallel.Resize(&b.planes, 4*len(samples))[:0])
	if err != nil {
		return err
	}
	if len(planes) != 4*len(samples) {
		return errors.New("it holds the wrong number of samples")
	}
	joinPlanes(samples, planes, size.X)
	return nil
}

// splitPlanes turns samples into bytes that compress well. Each sample's bits are predicted as
// west + north - northwest; the zigzagged misses are stored low bytes first, then the next, and so on.
func splitPlanes(planes []byte, samples []float32, width int) {
	n := len(samples)
	var north [tileSide]uint32
	for start := 0; start < n; start += width {
		var westRise uint32
		for x, sample := range samples[start:][:width] {
			bits := math.Float32bits(sample)
			rise := bits - north[x]
			miss := int32(rise - westRise)
			north[x], westRise = bits, rise
			code, i := uint32(miss<<1^miss>>31), start+x
			planes[i], planes[n+i], planes[2*n+i], planes[3*n+i] = byte(code), byte(code>>8), byte(code>>16), byte(code>>24)
		}
	}
}

// joinPlanes undoes splitPlanes.
func joinPlanes(samples []float32, planes []byte, width int) {
	n := len(samples)
	var north [tileSide]uint32
	for start := 0; start < n; start += width {
		var rise uint32
		for x := range width {
			i := start + x
			code := uint32(planes[i]) | uint32(planes[n+i])<<8 | uint32(planes[2*n+i])<<16 | uint32(planes[3*n+i])<<24
			rise += code>>1 ^ -(code & 1)
			north[x] += rise
			samples[i] = math.Float32frombits(north[x])
		}
	}
}
