package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/camera"
	"terrain-editor/editor/stream"
	"terrain-editor/mesh"
)

// streamedGround is the ground that a manager holds.
type streamedGround struct{ *stream.Manager }

// heightAt reports false over a hole, beyond the border, and where nothing has arrived.
func (g streamedGround) heightAt(x, z float64) (height float64, ok bool) {
	west, north := g.Corner()
	width, depth := g.Extent()
	_, ok = g.LevelAt(x, z)
	height, _ = g.Ground(x, z)
	return height, ok && x >= west && x <= west+width && z >= north && z <= north+depth
}

// Raycast takes steps that grow with distance, so it may pass through a thin ridge far away.
func (g streamedGround) Raycast(ray mesh.Ray) (hit mgl64.Vec3, ok bool) {
	buried := func(t float64) bool {
		at := ray.At(t)
		height, ok := g.heightAt(at[0], at[2])
		return ok && at[1] <= height
	}
	reach := g.Settings().ViewDistance + math.Abs(ray.Origin[1]-g.Layout().Heights.Low)
	var far float64
	for near := 0.0; near < reach; near = far {
		if far = near + max(near/100, g.Spacing().X/2); !buried(far) {
			continue
		}
		for range 20 {
			if middle := (near + far) / 2; buried(middle) {
				far = middle
			} else {
				near = middle
			}
		}
		return ray.At(far), true
	}
	return hit, false
}

// standOff returns how far from its subject the first view is: near enough to see it clear of the mist.
func (p *player) standOff() float64 {
	width, depth := p.terrain.Extent()
	return min(0.62*max(width, depth), 0.4*p.Settings.ViewDistance)
}

func (p *player) startOver() { p.placed, p.asked, p.viewport.avatar = false, p.clock, nil }

// chooseFirstView looks at the subject from a little east of south, over all in view before it. It
// stops choosing once it knows the ground there, or tires of waiting for that.
func (p *player) chooseFirstView() {
	const yaw, probes, patience = -0.3, 16, 1.5 // radians, along the way, and seconds
	distance, c := p.standOff(), camera.Camera{Mode: camera.Fly, Yaw: yaw}
	subject := mgl64.Vec3{p.Subject[0], 0, p.Subject[1]}
	c.Eye, c.Distance = subject.Sub(c.Forward().Mul(distance)), distance
	lowest := p.layout.Heights.Low
	if p.layout.Water {
		lowest = max(lowest, p.layout.SeaLevel)
	}
	highest, known := lowest, true
	right, _, forward := c.Axes()
	for i := range probes + 1 {
		for _, aside := range []float64{-0.6, -0.3, 0.3, 0.6, 0} {
			at := c.Eye.Add(forward.Add(right.Mul(aside)).Mul(distance * float64(i) / probes))
			_, held := p.terrain.LevelAt(at[0], at[2])
			subject[1], _ = p.terrain.Ground(at[0], at[2])
			highest, known = max(highest, subject[1]), known && held
		}
	}
	c.Eye[1] = highest + 0.12*distance
	c.Pitch = mgl64.Clamp(math.Atan2(max(subject[1], lowest)-c.Eye[1], distance)-0.05, -0.3, -0.1)
	p.placed = p.viewport.camera == c && (known || p.latest.Settled) || p.clock > p.asked+patience
	p.viewport.camera, p.moving = c, true
}

// handlePointer navigates as the editor does, with the left button free to look.
func (p *player) handlePointer(hovered bool) {
	v := &p.viewport
	if !imgui.IsMouseDown(v.dragButton) {
		v.drag = noDrag
	}
	if v.onGround = false; hovered && v.drag == noDrag {
		v.cursor, v.onGround = p.terrain.Raycast(v.rayAt(imgui.MousePos()))
		if button, ok := clickedButton(); ok && !p.beginMoving(button, false, p.terrain) {
			v.drag = lookDrag
		}
	}
	if v.drag != noDrag {
		p.navigate(v.drag)
	}
	p.scroll(hovered)
}

func (p *player) move(keysFree bool, elapsed float64) {
	v := &p.viewport
	p.travel(p.terrain, p.terrain.Props(), keysFree, elapsed)
	if height, ok := p.terrain.heightAt(v.camera.Eye[0], v.camera.Eye[2]); ok && v.avatar == nil {
		const clearance = 0.5
		v.camera.Eye[1] = max(v.camera.Eye[1], height+clearance)
	}
}
