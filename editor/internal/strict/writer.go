package strict

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
)

// Writer makes the JSON object that an [Object] reads, with its fields in the order given. Like an
// Object, it keeps the first error.
type Writer struct {
	text  []byte
	names []string
	err   error
}

// Put adds a field, unless there is one of that name. A nil slice is an empty list.
func Put[T any](w *Writer, name string, value T) { w.put(name, reflect.ValueOf(value)) }

func (w *Writer) put(name string, value reflect.Value) {
	if slices.Contains(w.names, name) {
		return
	}
	if value.Kind() == reflect.Slice && value.IsNil() {
		value = reflect.MakeSlice(value.Type(), 0, 0)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value.Interface()); w.err == nil {
		w.err = err
	}
	if len(w.names) > 0 {
		w.text = append(w.text, ", "...)
	}
	w.names = append(w.names, name)
	w.text = append(append(w.text, `"`+name+`": `...), bytes.TrimSpace(text.Bytes())...)
}

// PutChanged adds the members of a struct that differ from those that a reader starts with, by their JSON tags.
func PutChanged[T any](w *Writer, value, start T) {
	v, s := reflect.ValueOf(value), reflect.ValueOf(start)
	for i, name := range tagged(v.Type()) {
		if !reflect.DeepEqual(v.Field(i).Interface(), s.Field(i).Interface()) {
			w.put(name, v.Field(i))
		}
	}
}

// PutAll adds every member of a struct that is not a nil pointer, by its JSON tag.
func PutAll[T any](w *Writer, value T) {
	v := reflect.ValueOf(value)
	for i, name := range tagged(v.Type()) {
		if f := v.Field(i); f.Kind() != reflect.Pointer || !f.IsNil() {
			w.put(name, f)
		}
	}
}

// PutObjects adds a list of objects, whose fields write adds.
func PutObjects[T any](w *Writer, name string, items []T, write func(*Writer, T)) {
	objects := make([]*Writer, len(items))
	for i, item := range items {
		objects[i] = new(Writer)
		write(objects[i], item)
	}
	Put(w, name, objects)
}

// MarshalJSON returns the object, or the first error.
func (w *Writer) MarshalJSON() ([]byte, error) {
	return slices.Concat([]byte("{"), w.text, []byte("}")), w.err
}
