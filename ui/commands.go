package ui

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"terrain-editor/editor/camera"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// commands is every command, in the order of the shortcut sheet.
type commands struct {
	newTerrain, open, importFile, replaceSource, drape     *command
	save, saveAs, saveRecipe, export, quit                 *command
	undo, redo, duplicate, remove, preferences             *command
	resample, repair, extend                               *command
	smaller, larger, weaker, stronger, turnLeft, turnRight *command
	frame, wireframe, variance, fullMesh, freeze           *command
	forward, back, left, right, up, down                   *command
	resetLayout, shortcuts, welcome, about                 *command
	tools                                                  [][]*command
	operations, cameras                                    []*command

	all   []*command
	group string // of those added next
}

func (c *commands) add(made command) *command {
	made.group, made.usual = c.group, made.keys
	c.all = append(c.all, &made)
	return &made
}

func (c *commands) boundTo(key chord) *command {
	if i := slices.IndexFunc(c.all, func(one *command) bool { return slices.Contains(one.keys, key) }); i >= 0 {
		return c.all[i]
	}
	return nil
}

func (c *commands) sizeKeys() string { return pairOfKeys(c.smaller, c.larger) }

func (c *commands) travelKeys() string {
	return c.forward.shortcut() + c.left.shortcut() + c.back.shortcut() + c.right.shortcut()
}

func (c *commands) walkingHint() string {
	return c.travelKeys() + " walks, Shift runs, dragging looks, Esc leaves."
}

func (a *app) addCommands() {
	a.addFileCommands()
	a.addEditCommands()
	a.addToolCommands()
	a.addViewCommands()
	c := &a.commands
	c.group = "Window"
	c.resetLayout = c.add(command{label: "Reset layout", run: func() { a.resetLayout, a.prefs.HiddenPanels = true, nil }})
	c.shortcuts = c.add(command{label: "Keys and mouse", keys: keys(plain(glfw.KeyF1)), run: func() { a.push(&shortcutSheet{}) }})
	c.welcome = c.add(command{label: "First steps", run: func() { a.prefs.Welcomed = false }})
	c.about = c.add(command{label: "About", run: a.showAbout})
	c.rebind(a.prefs.Keys)
}

func (a *app) addFileCommands() {
	c := &a.commands
	c.group = "File"
	add := func(made command) *command {
		made.whileTyping = true
		return c.add(made)
	}
	c.newTerrain = add(command{label: "New...", keys: keys(ctrl(glfw.KeyN)), run: a.askForNew})
	c.open = add(command{label: "Open...", keys: keys(ctrl(glfw.KeyO)), run: a.askToOpen})
	c.importFile = add(command{
		label: "Import heightmap...", tip: "Or drop a file on the window.", icon: widget.Import,
		keys: keys(ctrl(glfw.KeyI)), run: a.askToImport,
	})
	c.replaceSource = add(command{label: "Replace source...", tip: "Put another heightmap under the sculpting.", run: a.askToReplaceSource})
	c.drape = add(command{label: "Drape a picture...", tip: "Lay an aerial photo or a colour map over the whole terrain.", run: a.askForDrape})
	c.save = add(command{label: "Save", icon: widget.Save, keys: keys(ctrl(glfw.KeyS)), run: func() { a.save(false, nil) }})
	c.saveAs = add(command{label: "Save as...", keys: keys(ctrlShift(glfw.KeyS)), run: func() { a.save(true, nil) }})
	c.saveRecipe = add(command{label: "Save as recipe...", tip: "Write what was done since opening as commands.", run: a.askToSaveRecipe})
	c.export = add(command{
		label: "Export patches...", tip: "Slice the terrain into meshes for a game.", icon: widget.Export,
		keys: keys(ctrl(glfw.KeyE)), run: func() { a.closeOperation(); a.export.open = true },
	})
	c.quit = add(command{label: "Quit", keys: keys(ctrl(glfw.KeyQ)), run: a.quit})
}

func (a *app) addEditCommands() {
	c := &a.commands
	c.group = "Edit"
	c.undo = c.add(command{
		label: "Undo", icon: widget.Undo, keys: keys(ctrl(glfw.KeyZ)),
		enabled: func() bool { return a.doc.UndoLabel() != "" },
		run:     func() { a.notice = "Undone: " + a.doc.UndoLabel(); a.stepHistory(-1) },
	})
	c.redo = c.add(command{
		label: "Redo", icon: widget.Redo, keys: keys(ctrlShift(glfw.KeyZ), ctrl(glfw.KeyY)),
		enabled: func() bool { return a.doc.RedoLabel() != "" },
		run:     func() { a.notice = "Redone: " + a.doc.RedoLabel(); a.stepHistory(1) },
	})
	hasProps := func() bool { return a.tools.current == propTool && len(a.pickedIndices()) > 0 }
	c.duplicate = c.add(command{label: "Duplicate", keys: keys(ctrl(glfw.KeyD)), enabled: hasProps, run: a.duplicateProps})
	c.remove = c.add(command{
		label: "Delete", keys: keys(plain(glfw.KeyDelete), plain(glfw.KeyBackspace)),
		enabled: func() bool { return hasProps() || a.tools.current == pathTool && a.tools.paths.selected },
		run: func() {
			if hasProps() {
				a.deleteProps()
			} else {
				a.deletePathPoint()
			}
		},
	})
	c.preferences = c.add(command{label: "Preferences...", keys: keys(ctrl(glfw.KeyComma)), run: func() { a.push(&preferencesModal{}) }})

	c.group = "Terrain"
	c.resample = c.add(command{
		label: "Change resolution...", tip: "More or fewer samples over the same ground.", icon: widget.Resolution,
		keys: keys(ctrl(glfw.KeyR)), run: a.askToResample,
	})
	c.repair = c.add(command{label: "Crop and repair...", tip: "Crop, flip, rotate, de-terrace or reshape the heights.", run: a.askToRepair})
	c.extend = c.add(command{label: "Extend...", tip: "Add ground beyond the edges.", run: func() { a.push(&extendModal{}) }})
	for _, kind := range operationKinds {
		c.operations = append(c.operations, c.add(command{label: kind.name + "...", tip: kind.tip, run: func() { a.openOperation(kind) }}))
	}
}

func (a *app) addToolCommands() {
	c := &a.commands
	c.group = "Tools"
	for _, group := range toolGroups {
		var members []*command
		for _, t := range group {
			made := command{
				label: t.name, tip: t.tip, icon: t.icon,
				checked: func() bool { return a.tools.current == t && a.operation == nil }, run: func() { a.takeTool(t) },
			}
			if t.key != (chord{}) {
				made.keys = keys(t.key)
			}
			members = append(members, c.add(made))
		}
		c.tools = append(c.tools, members)
	}
	c.group = "Brush"
	step := func(label string, key glfw.Key, run func()) *command {
		return c.add(command{label: label, keys: keys(plain(key)), repeats: true, run: run})
	}
	c.smaller = step("Smaller", glfw.KeyLeftBracket, func() { a.tools.resize(a.doc.Surface(), -1) })
	c.larger = step("Larger", glfw.KeyRightBracket, func() { a.tools.resize(a.doc.Surface(), 1) })
	c.weaker = step("Weaker", glfw.KeyMinus, func() { a.tools.strengthen(-1) })
	c.stronger = step("Stronger", glfw.KeyEqual, func() { a.tools.strengthen(1) })
	c.turnLeft = step("Turn left", glfw.KeyComma, func() { a.tools.turn(-15) })
	c.turnRight = step("Turn right", glfw.KeyPeriod, func() { a.tools.turn(15) })
}

func (a *app) addViewCommands() {
	c, v := &a.commands, &a.viewport
	c.group = "View"
	toggle := func(made command, value *bool) *command {
		made.checked, made.run = func() bool { return *value }, func() { *value = !*value }
		return c.add(made)
	}
	c.frame = c.add(command{label: "Frame terrain", icon: widget.Frame, keys: keys(plain(glfw.KeyF)), run: a.frameTerrain})
	c.addWireframe(&v.options)
	c.variance = c.add(overlayCommand(command{
		label: "Variance", tip: "Colour each triangle by the most that it can be off.", icon: widget.Variance, keys: keys(plain(glfw.KeyV)),
	}, &v.options, render.VarianceMetres))
	c.fullMesh = toggle(command{label: "Full trimesh", tip: "Draw one vertex a sample, to compare with ROAM.", keys: keys(plain(glfw.KeyM))}, &v.options.FullMesh)
	c.freeze = toggle(command{label: "Freeze mesh", tip: "Keep this mesh while the camera leaves to inspect it.", keys: keys(plain(glfw.KeyP))}, &v.options.Freeze)
	mode := func(made command, mode camera.Mode) *command {
		made.checked = func() bool { return v.avatar == nil && v.camera.Mode == mode }
		made.run = func() { a.stopWalking(); v.camera.SetMode(mode, a.doc.Surface()) }
		return c.add(made)
	}
	c.cameras = []*command{
		mode(command{label: "Orbit camera", tip: "Turn about the ground in the middle.", icon: widget.Orbit, keys: keys(plain(glfw.Key7))}, camera.Orbit),
		mode(command{label: "Fly camera", tip: "The flying keys work without a button held.", icon: widget.Fly, keys: keys(plain(glfw.Key8))}, camera.Fly),
		mode(command{label: "Top camera", tip: "Straight down, without perspective.", icon: widget.Top, keys: keys(plain(glfw.Key9))}, camera.Top),
		c.addWalk(v, a.startWalking),
	}
	c.addTravel()
}

// overlayCommand makes a command switch an overlay on and off.
func overlayCommand(made command, o *render.Options, overlay render.Overlay) command {
	made.checked = func() bool { return o.Overlay == overlay }
	made.run = func() {
		if o.Overlay == overlay {
			o.Overlay = render.NoOverlay
		} else {
			o.Overlay = overlay
		}
	}
	return made
}

func (c *commands) addWireframe(o *render.Options) {
	c.wireframe = c.add(command{
		label: "Wireframe", tip: "Show the triangles over the shading.", icon: widget.Wireframe, keys: keys(plain(glfw.KeyX)),
		checked: func() bool { return o.Wireframe }, run: func() { o.Wireframe = !o.Wireframe },
	})
}

func (c *commands) addWalk(v *viewport, start func()) *command {
	return c.add(command{
		label: "Walk", tip: "Stand on the ground in the middle of the view.", icon: widget.Walk, keys: keys(plain(glfw.Key0)),
		checked: func() bool { return v.avatar != nil }, run: start,
	})
}

func (c *commands) addTravel() {
	c.group = "Flying and walking"
	held := func(label string, key glfw.Key) *command { return c.add(command{label: label, keys: keys(plain(key))}) }
	c.forward, c.back = held("Forward", glfw.KeyW), held("Back", glfw.KeyS)
	c.left, c.right = held("Left", glfw.KeyA), held("Right", glfw.KeyD)
	c.down, c.up = held("Down", glfw.KeyQ), held("Up", glfw.KeyE)
}
