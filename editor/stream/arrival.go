package stream

import (
	"errors"
	"fmt"
	"slices"

	"terrain-editor/editor/stream/internal/queue"
	"terrain-editor/io/tileset"
)

// uploadBytes is how much a frame may ask the renderer to upload, and one piece more.
const uploadBytes = 4 << 20

// takeArrivals moves finished loads into their slots, and reports whether any was still awaited.
func (m *Manager) takeArrivals() (took bool) {
	taken := 0
	for bytes := 0; taken < len(m.arrived) && bytes < uploadBytes; taken++ {
		job := m.arrived[taken]
		if i := m.place(job.Index); i >= 0 && m.patches[i].slots[job.Part].job == job {
			bytes, took = bytes+m.take(i, job), true
		}
	}
	m.arrived = slices.Delete(m.arrived, 0, taken)
	return took
}

// take returns the bytes to upload.
func (m *Manager) take(i int, job *queue.Job) int {
	p := &m.patches[i]
	s, piece, err := &p.slots[job.Part], job.Piece, job.Err
	s.job = nil
	if (piece != nil || err == nil) && !m.answers(piece, job.Request) {
		piece, err = nil, errors.New("the source gave another piece than was asked for")
	}
	if piece != nil && piece.Bytes() > m.settings.Memory {
		piece, err = nil, fmt.Errorf("it takes %d MB, more than the memory cap; raise that, or export smaller patches", piece.Bytes()>>20)
	}
	if err != nil {
		m.report(p.index, err)
	}
	if piece == nil || err != nil && s.piece != nil && !s.lacking { // a whole coarse piece is better than part of a fine one
		s.failed, s.failedAt = s.failed|1<<job.Level, m.clock
		return 0
	}

	bytes := piece.Bytes()
	m.sizes[job.Part][job.Level].add(bytes)
	if bytes > s.bytes && m.bytes-s.bytes+bytes > m.settings.Memory {
		s.refusedLevel, s.refusedBytes = job.Level, bytes
		return 0
	}
	coarser := s.piece != nil && piece.Level > s.piece.Level
	if coarser && (piece.Level > s.wanted || piece.Tile != nil && piece.Level > m.morph.Level(i)) {
		return 0 // the eye has come back
	}

	if job.Part == tileset.GroundPart {
		// A coarser piece leaves the box alone, lest that move the patch's distance back over a boundary.
		if s.piece == nil {
			p.box.Min[1], p.box.Max[1] = piece.Heights.Low, piece.Heights.High
		}
		p.box.Min[1], p.box.Max[1] = min(p.box.Min[1], piece.Heights.Low), max(p.box.Max[1], piece.Heights.High)
		p.moved = true
	}
	m.release(s)
	s.piece, s.bytes, s.lacking, m.bytes = piece, bytes, err != nil, m.bytes+bytes
	m.frame.Upload = append(m.frame.Upload, piece)
	m.propsChanged = m.propsChanged || len(piece.Props) > 0
	return bytes
}

// answers guards the manager, and the renderer, against a game's own source.
func (m *Manager) answers(piece *tileset.Piece, request tileset.Request) bool {
	switch {
	case piece == nil || piece.Request != request:
		return false
	case request.Part != tileset.GroundPart:
		return request.Part == tileset.PropsPart || piece.Maps != nil && packed(piece.Maps)
	case m.layout.Meshes:
		return piece.Mesh != nil
	}
	tile := piece.Tile
	return tile != nil && tile.Level == request.Level && tile.Cells == m.layout.Region(request.Index).Size() && len(tile.Heights) == tile.Size().X*tile.Size().Y
}

// packed reports whether every picture has all of its rows, with no padding between them.
func packed(maps *tileset.Maps) bool {
	return !slices.ContainsFunc([]tileset.Picture{maps.Normals, maps.Colour, maps.Splat[0], maps.Splat[1]}, func(p tileset.Picture) bool {
		return p.Image != nil && (p.Image.Stride != 4*p.Image.Rect.Dx() || len(p.Image.Pix) < p.Image.Stride*p.Image.Rect.Dy())
	})
}
