package texture

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"math"
	"slices"
	"strings"

	"terrain-editor/assets/materials"
)

const builtinPrefix = "builtin:"

// builtins are the textures in [materials.Files].
var builtins = [...]struct {
	name  string
	depth float32 // from black to white in its relief, in pixels
	// drifts says that its relief is waves, along which a border with another material would make stripes.
	drifts bool
}{{"grass", 4, false}, {"rock", 56, false}, {"gravel", 14, false}, {"sand", 9, true}, {"snow", 14, true}}

// Builtins returns the names of the built-in textures, such as "builtin:grass".
func Builtins() (names []string) {
	for _, t := range builtins {
		names = append(names, builtinPrefix+t.name)
	}
	return names
}

func loadBuiltin(name string) (colour, normal *image.NRGBA, err error) {
	i := slices.Index(Builtins(), name)
	if i < 0 {
		return nil, nil, fmt.Errorf("there is no texture %q; the built-in ones are %s", name, strings.Join(Builtins(), ", "))
	}
	t := builtins[i]
	colour, relief := newSquare(), embedded(t.name+"_relief.jpg").(*image.Gray)
	draw.Draw((*image.RGBA)(colour), colour.Rect, embedded(t.name+".jpg"), image.Point{}, draw.Src) // opaque, so the two types agree
	for i, height := range relief.Pix {
		colour.Pix[4*i+3] = height
	}
	if t.drifts {
		cloud(colour)
	}
	return colour, normalsOf(relief, t.depth), nil
}

// cloud replaces most of a texture's relief with noise.
func cloud(colour *image.NRGBA) {
	clouds := Variation().Pix
	noise := func(x, y int) int { return int(clouds[4*(y%variationSide*variationSide+x%variationSide)+1]) }
	for i := range Side * Side {
		x, y, relief := i%Side, i/Side, &colour.Pix[4*i+3]
		*relief = byte((2*int(*relief) + 7*noise(x/4, y/4) + 4*noise(y, x)) / 16)
	}
	deriveRelief(colour)
}

func embedded(file string) image.Image {
	data, err := materials.Files.ReadFile(file)
	if err != nil {
		panic(err)
	}
	picture, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		panic(err)
	}
	return picture
}

// normalsOf applies Sobel's filter to heights that tile, and whose white is depth pixels above their black.
func normalsOf(relief *image.Gray, depth float32) *image.NRGBA {
	normals, scale := newSquare(), depth/(8*255)
	row := func(y int) *[Side]byte { return (*[Side]byte)(relief.Pix[y&(Side-1)*Side:]) }
	for y := range Side {
		above, here, below := row(y-1), row(y), row(y+1)
		for x := range Side {
			l, r := (x-1)&(Side-1), (x+1)&(Side-1)
			right := scale * float32(int(above[l])-int(above[r])+2*(int(here[l])-int(here[r]))+int(below[l])-int(below[r]))
			up := scale * float32(int(below[l])-int(above[l])+2*(int(below[x])-int(above[x]))+int(below[r])-int(above[r]))
			unit := 127.5 / float32(math.Sqrt(float64(right*right+up*up+1)))
			*(*[4]byte)(normals.Pix[4*(y*Side+x):]) = [4]byte{byte(128 + right*unit), byte(128 + up*unit), byte(128 + unit), 255}
		}
	}
	return normals
}
