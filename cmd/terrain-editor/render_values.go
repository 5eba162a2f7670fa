//go:build cgo

package main

import (
	"errors"
	"fmt"
	"strings"
)

// numberFlag is a number from low to high, which may be left out.
type numberFlag struct {
	unit             string
	low, high, value float64
	given            bool
}

func (f *numberFlag) Type() string { return f.unit }

func (f *numberFlag) String() string { return formatMetres(f.value) }

func (f *numberFlag) Set(text string) error {
	if f.value, f.given = parseMetres(text); !f.given || f.value < f.low || f.value > f.high {
		return fmt.Errorf("want a number from %s to %s", formatMetres(f.low), formatMetres(f.high))
	}
	return nil
}

func (f *numberFlag) or(otherwise float64) float64 {
	if f.given {
		return f.value
	}
	return otherwise
}

// placeFlag is X:Z in metres, which may be left out.
type placeFlag struct {
	x, z  float64
	given bool
}

func (*placeFlag) Type() string { return "X:Z" }

func (f *placeFlag) String() string {
	if !f.given {
		return ""
	}
	return formatMetres(f.x) + ":" + formatMetres(f.z)
}

func (f *placeFlag) Set(text string) error {
	first, second, _ := strings.Cut(text, ":")
	x, xOK := parseMetres(first)
	z, zOK := parseMetres(second)
	if !xOK || !zOK {
		return errors.New("want X:Z in metres, such as 800:1200")
	}
	*f = placeFlag{x, z, true}
	return nil
}

// pixelsFlag is WxH or N pixels.
type pixelsFlag struct{ countsFlag }

func (*pixelsFlag) Type() string { return "WxH|N" }

func (f *pixelsFlag) Set(text string) error {
	const longest = 8192
	if !f.parse(text) || min(f.value.X, f.value.Y) < 1 || max(f.value.X, f.value.Y) > longest {
		return fmt.Errorf("want WxH or N in pixels, from 1 to %d a side, such as 1920x1080", longest)
	}
	return nil
}
