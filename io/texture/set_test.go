package texture

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"terrain-editor/mesh/meshtest"
	"terrain-editor/mesh/splat"
)

// step returns the mean difference between column a and column b, and between those rows.
func step(picture *image.NRGBA, a, b int) (mean float64) {
	side := picture.Rect.Dx()
	for i := range 4 * side {
		at := func(x, y int) float64 { return float64(picture.Pix[picture.PixOffset(x, y)+i%4]) }
		mean += math.Abs(at(a, i/4)-at(b, i/4)) + math.Abs(at(i/4, a)-at(i/4, b))
	}
	return mean / float64(8*side)
}

func TestBuiltinsTileAndTheirNormalsFollowTheirRelief(t *testing.T) {
	pictures := map[string]*image.NRGBA{"variation": Variation()}
	for _, name := range Builtins() {
		set, err := Load(splat.Material{Colour: name})
		meshtest.Must(t, err)
		pictures[name], pictures[name+" normals"] = set.Colour, set.Normal
		var relief, rightward, upward int
		for i := Side; i < Side*(Side-1); i++ {
			height := func(offset int) int { return int(set.Colour.Pix[4*(i+offset)+3]) }
			relief += height(0)
			rightward += (int(set.Normal.Pix[4*i]) - 128) * (height(-1) - height(1))
			upward += (int(set.Normal.Pix[4*i+1]) - 128) * (height(Side) - height(-Side))
		}
		if mean := relief / (Side * (Side - 2)); mean < 124 || mean > 131 || rightward <= 0 || upward <= 0 {
			t.Errorf("%s has a mean relief of %d, and normals that lean downhill by %d and %d", name, mean, rightward, upward)
		}
	}
	for name, picture := range pictures {
		if across, inside := step(picture, picture.Rect.Dx()-1, 0), step(picture, 127, 128); across > 1.5*inside {
			t.Errorf("%s steps by %.2f where it repeats, and by %.2f inside", name, across, inside)
		}
	}
}

func TestAUsersTextureOfAnySizeStillTiles(t *testing.T) {
	for _, size := range []image.Point{{40, 24}, {4200, 30}} {
		wave := func(u, v float64) float64 { return 150 + 50*math.Sin(2*math.Pi*u) + 30*math.Sin(2*math.Pi*v) }
		path := save(t, size.X, size.Y, func(x, y int) color.NRGBA {
			return color.NRGBA{0, uint8(wave((float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y)) + 0.5), 51, 255}
		})
		set, err := Load(splat.Material{Colour: path, Normal: path})
		meshtest.Must(t, err)
		for i := 0; i < Side*Side; i += 7 {
			want, got := wave((float64(i%Side)+0.5)/Side, (float64(i/Side)+0.5)/Side), set.Colour.Pix[4*i:][:4]
			if math.Abs(float64(got[1])-want) > 3 || math.Abs(float64(got[3])-128-(want-150)/2) > 3 || set.Normal.Pix[4*i+1] != got[1] {
				t.Fatalf("from %v, pixel %d is %v, want green of %.1f and relief to match", size, i, got, want)
			}
		}
		if set.Mean[0] <= 0 || set.Mean[2] != 0.2 {
			t.Errorf("the mean is %v", set.Mean)
		}
	}
}

func TestABrokenTextureLeavesAPlaceholderUntilItIsMended(t *testing.T) {
	green := func(int, int) color.NRGBA { return color.NRGBA{0, 200, 0, 255} }
	m := splat.Material{Name: "Moss", Colour: save(t, 8, 8, green)}
	for phrase, spoil := range map[string]func() error{
		"cut short":     func() error { return os.Truncate(m.Colour, 50) },
		"neither a PNG": func() error { return os.WriteFile(m.Colour, []byte("moss"), 0o666) },
		"no such file":  func() error { return os.Remove(m.Colour) },
	} {
		meshtest.Must(t, spoil())
		set, err := Load(m)
		if err == nil || !strings.Contains(err.Error(), phrase) || !strings.Contains(err.Error(), `"Moss"`) || set.Mean[0] < 0.5 || set.Normal == nil {
			t.Errorf("got %v and a mean of %v, want %q", err, set.Mean, phrase)
		}
		meshtest.Must(t, os.Rename(save(t, 8, 8, green), m.Colour))
		set, err = Load(m)
		if again, _ := Load(m); err != nil || set.Colour.Pix[1] != 200 || again != set {
			t.Errorf("once mended: %v, %v", set.Mean, err)
		}
	}
	if set, err := Load(splat.Material{Colour: "builtin:moss"}); set.Colour == nil || err == nil || !strings.Contains(err.Error(), "builtin:grass") {
		t.Errorf("an unknown built-in gave %v", err)
	}
}

func TestAFailureIsNotRemembered(t *testing.T) {
	m := splat.Material{Colour: save(t, 8, 8, func(int, int) color.NRGBA { return color.NRGBA{0, 200, 0, 255} })}
	whole, err := os.ReadFile(m.Colour)
	meshtest.Must(t, err)
	for i, data := range [][]byte{make([]byte, len(whole)), whole} { // of one size and one time
		meshtest.Must(t, os.WriteFile(m.Colour, data, 0o666))
		meshtest.Must(t, os.Chtimes(m.Colour, time.Time{}, time.Unix(1e9, 0)))
		if _, err := Load(m); (err != nil) != (i == 0) {
			t.Errorf("load %d: %v", i+1, err)
		}
	}
}

func TestNewSetTakesPartOfAPictureOrNone(t *testing.T) {
	atlas := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	part := atlas.SubImage(image.Rect(4, 2, 9, 8)).(*image.NRGBA)
	draw.Draw(part, part.Rect, image.NewUniform(color.NRGBA{51, 102, 255, 255}), image.Point{}, draw.Src)
	if set := NewSet(part, part); set.Mean != [3]float32{0.2, 0.4, 1} || set.Normal.NRGBAAt(700, 700) != part.NRGBAAt(4, 2) {
		t.Errorf("a part of a picture has the mean %v, and the normal %v", set.Mean, set.Normal.NRGBAAt(700, 700))
	}
	if got, want := NewSet(&image.NRGBA{}, &image.NRGBA{}), NewSet(nil, nil); !reflect.DeepEqual(got, want) {
		t.Error("empty pictures do not give the placeholder")
	}
}

func BenchmarkLoadBuiltins(b *testing.B) {
	for b.Loop() {
		for _, name := range Builtins() {
			_, err := source{colour: stamp(name)}.load()
			meshtest.Must(b, err)
		}
	}
}
