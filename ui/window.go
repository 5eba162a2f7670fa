package ui

import (
	"image"
	"sync"
	"sync/atomic"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	implglfw "github.com/AllenDang/cimgui-go/impl/glfw"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/glfw/v3.3/glfw"

	"terrain-editor/ui/internal/glwindow"
	"terrain-editor/ui/render"
	"terrain-editor/ui/render/screen"
)

// content is what a window shows: the editor or the viewer.
type content interface {
	// frame lays out and draws it, elapsed seconds after the last time.
	frame(elapsed float64) error
	drawn(took time.Duration)
	// waiting reports whether frames are needed, though not at full speed.
	waiting() bool
	title() string
	// stop ends whatever is under way, before the window closes.
	stop()
}

// window joins its content to GLFW, ImGui and the clock.
type window struct {
	handle  *glfw.Window
	shell   *shell
	content content
	app     *app // the content, if that is the editor
	title   string
	frames  int // drawn so far

	lastFrame time.Time
	lastInput time.Time
	closing   sync.RWMutex // guards closed
	closed    bool
	woken     atomic.Bool // by a job or a watcher
	owed      int         // frames that ImGui needs to finish reacting to input
}

const (
	framesPerInput = 3
	// linger is how long frames go on after input, for tooltips to appear.
	linger = 700 * time.Millisecond
	// slowFrame is the pace, in seconds, when only a timer or a progress bar is waiting.
	slowFrame = 1.0 / 20
)

// openWindow opens the editor.
func openWindow(options Options, preferencesFile string) (*window, error) {
	w, err := newWindow(loadPreferences(preferencesFile))
	if err != nil {
		return nil, err
	}
	imgui.LoadIniSettingsFromMemory(w.shell.prefs.Layout)
	w.app = newApp(w.shell)
	w.content = w.app
	if err := w.app.start(options); err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

func (a *app) drawn(took time.Duration) { a.statistics.record(a.viewport.result, took) }

func (a *app) stop() {
	a.stopTasks()
	a.prefs.Layout = imgui.SaveIniSettingsToMemory()
	a.prefs.save()
}

// newWindow returns a window that has no content yet.
func newWindow(prefs *preferences) (*window, error) {
	handle, err := glwindow.Open(productName, image.Pt(prefs.Width, prefs.Height), true)
	if err != nil {
		return nil, err
	}
	renderer, err := render.New()
	if err != nil {
		glwindow.Close(handle)
		return nil, err
	}
	glfw.SwapInterval(1)
	handle.SetSizeLimits(800, 500, glfw.DontCare, glfw.DontCare)
	w := &window{handle: handle}
	w.listen()

	imgui.CreateContext()
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetConfigFlags(io.ConfigFlags() | imgui.ConfigFlagsDockingEnable)
	io.SetConfigWindowsMoveFromTitleBarOnly(true)
	io.SetConfigInputTextCursorBlink(false) // a blinking caret would need frames while idle
	implglfw.InitForOpenGL(implglfw.NewGLFWwindowFromC(handle.Handle()), true)
	opengl3.InitV("#version 410 core")

	w.shell = newShell(renderer, prefs, w.wake)
	w.noteInput()
	return w, nil
}

// listen must come before ImGui's own callbacks are installed, which then call these.
func (w *window) listen() {
	h := w.handle
	h.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		if h.GetMouseButton(glfw.MouseButtonLeft) == glfw.Press {
			w.shell.trail = append(w.shell.trail, imgui.NewVec2(float32(x), float32(y)))
		}
		w.noteInput()
	})
	h.SetCursorEnterCallback(func(*glfw.Window, bool) { w.noteInput() })
	h.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		if button == glfw.MouseButtonLeft && action == glfw.Press {
			w.shell.trail = nil
		}
		w.noteInput()
	})
	h.SetScrollCallback(func(*glfw.Window, float64, float64) { w.noteInput() })
	h.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		c, ok := chordOf(key, scancode, mods)
		if w.shell.held[c.key] = action != glfw.Release; ok && action != glfw.Release {
			w.shell.pressed = append(w.shell.pressed, keystroke{c, action == glfw.Repeat})
		}
		if action == glfw.Repeat {
			w.owed, w.lastInput = max(w.owed, 1), time.Now()
			return
		}
		w.noteInput()
	})
	h.SetCharCallback(func(*glfw.Window, rune) { w.noteInput() })
	h.SetFocusCallback(func(*glfw.Window, bool) { w.noteInput() })
	h.SetRefreshCallback(func(*glfw.Window) { w.noteInput() })
	h.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.noteInput() })
	h.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.noteInput() })
	h.SetDropCallback(func(_ *glfw.Window, paths []string) {
		w.shell.dropped = paths
		w.noteInput()
		h.Focus() // so that Enter reaches the import window
	})
	h.SetCloseCallback(func(*glfw.Window) {
		h.SetShouldClose(false)
		w.shell.closeAsked = true
		w.noteInput()
	})
}

// wake may be called from any goroutine, even by a job that outlives the window.
func (w *window) wake() {
	w.closing.RLock()
	defer w.closing.RUnlock()
	if w.woken.Store(true); !w.closed {
		glfw.PostEmptyEvent()
	}
}

func (w *window) noteInput() { w.owed, w.lastInput = framesPerInput, time.Now() }

// turn waits for a reason to draw, then draws one frame. An idle window sleeps here.
func (w *window) turn() error {
	switch {
	case w.owed > 0 || w.shell.moving:
		glfw.PollEvents()
	case w.content.waiting() || time.Since(w.lastInput) < linger:
		glfw.WaitEventsTimeout(slowFrame)
	default:
		if glfw.WaitEvents(); !w.woken.Swap(false) && w.owed == 0 {
			return nil
		}
	}
	return w.draw()
}

func (w *window) draw() error {
	start := time.Now()
	const longestStep = 0.25 // seconds; after a pause, nothing should leap
	elapsed := min(start.Sub(w.lastFrame).Seconds(), longestStep)
	w.lastFrame = start

	pixels, units := image.Pt(w.handle.GetFramebufferSize()), image.Pt(w.handle.GetSize())
	pixelRatio := float32(max(pixels.X, 1)) / float32(max(units.X, 1))
	// Where the system scales the framebuffer for us, as macOS does, we must not scale again.
	contentScale, _ := w.handle.GetContentScale()
	systemScale := max(contentScale/pixelRatio, 1)
	prefs := w.shell.prefs
	if w.handle.GetAttrib(glfw.Maximized) == glfw.False && pixels.X > 0 {
		prefs.Width, prefs.Height = int(float32(units.X)/systemScale), int(float32(units.Y)/systemScale)
	}
	if prefs.Scale == 0 {
		w.shell.kit.Prepare(systemScale, pixelRatio)
	} else {
		w.shell.kit.Prepare(prefs.Scale, pixelRatio)
	}

	opengl3.NewFrame()
	implglfw.NewFrame()
	imgui.NewFrame()
	err := w.content.frame(elapsed)
	imgui.Render()
	if err != nil {
		return err
	}
	screen.Clear(pixels)
	opengl3.RenderDrawData(imgui.CurrentDrawData())
	w.content.drawn(time.Since(start))
	w.handle.SwapBuffers()
	w.frames++
	if w.shell.wasBlocked {
		w.discardInput()
	}

	if title := w.content.title(); title != w.title {
		w.title = title
		w.handle.SetTitle(title)
	}
	// ImGui hands out a burst of events over several frames.
	if w.owed = max(w.owed-1, 0); imgui.CurrentContext().InputEventsQueue().Size > 0 || w.shell.takeChanged() {
		w.owed = framesPerInput
	}
	return screen.Check()
}

// discardInput drops what was done to the window while a native dialog held it up.
func (w *window) discardInput() {
	glfw.PollEvents()
	io := imgui.CurrentIO()
	io.ClearEventsQueue()
	io.ClearInputKeys()
	io.ClearInputMouse()
	clear(w.shell.held)
	x, y := w.handle.GetCursorPos()
	io.AddMousePosEvent(float32(x), float32(y))
	w.shell.wasBlocked, w.shell.pressed, w.shell.dropped, w.shell.trail = false, nil, nil, nil
}

func (w *window) close() {
	if w.content != nil {
		w.content.stop()
	}
	w.closing.Lock()
	w.closed = true
	w.closing.Unlock()
	w.shell.viewport.renderer.Close()
	opengl3.Shutdown()
	implglfw.Shutdown()
	imgui.DestroyContext()
	glwindow.Close(w.handle)
}
