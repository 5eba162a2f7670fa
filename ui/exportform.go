package ui

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/io/export"
	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
)

var (
	presetOptions = []widget.Option[export.Preset]{
		{Label: "Any engine"}, {Value: export.Unity, Label: "Unity"}, {Value: export.Unreal, Label: "Unreal"},
		{Value: export.Godot, Label: "Godot 4"}, {Value: export.Terrain3D, Label: "Terrain3D"},
	}
	formatOptions = []widget.Option[export.Format]{
		{Value: export.GLB, Label: "GLB meshes"}, {Value: export.OBJ, Label: "OBJ meshes"},
		{Value: export.PNG, Label: "PNG height tiles, 16-bit"}, {Value: export.R16, Label: "RAW 16 height tiles"},
		{Value: export.R32, Label: "RAW 32 height tiles"}, {Value: export.EXR, Label: "EXR height tiles"},
	}
	fitOptions = []widget.Option[export.Fit]{
		{Label: "Automatic"}, {Value: export.Pad, Label: "Pad"}, {Value: export.Crop, Label: "Crop"}, {Value: export.Resample, Label: "Resample"},
	}
	mesherOptions = []widget.Option[export.Mesher]{
		{Value: export.TIN, Label: "TIN (fewest triangles)"}, {Value: export.ROAM, Label: "ROAM (right triangles)"}, {Value: export.Grid, Label: "Grid (every sample)"},
	}
	seamOptions = []widget.Option[export.Seams]{
		{Label: "Automatic"}, {Value: export.Lock, Label: "Locked borders"}, {Value: export.Skirt, Label: "Skirts"},
	}
	normalOptions = []widget.Option[export.Normals]{
		{Label: "None"}, {Value: export.GreenUp, Label: "Green up (Unity, Godot)"}, {Value: export.GreenDown, Label: "Green down (Unreal)"},
	}
	limitOptions = []widget.Option[bool]{{Label: "Error"}, {Value: true, Label: "Triangle budget"}}
	patchOptions = func() []widget.Option[int] {
		options := []widget.Option[int]{{Label: "Automatic"}}
		for cells := 16; cells <= 4096; cells *= 2 {
			options = append(options, widget.Option[int]{Value: cells, Label: fmt.Sprintf("%d cells", cells)})
		}
		return append(options, widget.Option[int]{Value: byTileCount, Label: "By number of tiles"})
	}()
)

const (
	byTileCount     = -1
	defaultLevels   = 3
	firstTileCount  = 4
	firstMeshBudget = 500_000
)

// drawExportForm edits the draft. Resolved is what it came to a frame ago, and is zero if it is invalid.
func (a *app) drawExportForm(resolved export.Resolved) {
	e, k := &a.export, a.kit
	s := &e.draft.Settings
	k.Row("Folder", "Files there that are not from an earlier export are left alone.").Text(&e.draft.Folder, a.exportFolder())
	if k.Indent(); k.Button("Browse...", "") {
		if path, ok := a.chosen(a.dialogs.Folder("Export to")); ok {
			e.draft.Folder = path
		}
	}
	if widget.Choose(k.Row("Engine", "Picks the size, order and names that it expects, and writes down the numbers to type."), &s.Preset, presetOptions) {
		s.Format, s.Size, s.Patch, s.Tiles, s.LODs = "", image.Point{}, 0, image.Point{}, 0
	}
	format := cmp.Or(s.Format, resolved.Settings.Format, export.GLB)
	if widget.Choose(k.Row("Format", ""), &format, formatOptions) {
		s.Format = format
	}
	a.drawExportGrid(resolved)
	if format.IsMesh() {
		a.drawMeshSettings()
	} else {
		a.drawTileSettings(resolved)
	}
	k.Row("Centre the origin", "Otherwise the origin is the north-west corner.").Check(&s.Centre)
	a.drawDressingSettings()
	if k.Fold("Maps") {
		a.drawMapSettings()
	}
}

func (a *app) drawExportGrid(resolved export.Resolved) {
	k, s, surface := a.kit, &a.export.draft.Settings, a.doc.Surface()
	k.Section("Grid")
	if sizes := export.Sizes(s.Preset, surface); s.Preset != "" && len(sizes) > 0 {
		width, depth := surface.Extent()
		options := []widget.Option[image.Point]{{Label: "Automatic"}}
		for _, size := range sizes {
			quad := max(width/float64(size.X-1), depth/float64(size.Y-1))
			options = append(options, widget.Option[image.Point]{Value: size, Label: dimensions(size) + ", " + metres(quad) + " a quad"})
		}
		widget.Choose(k.Row("Size", "The sizes that this engine accepts."), &s.Size, options)
	}
	patch := s.Patch
	if s.Tiles != (image.Point{}) {
		patch = byTileCount
	}
	if widget.Choose(k.Row("Patch size", "Neighbouring patches share a row of samples."), &patch, patchOptions) {
		if s.Patch, s.Tiles = patch, (image.Point{}); patch == byTileCount {
			s.Patch, s.Tiles = 0, image.Pt(firstTileCount, firstTileCount)
		}
	}
	if patch == byTileCount {
		k.Row("Columns", "").Count(&s.Tiles.X)
		k.Row("Rows", "").Count(&s.Tiles.Y)
		s.Tiles = image.Pt(max(s.Tiles.X, 1), max(s.Tiles.Y, 1))
	}
	if s.Preset != "" || patch == byTileCount || s.Fit != "" {
		widget.Choose(k.Row("Fit", "How to reach the size needed: repeat the edge, cut it off, or resample."), &s.Fit, fitOptions)
	}
	if resolved.Patches != (image.Point{}) {
		k.Row("Patches", "").Value(fmt.Sprintf("%s of %d cells, %s each", dimensions(resolved.Patches), resolved.Settings.Patch,
			spacingText(mesh.Spacing{X: resolved.Spacing.X * float64(resolved.Settings.Patch), Z: resolved.Spacing.Z * float64(resolved.Settings.Patch)})))
	}
	for _, note := range resolved.Notes {
		k.Paragraph(widget.Muted, note)
	}
}

func (a *app) drawMeshSettings() {
	k, s := a.kit, &a.export.draft.Settings
	k.Section("Mesh")
	if mesher := cmp.Or(s.Mesher, export.TIN); widget.Choose(k.Row("Mesher", ""), &mesher, mesherOptions) {
		if s.Mesher = mesher; mesher == export.Grid {
			s.MaxTriangles = 0
		}
	}
	if s.Mesher != export.Grid {
		budgeted := s.MaxTriangles != 0
		if widget.Choose(k.Row("Limit by", ""), &budgeted, limitOptions) {
			if s.MaxError, s.MaxTriangles = nil, 0; budgeted {
				s.MaxTriangles = firstMeshBudget
			}
		}
		tolerance := *cmp.Or(s.MaxError, new(a.doc.Range().Span()/1000))
		if budgeted {
			k.Row("Triangles", "For all patches together, at level 0.").Count(&s.MaxTriangles)
			s.MaxTriangles = max(s.MaxTriangles, 1)
		} else if k.Row("Max error", "No sample is further than this from level 0. Each further level doubles it.").Metres(&tolerance) {
			s.MaxError = &tolerance
		}
	}
	a.levelsRow("Levels", "Levels of detail for each patch.")
	widget.Choose(k.Row("Seams", "Locked: every level has the same border. Skirts: coarser borders, with walls that hide the gaps."), &s.Seams, seamOptions)
	k.Row("One scene", "One file a level, in place of one a patch.").Check(&s.Scene)
	k.SecondColumn()
	k.Row("Collision mesh", "Positions alone, for each patch.").Check(&s.Collision)
}

func (a *app) levelsRow(label, tip string) {
	s := &a.export.draft.Settings
	if levels := float64(cmp.Or(s.LODs, defaultLevels)); a.kit.Row(label, tip).Slider(&levels, 1, 8, "%.0f") {
		s.LODs = int(levels)
	}
}

func (a *app) drawTileSettings(resolved export.Resolved) {
	k, s := a.kit, &a.export.draft.Settings
	k.Section("Tiles")
	const tip = "All tiles share this range. It is kept with the project, so that raising one summit does not change them all."
	heights := cmp.Or(s.TileRange, resolved.Settings.TileRange)
	low, high := k.Row("Lowest", tip).Metres(&heights.Low), k.Row("Highest", tip).Metres(&heights.High)
	if low || high {
		s.TileRange = heights
	}
	if s.TileRange != (mesh.Range{}) {
		if k.Indent(); k.Button("Choose again", "Fit the range to the terrain as it is now, with headroom.") {
			s.TileRange = mesh.Range{}
		}
	}
	if s.Preset == "" {
		a.levelsRow("Mip levels", "Each has every second sample of the one before.")
	}
}

var colourSizeOptions = func() []widget.Option[int] {
	options := []widget.Option[int]{{Label: "Automatic"}}
	for pixels := 64; pixels <= 4096; pixels *= 2 {
		options = append(options, widget.Option[int]{Value: pixels, Label: fmt.Sprintf("%d pixels a patch", pixels)})
	}
	return options
}()

// drawDressingSettings offers what the terrain has of materials, a drape and props.
func (a *app) drawDressingSettings() {
	k, s := a.kit, &a.export.draft.Settings
	textured, placed := len(a.doc.Cover().Materials) > 0, len(a.doc.Props()) > 0
	coloured := textured || a.doc.Drape().Path != ""
	if coloured || placed {
		k.Section("Dressing")
	}
	include := func(has bool, label, tip string, omitted *bool) bool {
		on := has && !*omitted
		if has && k.Row(label, tip).Check(&on) {
			*omitted = !on
		}
		return on
	}
	include(textured, "Splat maps", "Each material's weight, with its textures.", &s.NoSplat)
	include(placed, "Props", "Each patch's instances, with the models and their meta files.", &s.NoProps)
	if include(coloured, "Colour textures", "The materials and the draped picture, baked for each patch.", &s.NoColour) {
		widget.Choose(k.Row("Colour size", ""), &s.ColourSize, colourSizeOptions)
	}
}

func (a *app) drawMapSettings() {
	k, s := a.kit, &a.export.draft.Settings
	widget.Choose(k.Row("Normal maps", ""), &s.Normals, normalOptions)
	k.Row("Slope maps", "").Check(&s.Slopes)
	for i, path := range s.Images {
		imgui.PushIDInt(int32(i))
		remove := a.listAction(widget.Remove, "Remove "+filepath.Base(path), "", true)
		imgui.PopID()
		imgui.AlignTextToFramePadding()
		k.Line(widget.Normal, filepath.Base(path))
		if k.Tip(path, ""); remove {
			s.Images = slices.Delete(slices.Clone(s.Images), i, i+1)
			break
		}
	}
	if k.Button("Slice an image...", "Cut a picture of your own to the same grid.") {
		if path, ok := a.chooseFile("Image to slice", pictureFilter); ok {
			s.Images = append(slices.Clone(s.Images), path)
		}
	}
}
