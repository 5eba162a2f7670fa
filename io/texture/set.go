// Package texture loads the pictures that colour a terrain: its materials' textures and a draped image.
// docs/materials.md says how they combine.
package texture

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"terrain-editor/io/internal/picturefile"
	"terrain-editor/mesh/splat"
)

// Side is the pixels along each side of a material's textures.
const Side = 1024

// Set is a material's textures, untinted. Both are [Side] pixels square. They are shared, and must not be changed.
type Set struct {
	// Colour's alpha is relief, whose mean is one half: where materials meet, the higher shows.
	Colour *image.NRGBA
	// Normal's red points to the picture's right, and its green to the top.
	Normal *image.NRGBA
	// Mean is the mean of Colour's red, green and blue, from just above 0 to 1.
	Mean [3]float32
}

// source is the files that a Set is made from. A built-in or a missing file has only a path.
type source struct{ colour, normal picturefile.Stamp }

type cachedSet struct {
	source
	load func() (*Set, error)
}

// sets holds those that were used last, the latest at the end.
var sets struct {
	sync.Mutex
	recent []cachedSet
}

// Load returns a material's textures. If a file cannot be read it returns an error that names it, along
// with a Set in which a chequer stands for the colour, or flat normals for the normal map.
//
// While the files are unchanged, recent Sets are returned again at once. A failure may pass, and so is
// tried anew each time. Any goroutine may call it.
func Load(m splat.Material) (*Set, error) {
	from := source{stamp(m.Colour), stamp(m.Normal)}
	set, err := cached(from)()
	if err != nil {
		forget(from)
		err = fmt.Errorf("material %q: %w", m.Name, err)
	}
	return set, err
}

func stamp(path string) picturefile.Stamp {
	if path != "" && !strings.HasPrefix(path, builtinPrefix) {
		if s, err := picturefile.Stat(path); err == nil { // loading reports the error
			return s
		}
	}
	return picturefile.Stamp{Path: path}
}

func cached(from source) func() (*Set, error) {
	const most = splat.MaxMaterials + 2
	sets.Lock()
	defer sets.Unlock()
	entry := cachedSet{from, sync.OnceValues(from.load)}
	if i := slices.IndexFunc(sets.recent, func(c cachedSet) bool { return c.source == from }); i >= 0 {
		entry = sets.recent[i]
		sets.recent = slices.Delete(sets.recent, i, i+1)
	} else if len(sets.recent) == most {
		sets.recent = slices.Delete(sets.recent, 0, 1)
	}
	sets.recent = append(sets.recent, entry)
	return entry.load
}

func forget(from source) {
	sets.Lock()
	defer sets.Unlock()
	sets.recent = slices.DeleteFunc(sets.recent, func(c cachedSet) bool { return c.source == from })
}

func (s source) load() (*Set, error) {
	var (
		set                  Set
		colourErr, normalErr error
	)
	switch path := s.colour.Path; {
	case path == "":
		set.Colour = plain([4]byte{255, 255, 255, 128})
	case strings.HasPrefix(path, builtinPrefix):
		set.Colour, set.Normal, colourErr = loadBuiltin(path)
	default:
		if set.Colour, colourErr = loadSquare(path); colourErr == nil {
			deriveRelief(set.Colour)
		}
	}
	if colourErr != nil {
		set.Colour = chequer()
	}
	if s.normal.Path != "" {
		set.Normal, normalErr = loadSquare(s.normal.Path)
	}
	set.complete()
	if colourErr != nil && normalErr != nil {
		return &set, fmt.Errorf("%w, and %w", colourErr, normalErr)
	}
	return &set, cmp.Or(colourErr, normalErr)
}

// NewSet makes a Set of pictures of any size, such as an export's, and leaves them as they are.
// Without a colour it is the chequer, and without normals it is flat.
func NewSet(colour, normal *image.NRGBA) *Set {
	set := Set{Colour: squared(colour), Normal: squared(normal)}
	if set.Colour == nil {
		set.Colour = chequer()
	} else {
		deriveRelief(set.Colour)
	}
	set.complete()
	return &set
}

func (set *Set) complete() {
	if set.Normal == nil {
		set.Normal = plain([4]byte{128, 128, 255, 255})
	}
	var sums [4]int
	for i, v := range set.Colour.Pix {
		sums[i%4] += int(v)
	}
	for k := range set.Mean {
		set.Mean[k] = max(float32(sums[k])/(Side*Side), 1) / 255
	}
}

func newSquare() *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, Side, Side)) }

func plain(pixel [4]byte) *image.NRGBA {
	square := newSquare()
	for i := 0; i < len(square.Pix); i += 4 {
		copy(square.Pix[i:], pixel[:])
	}
	return square
}

// chequer is plainly not ground, even from so far that only its mean shows.
func chequer() *image.NRGBA {
	square := plain([4]byte{230, 90, 210, 128})
	for i := range Side * Side {
		if (i%Side*4/Side+i*4/(Side*Side))%2 == 0 {
			copy(square.Pix[4*i:], []byte{110, 60, 110})
		}
	}
	return square
}
