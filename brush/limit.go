package brush

import (
	"cmp"
	"fmt"
	"math"

	"terrain-editor/brush/internal/check"
	"terrain-editor/brush/internal/interp"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Limit confines a brush to ground whose height or slope was from Low to High when the stroke
// began. The effect dies away over Fade beyond each.
type Limit struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	Fade float64 `json:"fade,omitzero"`
}

func (l *Limit) check(name string) error {
	if l == nil {
		return nil
	}
	if l.Low > l.High {
		return fmt.Errorf("%s: low %g is above high %g", name, l.Low, l.High)
	}
	return cmp.Or(check.Metres(name+": low", l.Low), check.Metres(name+": high", l.High), check.Between(name+": fade", l.Fade, 0, check.MaxMetres))
}

// share returns how much of a brush's effect the limit lets through at a value.
func (l *Limit) share(value float64) float32 {
	beyond := l.Low - value
	if beyond < 0 {
		beyond = value - l.High
	}
	switch {
	case beyond <= 0:
		return 1
	case beyond >= l.Fade:
		return 0
	}
	return float32(interp.Ease(1 - beyond/l.Fade))
}

// limits is all that holds an edit back. Any member but ground may be nil.
type limits struct {
	mask            *mesh.Field
	heights, slopes *Limit
	ground          mesh.Surface
}

// apply scales down the block's weights and pulls.
func (l limits) apply(b *block) error {
	masked := l.mask != nil && !isZero(l.mask, b.region)
	if !masked && l.heights == nil && l.slopes == nil {
		return nil
	}
	shares := parallel.Resize(&b.allowed, len(b.weights))
	if !masked {
		clear(shares)
	} else if err := l.mask.Read(b.region, shares); err != nil {
		return err
	}
	for i, protected := range shares {
		shares[i] = clamp(1-protected, 0, 1)
	}
	if l.heights != nil || l.slopes != nil {
		if err := l.byGround(b, shares); err != nil {
			return err
		}
	}
	b.limit(b.weights)
	b.limit(b.pulls)
	return nil
}

// limit scales values, if there are any, by what [limits.apply] allowed.
func (b *block) limit(values []float32) {
	for i := range min(len(values), len(b.allowed)) {
		values[i] *= b.allowed[i]
	}
}

func (l limits) byGround(b *block, shares []float32) error {
	window := b.region.Inset(-1)
	heights, err := b.read(l.ground, window)
	if err != nil {
		return err
	}
	size, spacing, stride, width := l.ground.Size(), l.ground.Spacing(), window.Dx(), b.region.Dx()
	// perMetre turns the difference between a sample's neighbours into a gradient. At the border
	// one of them is the sample itself.
	perMetre := func(i, samples int, spacing float64) float64 {
		return 1 / (float64(min(i+1, samples-1)-max(i-1, 0)) * spacing)
	}
	slopes := newSlopeLimit(l.slopes)
	for z := range b.region.Dy() {
		perZ := perMetre(b.region.Min.Y+z, size.Y, spacing.Z)
		for x := range width {
			i, at := z*width+x, (z+1)*stride+x+1
			if b.weights[i] == 0 {
				continue
			}
			if l.heights != nil {
				shares[i] *= l.heights.share(float64(heights[at]))
			}
			if l.slopes != nil && shares[i] > 0 {
				east := float64(heights[at+1]-heights[at-1]) * perMetre(b.region.Min.X+x, size.X, spacing.X)
				south := float64(heights[at+stride]-heights[at-stride]) * perZ
				shares[i] *= slopes.share(float64(east*east) + float64(south*south))
			}
		}
	}
	return nil
}

// slopeLimit is a limit in degrees, with the squared gradients at which its share is simply 0 or 1.
type slopeLimit struct {
	limit                  *Limit
	least, low, high, most float64
}

func newSlopeLimit(l *Limit) slopeLimit {
	if l == nil {
		return slopeLimit{}
	}
	squared := func(degrees float64) float64 {
		gradient := math.Tan(clamp(degrees, -90, 90) * radiansPerDegree)
		return gradient * math.Abs(gradient)
	}
	return slopeLimit{l, squared(l.Low - l.Fade), squared(l.Low), squared(l.High), squared(l.High + l.Fade)}
}

func (s *slopeLimit) share(squaredGradient float64) float32 {
	switch {
	case squaredGradient >= s.low && squaredGradient <= s.high:
		return 1
	case squaredGradient <= s.least || squaredGradient >= s.most:
		return 0
	}
	return s.limit.share(math.Atan(math.Sqrt(squaredGradient)) / radiansPerDegree)
}
