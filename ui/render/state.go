package render

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// enter undoes whatever another user of the context may have left switched on.
func enter() {
	_ = takeError() // not ours
	gl.Disable(gl.BLEND)
	gl.Disable(gl.SCISSOR_TEST)
	gl.Disable(gl.STENCIL_TEST)
	gl.DepthMask(true)
}

// leave restores OpenGL's defaults, and returns any error that it has recorded.
func leave() error {
	for _, feature := range []uint32{gl.DEPTH_TEST, gl.CULL_FACE, gl.PROGRAM_POINT_SIZE} {
		gl.Disable(feature)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.BindVertexArray(0)
	gl.BindBuffer(gl.ARRAY_BUFFER, 0)
	gl.UseProgram(0)
	gl.ActiveTexture(gl.TEXTURE0)
	return takeError()
}

func takeError() error {
	first := gl.GetError()
	// There is one flag for each kind of error. A lost context may never clear them.
	const kinds = 8
	for i := 0; first != gl.NO_ERROR && i < kinds; i++ {
		gl.GetError()
	}
	switch first {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return errors.New("render: the graphics driver is out of memory")
	default:
		return fmt.Errorf("render: OpenGL error %#04x", first)
	}
}

func driverLimit(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

// address and byteSize describe a slice to OpenGL.
func address[T any](items []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(items)) }

func byteSize[T any](items []T) int {
	var item T
	return len(items) * int(unsafe.Sizeof(item))
}

func bytesOf[T any](items []T) []byte { return unsafe.Slice((*byte)(address(items)), byteSize(items)) }

// newBuffer returns a bound buffer that holds items.
func newBuffer[T any](target uint32, items []T) (name uint32) {
	gl.GenBuffers(1, &name)
	gl.BindBuffer(target, name)
	gl.BufferData(target, byteSize(items), address(items), gl.STATIC_DRAW)
	return name
}
