// Package jsontext says where in a file a JSON error lies.
package jsontext

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text is UTF-8 with no byte order mark.
type Text []byte

// New takes UTF-8, or UTF-16 with a byte order mark.
func New(data []byte) Text {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return data
	}
	return text
}

// Place returns the line and column of the byte at offset.
func (t Text) Place(offset int64) string {
	before := bytes.ReplaceAll(t[:min(max(offset, 0), int64(len(t)))], []byte("\r\n"), []byte("\n"))
	line := 1 + bytes.Count(before, []byte("\n")) + bytes.Count(before, []byte("\r"))
	return fmt.Sprintf("line %d, column %d", line, 1+utf8.RuneCount(before[bytes.LastIndexAny(before, "\r\n")+1:]))
}

// Explain rewords an error from decoding the text, and adds its place.
func (t Text) Explain(err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s: %w", t.Place(syntax.Offset-1), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: %w", t.Place(wrong.Offset-1), Reword(err))
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%s: the text ends too soon", t.Place(int64(len(bytes.TrimRight(t, " \t\r\n")))))
	}
	return err
}

// Reword describes a value of the wrong type without naming Go's types. Other errors pass unchanged.
func Reword(err error) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	wanted := "a whole number"
	switch wrong.Type.Kind() {
	case reflect.String:
		wanted = "text in quotes"
	case reflect.Bool:
		wanted = "true or false"
	case reflect.Float32, reflect.Float64:
		wanted = "a number"
	case reflect.Slice, reflect.Array:
		wanted = "a list in square brackets"
	case reflect.Struct, reflect.Map:
		wanted = "an object in curly brackets"
	}
	if wrong.Field == "" {
		return fmt.Errorf("expected %s", wanted)
	}
	return fmt.Errorf("expected %s in %.80s", wanted, wrong.Field[strings.LastIndex(wrong.Field, ".")+1:])
}
