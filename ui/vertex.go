package ui

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush"
	"terrain-editor/editor"
	"terrain-editor/roam"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// vertexSelection is the Vertex tool's state.
type vertexSelection struct {
	picked     []image.Point // the last is the one whose height is shown
	softRadius float64
	typed      float64 // the Height field
	typedFor   float64 // the height that the field was filled in from

	metresPerPixel float64 // of the drag under way
	dragged        float64 // metres so far
}

// shownReach is how many samples from the cursor the vertices are drawn.
const shownReach = 12

// nearestSample returns the sample closest to a point on the ground.
func (a *app) nearestSample(at mgl64.Vec3) image.Point {
	spacing := a.doc.Surface().Spacing()
	return image.Pt(int(math.Round(at[0]/spacing.X)), int(math.Round(at[2]/spacing.Z)))
}

// nearbyVertices calls each for the vertices around the cursor, with their places on screen and
// their distances from it as a share of shownReach.
func (a *app) nearbyVertices(each func(sample image.Point, at imgui.Vec2, distance float64)) {
	v, surface := &a.viewport, a.doc.Surface()
	if !v.onGround {
		return
	}
	centre := a.nearestSample(v.cursor)
	region := image.Rectangle{centre, centre.Add(image.Pt(1, 1))}.Inset(-shownReach).Intersect(surface.Bounds())
	for z := region.Min.Y; z < region.Max.Y; z++ {
		for x := region.Min.X; x < region.Max.X; x++ {
			distance := math.Hypot(float64(x-centre.X), float64(z-centre.Y)) / shownReach
			if at, ok := v.project(surface.Vertex(image.Pt(x, z))); ok && distance <= 1 {
				each(image.Pt(x, z), at, distance)
			}
		}
	}
}

// hoveredVertex returns the vertex that a click would take. A picked one under the pointer comes
// first, since it may stand clear of the ground that the pointer's ray hits.
func (a *app) hoveredVertex() (nearest image.Point, found bool) {
	mouse, best := imgui.MousePos(), math.Inf(1)
	consider := func(sample image.Point, at imgui.Vec2, within float64) {
		if gap := pixelsApart(at, mouse); gap < min(best, within) {
			nearest, best, found = sample, gap, true
		}
	}
	for _, sample := range a.tools.vertices.picked {
		if at, ok := a.viewport.project(a.doc.Surface().Vertex(sample)); ok {
			consider(sample, at, float64(a.kit.Px(6)))
		}
	}
	if !found {
		a.nearbyVertices(func(sample image.Point, at imgui.Vec2, _ float64) { consider(sample, at, math.Inf(1)) })
	}
	return nearest, found
}

// movingVertices is the behaviour of the Vertex tool.
type movingVertices struct{}

func (movingVertices) hover(a *app) {
	if a.viewport.onGround {
		a.viewport.hint = a.refusal(brush.Raise)
	}
}

func (movingVertices) mark(a *app, frame *render.Frame) {
	if s, surface := &a.tools.vertices, a.doc.Surface(); len(s.picked) > 0 {
		at := surface.Vertex(s.picked[len(s.picked)-1])
		frame.Ring = render.Ring{X: at[0], Z: at[2], Radius: s.softRadius, Colour: vertexTool.colour}
		frame.Focus = roam.Circle{X: at[0], Z: at[2], Radius: s.softRadius + shownReach*surface.Spacing().X}
	}
}

func (movingVertices) press(a *app) bool {
	s := &a.tools.vertices
	sample, found := a.hoveredVertex()
	adding, index := imgui.CurrentIO().KeyShift() || imgui.CurrentIO().KeyCtrl(), slices.Index(s.picked, sample)
	switch {
	case !found && adding:
		return false
	case !found:
		s.picked = nil
		return false
	case index >= 0:
		if s.picked = slices.Delete(s.picked, index, index+1); adding {
			return false
		}
	case !adding:
		s.picked = nil
	}
	s.picked = append(s.picked, sample)
	s.metresPerPixel, s.dragged = a.viewport.metresPerPixel(a.doc.Surface().Vertex(sample)), 0
	return a.doc.CanSculpt() == nil
}

func (movingVertices) drag(a *app, _ float64, _ bool) {
	s := &a.tools.vertices
	// The default threshold keeps a click from moving what it picks.
	if by := -float64(imgui.MouseDragDelta().Y) * s.metresPerPixel; by != s.dragged {
		s.dragged = by
		a.abandonOn(a.doc.Preview(editor.MoveVertices{Vertices: slices.Clone(s.picked), SoftRadius: s.softRadius, By: by}))
	}
}

func (movingVertices) overlay(a *app, hovered bool) {
	k, v, s, surface := a.kit, &a.viewport, &a.tools.vertices, a.doc.Surface()
	if hovered && v.drag == noDrag {
		apart := float32(min(surface.Spacing().X, surface.Spacing().Z) / v.metresPerPixel(v.cursor))
		a.nearbyVertices(func(sample image.Point, at imgui.Vec2, distance float64) {
			colour := widget.Bright
			if s.softly(surface.Spacing().X, surface.Spacing().Z, sample) {
				colour = widget.Warning
			}
			a.dot(at, min(max(apart/6, 0.75), k.Px(2.5)), colour, float32(0.25+0.75*brush.SmoothCurve.Weight(distance, 0.5)))
		})
		if sample, found := a.hoveredVertex(); found {
			at, _ := v.project(surface.Vertex(sample))
			a.dot(at, k.Px(4), widget.Accent, 1)
		}
		if v.onGround && apart < k.Px(3) {
			v.hint = "Zoom in to tell the vertices apart."
		}
	}
	for _, sample := range s.picked {
		if at, ok := v.project(surface.Vertex(sample)); ok {
			a.dot(at, k.Px(4.5), widget.Warning, 1)
			k.MarkAt(fmt.Sprintf("Vertex %d, %d", sample.X, sample.Y), at.Sub(k.Size(3, 3)), at.Add(k.Size(3, 3)))
		}
	}
}

// softly reports whether moving the picked vertices moves sample too.
func (s *vertexSelection) softly(spacingX, spacingZ float64, sample image.Point) bool {
	return slices.ContainsFunc(s.picked, func(p image.Point) bool {
		return math.Hypot(float64(p.X-sample.X)*spacingX, float64(p.Y-sample.Y)*spacingZ) < s.softRadius
	})
}

func (movingVertices) panel(a *app) {
	k, s, surface := a.kit, &a.tools.vertices, a.doc.Surface()
	_, most := radiusLimits(surface)
	k.Row("Soft radius", "Ground this near a picked vertex follows it, less the further it is. 0 moves only what is picked.").
		Shortcut(a.commands.sizeKeys()).LogSlider(&s.softRadius, 0, most, "%.1f m")
	k.Section("Selection")
	if len(s.picked) == 0 {
		k.Paragraph(widget.Muted, "Click a vertex in the viewport. Shift+click picks more.")
		return
	}
	last := s.picked[len(s.picked)-1]
	at := surface.Vertex(last)
	k.Row("Picked", "").Value(grouped(len(s.picked)))
	k.Row("Sample", "The last one picked.").Value(fmt.Sprintf("%d, %d  at  %s, %s", last.X, last.Y, metres(at[0]), metres(at[2])))
	if at[1] != s.typedFor {
		s.typed, s.typedFor = at[1], at[1]
	}
	k.Row("Height", "Type the exact height for every picked vertex.").Shortcut("Enter").Metres(&s.typed)
	entered := imgui.IsItemDeactivated() && enterPressed()
	if k.Primary("Set height", true) || entered {
		a.apply("Setting height", editor.SetVertexHeight{Vertices: slices.Clone(s.picked), SoftRadius: s.softRadius, Height: s.typed})
	}
	if imgui.SameLine(); k.Button("Deselect", "") {
		s.picked = nil
	}
}
