package brush

import (
	"context"
	"fmt"
	"image"
	"math"

	"terrain-editor/mesh"
)

// Stroke is a brush on its way over a canvas. The result depends on where the brush was at each
// moment, and not on how often that was reported. After an error the canvas is half painted.
type Stroke struct {
	settings Settings
	canvas   Canvas
	path     path
	stale    image.Rectangle // painted, but not yet composited
}

// NewStroke returns a stroke that has no points yet.
func NewStroke(settings Settings, canvas Canvas) (*Stroke, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	if settings.operation() == nil {
		return nil, fmt.Errorf("brush %q is not built yet", settings.Kind)
	}
	spacing := canvas.Ground.Spacing()
	// A brush narrower than a cell gains nothing from shorter steps.
	step := max(settings.Radius, min(spacing.X, spacing.Z)) / 4
	return &Stroke{settings: settings, canvas: canvas, path: path{stepMetres: step}}, nil
}

// Extend moves the brush in a straight line to a point that is no earlier than the last.
func (s *Stroke) Extend(ctx context.Context, to Point) error {
	if err := s.path.extend(to, func(d dab) error { return s.place(ctx, d) }); err != nil {
		return err
	}
	return s.composite()
}

// Finish paints the time left since the last dab. Call it once, after the last point.
func (s *Stroke) Finish(ctx context.Context) error {
	if err := s.place(ctx, s.path.rest()); err != nil {
		return err
	}
	return s.composite()
}

func (s *Stroke) place(ctx context.Context, d dab) error {
	region := s.canvas.Ground.Around(d.x, d.z, s.settings.Radius)
	if region.Empty() || d.seconds == 0 || s.settings.Strength == 0 {
		return nil
	}
	// Dabs that overlap share one compositing, unless each must see the work of the last.
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	if s.settings.readsGround() || area(s.stale.Union(region)) > area(s.stale)+area(region) {
		if err := s.composite(); err != nil {
			return err
		}
	}
	s.stale = s.stale.Union(region)
	footprint := disc{d.x, d.z, s.settings.Radius, s.settings.Falloff, s.canvas.Ground.Spacing()}
	operate := s.settings.operation()
	return s.canvas.paint(ctx, region, footprint.weigh, func(b *block) error {
		return operate(s.settings, b, s.settings.Strength*d.seconds)
	})
}

func (s *Stroke) composite() error {
	if s.stale.Empty() {
		return nil
	}
	region := s.stale
	s.stale = image.Rectangle{}
	return s.canvas.Composite(region)
}

// disc is a round footprint, in metres.
type disc struct {
	x, z, radius, falloff float64
	spacing               mesh.Spacing
}

// weigh raises the weights of region to the disc's, and reports whether it reaches any sample.
func (d disc) weigh(region image.Rectangle, weights []float32) (reached bool) {
	perX, centreX := d.spacing.X/d.radius, d.x/d.spacing.X
	for z := region.Min.Y; z < region.Max.Y; z++ {
		south := (float64(z)*d.spacing.Z - d.z) / d.radius
		if south*south >= 1 {
			continue
		}
		reach := math.Sqrt(1-south*south) / perX
		first := int(max(math.Ceil(centreX-reach), float64(region.Min.X)))
		last := int(min(math.Floor(centreX+reach), float64(region.Max.X-1)))
		if first > last {
			continue
		}
		reached = true
		row := weights[(z-region.Min.Y)*region.Dx()+first-region.Min.X:][:last-first+1]
		for i, old := range row {
			east := (float64(first+i) - centreX) * perX
			if w := float32(Weight(math.Sqrt(east*east+south*south), d.falloff)); w > old {
				row[i] = w
			}
		}
	}
	return reached
}
