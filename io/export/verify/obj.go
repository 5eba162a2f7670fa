package verify

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"terrain-editor/io/internal/fileerror"
	"terrain-editor/mesh/parallel"
)

// The lists of an OBJ file, in the order in which a face's corner names them.
const (
	objPositions = iota
	objUVs
	objNormals
)

var objWidths = [3]int{objPositions: 3, objUVs: 2, objNormals: 3}

// objFile knows where the objects of a Wavefront OBJ file are. Each must use only its own vertices.
// A group whose name ends in "skirt" is its object's skirt.
type objFile struct {
	r       io.ReaderAt
	objects map[string]*objObject
}

type objObject struct {
	start, end int64 // bytes
	line       int   // how many come before it
	before     [3]int
}

func objList(keyword []byte) (list int, ok bool) {
	switch string(keyword) {
	case "v":
		return objPositions, true
	case "vt":
		return objUVs, true
	case "vn":
		return objNormals, true
	}
	return 0, false
}

// word splits off the first word of a line.
func word(line []byte) (first, rest []byte) {
	start := 0
	for start < len(line) && line[start] <= ' ' {
		start++
	}
	end := start
	for end < len(line) && line[end] > ' ' {
		end++
	}
	return line[start:end], line[end:]
}

func openOBJ(r io.ReaderAt, size int64) (meshFile, error) {
	o := &objFile{r: r, objects: make(map[string]*objObject)}
	lines := bufio.NewReaderSize(io.NewSectionReader(r, 0, size), 16<<10)
	var next objObject
	for current := new(objObject); ; next.line++ {
		line, err := lines.ReadSlice('\n')
		switch {
		case errors.Is(err, io.EOF) && len(line) == 0:
			return o, nil
		case errors.Is(err, io.EOF):
			return nil, errTruncated
		case errors.Is(err, bufio.ErrBufferFull):
			return nil, fmt.Errorf("line %d is too long", next.line+1)
		case err != nil:
			return nil, fileerror.Cause(err)
		}
		keyword, rest := word(line)
		if list, ok := objList(keyword); ok {
			next.before[list]++
		} else if string(keyword) == "o" {
			name := string(bytes.TrimSpace(rest))
			if o.objects[name] != nil || len(o.objects) == mostPatches {
				return nil, fmt.Errorf("line %d: object %q is one too many", next.line+1, name)
			}
			current = new(next)
			o.objects[name] = current
		}
		next.start += int64(len(line))
		current.end = next.start
	}
}

// objParser holds one object's lists while its faces are turned into primitives.
type objParser struct {
	before  [3]int
	lists   [3][]float32
	corners []objCorner // for each position, its last use
}

type objCorner struct {
	into   *primitive
	items  [3]int // in each list; -1 for none
	vertex uint32
}

func (o *objFile) read(node string, samples int, m *model) error {
	object, err := pick(o.objects, node)
	if err != nil {
		return err
	}
	if object.end-object.start > mostBytes(samples) {
		return errors.New("the object is larger than its patch can need")
	}
	text := parallel.Resize(&m.buffer, int(object.end-object.start))
	if n, err := o.r.ReadAt(text, object.start); n < len(text) {
		return fileerror.Cause(err)
	}
	m.translation, m.placed = [3]float64{}, false
	p := &m.obj
	*p = objParser{object.before, [3][]float32{p.lists[0][:0], p.lists[1][:0], p.lists[2][:0]}, p.corners[:0]}
	into, number := &m.surface, object.line
	for line := range bytes.Lines(text) {
		number++
		keyword, rest := word(line)
		if list, ok := objList(keyword); ok {
			err = p.item(list, rest)
		} else if string(keyword) == "f" {
			err = p.face(rest, into)
		} else if string(keyword) == "g" {
			if into = &m.surface; bytes.HasSuffix(bytes.TrimSpace(rest), []byte("skirt")) {
				into = &m.skirt
			}
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	s := &m.surface
	if len(s.indices) == 0 {
		return errors.New("it has no faces")
	}
	if len(s.normals) != 0 && len(s.normals) != len(s.positions) || len(s.uvs) != 0 && len(s.uvs)/2 != len(s.positions)/3 {
		return errors.New("only some of its faces have normals or texture coordinates")
	}
	return nil
}

func (p *objParser) item(list int, rest []byte) error {
	for i := range objWidths[list] {
		var text []byte
		text, rest = word(rest)
		value, err := strconv.ParseFloat(string(text), 32)
		if err != nil || math.IsNaN(value) {
			return fmt.Errorf("%q is not a usable number", text)
		}
		if list == objUVs && i == 1 {
			value = 1 - value // OBJ counts from the bottom
		}
		p.lists[list] = append(p.lists[list], float32(value))
	}
	if list == objPositions {
		p.corners = append(p.corners, objCorner{})
	}
	return nil
}

func (p *objParser) face(rest []byte, into *primitive) error {
	for range 3 {
		var text []byte
		text, rest = word(rest)
		items, ok := p.corner(text)
		if !ok {
			return fmt.Errorf("the corner %q names no vertex of its object", text)
		}
		use := &p.corners[items[objPositions]]
		if use.into != into || use.items != items {
			*use = objCorner{into, items, uint32(len(into.positions) / 3)}
			for list, values := range [3]*[]float32{&into.positions, &into.uvs, &into.normals} {
				if width := objWidths[list]; items[list] >= 0 {
					*values = append(*values, p.lists[list][items[list]*width:][:width]...)
				}
			}
		}
		into.indices = append(into.indices, use.vertex)
	}
	if more, _ := word(rest); len(more) > 0 {
		return errors.New("the face is not a triangle")
	}
	return nil
}

// corner reads "v", "v/vt", "v//vn" or "v/vt/vn". Numbers count from 1, or back from the end.
func (p *objParser) corner(text []byte) (items [3]int, ok bool) {
	for list := range items {
		var part []byte
		part, text, _ = bytes.Cut(text, []byte{'/'})
		if items[list] = -1; len(part) == 0 {
			continue
		}
		n, err := strconv.Atoi(string(part))
		count := len(p.lists[list]) / objWidths[list]
		if items[list] = n - 1 - p.before[list]; n < 0 {
			items[list] = count + n
		}
		if err != nil || items[list] < 0 || items[list] >= count {
			return items, false
		}
	}
	return items, items[objPositions] >= 0 && len(text) == 0
}
