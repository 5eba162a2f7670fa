package texture

import (
	"context"
	"fmt"
	"image"
	"maps"
	"sync"
	"weak"

	"terrain-editor/io/internal/picturefile"
)

// Picture is an image and its halvings, down to one pixel. Pixel i of level n covers pixels i<<n up to
// (i+1)<<n of level 0, so sizes round up. A large Picture lives in a temporary file, which goes when
// the Picture is no longer used. Any number of goroutines may read it.
type Picture struct {
	levels []level
	store  *store
}

// level is where a level's rows lie in the store, one after another.
type level struct {
	size   image.Point
	offset int64
}

func (l level) at(x, y int) int64 { return l.offset + 4*(int64(y)*int64(l.size.X)+int64(x)) }

// pictures lets the viewport and an export share one decoding, for as long as either holds it.
var pictures = struct {
	sync.Mutex
	open map[picturefile.Stamp]weak.Pointer[Picture]
}{open: map[picturefile.Stamp]weak.Pointer[Picture]{}}

// OpenPicture decodes a PNG or a JPEG of up to 16384 x 16384 pixels. It returns the same Picture for as
// long as that is in use and the file is unchanged.
func OpenPicture(ctx context.Context, path string) (*Picture, error) {
	stamp, err := picturefile.Stat(path)
	if err != nil {
		return nil, err
	}
	pictures.Lock()
	p := pictures.open[stamp].Value()
	pictures.Unlock()
	if p != nil {
		return p, nil
	}
	const mostInMemory = 32 << 20
	if p, err = decodePicture(ctx, path, mostInMemory); err != nil {
		return nil, err
	}
	pictures.Lock()
	defer pictures.Unlock()
	maps.DeleteFunc(pictures.open, func(_ picturefile.Stamp, p weak.Pointer[Picture]) bool { return p.Value() == nil })
	pictures.open[stamp] = weak.Make(p)
	return p, nil
}

func decodePicture(ctx context.Context, path string, mostInMemory int64) (*Picture, error) {
	file, err := picturefile.Open(path)
	if err != nil {
		return nil, err
	}
	p := &Picture{levels: []level{{size: file.Size}}}
	top := p.levels[0]
	for top.size != image.Pt(1, 1) {
		top = level{top.size.Add(image.Pt(1, 1)).Div(2), top.at(0, top.size.Y)}
		p.levels = append(p.levels, top)
	}
	if p.store, err = newStore(top.at(0, 1), mostInMemory); err != nil {
		return nil, err
	}
	b := pyramidBuilder{Picture: p, rows: make([]int, len(p.levels)), even: make([][]byte, len(p.levels))}
	err = file.Rows(func(rgba []byte) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return b.add(0, rgba)
	})
	if err != nil {
		p.store.discard()
		return nil, err
	}
	return p, nil
}

// pyramidBuilder makes every level as the rows of the first arrive.
type pyramidBuilder struct {
	*Picture
	rows []int    // that each level has so far
	even [][]byte // each level's last even row
}

func (b *pyramidBuilder) add(n int, row []byte) error {
	l, y := b.levels[n], b.rows[n]
	b.rows[n]++
	if err := b.store.write(row, l.at(0, y)); err != nil || n == len(b.levels)-1 {
		return err
	}
	if y%2 == 0 {
		b.even[n] = append(b.even[n][:0], row...)
		if y < l.size.Y-1 {
			return nil
		}
	}
	return b.add(n+1, halve(b.even[n], row))
}

// halve averages two rows into the first half of the upper one. Colours count by their alpha, so
// that what is transparent does not tint its neighbours.
func halve(upper, lower []byte) []byte {
	half := upper[:(len(upper)/4+1)/2*4]
	for i := 0; i < len(half); i += 4 {
		left, right := 2*i, min(2*i+4, len(upper)-4)
		a, b, c, d := [4]byte(upper[left:]), [4]byte(upper[right:]), [4]byte(lower[left:]), [4]byte(lower[right:])
		wa, wb, wc, wd := uint32(a[3]), uint32(b[3]), uint32(c[3]), uint32(d[3])
		alpha := wa + wb + wc + wd
		for k := range 3 {
			if alpha == 0 || alpha == 4*0xff {
				half[i+k] = byte((uint32(a[k]) + uint32(b[k]) + uint32(c[k]) + uint32(d[k]) + 2) / 4)
			} else {
				half[i+k] = byte((uint32(a[k])*wa + uint32(b[k])*wb + uint32(c[k])*wc + uint32(d[k])*wd + alpha/2) / alpha)
			}
		}
		half[i+3] = byte((alpha + 2) / 4)
	}
	return half
}

// Size returns the pixels of level 0.
func (p *Picture) Size() image.Point { return p.levels[0].size }

// Levels returns the number of levels.
func (p *Picture) Levels() int { return len(p.levels) }

// Read copies a region of a level into dst, as RGB and straight alpha, row by row. The region may reach
// outside the level, whose edge pixels then repeat.
func (p *Picture) Read(level int, r image.Rectangle, dst []uint8) error {
	switch {
	case level < 0 || level >= len(p.levels):
		return fmt.Errorf("texture: a picture of %d levels has no level %d", len(p.levels), level)
	case r.Empty():
		return nil
	case len(dst)/4/r.Dx() < r.Dy():
		return fmt.Errorf("texture: %d bytes cannot hold %d x %d pixels", len(dst), r.Dx(), r.Dy())
	}
	l := p.levels[level]
	first, last := min(max(r.Min.X, 0), l.size.X-1), min(max(r.Max.X-1, 0), l.size.X-1)
	start := 4 * min(max(first-r.Min.X, 0), r.Dx()-1)
	end := start + 4*(last-first+1)
	for y := range r.Dy() {
		row := dst[4*y*r.Dx():][:4*r.Dx()]
		if err := p.store.read(row[start:end], l.at(first, min(max(r.Min.Y+y, 0), l.size.Y-1))); err != nil {
			return err
		}
		for i := 0; i < start; i += 4 {
			copy(row[i:i+4], row[start:])
		}
		for i := end; i < len(row); i += 4 {
			copy(row[i:], row[end-4:end])
		}
	}
	return nil
}
