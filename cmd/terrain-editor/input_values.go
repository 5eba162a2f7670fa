package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"terrain-editor/editor"
)

// parsedFlag is a flag without a default, whose value a function checks and stores.
type parsedFlag struct {
	kind, text string
	parse      func(text string) error
}

func (f *parsedFlag) Type() string   { return f.kind }
func (f *parsedFlag) String() string { return f.text }

func (f *parsedFlag) Set(text string) error {
	f.text = text
	return f.parse(text)
}

// flagFor returns a flag that stores what parse makes of its text.
func flagFor[T any](target *T, kind string, parse func(string) (T, error)) *parsedFlag {
	return &parsedFlag{kind: kind, parse: func(text string) (err error) {
		*target, err = parse(text)
		return err
	}}
}

func oneOf[T ~string](names ...T) func(string) (T, error) {
	return func(text string) (T, error) {
		if name := T(strings.ToLower(text)); slices.Contains(names, name) {
			return name, nil
		}
		return "", fmt.Errorf("want one of %v", names)
	}
}

// parseNumbers returns count finite numbers that colons separate, or nil.
func parseNumbers(text string, count int) (numbers []float64) {
	for part := range strings.SplitSeq(text, ":") {
		number, ok := parseMetres(strings.TrimSpace(part))
		if !ok {
			return nil
		}
		numbers = append(numbers, number)
	}
	if len(numbers) != count {
		return nil
	}
	return numbers
}

func parseArea(text string) (editor.Area, error) {
	n := parseNumbers(text, 4)
	if len(n) == 0 || n[2] <= 0 || n[3] <= 0 {
		return editor.Area{}, errors.New("want X:Z:WIDTH:DEPTH in metres from the north-west corner, such as 2000:500:8000:8000")
	}
	return editor.Area{X: n[0], Z: n[1], Width: n[2], Depth: n[3]}, nil
}

func parseCurve(text string) (points []editor.CurvePoint, err error) {
	for point := range strings.SplitSeq(text, ",") {
		n := parseNumbers(point, 2)
		if n == nil {
			return nil, errors.New("want points of IN:OUT from 0 to 1, such as 0:0,0.5:0.2,1:1")
		}
		points = append(points, editor.CurvePoint{In: n[0], Out: n[1]})
	}
	return points, editor.Repairs{Curve: points}.Check()
}

func parseTurns(text string) (int, error) {
	degrees, err := strconv.Atoi(text)
	if err != nil || degrees%90 != 0 {
		return 0, errors.New("want degrees clockwise: 90, 180 or 270")
	}
	return degrees / 90, nil
}

func parseNoData(text string) (*float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return nil, errors.New("want a number as the file stores it, such as -9999")
	case math.IsNaN(value) || math.IsInf(value, 0):
		return nil, nil // these are always voids
	}
	return &value, nil
}

func parseRawSize(text string) (image.Point, error) {
	var size sizeFlag
	err := size.Set(text)
	return size.value, err
}

func parseMaxSamples(text string) (int, error) {
	if strings.ContainsAny(text, "xX") {
		size, err := parseRawSize(text)
		return size.X * size.Y, err
	}
	count, err := strconv.Atoi(text)
	if err != nil || count <= 0 {
		return 0, errors.New("want a number of samples, or WxH such as 32769x32769")
	}
	return count, nil
}
