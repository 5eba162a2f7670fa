package project

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"io"
	"slices"

	"terrain-editor/mesh"
)

// This file finds sections and tiles in a file whose lengths cannot be trusted.

// rebuildIndex places the sections that the outline lists, or returns nil if that is damaged too.
// Those beyond the end, or beyond a grid whose end cannot be found, are empty.
func rebuildIndex(file io.ReaderAt, size int64) []entry {
	var outline index
	decoder := json.NewDecoder(io.NewSectionReader(file, headerBytes, maxIndexBytes))
	if decoder.Decode(&outline) != nil {
		return nil
	}
	offset, named := headerBytes+decoder.InputOffset(), map[string]bool{}
	for i := range outline.Sections {
		e := &outline.Sections[i]
		if e.Length < 0 || named[e.Name] {
			return nil
		}
		if gridName.MatchString(e.Name) {
			e.Length, e.Checksum, e.cut = measureGrid(file, offset, size)
		}
		e.offset, e.Length, named[e.Name] = offset, min(e.Length, size-offset), true
		offset += e.Length
	}
	return outline.Sections
}

// measureGrid follows a grid's lengths to its end. If they lead nowhere it is cut, and takes the rest of the file.
func measureGrid(file io.ReaderAt, start, size int64) (length int64, sum uint32, cut bool) {
	pairAt := func(offset int64) (a, b uint32, err error) {
		return readPair(io.NewSectionReader(file, offset, pairBytes))
	}
	width, height, err := pairAt(start)
	if err != nil || mesh.CheckSides(int(width), int(height)) != nil {
		return size - start, 0, true
	}
	end := start + pairBytes
	for range tilesOf(image.Pt(int(width), int(height))) {
		length, _, err := pairAt(end)
		if end += pairBytes + int64(length); err != nil || length < levelBytes || length > maxTileBytes || end > size {
			return size - start, 0, true
		}
	}
	// The tiles' own checksums must now vouch for the section.
	return end - start, checksum(entry{offset: start, Length: end - start}.remains(file)), false
}

// remains returns a section's bytes, with zeros for those that the disk will not give.
func (e entry) remains(file io.ReaderAt) []byte {
	const block = 1 << 16
	data := make([]byte, e.Length)
	for at := 0; at < len(data); at += block {
		_, _ = file.ReadAt(data[at:min(at+block, len(data))], e.offset+int64(at))
	}
	return data
}

// sizeOf returns the size that a grid claims, or zero if it cannot be true.
func (s *salvager) sizeOf(e entry) image.Point {
	width, height, err := readPair(io.NewSectionReader(s.file, e.offset, e.Length))
	if err != nil || mesh.CheckSides(int(width), int(height)) != nil {
		return image.Point{}
	}
	return image.Pt(int(width), int(height))
}

// commonSize returns the size that most of the grids of the terrain's size claim.
func (s *salvager) commonSize() (common image.Point) {
	votes, transformed := map[image.Point]int{}, s.entry(resultGrid).Name != ""
	for _, e := range s.entries {
		if !gridName.MatchString(e.Name) || transformed && e.Name == sourceGrid {
			continue
		}
		if size := s.sizeOf(e); size != (image.Point{}) {
			if votes[size]++; votes[size] > votes[common] {
				common = size
			}
		}
	}
	return common
}

// readTiles returns a grid of a known size, and the holes in it, which are at level.
func (s *salvager) readTiles(ctx context.Context, e entry, size image.Point, level float32) (field *mesh.Field, holes []image.Rectangle, err error) {
	if field, err = mesh.NewField(size.X, size.Y, level); err != nil {
		return nil, nil, damaged("section %q: %w", e.Name, err)
	}
	decoder, err := newTileDecoder()
	if err != nil {
		return nil, nil, err
	}
	defer decoder.Close()
	tiles, data := tilesOf(size), e.remains(s.file)
	var b tileBuffers
	for i, record := range placeRecords(data[min(pairBytes, len(data)):], len(tiles), e.cut) {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if record == nil || b.decode(decoder, record, tiles[i].Size()) != nil || field.Write(tiles[i], b.samples) != nil {
			holes = append(holes, tiles[i])
		}
	}
	s.progress.Report(float64(e.offset+e.Length) / float64(s.size))
	return field, holes, nil
}

// stretch is a sound record, or the bytes between two.
type stretch struct {
	record []byte // nil for a gap
	single bool   // it is known to be one tile
}

// placeRecords returns a record for each tile. It is nil if the tile is damaged, or if damage to
// both sides leaves its place in doubt. Data that is cut does not end with the last tile.
func placeRecords(data []byte, tiles int, cut bool) [][]byte {
	var found []stretch
	for len(data) > 0 {
		if record := soundRecord(data); record != nil {
			found, data = append(found, stretch{record, true}), data[pairBytes+len(record):]
			continue
		}
		gap := 1
		for gap < len(data) && soundRecord(data[gap:]) == nil {
			gap++
		}
		// Its length is right, or it is too short for two.
		single := gap >= pairBytes && int64(order.Uint32(data)) == int64(gap-pairBytes) || gap == pairBytes+levelBytes
		found, data = append(found, stretch{nil, single}), data[gap:]
	}
	records := make([][]byte, tiles)
	certain := !cut && len(found) == tiles // no gap can be more than one tile
	front := 0
	for ; front < min(len(found), tiles) && (certain || found[front].single); front++ {
		records[front] = found[front].record
	}
	for i, s := range slices.Backward(found) {
		place := tiles - len(found) + i
		if cut || !s.single || i < front || place < front {
			break
		}
		records[place] = s.record
	}
	return records
}

// soundRecord returns the tile that data begins with, or nil.
func soundRecord(data []byte) []byte {
	const frameMagic = "\x28\xb5\x2f\xfd"
	if len(data) < pairBytes {
		return nil
	}
	length := int64(order.Uint32(data))
	if length < levelBytes || length > int64(min(maxTileBytes, len(data)-pairBytes)) {
		return nil
	}
	record := data[pairBytes:][:length]
	if length != levelBytes && !bytes.HasPrefix(record, []byte(frameMagic)) || checksum(record) != order.Uint32(data[4:]) {
		return nil
	}
	return record
}
