package ui

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor"
	"terrain-editor/editor/camera"
	"terrain-editor/editor/walk"
	"terrain-editor/mesh"
	"terrain-editor/ui/internal/widget"
)

// Speeds, in metres a second.
const (
	slowestFlight = 0.5
	fastestFlight = 20000
	walkingSpeed  = 3.0
	hurry         = 3.0 // times faster with Shift
)

// ground is a terrain to walk on and point at: the document's, or a streamed one.
type ground interface {
	walk.Terrain
	Raycast(ray mesh.Ray) (hit mgl64.Vec3, ok bool)
}

// moveCamera flies or walks, and keeps the camera out of the ground.
func (a *app) moveCamera(elapsed float64) {
	surface := a.doc.Surface()
	if a.travel(surface, a.dressing.world, a.keyboardFree(), elapsed); a.viewport.avatar == nil {
		a.viewport.camera.KeepAbove(surface)
	}
}

// travel flies or walks by the keys held, if those are free.
func (s *shell) travel(on ground, obstacles walk.Obstacles, free bool, elapsed float64) {
	v, io := &s.viewport, imgui.CurrentIO()
	var wish mgl64.Vec3 // right, up, forward
	if free && !io.KeyCtrl() && (v.drag == lookDrag || v.camera.Mode != camera.Orbit) {
		c, axis := &s.commands, func(less, more *command) float64 { return number(s.isHeld(more)) - number(s.isHeld(less)) }
		wish = mgl64.Vec3{axis(c.left, c.right), axis(c.down, c.up), axis(c.back, c.forward)}
	}
	if wish != (mgl64.Vec3{}) {
		s.moving = true
		if wish = wish.Normalize().Mul(elapsed); io.KeyShift() {
			wish = wish.Mul(hurry)
		}
	}
	if v.avatar == nil {
		if wish != (mgl64.Vec3{}) {
			v.camera.Move(wish.Mul(v.flySpeed).Elem())
		}
		return
	}
	sin, cos := math.Sincos(v.camera.Yaw)
	v.avatar.Body, v.avatar.Obstacles = v.body, obstacles
	v.avatar.Walk(on, walkingSpeed*(wish[0]*cos+wish[2]*sin), walkingSpeed*(wish[0]*sin-wish[2]*cos))
	v.camera.Eye = v.avatar.Eye()
}

func (a *app) frameTerrain() {
	a.stopWalking()
	v, surface := &a.viewport, a.doc.Surface()
	if scene := a.doc.Scene(); scene.Water {
		v.camera.FrameLand(surface, scene.SeaLevel, v.aspect())
	} else {
		v.camera.Frame(surface.Box(surface.Bounds()), v.aspect())
	}
	v.camera.KeepAbove(surface)
	v.framed = v.camera
}

func (a *app) startWalking() { a.walkOn(a.doc.Surface()) }

// walkOn stands the avatar on the ground in the middle of the picture.
func (s *shell) walkOn(on ground) {
	v := &s.viewport
	if v.avatar != nil {
		return
	}
	at, ok := on.Raycast(v.camera.Ray(0.5, 0.5, v.aspect()))
	if !ok {
		at = v.camera.Pivot()
	}
	avatar := walk.Place(on, v.body, at[0], at[2])
	v.avatar, v.beforeWalk, s.notice = &avatar, v.camera, ""
	v.camera = camera.Camera{Mode: camera.Fly, Eye: avatar.Eye(), Yaw: v.camera.Yaw, Distance: 20}
}

func (a *app) stopWalking() {
	if v := &a.viewport; v.avatar != nil {
		v.avatar, v.camera = nil, v.beforeWalk
	}
}

// goTo moves the view, or the avatar, to the ground at (x, z).
func (a *app) goTo(x, z float64) {
	v, surface := &a.viewport, a.doc.Surface()
	if v.avatar != nil {
		*v.avatar = walk.Place(surface, v.body, x, z)
		return
	}
	height, _ := surface.Ground(x, z)
	v.camera.CentreOn(mgl64.Vec3{x, height, z})
}

func (a *app) drawCameraPanel() {
	k, v := a.kit, &a.viewport
	var modes []widget.Option[*command]
	var mode *command
	for _, c := range a.commands.cameras {
		if modes = append(modes, widget.Option[*command]{Value: c, Label: c.label}); c.isChecked() {
			mode = c
		}
	}
	if widget.Choose(k.Row("Mode", "How the view moves."), &mode, modes) {
		a.perform(mode)
	}
	a.flySpeedRow()
	k.Section("Walker")
	k.Row("Eye height", "From the feet to the eyes.").Slider(&v.body.Height, 0.3, 10, "%.2f m")
	k.Row("Radius", "How far it keeps from what it cannot climb.").Slider(&v.body.Radius, 0.05, 3, "%.2f m")
	k.Row("Step height", "The highest ledge that it steps onto.").Slider(&v.body.StepHeight, 0, 2, "%.2f m")
	a.slopeLimitRow()
	k.Section("Bookmarks")
	a.drawBookmarks()
}

func (s *shell) flySpeedRow() {
	s.kit.Row("Fly speed", "Shift makes it three times this.").Shortcut("Wheel, while looking").
		LogSlider(&s.viewport.flySpeed, slowestFlight, fastestFlight, "%.1f m/s")
}

// slopeLimitRow sets the one limit that the walker and the slope overlay share.
func (a *app) slopeLimitRow() {
	v := &a.viewport
	a.kit.Row("Steepest slope", "What the walker can climb, and where the slope overlay changes colour.").Slider(&v.body.SteepestSlope, 5, 85, "%.0f°")
}

func (a *app) drawBookmarks() {
	k, v, scene := a.kit, &a.viewport, a.doc.Scene()
	for i, mark := range scene.Bookmarks {
		imgui.PushIDInt(int32(i))
		remove := a.listAction(widget.Remove, "Remove "+mark.Name, "Remove this bookmark.", true)
		if k.Entry(widget.Normal, mark.Name, false) {
			v.avatar, v.camera = nil, mark.Camera
		}
		if imgui.PopID(); remove {
			scene.Bookmarks = slices.Delete(slices.Clone(scene.Bookmarks), i, i+1)
			a.changeScene(scene)
			return
		}
	}
	name := fmt.Sprintf("View %d", len(scene.Bookmarks)+1)
	k.Row("Name", "For the next bookmark.").Text(&a.bookmark, name)
	entered := imgui.IsItemDeactivated() && enterPressed()
	if k.Button("Bookmark this view", "Bookmarks are saved with the project.") || entered {
		if typed := strings.TrimSpace(a.bookmark); typed != "" {
			name = typed
		}
		scene.Bookmarks, a.bookmark = append(slices.Clone(scene.Bookmarks), editor.Bookmark{Name: name, Camera: v.camera}), ""
		a.changeScene(scene)
	}
}
