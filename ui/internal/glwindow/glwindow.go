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

const (
	displayHint = "on a server, put `xvfb-run -a` before the command"
	// class ties the window to its desktop entry, whose StartupWMClass is the same.
	class = "terrain-editor"
	onX11 = runtime.GOOS != "windows" && runtime.GOOS != "darwin"
)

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
	glfw.WindowHintString(glfw.X11ClassName, class)
	glfw.WindowHintString(glfw.X11InstanceName, class)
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
		defer glfw.Terminate()
		return nil, lacking(err)
	}
	window.MakeContextCurrent()
	if err := gl.Init(); err != nil {
		Close(window)
		return nil, fmt.Errorf("the graphics driver lacks part of OpenGL 4.1: %w", err)
	}
	if visible {
		setIcon(window)
	}
	return window, nil
}

// lacking explains why a window would not open, by asking for one with any OpenGL at all.
func lacking(cause error) error {
	const advice = "Update the graphics driver; in a virtual machine or on a remote desktop, turn on 3D acceleration"
	glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.Visible, glfw.False)
	window, err := glfw.CreateWindow(1, 1, "", nil, nil)
	if err != nil || window == nil {
		return fmt.Errorf("OpenGL 4.1 is needed, and no OpenGL could be started (%w).\n%s", cause, advice)
	}
	defer window.Destroy()
	major, minor := window.GetAttrib(glfw.ContextVersionMajor), window.GetAttrib(glfw.ContextVersionMinor)
	if major > 4 || major == 4 && minor >= 1 {
		return fmt.Errorf("cannot open a window with OpenGL 4.1: %w", cause)
	}
	return fmt.Errorf("OpenGL 4.1 is needed, and the graphics driver offers only %d.%d.\n%s", major, minor, advice)
}

// start initialises GLFW. Its binding only logs a display that cannot be reached, and panics at the next call.
func start() (err error) {
	display := os.Getenv("DISPLAY")
	if display == "" && onX11 {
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
