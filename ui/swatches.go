package ui

import (
	"context"
	"image"

	"terrain-editor/editor"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/render/screen"
)

const (
	swatchSide   = 44 // at 100%
	swatchPixels = 96
)

// swatches holds small pictures of the things that a panel offers.
type swatches[K comparable] map[K]*swatch

type swatch struct {
	texture screen.Texture
	job     *editor.Job[*image.NRGBA] // until the texture is loaded
}

// of returns the texture for key, or zero while draw is at work in the background.
func (s swatches[K]) of(key K, draw func() *image.NRGBA, wake func()) uint32 {
	held := s[key]
	if held == nil {
		held = &swatch{job: editor.StartJob(func(context.Context, parallel.Progress) (*image.NRGBA, error) { return draw(), nil }, wake)}
		s[key] = held
	}
	if held.job != nil && held.job.Done() {
		if picture, err := held.job.Wait(); err == nil {
			held.texture.Load(picture)
		}
		held.job = nil
	}
	return uint32(held.texture)
}
