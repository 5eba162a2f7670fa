package strict

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// decode returns errors that continue a sentence whose subject is the value. It writes to nothing
// that target points to, so defaults may be shared.
func decode(text json.RawMessage, target reflect.Value) error {
	if string(text) == "null" {
		return errors.New("must not be null")
	}
	if decodesItself(target) {
		if err := json.Unmarshal(text, target.Addr().Interface()); err != nil {
			return fmt.Errorf("is not valid: %w", err)
		}
		return nil
	}
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return decode(text, target.Elem())
	case reflect.Struct:
		o := NewObject(text)
		o.fields(target)
		if err := o.Finish(); err != nil {
			return fmt.Errorf("is not valid: %w", err)
		}
		return nil
	case reflect.Slice, reflect.Array:
		return decodeList(text, target)
	case reflect.Int, reflect.Uint64:
		// Scripts often write a whole number as 40.0 or 1e3.
		if v, err := strconv.ParseFloat(string(text), 64); err == nil && v == float64(int32(v)) {
			text = strconv.AppendInt(nil, int64(v), 10)
		}
	}
	if json.Unmarshal(text, target.Addr().Interface()) == nil {
		return nil
	}
	return mismatch(text, wanted[target.Kind()])
}

var wanted = map[reflect.Kind]string{
	reflect.Float64: "a number", reflect.Float32: "a number", reflect.Int: "a whole number",
	reflect.Uint64: "a whole number from 0 up", reflect.Bool: "true or false", reflect.String: "text in quotes",
}

func mismatch(text json.RawMessage, wanted string) error {
	return fmt.Errorf("must be %s, not %.40s", wanted, strings.Join(strings.Fields(string(text)), " "))
}

func decodeList(text json.RawMessage, target reflect.Value) error {
	var items []json.RawMessage
	err := json.Unmarshal(text, &items)
	switch {
	case target.Kind() == reflect.Array && (err != nil || len(items) != target.Len()):
		return mismatch(text, fmt.Sprintf("a list of %d", target.Len()))
	case err != nil:
		return mismatch(text, "a list")
	case target.Kind() == reflect.Slice:
		target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	}
	for i, item := range items {
		if err := decode(item, target.Index(i)); err != nil {
			return fmt.Errorf("item %d %w", i+1, err)
		}
	}
	return nil
}
