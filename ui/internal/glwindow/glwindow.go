// Package glwindow opens a window with an OpenGL 4.1 core context.
package glwindow

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

const displayHint = "on a server, put `xvfb-run -a` before the command"

// A Mac opens windows only on the main thread, which this keeps for the main goroutine.
func init() { runtime.LockOSThread() }

// Open starts GLFW, opens a window and makes its context current. The caller has locked its
// goroutine to a thread (on a Mac, the main one) and keeps it so until [Close].
// Only one window may be open at a time.
func Open(title string, size image.Point, visible bool) (*glfw.Window, error) {
	if err := start(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	// The terrain has its own framebuffer; the window only shows flat pictures.
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	if visible {
		glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	} else {
		glfw.WindowHint(glfw.Visible, glfw.False)
	}
	window, err := glfw.CreateWindow(size.X, size.Y, title, nil, nil)
	if err == nil && window == nil {
		err = errors.New("the window system refused")
	}
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("cannot open a window with OpenGL 4.1; check the graphics driver: %w", err)
	}
	window.MakeContextCurrent()
	if err := gl.Init(); err != nil {
		Close(window)
		return nil, fmt.Errorf("the graphics driver lacks part of OpenGL 4.1: %w", err)
	}
	return window, nil
}

// start initialises GLFW. Its binding only logs a display that cannot be reached, and panics at the next call.
func start() (err error) {
	display := os.Getenv("DISPLAY")
	if display == "" && runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		return errors.New("there is no display; " + displayHint)
	}
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("cannot open the display %q; %s", display, displayHint)
		}
	}()
	if err := glfw.Init(); err != nil {
		return fmt.Errorf("cannot start the window system: %w", err)
	}
	glfw.DefaultWindowHints()
	return nil
}

// Close destroys the window and stops GLFW.
func Close(window *glfw.Window) {
	window.Destroy()
	glfw.Terminate()
}
