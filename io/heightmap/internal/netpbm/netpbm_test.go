package netpbm_test

import (
	"bytes"
	"strings"
	"testing"

	"terrain-editor/io/heightmap/internal/netpbm"
	"terrain-editor/io/heightmap/internal/pixels/pixeltest"
)

var decoder = pixeltest.Decoder(netpbm.Decode)

var (
	binaryRecipes = []string{"pgm", "-depth 8 pgm", "ppm", "-depth 8 ppm", "-depth 10 pgm", "pbm", "pfm", "-endian LSB pfm", "-colorspace Gray pfm",
		"pam", "-depth 8 -alpha set pam", "-colorspace Gray pam", "-colorspace Gray -alpha set -depth 10 pam", "-monochrome -depth 1 pam"}
	textRecipes = []string{"-compress None pgm", "-compress None -depth 8 ppm", "-compress None pbm"}
)

func TestMatchesImageMagick(t *testing.T) {
	decoder.MatchRecipes(t, 0.5, append(binaryRecipes, textRecipes...)...)
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{
		"P2\n2 2\n20\n10 5\n0 20\n",
		"\xef\xbb\xbf\r\n# hills\r\np2\r\n\r\n2\t2 # size\r\n20\r\n10\t5\r\n\r\n0 20 \r\n\r\n\x1a",
		"P2\r# old\r2 2\r20\r10,0 5.00 0 020",
		"P2 2 2 20 10 5 0 20\nP2 2 2 20 0 0 0 0\n",
		"\xff\xfe" + strings.Join(strings.Split("P2 2 2 20\r\n10 5 0 20\r\n", ""), "\x00") + "\x00",
		"P7\n# hills\nMAXVAL 20\nheight 2\nWIDTH 2\nDEPTH 1\nENDHDR\n\x0a\x05\x00\x14",
		"P5\n2 2\n20\n\x0a\x05\x00\x14",
		"P5 2 2 20\r\x0a\x05\x00\x14",
		"P5 2 2 20\r\n\x0a\x05\x00\x14",
		"P5\r\n2 2\r\n20\r\n\x0a\x05\x00\x14\r\n",
		"P5\n2 2\n20# white\n\x0a\x05\x00\x14\n",
		"Pf\r\n2 2\r\n1,0\r\n\x00\x00\x00\x00\x3f\x80\x00\x00\x3f\x00\x00\x00\x3e\x80\x00\x00",
	} {
		if !netpbm.Is([]byte(text)) {
			t.Errorf("%q is not recognised", text)
		}
		pixeltest.Compare(t, decoder.Must(t, []byte(text)), []float64{0.5, 0.25, 0, 1}, 0)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"P2 2 2 20\n1 2\n3 21\n":            `"21" on line 3`,
		"P2 2 2 2000\n1 2\n3 1,000\n":       `"1,000" on line 3`,
		"P2 2 2 20 1 2 3 4 5 6\n":           "more than the 2 x 2",
		"P7 WIDTH 2 HEIGHT 2 ENDHDR\n1234":  "DEPTH",
		"P7 DEPTH 4 TUPLTYPE CMYK ENDHDR\n": "CMYK",
		"P2 2 2 70000 1 2 3 4\n":            "value for white",
		"P5 2 2 20\n\x00\x00\x15\x00":       "above 20",
		"P5 16000 16000 255\n\x00\x00":      "cannot hold the 16000 x 16000",
		"P2 16000 16000 255\n0 0\n":         "cannot hold the 16000 x 16000",
	} {
		decoder.Refuses(t, []byte(text), cause)
	}
}

func TestCutShort(t *testing.T) {
	decoder.CutShort(t, pixeltest.Samples(t, binaryRecipes...)...)
	// Text that is cut inside its last number is still valid, and gets a warning.
	for _, data := range pixeltest.Samples(t, textRecipes...) {
		data = bytes.TrimSpace(data)
		last := bytes.LastIndexAny(data, " \n") + 1
		for length := range last + 1 {
			decoder.Refuses(t, data[:length], "again")
		}
		if warnings := decoder.Must(t, data[:last+1]).Warnings; !strings.Contains(strings.Join(warnings, ""), "cut short") {
			t.Errorf("warnings are %q", warnings)
		}
	}
}

func FuzzDecode(f *testing.F) {
	decoder.Fuzz(f, pixeltest.Samples(f, append(binaryRecipes, textRecipes...)...)...)
}
