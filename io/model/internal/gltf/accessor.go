package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"sort"
)

// component is a type of number.
type component int

const (
	signed8    component = 5120
	unsigned8  component = 5121
	signed16   component = 5122
	unsigned16 component = 5123
	unsigned32 component = 5125
	float      component = 5126
)

// size returns the bytes of one number, or 0 for an unknown type, and the greatest that it holds.
func (c component) size() (bytes int, greatest float64) {
	switch c {
	case signed8:
		return 1, math.MaxInt8
	case unsigned8:
		return 1, math.MaxUint8
	case signed16:
		return 2, math.MaxInt16
	case unsigned16:
		return 2, math.MaxUint16
	case unsigned32:
		return 4, math.MaxUint32
	case float:
		return 4, 1
	}
	return 0, 0
}

func (c component) unsigned() bool { return c == unsigned8 || c == unsigned16 || c == unsigned32 }

func (c component) read(data []byte) float64 {
	switch order := binary.LittleEndian; c {
	case signed8:
		return float64(int8(data[0]))
	case unsigned8:
		return float64(data[0])
	case signed16:
		return float64(int16(order.Uint16(data)))
	case unsigned16:
		return float64(order.Uint16(data))
	case unsigned32:
		return float64(order.Uint32(data))
	default:
		return float64(math.Float32frombits(order.Uint32(data)))
	}
}

// array is elements that are known to lie within their bytes.
type array struct {
	data          []byte
	count, stride int
	component     component
}

func (a array) first(i int) float64 { return a.component.read(a.data[i*a.stride:]) }

// Accessor reads elements in place, so that its count alone costs no memory.
type Accessor struct {
	Count int
	Width int // numbers in an element, 1 to 4

	normalised     bool
	dense          array // no data: zeros
	places, values array // of the sparse elements
}

// maxReplaced is the most sparse elements in a file.
const maxReplaced = 16 << 20

// Accessor checks an accessor against its buffers.
func (f *File) Accessor(index int) (*Accessor, error) {
	if a, ok := f.accessors[index]; ok {
		return a, nil
	}
	source, err := Item(f.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	a, err := f.open(source)
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	f.accessors[index] = a
	return a, nil
}

var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}

func (f *File) open(source *accessor) (a *Accessor, err error) {
	kind := component(source.ComponentType)
	a = &Accessor{Count: source.Count, Width: widths[source.Type], dense: array{component: kind}}
	a.normalised = source.Normalized && kind != float
	if size, _ := kind.size(); size == 0 || a.Width == 0 {
		return nil, fmt.Errorf("a mesh cannot use %.20q of component type %d", source.Type, kind)
	}
	if a.Count < 0 || a.Count > math.MaxInt32 {
		return nil, fmt.Errorf("a count of %d is impossible", a.Count)
	}
	if source.BufferView != nil {
		if a.dense, err = f.array(*source.BufferView, source.ByteOffset, a.Count, a.Width, kind); err != nil {
			return nil, err
		}
	}
	sparse := source.Sparse
	if sparse == nil {
		return a, nil
	}
	placeKind := component(sparse.Indices.ComponentType)
	if !placeKind.unsigned() || sparse.Count < 0 || sparse.Count > min(a.Count, maxReplaced-f.replaced) {
		return nil, fmt.Errorf("it cannot have %d sparse indices of component type %d", sparse.Count, placeKind)
	}
	f.replaced += sparse.Count
	if a.places, err = f.array(sparse.Indices.BufferView, sparse.Indices.ByteOffset, sparse.Count, 1, placeKind); err != nil {
		return nil, err
	}
	for i := range sparse.Count {
		if place := a.places.first(i); place >= float64(a.Count) || i > 0 && place <= a.places.first(i-1) {
			return nil, errors.New("its sparse indices are out of order or out of range")
		}
	}
	a.values, err = f.array(sparse.Values.BufferView, sparse.Values.ByteOffset, sparse.Count, a.Width, kind)
	return a, err
}

func (f *File) array(view, offset, count, width int, kind component) (array, error) {
	const longestStride = 252
	data, err := f.View(view)
	if err != nil {
		return array{}, err
	}
	size, _ := kind.size()
	element, stride := size*width, f.BufferViews[view].ByteStride
	if stride == 0 {
		stride = element
	}
	if stride < element || stride > longestStride {
		return array{}, fmt.Errorf("a stride of %d bytes does not suit elements of %d", stride, element)
	}
	if offset < 0 || offset > len(data) || int64(count-1)*int64(stride)+int64(element) > int64(len(data)-offset) {
		return array{}, fmt.Errorf("its %d elements do not fit in buffer view %d", count, view)
	}
	return array{data[offset:], count, stride, kind}, nil
}

// Indexes reports whether the accessor can hold a primitive's indices.
func (a *Accessor) Indexes() bool { return a.Width == 1 && a.dense.component.unsigned() }

// locate returns the bytes from element i on, or none if it is zero.
func (a *Accessor) locate(i int) []byte {
	if a.places.count > 0 {
		if n, found := sort.Find(a.places.count, func(n int) int { return i - int(a.places.first(n)) }); found {
			return a.values.data[n*a.values.stride:]
		}
	}
	return a.dense.data[i*a.dense.stride:]
}

// Index returns element i of an accessor that [Accessor.Indexes].
func (a *Accessor) Index(i int) uint32 {
	if data := a.locate(i); len(data) > 0 {
		return uint32(a.dense.component.read(data))
	}
	return 0
}

// Read copies element i to the start of dst.
func (a *Accessor) Read(i int, dst []float32) {
	data := a.locate(i)
	size, greatest := a.dense.component.size()
	for n := range a.Width {
		value := 0.0
		if len(data) > 0 {
			value = a.dense.component.read(data[n*size:])
		}
		if a.normalised {
			value = max(value/greatest, -1)
		}
		dst[n] = float32(value)
	}
}
