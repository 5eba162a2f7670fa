package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

func checkSize(size image.Point) error {
	limit := min(driverLimit(gl.MAX_RENDERBUFFER_SIZE), driverLimit(gl.MAX_TEXTURE_SIZE))
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > limit {
		return fmt.Errorf("a picture of %d x %d pixels is not between 1 and %d a side", size.X, size.Y, limit)
	}
	return nil
}

// target is a texture to draw into: directly, or through a multisampled or smaller framebuffer.
type target struct {
	size                  image.Point
	texture               texture
	direct, smooth, small framebuffer
	current               *framebuffer
}

type framebuffer struct {
	name    uint32
	buffers [2]uint32 // depth, and colour unless that goes to a texture
	size    image.Point
	samples int
}

func (t *target) resize(size image.Point) error {
	if size == t.size {
		return nil
	}
	t.free()
	t.size, t.texture = size, newTexture2D(spareUnit, fourBytes, size)
	err := t.direct.create(size, 0, t.texture)
	if err != nil {
		t.free()
	}
	return err
}

// begin binds a framebuffer: one of the target's size with up to this many samples a pixel, or a smaller one with none.
func (t *target) begin(size image.Point, samples int) error {
	switch {
	case samples > 0:
		t.current, samples = &t.smooth, min(samples, driverLimit(gl.MAX_SAMPLES))
	case size != t.size:
		t.current = &t.small
	default:
		t.current = &t.direct
	}
	if f := t.current; f.size != size || f.samples != samples {
		f.free()
		if err := f.create(size, samples, texture{}); err != nil {
			f.free()
			return err
		}
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.current.name)
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
	return nil
}

// end brings what was drawn into the texture.
func (t *target) end() {
	if t.current == &t.direct {
		return
	}
	from, filter := t.current.size, uint32(gl.NEAREST)
	if from != t.size {
		filter = gl.LINEAR
	}
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, t.direct.name)
	gl.BlitFramebuffer(0, 0, int32(from.X), int32(from.Y), 0, 0, int32(t.size.X), int32(t.size.Y), gl.COLOR_BUFFER_BIT, filter)
}

func (t *target) pixels() *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: t.size})
	if picture.Rect.Empty() {
		return picture
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.direct.name)
	gl.ReadPixels(0, 0, int32(t.size.X), int32(t.size.Y), gl.RGBA, gl.UNSIGNED_BYTE, address(picture.Pix))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	spare := make([]uint8, picture.Stride)
	for y := range t.size.Y / 2 {
		top, bottom := picture.Pix[y*picture.Stride:], picture.Pix[(t.size.Y-1-y)*picture.Stride:]
		copy(spare, top)
		copy(top, bottom[:picture.Stride])
		copy(bottom, spare)
	}
	return picture
}

func (t *target) free() {
	t.direct.free()
	t.smooth.free()
	t.small.free()
	t.texture.free()
	t.size = image.Point{}
}

// create makes a framebuffer whose colour goes to a texture or, with none, to a buffer of its own.
func (f *framebuffer) create(size image.Point, samples int, colour texture) error {
	f.size, f.samples = size, samples
	gl.GenFramebuffers(1, &f.name)
	gl.BindFramebuffer(gl.FRAMEBUFFER, f.name)
	attach := func(buffer *uint32, stored, attachment uint32) {
		gl.GenRenderbuffers(1, buffer)
		gl.BindRenderbuffer(gl.RENDERBUFFER, *buffer)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(samples), stored, int32(size.X), int32(size.Y))
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, *buffer)
	}
	attach(&f.buffers[0], gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT)
	if colour.name == 0 {
		attach(&f.buffers[1], gl.RGBA8, gl.COLOR_ATTACHMENT0)
	} else {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, colour.name, 0)
	}
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("render: the graphics driver cannot make a picture of %d x %d pixels (status %#04x)", size.X, size.Y, status)
	}
	return nil
}

func (f *framebuffer) free() {
	gl.DeleteFramebuffers(1, &f.name)
	gl.DeleteRenderbuffers(2, &f.buffers[0])
	*f = framebuffer{}
}
