package export

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"terrain-editor/io/export/internal/drape"
	"terrain-editor/io/export/internal/engine"
	"terrain-editor/io/internal/gridfile"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/io/internal/picturefile"
)

func (s slicer) writeMaps(ctx context.Context, file *bytes.Buffer, index image.Point, entry *manifest.Patch) error {
	if s.settings.Normals == "" && !s.settings.Slopes {
		return nil
	}
	samples := s.patches.samples(index)
	same := s.unchanged(samples.Inset(-1))
	if s.settings.Normals != "" {
		green := 1.0
		if s.settings.Normals == GreenUp {
			green = -1 // up the picture is north
		}
		entry.Normals = s.name("normals", index, "png")
		picture := s.slopePicture(samples, 3, func(pixel []byte, east, south float64) {
			scale := 127.5 / math.Sqrt(east*east+south*south+1)
			pixel[0], pixel[1], pixel[2] = byte(128+east*scale), byte(128+green*south*scale), byte(128+scale)
		})
		if err := s.store(ctx, file, entry.Normals, same, picture.Encode); err != nil {
			return err
		}
	}
	if !s.settings.Slopes {
		return nil
	}
	entry.Slope = s.name("slope", index, "png")
	return s.store(ctx, file, entry.Slope, same, s.slopePicture(samples, 1, func(pixel []byte, east, south float64) {
		pixel[0] = byte(math.Atan(math.Sqrt(east*east+south*south))*255/(math.Pi/2) + 0.5)
	}).Encode)
}

// slopePicture has paint colour each sample by how much the ground falls in a metre east and south.
// Like a mesh's normals, that comes from central differences over the whole terrain, so neighbours agree.
func (s slicer) slopePicture(samples image.Rectangle, channels int, paint func(pixel []byte, east, south float64)) gridfile.Picture {
	width, last, spacing := samples.Dx()+2, s.patches.cells, s.surface.Spacing()
	rows := make([]float32, 3*width)
	cellsAround := func(i, last int) float64 { return float64(min(i+1, last) - max(i-1, 0)) }
	return gridfile.Picture{Size: samples.Size(), Channels: channels, Depth: 1, Row: func(dst []byte, y int) error {
		z := samples.Min.Y + y
		if err := s.surface.Read(image.Rect(samples.Min.X-1, z-1, samples.Max.X+1, z+2), rows); err != nil {
			return err
		}
		for x := range samples.Dx() {
			east := (float64(rows[width+x]) - float64(rows[width+x+2])) / (cellsAround(samples.Min.X+x, last.X) * spacing.X)
			south := (float64(rows[x+1]) - float64(rows[2*width+x+1])) / (cellsAround(z, last.Y) * spacing.Z)
			paint(dst[x*channels:], east, south)
		}
		return nil
	}}
}

// eachPatch runs work on every patch, with a buffer for its files.
type eachPatch func(work func(file *bytes.Buffer, index image.Point, entry *manifest.Patch) error) error

// writeImages slices the user's pictures, holding one at a time. One that is as it was in the earlier
// export is not even decoded, unless a slice has gone.
func (s slicer) writeImages(ctx context.Context, m *manifest.Manifest, ground drape.Ground, earlier map[string]imageRecipe, each eachPatch) (map[string]imageRecipe, error) {
	sliced := map[string]imageRecipe{}
	for i, folder := range imageFolders(s.settings.Images) {
		source, err := picturefile.Open(s.settings.Images[i])
		if err != nil {
			return nil, err
		}
		sum, err := source.Sum()
		if err != nil {
			return nil, err
		}
		recipe := imageRecipe{sum, ground, s.patches, s.settings.Preset}
		same, decode := recipe == earlier[folder], sync.OnceValues(source.Decode)
		err = each(func(file *bytes.Buffer, index image.Point, entry *manifest.Patch) error {
			name := s.name(folder, index, "png")
			entry.Images = append(entry.Images, name)
			return s.store(ctx, file, name, same, func(w io.Writer) error {
				picture, err := decode()
				if err != nil {
					return err
				}
				return drape.Slice(picture, ground, s.patches.samples(index)).Encode(w)
			})
		})
		if err != nil {
			return nil, err
		}
		sliced[folder], m.Images = recipe, append(m.Images, manifest.Image{SharedEdges: ground.SharesEdges(source.Size)})
	}
	return sliced, nil
}

// imageFolders names a folder after each picture. No two differ only in case.
func imageFolders(paths []string) (folders []string) {
	taken := map[string]bool{}
	for _, path := range paths {
		base := filepath.Base(path)
		wanted := strings.TrimSuffix("image_"+strings.ToLower(engine.Word(strings.TrimSuffix(base, filepath.Ext(base)))), "_")
		folder := wanted
		for n := 2; taken[folder]; n++ {
			folder = fmt.Sprintf("%s_%d", wanted, n)
		}
		taken[folder], folders = true, append(folders, folder)
	}
	return folders
}

// imageBytes guesses that slices weigh what their PNG does, or several times their JPEG.
func imageBytes(paths []string) (total int64) {
	const losslessPerJPEG = 6
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil: // the export itself will say so
		case strings.EqualFold(filepath.Ext(path), ".png"):
			total += info.Size()
		default:
			total += losslessPerJPEG * info.Size()
		}
	}
	return total
}
