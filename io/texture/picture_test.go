package texture

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"terrain-editor/io/internal/gridfile"
	"terrain-editor/mesh/meshtest"
)

func save(t *testing.T, width, height int, at func(x, y int) color.NRGBA) string {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	var file bytes.Buffer
	meshtest.Must(t, png.Encode(&file, picture))
	path := filepath.Join(t.TempDir(), "picture.png")
	meshtest.Must(t, os.WriteFile(path, file.Bytes(), 0o666))
	return path
}

func TestLevelsAverageThePixelsTheyCover(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 40 {
		size, seed := image.Pt(1+random.IntN(40), 1+random.IntN(40)), random.IntN(999)
		var mean func(level, x, y int) float64
		mean = func(level, x, y int) float64 {
			x, y = min(max(x, 0), (size.X-1)>>level), min(max(y, 0), (size.Y-1)>>level)
			if level == 0 {
				return float64((x*x*seed + y*71) % 256)
			}
			return (mean(level-1, 2*x, 2*y) + mean(level-1, 2*x+1, 2*y) + mean(level-1, 2*x, 2*y+1) + mean(level-1, 2*x+1, 2*y+1)) / 4
		}
		path := save(t, size.X, size.Y, func(x, y int) color.NRGBA { return color.NRGBA{9, uint8(mean(0, x, y)), 0, 255} })
		p, err := decodePicture(t.Context(), path, int64(round%2)<<20)
		meshtest.Must(t, err)
		if last := max(size.X, size.Y) - 1; p.Size() != size || last>>(p.Levels()-1) != 0 {
			t.Fatalf("%v pixels gave %v in %d levels", size, p.Size(), p.Levels())
		}
		for level := range p.Levels() {
			corner := func() int { return (random.IntN(70) - 15) >> level }
			r := image.Rect(corner(), corner(), corner(), corner()).Inset(-1)
			got := make([]byte, 4*r.Dx()*r.Dy())
			meshtest.Must(t, p.Read(level, r, got))
			for i := range r.Dx() * r.Dy() {
				if off := float64(got[4*i+1]) - mean(level, r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx()); max(off, -off) > float64(level)/2 || got[4*i] != 9 {
					t.Fatalf("%v pixels, level %d, %v: pixel %d is off by %g", size, level, r, i, off)
				}
			}
		}
		if p.Read(p.Levels(), image.Rect(0, 0, 1, 1), make([]byte, 4)) == nil || p.Read(0, image.Rect(0, 0, 2, 1), make([]byte, 4)) == nil {
			t.Fatal("a missing level or a short buffer gave no error")
		}
	}
	if left, _ := filepath.Glob(filepath.Join(os.TempDir(), "terrain-editor-*")); len(left) > 0 && runtime.GOOS != "windows" {
		t.Errorf("%q would outlive a crash", left)
	}
}

func TestTransparentPixelsDoNotTintTheLevelAbove(t *testing.T) {
	p, err := OpenPicture(t.Context(), save(t, 2, 1, func(x, _ int) color.NRGBA { return [...]color.NRGBA{{200, 0, 0, 255}, {0, 255, 0, 0}}[x] }))
	meshtest.Must(t, err)
	var got [4]byte
	if meshtest.Must(t, p.Read(1, image.Rect(0, 0, 1, 1), got[:])); got != [4]byte{200, 0, 0, 128} {
		t.Errorf("got %v", got)
	}
}

func TestOpeningCanBeCancelledAndIsShared(t *testing.T) {
	path := save(t, 4, 4, func(int, int) color.NRGBA { return color.NRGBA{} })
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := OpenPicture(ctx, path); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	first, err := OpenPicture(t.Context(), path)
	if second, _ := OpenPicture(t.Context(), path); err != nil || first != second {
		t.Errorf("the picture was decoded twice; %v", err)
	}
}

// BenchmarkOpenLargestPicture shows in its bytes allocated that a PNG is never held whole.
func BenchmarkOpenLargestPicture(b *testing.B) {
	var file bytes.Buffer
	meshtest.Must(b, gridfile.Picture{Size: image.Pt(16384, 16384), Channels: 3, Depth: 1, Row: func(dst []byte, y int) error {
		for i := range dst {
			dst[i] = byte(i * y >> 14)
		}
		return nil
	}}.Encode(&file))
	path := filepath.Join(b.TempDir(), "largest.png")
	meshtest.Must(b, os.WriteFile(path, file.Bytes(), 0o666))
	b.ReportAllocs()
	for b.Loop() {
		p, err := decodePicture(b.Context(), path, 0)
		meshtest.Must(b, err)
		p.store.discard()
	}
}
