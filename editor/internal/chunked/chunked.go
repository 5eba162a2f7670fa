// Package chunked holds long lists whose versions share all that they have in common.
package chunked

import (
	"slices"
	"unsafe"
)

const chunkItems = 256

// List is an immutable list. Nil is the empty one. An edit that changes nothing returns the same pointer.
type List[T comparable] struct {
	chunks [][]T // none is empty
}

func (l *List[T]) parts() [][]T {
	if l == nil {
		return nil
	}
	return l.chunks
}

// Len returns the number of items.
func (l *List[T]) Len() (n int) {
	for _, chunk := range l.parts() {
		n += len(chunk)
	}
	return n
}

// Items returns a copy of the items.
func (l *List[T]) Items() []T { return slices.Concat(l.parts()...) }

// Append returns the list with more items at its end.
func (l *List[T]) Append(items []T) *List[T] {
	if len(items) == 0 {
		return l
	}
	chunks := slices.Clone(l.parts())
	if last := len(chunks) - 1; last >= 0 && len(chunks[last]) < chunkItems {
		chunks, items = chunks[:last], slices.Concat(chunks[last], items)
	}
	for chunk := range slices.Chunk(items, chunkItems) {
		chunks = append(chunks, slices.Clone(chunk))
	}
	return &List[T]{chunks}
}

// Edit returns the list of the items that edit keeps, as it leaves them.
func (l *List[T]) Edit(edit func(index int, item *T) (keep bool)) *List[T] {
	var chunks [][]T
	var edited []T
	index, changed := 0, false
	for _, chunk := range l.parts() {
		edited = edited[:0]
		for _, item := range chunk {
			edited = append(edited, item)
			if last := len(edited) - 1; !edit(index, &edited[last]) {
				edited = edited[:last]
			}
			index++
		}
		if !slices.Equal(chunk, edited) {
			chunk, changed = slices.Clone(edited), true
		}
		if len(chunk) > 0 {
			chunks = append(chunks, chunk)
		}
	}
	if !changed {
		return l
	}
	return &List[T]{chunks}
}

// BytesBeside returns the memory that keeping l costs when other is kept anyway.
func (l *List[T]) BytesBeside(other *List[T]) (total int64) {
	if l == other {
		return 0
	}
	shared := map[*T]bool{}
	for _, chunk := range other.parts() {
		shared[&chunk[0]] = true
	}
	for _, chunk := range l.parts() {
		total += int64(unsafe.Sizeof(chunk))
		if !shared[&chunk[0]] {
			total += int64(cap(chunk)) * int64(unsafe.Sizeof(chunk[0]))
		}
	}
	return total
}
