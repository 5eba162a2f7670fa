package ui

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/editor/props"
	"terrain-editor/io/model"
	"terrain-editor/ui/internal/native"
	"terrain-editor/ui/internal/widget"
)

var modelFilter = native.Filter{Name: "glTF models", Extensions: []string{".glb", ".gltf"}}

// assetName is what to call a built-in model or texture, or the file of one.
func assetName(nameOrPath string) string {
	if name, builtIn := strings.CutPrefix(nameOrPath, "builtin:"); builtIn {
		return capital(name)
	}
	return filepath.Base(nameOrPath)
}

func assetOptions(names []string) (options []widget.Option[string]) {
	for _, name := range names {
		options = append(options, widget.Option[string]{Value: name, Label: assetName(name)})
	}
	return options
}

// models lists the built-in models, those loaded, and those in use.
func (a *app) models() []string {
	names := slices.Concat(model.Builtins(), a.tools.props.loaded)
	for _, name := range a.dressing.models {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// offerModel reads a model, so that its faults are told at once, and takes it in hand.
func (a *app) offerModel(path string) {
	m, err := model.Load(path)
	if err != nil {
		a.fail("Cannot open", err)
		return
	}
	a.dressing.reload() // it may have been a placeholder
	if s := &a.tools.props; !slices.Contains(s.loaded, path) {
		s.loaded = append(s.loaded, path)
	}
	if a.tools.props.model, a.tools.scatter.Models = path, []string{path}; a.tools.current != scatterTool {
		a.takeTool(propTool)
	}
	if len(m.Warnings) > 0 {
		a.push(&messageModal{"Loaded with warnings", strings.Join(m.Warnings, "\n")})
	}
}

func (a *app) drawModelButtons() {
	k := a.kit
	if k.Button("Load model...", "A glTF or GLB file, with its .meta file if there is one. Or drop it on the window.") {
		if path, ok := a.chooseFile("Load model", modelFilter); ok {
			a.offerModel(path)
		}
	}
	if imgui.SameLine(); k.Button("Reload models", "Read the files of all models again.") {
		a.dressing.reload()
	}
	for _, problem := range a.dressing.world.Problems() {
		k.Paragraph(widget.Warning, problem)
	}
}

func collisionRow(k *widget.Kit, value *props.Collision) bool {
	return widget.Choose(k.Row("Collision", "The walker slides along solid props, and can step onto walkable ones."), value, named(props.Collisions()))
}

func (placingProps) panel(a *app) {
	k, s, models := a.kit, &a.tools.props, assetOptions(a.models())
	widget.Choose(k.Row("Place", "What a click on the ground places."), &s.model, models)
	a.drawModelButtons()
	picked := a.pickedProps()
	if len(picked) == 0 {
		k.Paragraph(widget.Muted, counted(len(a.doc.Props()), "prop", "props")+". Click one to select it; Shift+click selects more.")
		return
	}
	k.Section(counted(len(picked), "prop", "props") + " selected")
	before := picked[len(picked)-1]
	after := before
	a.drawPlacement(&after, models)
	if after != before {
		for i := range picked {
			picked[i] = changedAlike(picked[i], before, after)
		}
		a.adjust(editor.SetProps{Indices: slices.Clone(s.picked), Placements: picked})
	}
	a.button(a.commands.duplicate)
	imgui.SameLine()
	a.button(a.commands.remove)
}

func (a *app) drawPlacement(p *props.Placement, models []widget.Option[string]) {
	k := a.kit
	widget.Choose(k.Row("Model", ""), &p.Model, models)
	k.Row("East", "").Metres(&p.X)
	k.Row("South", "").Metres(&p.Z)
	k.Row("Lift", "Above the ground.").Metres(&p.Lift)
	k.Row("Turn", "Clockwise from north.").Shortcut("Ctrl+drag sideways").Slider(&p.Yaw, 0, 360, "%.0f°")
	k.Row("Scale", "").Shortcut("Ctrl+drag up or down").LogSlider(&p.Scale, leastScale, mostScale, "%.2f")
	collisionRow(k, &p.Collision)
	k.Row("Floats", "It never sinks below the sea level.").Check(&p.Floats)
	routes := []widget.Option[string]{{Label: "Nothing"}}
	for _, route := range a.dressing.routes {
		routes = append(routes, widget.Option[string]{Value: route.Name, Label: route.Name})
	}
	if widget.Choose(k.Row("Travels along", "Any path of the Path tool."), &p.Route, routes) && p.Speed == 0 {
		p.Speed = 15
	}
	if p.Route != "" {
		k.Row("Speed", "").Slider(&p.Speed, -120, 120, "%.0f km/h")
	}
}

// changedAlike returns p with the change that made after of before. Its place changes by as much.
func changedAlike(p, before, after props.Placement) props.Placement {
	if p == before {
		return after
	}
	p.X, p.Z = p.X+after.X-before.X, p.Z+after.Z-before.Z
	follow(&p.Model, before.Model, after.Model)
	follow(&p.Lift, before.Lift, after.Lift)
	follow(&p.Yaw, before.Yaw, after.Yaw)
	follow(&p.Scale, before.Scale, after.Scale)
	follow(&p.Collision, before.Collision, after.Collision)
	follow(&p.Floats, before.Floats, after.Floats)
	follow(&p.Route, before.Route, after.Route)
	follow(&p.Speed, before.Speed, after.Speed)
	return p
}

func follow[T comparable](value *T, before, after T) {
	if before != after {
		*value = after
	}
}
