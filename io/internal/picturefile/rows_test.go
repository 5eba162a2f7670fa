package picturefile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"terrain-editor/mesh/meshtest"
)

// specimens returns every kind of file that Go writes. Their rows vary, so that every PNG filter is used.
func specimens(t meshtest.Failer) (files [][]byte) {
	r, random := image.Rect(0, 0, 37, 60), rand.New(rand.NewPCG(1, 2))
	for kind, picture := range []draw.Image{
		image.NewGray(r), image.NewGray16(r), image.NewRGBA(r), image.NewRGBA64(r), image.NewPaletted(r, palette.Plan9), image.NewNRGBA(r), image.NewNRGBA64(r),
	} {
		for i := range r.Dx() * r.Dy() {
			x, y := i%r.Dx(), i/r.Dx()
			v := uint8([]int{random.IntN(256), 5 * x, x * x, x*y + random.IntN(9), 90 + random.IntN(30), random.IntN(2)}[y/10])
			c := color.NRGBA{v, v / 2, v * 3, 255}
			if kind > 4 {
				c.A = v | 128
			}
			picture.Set(x, y, c)
		}
		var lossless, lossy bytes.Buffer
		meshtest.Must(t, png.Encode(&lossless, picture))
		meshtest.Must(t, jpeg.Encode(&lossy, picture, nil))
		files = append(files, lossless.Bytes(), lossy.Bytes())
	}
	return files
}

func readRows(t *testing.T, data []byte) (rgba []byte, err error) {
	path := filepath.Join(t.TempDir(), "picture")
	meshtest.Must(t, os.WriteFile(path, data, 0o666))
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	err = f.Rows(func(row []byte) error {
		rgba = append(rgba, row...)
		return nil
	})
	return rgba, err
}

func FuzzRowsAgreeWithGosDecoders(f *testing.F) {
	for _, data := range specimens(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if config, _, _ := image.DecodeConfig(bytes.NewReader(data)); config.Width*config.Height > 1<<20 {
			t.Skip("it would be slow")
		}
		got, err := readRows(t, data)
		want, _, refused := image.Decode(bytes.NewReader(data))
		if refused != nil || want.Bounds().Empty() {
			return
		}
		meshtest.Must(t, err)
		width := want.Bounds().Dx()
		for i := range width * want.Bounds().Dy() {
			pixel := want.At(i%width, i/width)
			c := color.NRGBAModel.Convert(pixel).(color.NRGBA)
			if deep, ok := pixel.(color.NRGBA64); ok {
				c = color.NRGBA{uint8(deep.R >> 8), uint8(deep.G >> 8), uint8(deep.B >> 8), uint8(deep.A >> 8)}
			}
			if [4]byte(got[4*i:]) != [4]byte{c.R, c.G, c.B, c.A} {
				t.Fatalf("pixel %d of a %T is %v, want %v", i, want, got[4*i:][:4], c)
			}
		}
	})
}

func TestAnInterlacedPictureKeepsItsColourUnderAlpha(t *testing.T) {
	picture := image.NewNRGBA64(image.Rect(0, 0, 1, 1))
	picture.SetNRGBA64(0, 0, color.NRGBA64{R: 0x1001, G: 0x2002, B: 0x3003})
	var file bytes.Buffer
	meshtest.Must(t, png.Encode(&file, picture))
	data := file.Bytes()
	data[28] = 1 // one pixel is stored the same way when interlaced
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	if got, err := readRows(t, data); err != nil || string(got) != "\x10\x20\x30\x00" {
		t.Errorf("got %x, %v", got, err)
	}
}

func TestDamageIsAnError(t *testing.T) {
	for i, data := range specimens(t) {
		if _, err := readRows(t, data[:len(data)*3/4]); err == nil {
			t.Errorf("file %d was cut short, and gave no error", i)
		}
		if data[len(data)-18]++; data[1] == 'P' { // in the pixels' checksum
			if _, err := readRows(t, data); err == nil {
				t.Errorf("file %d has a wrong checksum, and gave no error", i)
			}
		}
	}
}
