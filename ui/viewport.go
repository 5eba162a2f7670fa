package ui

import (
	"context"
	"image"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	"terrain-editor/editor/walk"
	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// viewport is the main picture of the terrain.
type viewport struct {
	renderer *render.Renderer
	options  render.Options
	result   render.Result // of the latest frame
	revision int           // counts changes to the heights
	fresh    bool          // a new document, which the renderer and the camera have not met

	camera     camera.Camera
	framed     camera.Camera // as last framed; until it moves, it follows the picture's shape
	meshCamera camera.Camera // the one that the mesh was made for
	flySpeed   float64       // metres a second
	body       walk.Body
	avatar     *walk.Avatar // nil unless walking
	beforeWalk camera.Camera

	corner, size imgui.Vec2
	extent       [2]float64 // of the terrain as last drawn
	drag         drag
	dragButton   imgui.MouseButton
	cursor       mgl64.Vec3 // the ground under the pointer, when onGround
	onGround     bool
	picker       *picker
	hint         string // shown over the picture in this frame
}

// startPitch looks down steeply enough to sculpt, and still shows the horizon.
const startPitch = -20 * math.Pi / 180

func newViewport(renderer *render.Renderer) viewport {
	return viewport{renderer: renderer, options: renderer.DefaultOptions(), body: walk.DefaultBody()}
}

func (v *viewport) reset(surface mesh.Surface) {
	width, depth := surface.Extent()
	v.fresh, v.avatar, v.drag, v.onGround, v.picker, v.options.Freeze = true, nil, noDrag, false, nil, false
	v.extent, v.flySpeed = [2]float64{width, depth}, max(width, depth)/8
}

func (v *viewport) aspect() float64 { return float64(v.size.X / v.size.Y) }

// project returns where a point is on screen, if it is in front of the camera.
func (v *viewport) project(point mgl64.Vec3) (imgui.Vec2, bool) {
	u, w, inFront := v.camera.Project(point, v.aspect())
	return v.corner.Add(imgui.NewVec2(float32(u)*v.size.X, float32(w)*v.size.Y)), inFront
}

func (v *viewport) rayAt(place imgui.Vec2) mesh.Ray {
	at := place.Sub(v.corner)
	return v.camera.Ray(float64(at.X/v.size.X), float64(at.Y/v.size.Y), v.aspect())
}

// metresPerPixel returns the length, at a point, of one unit of mouse movement.
func (v *viewport) metresPerPixel(at mgl64.Vec3) float64 {
	view := v.camera.View(image.Pt(int(v.size.X), int(v.size.Y)))
	if view.Orthographic {
		return 1 / view.PixelsPerMetre
	}
	return at.Sub(view.Eye).Len() / view.PixelsPerMetre
}

// pixels converts a size in ImGui's units to the framebuffer's.
func pixels(size imgui.Vec2) image.Point {
	scale := imgui.CurrentIO().DisplayFramebufferScale()
	return image.Pt(max(1, int(size.X*scale.X)), max(1, int(size.Y*scale.Y)))
}

// beginViewport begins the window that the picture fills, and reports whether the pointer is on that.
func (s *shell) beginViewport(flags imgui.WindowFlags) (hovered bool) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
	imgui.BeginV(viewportWindow, nil, flags|imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse|imgui.WindowFlagsNoBackground)
	imgui.PopStyleVar()
	s.kit.Scope(viewportWindow)
	v, room := &s.viewport, imgui.ContentRegionAvail()
	v.corner, v.size, v.hint = imgui.CursorScreenPos(), imgui.NewVec2(max(room.X, 16), max(room.Y, 16)), ""
	imgui.SetNextItemAllowOverlap()
	imgui.InvisibleButtonV("ground", v.size, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	s.kit.Mark("Ground")
	return imgui.IsItemHovered()
}

func (a *app) drawViewport(elapsed float64) error {
	v := &a.viewport
	class := imgui.NewWindowClass()
	defer class.Destroy()
	class.SetDockNodeFlagsOverrideSet(imgui.DockNodeFlags(imgui.DockNodeFlagsNoTabBar))
	imgui.SetNextWindowClass(class)
	before := v.size
	hovered := a.beginViewport(0)
	defer imgui.End()
	if surface := a.doc.Surface(); v.fresh {
		v.camera = camera.Framing(surface.Box(surface.Bounds()), v.aspect())
		v.camera.Pitch = startPitch
	}
	if v.fresh || v.size != before && v.camera == v.framed {
		a.frameTerrain()
	}

	// Edits come before the picture, so that a dab shows in the frame that makes it.
	if err := a.syncRenderer(); err != nil {
		return err
	}
	a.handlePointer(hovered, elapsed)
	a.moveCamera(elapsed)
	if err := a.syncRenderer(); err != nil {
		return err
	}
	if err := a.drawTerrain(elapsed); err != nil {
		return err
	}
	if v.picker == nil && v.avatar == nil && a.operation == nil {
		a.tools.current.overlay(a, hovered)
	}
	a.drawPatchFigures()
	a.drawViewportControls()
	a.drawLegends()
	a.drawHint()
	return nil
}

// syncRenderer passes on whatever changed in the document, by any means.
func (a *app) syncRenderer() error {
	v, surface, change := &a.viewport, a.doc.Surface(), a.doc.TakeChange()
	a.followProps(change)
	whole := v.fresh || change.Reshaped
	if !whole {
		for _, part := range change.PaintedParts {
			v.renderer.Repaint(part)
		}
		if change.Region.Empty() {
			return nil
		}
	}
	v.revision++
	variance, err := a.doc.Variance(context.Background(), nil)
	if err != nil {
		return err
	}
	if !whole {
		for _, part := range change.Parts {
			v.renderer.Edit(surface, part)
		}
		return nil
	}
	v.renderer.SetTerrain(surface, variance)
	v.fresh, v.options.Freeze, a.tools.vertices.picked = false, false, nil
	// A change of resolution leaves the view alone, though its extent may round differently.
	if width, depth := surface.Extent(); !mgl64.FloatEqualThreshold(width, v.extent[0], 1e-6) || !mgl64.FloatEqualThreshold(depth, v.extent[1], 1e-6) {
		a.tools.brush.Radius *= width / v.extent[0]
		v.flySpeed *= width / v.extent[0]
		v.extent = [2]float64{width, depth}
		a.frameTerrain()
	}
	return nil
}

func (a *app) drawTerrain(elapsed float64) error {
	v := &a.viewport
	frame := render.Frame{Size: pixels(v.size), Camera: v.camera, Scene: a.doc.Scene(), Range: a.doc.Range(), Options: v.options, Elapsed: elapsed}
	frame.Options.SlopeLimit = v.body.SteepestSlope
	frame.Options.PatchCells, frame.Options.PatchSpacing = a.export.resolved.Settings.Patch, a.export.resolved.Spacing
	frame.Options.Patches = v.options.Patches || a.export.open
	frame.Fixed = a.fixedMesh()
	a.dress(&frame, elapsed)
	if a.toolInHand() {
		a.tools.current.mark(a, &frame)
	}
	result, err := v.renderer.Draw(frame)
	if err != nil {
		return err
	}
	if v.result = result; !v.options.Freeze {
		v.meshCamera = v.camera
	}
	a.moving = a.moving || result.Redrawn && (!result.Settled || a.dressing.stirring)
	widget.Picture(result.Texture, v.corner, v.corner.Add(v.size), true, opaqueWhite)
	return nil
}

func milliseconds(d time.Duration) float32 { return float32(d.Seconds() * 1000) }
