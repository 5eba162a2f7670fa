package export

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"
	"sync"

	"terrain-editor/io/export/internal/drape"
	"terrain-editor/io/export/internal/engine"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/io/internal/picturefile"
)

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
