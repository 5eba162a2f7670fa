package bake

import (
	"image"
	"math"
)

// texel is red, green, blue and alpha, from 0 to 1.
type texel struct{ r, g, b, a float32 }

func (t texel) mix(other texel, share float32) texel {
	return texel{t.r + (other.r-t.r)*share, t.g + (other.g-t.g)*share, t.b + (other.b-t.b)*share, t.a + (other.a-t.a)*share}
}

func texelOf(p []byte) texel {
	const scale = 1.0 / 255
	_ = p[3]
	return texel{float32(p[0]) * scale, float32(p[1]) * scale, float32(p[2]) * scale, float32(p[3]) * scale}
}

// sampler is a square texture that repeats, filtered for one size of pixel. Its side is a power of two.
type sampler struct {
	side   int
	texels []texel
}

// newSampler blends the two mip levels that a GPU would for pixels of this width, as a share of the picture's.
func newSampler(picture *image.NRGBA, width float64) sampler {
	side := picture.Rect.Dx()
	level, between := math.Modf(math.Log2(min(max(width*float64(side), 1), float64(side))))
	fine := shrink(picture, int(level))
	if between > 0 {
		coarse, side := shrink(picture, int(level)+1), float64(fine.side)
		for i, t := range fine.texels {
			fine.texels[i] = t.mix(coarse.at((float64(i%fine.side)+0.5)/side, (float64(i/fine.side)+0.5)/side), float32(between))
		}
	}
	return fine
}

// shrink returns a mip level.
func shrink(picture *image.NRGBA, level int) sampler {
	side := picture.Rect.Dx()
	s := sampler{side: side >> level}
	s.texels = make([]texel, s.side*s.side)
	sums, scale := make([][4]uint32, s.side), 1/float32(int(255)<<(2*level))
	for y := range s.side {
		clear(sums)
		for row := y << level; row < (y+1)<<level; row++ {
			for x := range side {
				p, sum := [4]byte(picture.Pix[row*picture.Stride+4*x:]), &sums[x>>level]
				*sum = [4]uint32{sum[0] + uint32(p[0]), sum[1] + uint32(p[1]), sum[2] + uint32(p[2]), sum[3] + uint32(p[3])}
			}
		}
		for x, sum := range sums {
			s.texels[y*s.side+x] = texel{float32(sum[0]) * scale, float32(sum[1]) * scale, float32(sum[2]) * scale, float32(sum[3]) * scale}
		}
	}
	return s
}

// at interpolates. One repeat is from 0 to 1.
func (s *sampler) at(u, v float64) texel {
	x, y, wrap := u*float64(s.side)-0.5, v*float64(s.side)-0.5, s.side-1
	i, j := math.Floor(x), math.Floor(y)
	left, right, upper, lower := int(i)&wrap, (int(i)+1)&wrap, int(j)&wrap*s.side, (int(j)+1)&wrap*s.side
	across := float32(x - i)
	return s.texels[upper+left].mix(s.texels[upper+right], across).mix(s.texels[lower+left].mix(s.texels[lower+right], across), float32(y-j))
}
