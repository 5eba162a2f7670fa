package heightmap_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrain-editor/io/heightmap"
	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

// promisingPNG is a small file whose valid header gives another size.
func promisingPNG(t *testing.T, width, height uint32) []byte {
	data := encodePNG(t, pattern(4, 4))
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

func promisingJPEG(t *testing.T, side uint16) []byte {
	data := encodeJPEG(t, pattern(4, 4))
	_, frame, _ := bytes.Cut(data, []byte{0xff, 0xc0})
	binary.BigEndian.PutUint16(frame[3:], side)
	binary.BigEndian.PutUint16(frame[5:], side)
	return data
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	flipped := encodePNG(t, pattern(40, 40))
	flipped[len(flipped)/2] ^= 1
	tests := []struct {
		data  []byte
		cause string
	}{
		{nil, "empty"},
		{[]byte("II*\x00 is how a TIFF starts"), "the TIFF is cut short"},
		{make([]byte, 257*257), "not a supported heightmap format"},
		{encodePNG(t, pattern(1, 9)), "1 x 9 samples is too small"},
		{promisingPNG(t, 70000, 2), "too large"},
		{promisingPNG(t, 60000, 60000), "too large"},
		{promisingPNG(t, 16000, 16000), "cannot hold the 16000 x 16000 pixels"},
		{promisingPNG(t, 4, 5), "cut short"},
		{promisingJPEG(t, 60000), "too large"},
		{promisingJPEG(t, 16000), "cannot hold the 16000 x 16000 pixels"},
		{flipped, "damaged"},
	}
	path := filepath.Join(t.TempDir(), "100%s hills.png")
	for _, test := range tests {
		meshtest.Must(t, os.WriteFile(path, test.data, 0o666))
		_, err := heightmap.Read(t.Context(), path, heightmap.Options{})
		if err == nil || strings.Count(err.Error(), path) != 1 || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("got %v, want the path and %q", err, test.cause)
		}
	}
	if _, err := heightmap.Read(t.Context(), path+"x", heightmap.Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	if _, err := heightmap.Read(t.Context(), t.TempDir(), heightmap.Options{}); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("a folder gave %v", err)
	}
}

func TestContentDecidesTheFormat(t *testing.T) {
	path := filepath.Join(t.TempDir(), "really-a-jpeg.png")
	meshtest.Must(t, os.WriteFile(path, encodeJPEG(t, pattern(9, 9)), 0o666))
	result, err := heightmap.Read(t.Context(), path, heightmap.Options{})
	if err != nil || !strings.HasPrefix(result.Description, "JPEG") {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, data := range [][]byte{encodePNG(t, pattern(20, 20)), withOrientation(encodeJPEG(t, pattern(20, 20)), 6)} {
		for length := range len(data) {
			if _, err := heightmap.Decode(t.Context(), data[:length], heightmap.Options{}); err == nil {
				t.Fatalf("%d of %d bytes of %q were accepted", length, len(data), data[:4])
			}
		}
	}
}

func TestTheBestCompressionIsNotTakenForDamage(t *testing.T) {
	blank := image.NewGray(image.Rect(0, 0, 2000, 2000))
	for _, data := range [][]byte{encodePNG(t, blank), encodeJPEG(t, blank)} {
		if size := decode(t, data, heightmap.Options{}).Heights.Size(); size != blank.Rect.Max {
			t.Errorf("got %v", size)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encodePNG(f, pattern(5, 3)))
	f.Add(withOrientation(encodeJPEG(f, pattern(5, 3)), 6))
	f.Add(encodeJPEG(f, image.NewGray(image.Rect(0, 0, 9, 9))))
	f.Fuzz(func(t *testing.T, data []byte) {
		result, err := heightmap.Decode(t.Context(), data, levels)
		if err != nil {
			return
		}
		if found := mesh.NewSurface(result.Heights, result.Spacing).Range(); found.Low < 0 || found.High > 65535 {
			t.Errorf("heights span %v", found)
		}
	})
}
