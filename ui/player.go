package ui

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"terrain-editor/editor"
	"terrain-editor/editor/props"
	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// leastTextureBytes holds a page of every level under the eye. With less, all ground gets the coarsest.
const leastTextureBytes = 8 << 20

// PlayOptions says what the viewer shows.
type PlayOptions struct {
	Name     string // for the window's title
	Source   tileset.Source
	Settings stream.Settings      // those that are zero suit the source and the graphics driver
	Scene    editor.Scene         // the sea is the source's
	Baked    bool                 // shows colour tiles in place of the materials
	Subject  [2]float64           // the place (x, z) that the first view looks at
	Warn     func(message string) // is also told each problem; may be nil
}

// Play shows a streamed terrain until the user quits or ctx ends. Like [Run], it must be called on the main thread.
func Play(ctx context.Context, options PlayOptions) error {
	w, err := openPlayer(options, preferencesPath())
	if err != nil {
		return err
	}
	defer w.close()
	defer context.AfterFunc(ctx, w.wake)()
	for err == nil && !w.shell.quitting && ctx.Err() == nil {
		err = w.turn()
	}
	return err
}

// player is the viewer. It reads the editor's preferences, and never writes them.
type player struct {
	*shell
	PlayOptions
	terrain streamedGround
	layout  tileset.Layout
	latest  *stream.Frame

	panel  *command
	hidden bool // the panel

	placed   bool    // the first view has been chosen
	clock    float64 // seconds of all frames
	asked    float64 // the clock when that view was asked for
	troubled float64 // the clock at the latest problem
	problems []string

	paused, stirring bool // the props
	stirred          uint64
	frameTime        time.Duration // of the latest that drew the terrain anew
}

func openPlayer(options PlayOptions, preferencesFile string) (*window, error) {
	w, err := newWindow(loadPreferences(preferencesFile))
	if err != nil {
		return nil, err
	}
	p, err := newPlayer(w.shell, options)
	if err != nil {
		w.close()
		return nil, err
	}
	w.content = p
	return w, nil
}

func newPlayer(s *shell, options PlayOptions) (*player, error) {
	p := &player{shell: s, PlayOptions: options, layout: options.Source.Layout(), latest: &stream.Frame{}}
	usual, given := stream.DefaultSettings(p.layout), &p.Settings
	if s.viewport.renderer.Software() {
		usual.LevelDistance /= 2
	}
	given.ViewDistance, given.LevelDistance = cmp.Or(given.ViewDistance, usual.ViewDistance), cmp.Or(given.LevelDistance, usual.LevelDistance)
	given.Memory = cmp.Or(given.Memory, usual.Memory)
	manager, err := stream.New(p.Source, p.Settings)
	if err != nil {
		return nil, err
	}
	p.terrain = streamedGround{manager}
	p.Scene.Water, p.Scene.SeaLevel = p.layout.Water, p.layout.SeaLevel
	s.viewport.renderer.SetStream(p.Source, manager.Grid())
	s.viewport.flySpeed, s.viewport.options.Materials = p.standOff()/8, !p.Baked
	p.addCommands()
	return p, nil
}

// addCommands uses the editor's labels, so that keys chosen there hold here too.
func (p *player) addCommands() {
	c, v := &p.commands, &p.viewport
	c.quit = c.add(command{label: "Quit", keys: keys(ctrl(glfw.KeyQ)), run: func() { p.quitting = true }})
	c.frame = c.add(command{label: "Frame terrain", tip: "Go back to the first view.", icon: widget.Frame, keys: keys(plain(glfw.KeyF)), run: p.startOver})
	c.addWireframe(&v.options)
	c.variance = c.add(overlayCommand(command{
		label: "Levels", tip: "Colour each patch by its level of detail.", icon: widget.Variance, keys: keys(plain(glfw.KeyV)),
	}, &v.options, render.Level))
	p.panel = c.add(command{
		label: "Panel", tip: "Show the settings and counters.", icon: widget.Shown, keys: keys(plain(glfw.KeyH)),
		checked: func() bool { return !p.hidden }, run: func() { p.hidden = !p.hidden },
	})
	c.cameras = []*command{
		c.add(command{
			label: "Fly camera", icon: widget.Fly, keys: keys(plain(glfw.Key8)),
			checked: func() bool { return v.avatar == nil }, run: func() { v.avatar = nil },
		}),
		c.addWalk(v, func() { p.walkOn(p.terrain) }),
	}
	c.addTravel()
	c.rebind(p.prefs.Keys)
}

func (p *player) title() string { return p.Name + " - Viewer - " + productName }

func (p *player) waiting() bool {
	const retries = 45 // seconds within which the manager has tried a faulty file for the last time
	return !p.placed || !p.viewport.result.Settled || p.stirring || p.latest.Faulty > 0 && p.clock < p.troubled+retries
}

func (p *player) drawn(took time.Duration) {
	if p.viewport.result.Redrawn {
		p.frameTime = took
	}
}

func (p *player) stop() { p.terrain.Close() }

func (p *player) frame(elapsed float64) error {
	p.clock += elapsed
	p.moving, p.quitting, p.trail, p.dropped = false, p.quitting || p.closeAsked, nil, nil
	typing := imgui.CurrentIO().WantTextInput()
	for _, stroke := range p.pressed {
		if c := p.commands.boundTo(stroke.chord); c != nil && c.run != nil && !stroke.repeat && !typing {
			c.run()
		}
	}
	if p.pressed = nil; !typing && imgui.IsKeyPressedBool(imgui.KeyEscape) {
		p.viewport.avatar = nil
	}
	p.drawStatusBar()
	err := p.drawViewport(!typing, elapsed)
	if !p.hidden {
		p.drawPanel()
	}
	return err
}

func (p *player) drawViewport(keysFree bool, elapsed float64) error {
	v, c, screen := &p.viewport, &p.commands, imgui.MainViewport()
	imgui.SetNextWindowPos(screen.WorkPos())
	imgui.SetNextWindowSize(screen.WorkSize())
	hovered := p.beginViewport(imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoDocking | imgui.WindowFlagsNoBringToFrontOnFocus)
	defer imgui.End()
	if p.placed {
		p.handlePointer(hovered)
		p.move(keysFree, elapsed)
	} else {
		p.chooseFirstView()
	}
	if err := p.drawTerrain(elapsed); err != nil {
		return err
	}
	corner := v.corner.Add(p.kit.Size(hudMargin, hudMargin))
	for _, group := range [][]*command{c.cameras, {c.wireframe, c.variance}, {c.frame, p.panel}} {
		corner = p.buttonRow(corner, len(group), func(i int) {
			if p.commandIcon(group[i], hudButton) {
				group[i].run()
			}
		})
	}
	p.drawLegends()
	return nil
}

func (p *player) drawTerrain(elapsed float64) error {
	v := &p.viewport
	frame := render.Frame{Size: pixels(v.size), Camera: v.camera, Scene: p.Scene, Range: p.layout.Heights, Options: v.options, Elapsed: elapsed}
	if err := p.terrain.SetSettings(p.Settings); err != nil {
		return err
	}
	p.latest = p.terrain.Update(p.view(frame.Size), elapsed)
	frame.Props, frame.Options.PropDistance = p.tickProps(elapsed), p.latest.Reach
	frame.Stirred, frame.Options.TextureBytes = p.stirred, min(v.options.TextureBytes, max(int64(p.Settings.Memory/2), leastTextureBytes))
	ground := *p.latest
	if !p.placed { // the eye is still looking for its place
		ground.Draws, frame.Props = nil, nil
	}
	result, err := v.renderer.DrawStream(frame, &ground)
	if err != nil {
		return err
	}
	v.result = result
	p.report(p.latest.Messages)
	p.report(result.Problems)
	p.moving = p.moving || result.Redrawn && (!result.Settled || p.stirring)
	widget.Picture(result.Texture, v.corner, v.corner.Add(v.size), true, opaqueWhite)
	return nil
}

func (p *player) view(size image.Point) stream.View {
	v := &p.viewport
	return stream.View{Eye: v.camera.Eye, Frustum: v.camera.View(size).Frustum, Walking: v.avatar != nil}
}

func (p *player) tickProps(elapsed float64) *props.World {
	world := p.terrain.Props()
	if p.paused {
		elapsed = 0
	}
	p.stirring = world.Tick(elapsed, p.terrain.Wind())
	if p.stirring || len(p.latest.Upload)+len(p.latest.Free) > 0 {
		p.stirred++
	}
	return world
}

// report takes note of the problems that are new.
func (p *player) report(problems []string) {
	for _, problem := range problems {
		if problem = sentence(problem); slices.Contains(p.problems, problem) {
			continue
		}
		if p.problems, p.troubled, p.hidden = append(p.problems, problem), p.clock, false; p.Warn != nil {
			p.Warn(problem)
		}
	}
}
