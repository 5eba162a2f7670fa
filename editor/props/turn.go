package props

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/internal/check"
	"terrain-editor/editor/props/internal/boxtree"
	"terrain-editor/io/model"
)

// anticlockwise returns 1 or -1 for a RotDir.
func anticlockwise(rotDir string) (float64, error) {
	switch strings.ToUpper(rotDir) {
	case "", "CCW":
		return 1, nil
	case "CW":
		return -1, nil
	}
	return 0, fmt.Errorf(`RotDir must be "CW" or "CCW", not %.20q`, rotDir)
}

// wrap returns an angle's equal from -180 to 180 degrees.
func wrap(degrees float64) float64 { return degrees - 360*math.Floor(degrees/360+0.5) }

type vaneSettings struct {
	RotOffsetDeg float64
	RotDir       string
}

// offset returns degrees clockwise.
func (s vaneSettings) offset() (float64, error) {
	sense, err := anticlockwise(s.RotDir)
	return -sense * s.RotOffsetDeg, cmp.Or(err, check.Between("RotOffsetDeg", s.RotOffsetDeg, -maxDegrees, maxDegrees))
}

// aim turns a joint, and reports whether that changed it.
func (j *Joint) aim(degrees float64) bool {
	if degrees = wrap(degrees); j.Aimed && j.Aim == degrees {
		return false
	}
	j.Aimed, j.Aim = true, degrees
	return true
}

// windDir turns a node so that what the file has pointing along -Z points downwind.
type windDir struct{ offset float64 }

func newWindDir(s Setup) (func() Feature, error) {
	var settings vaneSettings
	if err := s.Decode(&settings); err != nil {
		return nil, err
	}
	offset, err := settings.offset()
	stateless := &windDir{offset}
	return func() Feature { return stateless }, err
}

func (f *windDir) Tick(now *Moment, joint *Joint) bool {
	return joint.aim(now.Wind.From + 180 - now.Yaw + f.offset)
}

// shipFlagDir is a windDir for the wind that a moving prop feels.
type shipFlagDir struct {
	offset          float64
	easing          easing
	felt            mgl64.Vec2 // last seen
	target, bearing float64
}

func newShipFlagDir(s Setup) (func() Feature, error) {
	settings := struct {
		vaneSettings
		smoothing
	}{smoothing: defaultSmoothing}
	if err := s.Decode(&settings); err != nil {
		return nil, err
	}
	offset, err := settings.offset()
	return func() Feature { return &shipFlagDir{offset: offset, easing: settings.easing()} }, cmp.Or(err, settings.check())
}

func (f *shipFlagDir) Tick(now *Moment, joint *Joint) bool {
	const still = 1e-6 // km/h squared; in such air a flag stays as it is
	switch felt := now.Air.Sub(now.Velocity); {
	case felt != f.felt && felt.LenSqr() > still:
		f.felt, f.target = felt, bearing(felt)
	case f.felt == mgl64.Vec2{} && !f.easing.begun:
		f.target = now.Wind.From + 180
	}
	if f.bearing != f.target || !f.easing.begun {
		f.bearing = f.target + f.easing.shrink(wrap(f.bearing-f.target), now.Seconds)
	}
	return joint.aim(f.bearing - now.Yaw + f.offset)
}

// windRot spins a node in proportion to the wind. The angle that it has reached is in the joint.
type windRot struct {
	axis mgl32.Vec3
	rate float64 // degrees a second for each km/h
}

func newWindRot(s Setup) (func() Feature, error) {
	settings := struct {
		RotSpeed        float64
		RotAxis, RotDir string
	}{RotSpeed: 3}
	if err := s.Decode(&settings); err != nil {
		return nil, err
	}
	sense, err := anticlockwise(settings.RotDir)
	stateless := &windRot{rate: sense * settings.RotSpeed}
	switch name := strings.ToUpper(settings.RotAxis); name {
	case "":
		stateless.axis[thinnest(s.Model, s.Node)] = 1
	case "X", "Y", "Z":
		stateless.axis[name[0]-'X'] = 1
	default:
		return nil, fmt.Errorf(`RotAxis must be "X", "Y" or "Z", not %.20q`, settings.RotAxis)
	}
	return func() Feature { return stateless }, cmp.Or(err, check.Between("RotSpeed", settings.RotSpeed, -maxDegrees, maxDegrees))
}

func (f *windRot) Tick(now *Moment, joint *Joint) bool {
	turn := f.rate * now.Wind.Speed * now.Seconds
	if turn == 0 {
		return false
	}
	joint.Axis, joint.Spin = f.axis, wrap(joint.Spin+turn)
	return true
}

// thinnest returns the axis of a node along which it and all below it take least room: that of a wheel.
func thinnest(m *model.Model, node int) (axis int) {
	all := boxtree.Nothing()
	var gather func(node int, place mgl64.Mat4)
	gather = func(node int, place mgl64.Mat4) {
		if index := m.Nodes[node].Mesh; index >= 0 {
			box := boxtree.Transformed(&m.Meshes[index].Box, &place)
			boxtree.Grow(&all, &box)
		}
		for _, child := range m.Nodes[node].Children {
			gather(child, place.Mul4(widen(&m.Nodes[child].Local)))
		}
	}
	gather(node, mgl64.Ident4())
	size := all.Max.Sub(all.Min)
	for other := range size {
		if size[other] <= size[axis] {
			axis = other
		}
	}
	return axis
}
