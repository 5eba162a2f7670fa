// Package engine knows the sizes that game engines accept, and writes the scripts, scenes and
// instructions that bring an export into them.
package engine

import (
	"bytes"
	"fmt"
	"image"
	"strconv"
	"strings"
	"text/template"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"terrain-editor/assets/engines"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
)

// instructions is the name of the text that says what to type.
const instructions = "IMPORT.txt"

// Terrain is what every engine is told.
type Terrain struct {
	Size      image.Point // samples
	Spacing   float64     // metres
	Range     mesh.Range  // of 16-bit levels
	SeaLevel  float64
	Centre    bool
	Materials []manifest.Material // if there are splat maps
	Models    []manifest.Model    // each with the file to place
}

// Files are those of one tile of heights. All but File may be empty.
type Files struct {
	File                   string
	Splat                  []string
	Control, Colour, Props string
}

// Extent returns the metres from west to east and from north to south.
func (t Terrain) Extent() [2]float64 {
	return [2]float64{float64(t.Size.X-1) * t.Spacing, float64(t.Size.Y-1) * t.Spacing}
}

// Put receives a file, named relative to the export's folder with slashes.
type Put func(name string, data []byte) error

var templates = template.Must(template.New("").Funcs(template.FuncMap{"n": number, "cs": csharp, "word": Word}).ParseFS(engines.Templates, "*.tmpl"))

// number prints more digits than an engine keeps, but not the noise at the end of a float64.
func number(v float64) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64)
	if v == 0 {
		return "0" // never -0
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// csharp quotes any text as a C# string, in ASCII, so that no line end or file encoding can alter it.
func csharp(text string) string {
	quoted := []byte{'"'}
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit < ' ' || unit > '~' || unit == '"' || unit == '\\' {
			quoted = fmt.Appendf(quoted, `\u%04x`, unit)
		} else {
			quoted = append(quoted, byte(unit))
		}
	}
	return string(append(quoted, '"'))
}

func render[Data any](put Put, file, name string, data Data) error {
	var text bytes.Buffer
	if err := templates.ExecuteTemplate(&text, name+".tmpl", data); err != nil {
		return err
	}
	return put(file, text.Bytes())
}

// Word reduces a user's name to ASCII letters, digits and underscores, which mean nothing in
// source code, a scene or a path on any system. Letters lose their accents.
func Word(name string) string {
	const longest = 40
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(name))
	parts := strings.FieldsFunc(name, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
	})
	word := strings.Join(parts, "_")
	return word[:min(len(word), longest)]
}
