package ui

import (
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/draw"

	"terrain-editor/brush"
	"terrain-editor/editor"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/splat"
	"terrain-editor/ui/internal/native"
	"terrain-editor/ui/internal/widget"
)

var pictureFilter = native.Filter{Name: "Pictures", Extensions: []string{".png", ".jpg", ".jpeg"}}

func materialPicture(colour string) *image.NRGBA {
	set, _ := texture.Load(splat.Material{Colour: colour}) // the renderer reports a fault, and this shows the placeholder
	opaque := *set.Colour
	opaque.Pix = slices.Clone(opaque.Pix)
	for i := 3; i < len(opaque.Pix); i += 4 {
		opaque.Pix[i] = 255 // it held the relief
	}
	picture := image.NewNRGBA(image.Rect(0, 0, swatchPixels, swatchPixels))
	draw.BiLinear.Scale(picture, picture.Rect, &opaque, image.Rectangle{Max: opaque.Rect.Size().Div(2)}, draw.Src, nil)
	return picture
}

// drawMaterialSwatches picks the material that is painted and edited, and reports whether there are any.
func (a *app) drawMaterialSwatches() bool {
	k, materials, chosen := a.kit, a.doc.Cover().Materials, &a.tools.own.material
	if len(materials) == 0 {
		k.Paragraph(widget.Muted, "The ground is coloured by height alone. Materials texture it by rules, and can be painted.")
		if k.Primary("Add grass, rock, gravel, sand and snow", true) {
			a.do(editor.SetMaterials{Materials: splat.Defaults(a.doc.Range(), a.doc.Scene().SeaLevel)})
		}
		return false
	}
	*chosen = min(*chosen, len(materials)-1)
	for i, m := range materials {
		if i > 0 {
			k.Flow(swatchSide)
		}
		picture := a.materialSwatches.of(m.Colour, func() *image.NRGBA { return materialPicture(m.Colour) }, a.wake)
		if imgui.PushIDInt(int32(i)); k.TintedSwatch(picture, m.Gain(), m.Name, swatchSide, i == *chosen) {
			*chosen = i
		}
		imgui.PopID()
	}
	return true
}

func (a *app) drawMaterialsPanel() {
	k := a.kit
	if a.drawMaterialSwatches() && !a.drawMaterialActions() {
		materials, chosen := a.doc.Cover().Materials, a.tools.own.material
		if a.drawMaterial(&materials[chosen], chosen == 0) {
			a.adjust(editor.SetMaterials{Materials: materials})
		}
	}
	for _, problem := range a.viewport.result.Problems {
		k.Paragraph(widget.Warning, problem)
	}
	k.Section("Draped picture")
	a.drawDrape()
}

// drawMaterialActions reports whether the list was changed.
func (a *app) drawMaterialActions() bool {
	materials, chosen := a.doc.Cover().Materials, &a.tools.own.material
	var command editor.Command
	next := *chosen
	offer := func(icon *widget.Icon, label, tip string, enabled bool, made editor.Command, then int) {
		if a.listAction(icon, label, tip, enabled) {
			command, next = made, then
		}
	}
	added, names := materials[*chosen], []string{}
	for _, m := range materials {
		names = append(names, m.Name)
	}
	added.Name, added.PaintOnly = numberedName("Material", names), true
	offer(widget.Add, "Add material", fmt.Sprintf("Add a copy of this material, for painting. There can be %d.", splat.MaxMaterials),
		len(materials) < splat.MaxMaterials, editor.SetMaterials{Materials: append(slices.Clone(materials), added)}, len(materials))
	offer(widget.Left, "Move left", "Lay this material under the one before.", *chosen > 0, editor.MoveMaterial{From: *chosen, To: *chosen - 1}, *chosen-1)
	offer(widget.Right, "Move right", "Lay this material over the next one.", *chosen < len(materials)-1, editor.MoveMaterial{From: *chosen, To: *chosen + 1}, *chosen+1)
	offer(widget.Delete, "Delete material", "Delete this material, and its paint.", true, editor.RemoveMaterial{Index: *chosen}, max(*chosen-1, 0))
	if a.listAction(widget.Paint, "Paint", "Paint with this material.", true) {
		a.takeTool(paintTool)
	}
	if imgui.NewLine(); command != nil {
		a.do(command)
		*chosen = next
	}
	return command != nil
}

// drawMaterial edits a material, and reports whether it changed. The bottom one has no rules.
func (a *app) drawMaterial(m *splat.Material, bottom bool) bool {
	k := a.kit
	var changed edits
	changed.note(k.Row("Name", "").Text(&m.Name, ""))
	changed.note(a.textureRow("Colour", "Plain", &m.Colour, texture.Builtins()))
	changed.note(a.textureRow("Normals", "The colour's own", &m.Normal, nil))
	changed.note(k.Row("Repeats every", "The side of one copy of the texture.").LogSlider(&m.Metres, 0.1, 500, "%.1f m"))
	tint := m.Tint
	if tint == ([3]float32{}) {
		tint = white
	}
	if k.Row("Tint", "Multiplies the texture.").Colour(&tint) {
		m.Tint, changed = [3]float32{max(tint[0], 1.0/255), tint[1], tint[2]}, true // all zero would mean none
	}
	k.Section("Rules")
	if bottom {
		k.Paragraph(widget.Muted, "The first material lies everywhere, under the others.")
		return bool(changed)
	}
	if changed.note(k.Row("Only where painted", "Or laid by a path.").Check(&m.PaintOnly)); m.PaintOnly {
		return bool(changed)
	}
	rule := func(label, tip string, band **splat.Band, within mesh.Range, format string) {
		var limit *brush.Limit
		if *band != nil {
			limit = new(brush.Limit(**band))
		}
		if a.limitRows(label, tip, &limit, within, format) {
			if *band, changed = nil, true; limit != nil {
				*band = new(splat.Band(*limit))
			}
		}
	}
	rule("Height", "Lie only between these heights.", &m.Height, a.heightLimits(), "%.1f m")
	rule("Slope", "Lie only on ground this steep.", &m.Slope, mesh.Range{High: 90}, "%.0f°")
	rule("Curvature", "Ridges are above zero, and hollows below.", &m.Curvature, mesh.Range{Low: -45, High: 45}, "%.1f°")
	rule("Flow", "Where hydraulic erosion's water ran. 1 is a main river.", &m.Flow, mesh.Range{High: 1}, "%.2f")
	return bool(changed)
}

// textureRow picks a built-in texture, a file or none.
func (a *app) textureRow(label, none string, name *string, builtIn []string) bool {
	if *name != "" && !slices.Contains(builtIn, *name) {
		builtIn = append(builtIn, *name)
	}
	options := append(assetOptions(builtIn), widget.Option[string]{Label: none})
	changed := widget.Choose(a.kit.Row(label, "").Spare(listButton+8), name, options)
	imgui.SameLine()
	pressed := a.kit.IconButton(widget.Folder, label+" file", listButton, false)
	if a.kit.Tip("Use a PNG or JPEG file.", ""); pressed {
		if path, ok := a.chooseFile(label, pictureFilter); ok {
			*name, changed = path, true
		}
	}
	return changed
}

func (a *app) drawDrape() {
	k, drape := a.kit, a.doc.Drape()
	if drape.Path != "" {
		k.Row("File", drape.Path).Value(assetName(drape.Path))
		if shareRow(k, "Opacity", "", &drape.Opacity) {
			a.adjust(editor.SetDrape{Drape: drape})
		}
		if k.Button("Remove", "") {
			a.do(editor.SetDrape{})
		}
		imgui.SameLine()
	}
	a.button(a.commands.drape)
}

func (a *app) askForDrape() {
	if path, ok := a.chooseFile("Drape a picture", pictureFilter); ok {
		a.do(editor.SetDrape{Drape: texture.Drape{Path: path, Opacity: 1}})
		a.setPanelShown(materialPanel, true)
	}
}
