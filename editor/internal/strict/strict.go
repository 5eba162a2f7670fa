// Package strict reads JSON that people write. Unlike encoding/json it refuses unknown, repeated,
// null and wrongly capitalised fields and lists of the wrong length, and says which. It also
// writes the objects that it reads.
package strict

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// List returns the items of a file that holds one list. A byte order mark is skipped.
func List(data []byte) ([]json.RawMessage, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return nil, errors.New("the text is UTF-16: save it as UTF-8")
	}
	if !utf8.Valid(data) {
		return nil, errors.New("the text is not UTF-8, so its names would be garbled: save it as UTF-8")
	}
	data = bytes.TrimPrefix(data, []byte("\xef\xbb\xbf"))
	var items []json.RawMessage
	err := json.Unmarshal(data, &items)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := data[:max(syntax.Offset-1, 0)]
		line := before[bytes.LastIndexByte(before, '\n')+1:]
		return nil, fmt.Errorf("line %d, column %d: %w", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1, err)
	}
	if err != nil || items == nil {
		return nil, errors.New("expected a list in square brackets")
	}
	return items, nil
}

// Object hands out the fields of a JSON object. It keeps the first error, so that callers can
// take every field and then check once.
type Object struct {
	names  []string // in the order written
	values map[string]json.RawMessage
	asked  []string
	err    error
}

// NewObject takes well-formed JSON, such as an item of a [List].
func NewObject(text json.RawMessage) *Object {
	o := &Object{values: map[string]json.RawMessage{}}
	decoder := json.NewDecoder(bytes.NewReader(text))
	if first, err := decoder.Token(); err != nil || first != json.Delim('{') {
		o.Fail(errors.New("expected an object in curly brackets"))
	}
	for o.err == nil && decoder.More() {
		key, err := decoder.Token()
		o.Fail(err)
		name, _ := key.(string)
		var value json.RawMessage
		o.Fail(decoder.Decode(&value))
		if o.values[name] != nil {
			o.Fail(fmt.Errorf("%q is given twice", name))
		}
		o.names, o.values[name] = append(o.names, name), value
	}
	return o
}

// Clone returns an object with the same fields, none of them taken yet.
func (o *Object) Clone() *Object { return &Object{names: o.names, values: o.values} }

// Fail records err, unless it is nil or there is an earlier one.
func (o *Object) Fail(err error) {
	if o.err == nil {
		o.err = err
	}
}

// Err returns the first error so far.
func (o *Object) Err() error { return o.err }

// Finish returns an error for a field that nobody asked for, or else the first error. A misspelt
// name comes first because it is the likely cause of the rest.
func (o *Object) Finish() error {
	for _, name := range o.names {
		if !slices.Contains(o.asked, name) {
			return fmt.Errorf("unknown field %q: the fields are %s", name, strings.Join(o.asked, ", "))
		}
	}
	return o.err
}

// Require fails unless the field is there.
func (o *Object) Require(name string) {
	if o.values[name] == nil {
		o.Fail(fmt.Errorf("%q is missing", name))
	}
}

// Take stores a field in target, and reports whether it was given.
func Take[T any](o *Object, name string, target *T) bool {
	return o.take(name, reflect.ValueOf(target).Elem())
}

func (o *Object) take(name string, target reflect.Value) bool {
	o.asked = append(o.asked, name)
	text, given := o.values[name]
	if given {
		if err := decode(text, target); err != nil {
			o.Fail(fmt.Errorf("%q %w", name, err))
		}
	}
	return given
}

// Need returns a field that must be given.
func Need[T any](o *Object, name string) (value T) {
	o.Require(name)
	Take(o, name, &value)
	return value
}

// Row returns a field that is a list with one value for each of parts, and whether it was given.
// The result has that length even after an error.
func Row[T any](o *Object, name string, parts ...string) ([]T, bool) {
	var text json.RawMessage
	if !Take(o, name, &text) {
		return make([]T, len(parts)), false
	}
	return row[T](o, text, fmt.Sprintf("%q", name), parts), true
}

// Rows returns a field that must be a list of at least one such row.
func Rows[T any](o *Object, name string, parts ...string) (rows [][]T) {
	for i, text := range Need[[]json.RawMessage](o, name) {
		rows = append(rows, row[T](o, text, fmt.Sprintf("%q item %d", name, i+1), parts))
	}
	if len(rows) == 0 {
		o.Fail(fmt.Errorf("%q is empty", name))
	}
	return rows
}

func row[T any](o *Object, text json.RawMessage, what string, parts []string) []T {
	values := make([]T, len(parts))
	var items []json.RawMessage
	if json.Unmarshal(text, &items) != nil || len(items) != len(parts) {
		o.Fail(fmt.Errorf("%s must be [%s]", what, strings.Join(parts, ", ")))
		return values
	}
	for i, item := range items {
		if err := decode(item, reflect.ValueOf(&values[i]).Elem()); err != nil {
			o.Fail(fmt.Errorf("%s: %s %w", what, parts[i], err))
		}
	}
	return values
}

// Objects replaces target with what parse makes of each object in a list, if the field is given.
// It reports whether it was.
func Objects[T any](o *Object, name string, target *[]T, parse func(*Object) T) bool {
	var items []json.RawMessage
	if !Take(o, name, &items) {
		return false
	}
	*target = nil
	for i, text := range items {
		item := NewObject(text)
		*target = append(*target, parse(item))
		if err := item.Finish(); err != nil {
			o.Fail(fmt.Errorf("%q item %d: %w", name, i+1, err))
		}
	}
	return true
}
