package strict

import (
	"encoding"
	"encoding/json"
	"iter"
	"reflect"
	"slices"
	"strings"
)

// tagged yields the index and the JSON name of each member of a struct that has one.
func tagged(t reflect.Type) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := range t.NumField() {
			if name, _, _ := strings.Cut(t.Field(i).Tag.Get("json"), ","); name != "" && name != "-" && !yield(i, name) {
				return
			}
		}
	}
}

// Fields takes each member of a struct by its JSON tag, unless that name has been asked for already.
// Members that are not given keep their values.
func Fields[T any](o *Object, target *T) { o.fields(reflect.ValueOf(target).Elem()) }

func (o *Object) fields(target reflect.Value) {
	for i, name := range tagged(target.Type()) {
		if !slices.Contains(o.asked, name) {
			o.take(name, target.Field(i))
		}
	}
}

// decodesItself reports whether a value has JSON of its own.
func decodesItself(target reflect.Value) bool {
	switch target.Addr().Interface().(type) {
	case json.Unmarshaler, encoding.TextUnmarshaler:
		return true
	}
	return false
}
