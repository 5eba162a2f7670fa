package ui

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"terrain-editor/editor/camera"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// command is something that menus, buttons and keys all do.
type command struct {
	label   string
	tip     string
	icon    *widget.Icon
	keys    []chord // the first is the one shown
	enabled func() bool
	checked func() bool
	run     func()
}

func (c *command) isEnabled() bool { return c.enabled == nil || c.enabled() }

func (c *command) isChecked() bool { return c.checked != nil && c.checked() }

func (c *command) shortcut() string {
	if len(c.keys) == 0 {
		return ""
	}
	return c.keys[0].String()
}

type commands struct {
	newTerrain, open, importFile, save, saveAs, export, quit *command
	undo, redo, resample, repair, replaceSource              *command
	frame, wireframe, variance, fullMesh, freeze             *command
	resetLayout, controls                                    *command
	tools, cameras                                           []*command
	whileTyping                                              int // so many of the first of all work in a text field too
	all                                                      []*command
}

func (a *app) newCommands() (c commands) {
	add := func(made command) *command {
		c.all = append(c.all, &made)
		return &made
	}
	c.newTerrain = add(command{label: "New...", keys: keys(ctrl(glfw.KeyN)), run: a.askForNew})
	c.open = add(command{label: "Open...", keys: keys(ctrl(glfw.KeyO)), run: a.askToOpen})
	c.importFile = add(command{
		label: "Import heightmap...", tip: "Or drop a file on the window.", icon: widget.Import,
		keys: keys(ctrl(glfw.KeyI)), run: a.askToImport,
	})
	c.save = add(command{label: "Save", icon: widget.Save, keys: keys(ctrl(glfw.KeyS)), run: func() { a.save(false, nil) }})
	c.saveAs = add(command{label: "Save as...", keys: keys(ctrlShift(glfw.KeyS)), run: func() { a.save(true, nil) }})
	c.export = add(command{
		label: "Export patches...", tip: "Slice the terrain into meshes for a game.", icon: widget.Export,
		keys: keys(ctrl(glfw.KeyE)), run: func() { a.export.open = true },
	})
	c.quit = add(command{label: "Quit", keys: keys(ctrl(glfw.KeyQ)), run: a.quit})
	c.whileTyping = len(c.all)

	c.undo = add(command{
		label: "Undo", icon: widget.Undo, keys: keys(ctrl(glfw.KeyZ)),
		enabled: func() bool { return a.doc.UndoLabel() != "" },
		run:     func() { a.notice = "Undone: " + a.doc.UndoLabel(); a.doc.Undo() },
	})
	c.redo = add(command{
		label: "Redo", icon: widget.Redo, keys: keys(ctrlShift(glfw.KeyZ), ctrl(glfw.KeyY)),
		enabled: func() bool { return a.doc.RedoLabel() != "" },
		run:     func() { a.notice = "Redone: " + a.doc.RedoLabel(); a.doc.Redo() },
	})
	c.resample = add(command{
		label: "Change resolution...", tip: "More or fewer samples over the same ground.", icon: widget.Resolution,
		keys: keys(ctrl(glfw.KeyR)), run: a.askToResample,
	})

	c.repair = add(command{label: "Crop and repair...", tip: "Crop, flip, rotate, de-terrace or reshape the heights.", run: a.askToRepair})
	c.replaceSource = add(command{label: "Replace source...", tip: "Put another heightmap under the sculpting.", run: a.askToReplaceSource})

	v := &a.viewport
	toggle := func(made command, value *bool) *command {
		made.checked, made.run = func() bool { return *value }, func() { *value = !*value }
		return add(made)
	}
	c.frame = add(command{label: "Frame terrain", icon: widget.Frame, keys: keys(plain(glfw.KeyF)), run: a.frameTerrain})
	c.wireframe = toggle(command{
		label: "Wireframe", tip: "Show the triangles over the shading.", icon: widget.Wireframe, keys: keys(plain(glfw.KeyX)),
	}, &v.options.Wireframe)
	c.variance = add(command{
		label: "Variance", tip: "Colour each triangle by the most that it can be off.", icon: widget.Variance, keys: keys(plain(glfw.KeyV)),
		checked: func() bool { return v.options.Overlay == render.VarianceMetres },
		run: func() {
			if v.options.Overlay == render.VarianceMetres {
				v.options.Overlay = render.NoOverlay
			} else {
				v.options.Overlay = render.VarianceMetres
			}
		},
	})
	c.fullMesh = toggle(command{label: "Full trimesh", tip: "Draw one vertex a sample, to compare with ROAM.", keys: keys(plain(glfw.KeyM))}, &v.options.FullMesh)
	c.freeze = toggle(command{label: "Freeze mesh", tip: "Keep this mesh while the camera leaves to inspect it.", keys: keys(plain(glfw.KeyP))}, &v.options.Freeze)
	c.resetLayout = add(command{label: "Reset layout", run: func() { a.resetLayout, a.prefs.HiddenPanels = true, nil }})
	c.controls = add(command{label: "Controls", keys: keys(plain(glfw.KeyF1)), run: func() { a.push(&controlsModal{}) }})

	for i, t := range toolbox {
		c.tools = append(c.tools, add(command{
			label: t.name, tip: t.tip, icon: t.icon, keys: keys(plain(glfw.Key1 + glfw.Key(i))),
			checked: func() bool { return a.tools.current == t },
			run:     func() { a.tools.current, a.showPanel = t, toolPanel },
		}))
	}
	mode := func(made command, mode camera.Mode) *command {
		made.checked = func() bool { return v.avatar == nil && v.camera.Mode == mode }
		made.run = func() { a.stopWalking(); v.camera.SetMode(mode, a.doc.Surface()) }
		return add(made)
	}
	c.cameras = []*command{
		mode(command{label: "Orbit camera", tip: "Turn about the ground in the middle.", icon: widget.Orbit, keys: keys(plain(glfw.Key7))}, camera.Orbit),
		mode(command{label: "Fly camera", tip: "WASD and QE fly without a button held.", icon: widget.Fly, keys: keys(plain(glfw.Key8))}, camera.Fly),
		mode(command{label: "Top camera", tip: "Straight down, without perspective.", icon: widget.Top, keys: keys(plain(glfw.Key9))}, camera.Top),
		add(command{
			label: "Walk", tip: "Stand on the ground in the middle of the view.", icon: widget.Walk, keys: keys(plain(glfw.Key0)),
			checked: func() bool { return v.avatar != nil }, run: a.startWalking,
		}),
	}
	return c
}

// keyboardFree reports whether keys are not meant for a text field or a modal window.
func (a *app) keyboardFree() bool { return len(a.modals) == 0 && !imgui.CurrentIO().WantTextInput() }

func (a *app) runShortcuts() {
	pressed := a.pressed
	a.pressed = nil
	for _, key := range pressed {
		i := slices.IndexFunc(a.commands.all, func(c *command) bool { return slices.Contains(c.keys, key) })
		if i >= 0 && (a.keyboardFree() || len(a.modals) == 0 && i < a.commands.whileTyping) {
			a.perform(a.commands.all[i])
		}
	}
	if a.keyboardFree() {
		a.tools.adjustByKeys(a.doc.Surface())
	}
}

func (a *app) perform(c *command) {
	if a.doc.Editing() {
		a.endGesture()
	}
	if c.isEnabled() {
		c.run()
	}
}

func (a *app) button(c *command) {
	pressed := a.kit.Button(c.label, "")
	if a.kit.Tip(c.tip, c.shortcut()); pressed {
		a.perform(c)
	}
}

func (a *app) iconButton(c *command, side float32) {
	imgui.BeginDisabledV(!c.isEnabled())
	pressed := a.kit.IconButton(c.icon, c.label, side, c.isChecked())
	imgui.EndDisabled()
	a.kit.Tip(strings.TrimSpace(strings.TrimSuffix(c.label, "...")+"\n"+c.tip), c.shortcut())
	if pressed {
		a.perform(c)
	}
}

func (a *app) checkbox(c *command) {
	if checked := c.isChecked(); a.kit.Row(c.label, c.tip).Shortcut(c.shortcut()).Check(&checked) {
		a.perform(c)
	}
}
