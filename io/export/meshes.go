package export

import (
	"context"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"terrain-editor/io/export/internal/model"
	"terrain-editor/io/export/internal/obj"
	"terrain-editor/io/export/internal/staging"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh/parallel"
)

// builtPatch is what outlives the building of a patch.
type builtPatch struct {
	entries []manifest.Level // for each piece
	files   []manifest.File  // unless the export is a scene
	models  []*model.Model   // if it is
	spots   []spot           // of its props
	grounds []float64        // level 0's heights there
}

func (j *job) pieceCount() int {
	if j.Collision {
		return j.LODs + 1
	}
	return j.LODs
}

// pieceFile names the file that holds the n-th piece of a patch.
func (j *job) pieceFile(n int, patch string) string {
	group := fmt.Sprintf("lod%d", n)
	if n == j.LODs {
		group = "collision"
	}
	if j.Scene {
		return fmt.Sprintf("terrain_%s.%s", group, j.Format)
	}
	return fmt.Sprintf("%s/%s.%s", group, patch, j.Format)
}

// writeMeshes stages every mesh file and enters it in the manifest. It builds only the patches
// that the cache cannot answer for.
func (j *job) writeMeshes(ctx context.Context, update *staging.Update, m *manifest.Manifest, progress parallel.Progress) (*meshRecord, error) {
	record := &meshRecord{recipe: j.recipe(), heights: j.surface.Field(), patches: make([]builtPatch, j.patches.count())}
	earlier := j.Cache.recall().meshes
	step := progress.Steps(len(record.patches))
	err := parallel.Each(ctx, len(record.patches), func(b *builder, i int) (err error) {
		defer step()
		index, built := j.patches.index(i), &record.patches[i]
		spots := spotsOf(j.outfit.propsOf(i))
		if record.agrees(earlier, j.patches.samples(index).Inset(-j.mesher.apron())) &&
			slices.Equal(spots, earlier.patches[i].spots) && keepAll(update, earlier.patches[i].files) {
			*built = earlier.patches[i]
		} else if *built, err = j.writePatch(b, update, index, spots); err != nil {
			return err
		}
		m.Patches[i].Levels = built.entries[:j.LODs]
		if j.Collision {
			m.Patches[i].Collision = &built.entries[j.LODs]
		}
		return nil
	})
	if err == nil && j.Scene {
		err = j.writeScenes(ctx, update, m, record.patches)
	}
	return record, err
}

func keepAll(update *staging.Update, files []manifest.File) bool {
	return !slices.ContainsFunc(files, func(file manifest.File) bool { return !update.Keep(file) })
}

func (j *job) writePatch(b *builder, update *staging.Update, index image.Point, spots []spot) (built builtPatch, err error) {
	pieces, err := b.build(j, index)
	if err != nil {
		return built, err
	}
	built.spots, built.grounds = spots, pieces[0].groundAt(spots)
	for n := range pieces {
		p := &pieces[n]
		entry := manifest.Level{File: j.pieceFile(n, p.Name), Triangles: p.triangles(), MaxError: p.maxError}
		if j.Scene {
			entry.Node = p.Name
			built.models = append(built.models, p.Clone())
		} else {
			files, err := j.putModels(b, update, entry.File, &p.Model)
			if err != nil {
				return built, err
			}
			built.files = append(built.files, files...)
		}
		built.entries = append(built.entries, entry)
	}
	return built, nil
}

// writeScenes makes one file at a time, for each may be large.
func (j *job) writeScenes(ctx context.Context, update *staging.Update, m *manifest.Manifest, patches []builtPatch) error {
	var b builder
	models := make([]*model.Model, len(patches))
	for n := range j.pieceCount() {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i := range patches {
			models[i] = patches[i].models[n]
		}
		name := j.pieceFile(n, "")
		if _, err := j.putModels(&b, update, name, models...); err != nil {
			return err
		}
		if n < j.LODs {
			m.Scene = append(m.Scene, name)
		}
	}
	return nil
}

// putModels stages a mesh file, and beside a textured OBJ its material library.
func (j *job) putModels(b *builder, update *staging.Update, name string, models ...*model.Model) (files []manifest.File, err error) {
	var library string
	if j.Format == OBJ && models[0].Texture.File != "" {
		file, err := update.Put(strings.TrimSuffix(name, ".obj")+".mtl", obj.Library(models...))
		if err != nil {
			return nil, err
		}
		files, library = append(files, file), path.Base(file.Name)
	}
	data, err := b.encode(j.Format, library, models...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	file, err := update.Put(name, data)
	return append(files, file), err
}
