package roam

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// never is an odometer reading that is not reached.
const never = math.MaxFloat32

const (
	// deferral is the share of its distance that the eye may travel before a diamond is scored
	// again. Scores assume that all of it is towards the diamond, so they hold until then.
	deferral = 1.0 / 16
	// nearest keeps the priority of a diamond that holds the eye finite; metres.
	nearest = 0.01
	// focusBoost multiplies priorities within [View.Focus].
	focusBoost = 4
)

// culling has bit n set when a triangle is wholly inside frustum plane n, or is outside.
type culling uint8

const (
	inside  culling = 1<<6 - 1
	outside culling = 1 << 6
)

// scorer is a view in the form that the inner loops need.
type scorer struct {
	planes       [6]mgl32.Vec4
	eye          point
	pixels       float32 // per metre, at a distance of one metre
	perTolerance float32
	orthographic bool
	focus        mgl32.Vec3 // x, radius, z
	spacing      point
}

func newScorer(view View, limits Limits, spacing point) scorer {
	s := scorer{
		spacing:      spacing,
		eye:          point{float32(view.Eye[0]), float32(view.Eye[1]), float32(view.Eye[2])},
		pixels:       float32(view.PixelsPerMetre),
		perTolerance: float32(1 / limits.Pixels),
		orthographic: view.Orthographic,
		focus:        mgl32.Vec3{float32(view.Focus.X), float32(view.Focus.Radius), float32(view.Focus.Z)},
	}
	for i, p := range view.Frustum {
		s.planes[i] = mgl32.Vec4{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
	}
	return s
}

// scale returns the most pixels that a metre within d covers until the eye has travelled slack metres.
func (s *scorer) scale(d *diamond) (pixels, slack float32) {
	if s.orthographic {
		return s.pixels, never
	}
	distance := float32(math.Sqrt(float64(squaredDistance(d.centre, s.eye)))) - d.radius
	if distance < nearest {
		distance = nearest
	}
	return s.pixels / (distance * (1 - deferral)), distance * deferral
}

// score returns the priority of d, and how far the eye may travel before it needs another.
// It does not depend on where the eye looks, so turning rescores only what crosses the frustum.
func (s *scorer) score(d *diamond) (priority bucket, slack float32) {
	if !d.visible() || d.variance == 0 {
		return 0, never
	}
	pixels, slack := s.scale(d)
	ratio := d.variance * pixels * s.perTolerance
	if s.focus[1] > 0 && s.inFocus(d) {
		ratio *= focusBoost
	}
	return bucketOf(ratio), slack
}

// inFocus tests the square around d, not its sphere, so that [Mesh.visit] finds all that it
// favoured once the focus has moved on.
func (s *scorer) inFocus(d *diamond) bool {
	reach := float32(d.tier().reach)
	gap := func(offset, half float32) float32 { return max(offset-half, -offset-half, 0) }
	x, z := gap(d.centre.x-s.focus[0], reach*s.spacing.x), gap(d.centre.z-s.focus[2], reach*s.spacing.z)
	return x*x+z*z < s.focus[1]*s.focus[1]
}

// cull tests d against the planes that its parent triangle straddles.
func (s *scorer) cull(d *diamond, inherited culling) culling {
	if inherited >= inside {
		return inherited
	}
	for i := range s.planes {
		if inherited&(1<<i) != 0 {
			continue
		}
		p := &s.planes[i]
		if distance := p[0]*d.centre.x + p[1]*d.centre.y + p[2]*d.centre.z + p[3]; distance < -d.radius {
			return outside
		} else if distance > d.radius {
			inherited |= 1 << i
		}
	}
	return inherited
}

// recull updates the flags from one triangle down. It stops at a triangle that was, and still is,
// wholly in or out, so it visits only what lies near the frustum's planes.
func (m *Mesh) recull(i id, side uint8, inherited culling) {
	d := &m.diamonds[i]
	flags := m.scorer.cull(d, inherited)
	if flags >= inside && flags == d.culling[side] {
		return
	}
	wasVisible := d.visible()
	d.culling[side] = flags
	if d.visible() != wasVisible {
		d.shown = m.frame
		m.rescore(i)
	}
	for _, child := range d.children[2*side:][:2] {
		if child != none {
			m.recull(child, m.diamonds[child].sideUnder(i), flags)
		}
	}
}

// rescoreDue scores the diamonds whose slack the eye has used up. A jump uses up all of it.
// Scanning one float a diamond costs less than keeping them in order of when they fall due.
func (m *Mesh) rescoreDue(travelled float32) {
	m.odometer += travelled
	odometer := m.odometer
	for i, due := range m.due {
		if due <= odometer {
			m.rescore(id(i))
		}
	}
	// Winding back keeps small steps from being lost to rounding.
	const fullTurn = 1024
	if odometer > fullTurn {
		for i := range m.due {
			m.due[i] -= odometer
		}
		m.odometer = 0
	}
}
