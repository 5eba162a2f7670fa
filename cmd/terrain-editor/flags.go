package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"terrain-editor/mesh"
)

// The flag types below check their values as they are parsed. Their Type is shown in the help.

// rangeFlag is LOW:HIGH in metres; nil until given.
type rangeFlag struct{ value *mesh.Range }

func (*rangeFlag) Type() string { return "LOW:HIGH" }

func (f *rangeFlag) String() string {
	if f.value == nil {
		return ""
	}
	return formatRange(*f.value)
}

func (f *rangeFlag) Set(text string) error {
	first, second, _ := strings.Cut(text, ":")
	low, lowOK := parseMetres(first)
	high, highOK := parseMetres(second)
	if !lowOK || !highOK {
		return errors.New("want LOW:HIGH in metres, such as -50:600")
	}
	f.value = &mesh.Range{Low: low, High: high}
	return f.value.Check()
}

// spacingFlag is M or MX:MZ in metres; zero until given.
type spacingFlag struct{ value mesh.Spacing }

func (*spacingFlag) Type() string { return "M|MX:MZ" }

func (f *spacingFlag) String() string {
	if f.value == (mesh.Spacing{}) {
		return ""
	}
	return formatSpacing(f.value)
}

func (f *spacingFlag) Set(text string) error {
	first, second := oneOrTwo(text, ":")
	x, xOK := parseMetres(first)
	z, zOK := parseMetres(second)
	if !xOK || !zOK {
		return errors.New("want M or MX:MZ in metres, such as 2 or 2:2.5")
	}
	f.value = mesh.Spacing{X: x, Z: z}
	return f.value.Check()
}

// lengthFlag is a positive number of metres; zero until given.
type lengthFlag struct{ value float64 }

func (*lengthFlag) Type() string { return "M" }

func (f *lengthFlag) String() string { return formatMetres(f.value) }

func (f *lengthFlag) Set(text string) error {
	var ok bool
	if f.value, ok = parseMetres(text); !ok || f.value <= 0 {
		return errors.New("want a positive length in metres")
	}
	return nil
}

// countsFlag is the part of a flag that holds a whole number each way; zero until given.
type countsFlag struct{ value image.Point }

func (f *countsFlag) String() string {
	if f.value == (image.Point{}) {
		return ""
	}
	return fmt.Sprintf("%dx%d", f.value.X, f.value.Y)
}

func (f *countsFlag) parse(text string) (ok bool) {
	first, second := oneOrTwo(strings.ToLower(text), "x")
	x, xErr := strconv.Atoi(first)
	y, yErr := strconv.Atoi(second)
	f.value = image.Pt(x, y)
	return xErr == nil && yErr == nil
}

// sizeFlag is WxH or N samples.
type sizeFlag struct{ countsFlag }

func (*sizeFlag) Type() string { return "WxH|N" }

func (f *sizeFlag) Set(text string) error {
	if !f.parse(text) {
		return errors.New("want WxH or N in samples, such as 1025x513 or 1025")
	}
	return mesh.CheckSides(f.value.X, f.value.Y) // the limit in all may be raised by another flag
}

// oneOrTwo splits a pair, in which a single value stands for both.
func oneOrTwo(text, separator string) (first, second string) {
	if first, second, ok := strings.Cut(text, separator); ok {
		return first, second
	}
	return text, text
}

func parseMetres(text string) (metres float64, ok bool) {
	metres, err := strconv.ParseFloat(text, 64)
	return metres, err == nil && !math.IsNaN(metres) && !math.IsInf(metres, 0)
}

// formatMetres prints enough digits to read the value back; a height, being a float32, needs fewer.
func formatMetres(metres float64) string {
	if float64(float32(metres)) == metres {
		return strconv.FormatFloat(metres, 'f', -1, 32)
	}
	return strconv.FormatFloat(metres, 'f', -1, 64)
}

func formatRange(r mesh.Range) string { return formatMetres(r.Low) + ":" + formatMetres(r.High) }

func formatSpacing(s mesh.Spacing) string {
	if s.X == s.Z {
		return formatMetres(s.X)
	}
	return formatMetres(s.X) + ":" + formatMetres(s.Z)
}
