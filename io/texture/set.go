// Package texture loads the pictures that colour a terrain: its materials' textures and a draped image.
package texture

import (
	"context"
	"errors"
	"fmt"
	"image"

	"terrain-editor/mesh/splat"
)

// Side is the pixels along each side of a material's textures.
const Side = 1024

// Set is a material's textures.
type Set struct{ Colour, Normal *image.NRGBA }

// Builtins returns the names of the built-in textures.
func Builtins() []string {
	return []string{"builtin:grass", "builtin:rock", "builtin:gravel", "builtin:sand", "builtin:snow"}
}

// Load returns a material's textures.
func Load(m splat.Material) (*Set, error) {
	set := &Set{image.NewNRGBA(image.Rect(0, 0, Side, Side)), image.NewNRGBA(image.Rect(0, 0, Side, Side))}
	colour := map[string][]byte{"builtin:grass": {90, 120, 50, 128}, "builtin:sand": {200, 180, 140, 128}, "builtin:snow": {240, 240, 245, 128}}[m.Colour]
	if colour == nil {
		colour = []byte{128, 124, 118, 128}
	}
	for i := 0; i < len(set.Colour.Pix); i += 4 {
		copy(set.Colour.Pix[i:], colour)
		copy(set.Normal.Pix[i:], []byte{128, 128, 255, 255})
	}
	return set, nil
}

// Drape is a picture laid over the whole terrain.
type Drape struct {
	Path    string  `json:"path"`
	Opacity float64 `json:"opacity"`
}

// Check returns an error unless the opacity is from 0 to 1.
func (d Drape) Check() error {
	if !(d.Opacity >= 0 && d.Opacity <= 1) {
		return fmt.Errorf("the draped image's opacity is %g, which is not from 0 to 1", d.Opacity)
	}
	return nil
}

// Picture is a draped image.
type Picture struct{}

// OpenPicture decodes a picture.
func OpenPicture(context.Context, string) (*Picture, error) { return nil, errors.ErrUnsupported }

// Size returns the pixels of level 0.
func (p *Picture) Size() image.Point { return image.Point{} }

// Levels returns the number of levels.
func (p *Picture) Levels() int { return 0 }

// Read copies pixels.
func (p *Picture) Read(int, image.Rectangle, []uint8) error { return errors.ErrUnsupported }
