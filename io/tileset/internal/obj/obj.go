// Package obj reads the Wavefront OBJ files of an export: objects of triangles, whose corners have
// one number for the position and the normal.
package obj

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
)

// Object has at least one position, and a normal for each.
type Object struct {
	Name               string
	Positions, Normals []mgl32.Vec3
	Indices            []uint32 // into its own positions
}

// Read lends each object to visit.
func Read(data []byte, visit func(*Object) error) error {
	var (
		o       Object
		earlier int // positions of the objects before
		number  int
	)
	finish := func() error {
		if len(o.Positions) == 0 {
			return nil
		}
		if len(o.Normals) != len(o.Positions) {
			return fmt.Errorf("the object %.40q does not have a normal for each vertex", o.Name)
		}
		err := visit(&o)
		earlier += len(o.Positions)
		o = Object{Positions: o.Positions[:0], Normals: o.Normals[:0], Indices: o.Indices[:0]}
		return err
	}
	for line := range bytes.Lines(data) {
		number++
		var err error
		switch keyword, rest := word(line); string(keyword) {
		case "o":
			if err := finish(); err != nil {
				return err
			}
			o.Name = string(bytes.TrimSpace(rest))
		case "v":
			o.Positions, err = appendVector(o.Positions, rest)
		case "vn":
			o.Normals, err = appendVector(o.Normals, rest)
		case "f":
			err = o.addFace(rest, earlier)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	return finish()
}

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

func appendVector(vectors []mgl32.Vec3, line []byte) ([]mgl32.Vec3, error) {
	var v mgl32.Vec3
	for axis := range v {
		var text []byte
		text, line = word(line)
		value, err := strconv.ParseFloat(string(text), 32)
		if err != nil {
			return vectors, fmt.Errorf("%.40q is not a number", text)
		}
		v[axis] = float32(value)
	}
	return append(vectors, v), nil
}

func (o *Object) addFace(line []byte, earlier int) error {
	for range 3 {
		var corner []byte
		corner, line = word(line)
		position, _, _ := bytes.Cut(corner, []byte("/"))
		number, err := strconv.Atoi(string(position))
		if err != nil || number <= earlier || number > earlier+len(o.Positions) {
			return fmt.Errorf("%.40q is not a vertex of its object", corner)
		}
		o.Indices = append(o.Indices, uint32(number-earlier-1))
	}
	if fourth, _ := word(line); len(fourth) > 0 {
		return errors.New("a face is not a triangle")
	}
	return nil
}
