package export

import (
	"context"
	"fmt"
	"image"
	"slices"

	"terrain-editor/io/export/internal/model"
	"terrain-editor/io/export/internal/staging"
	"terrain-editor/mesh/parallel"
)

// builtPatch is what outlives the building of a patch. Its slices have an element for each piece.
type builtPatch struct {
	entries []levelEntry
	files   []staging.File // unless the export is a scene
	models  []*model.Model // if it is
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
func (j *job) writeMeshes(ctx context.Context, update *staging.Update, m *manifest, progress parallel.Progress) (*meshRecord, error) {
	record := &meshRecord{recipe: j.recipe(), heights: j.surface.Field(), patches: make([]builtPatch, j.patches.count())}
	earlier := j.Cache.recall().meshes
	step := progress.Steps(len(record.patches))
	err := parallel.Each(ctx, len(record.patches), func(b *builder, i int) (err error) {
		defer step()
		index, built := j.patches.index(i), &record.patches[i]
		if record.agrees(earlier, j.patches.samples(index).Inset(-j.mesher.apron())) && keepAll(update, earlier.patches[i].files) {
			*built = earlier.patches[i]
		} else if *built, err = j.writePatch(b, update, index); err != nil {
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

func keepAll(update *staging.Update, files []staging.File) bool {
	return !slices.ContainsFunc(files, func(file staging.File) bool { return !update.Keep(file) })
}

func (j *job) writePatch(b *builder, update *staging.Update, index image.Point) (built builtPatch, err error) {
	pieces, err := b.build(j, index)
	if err != nil {
		return built, err
	}
	for n := range pieces {
		p := &pieces[n]
		entry := levelEntry{File: j.pieceFile(n, p.Name), Triangles: p.triangles(), MaxError: p.maxError}
		if j.Scene {
			entry.Node = p.Name
			built.models = append(built.models, p.Clone())
		} else {
			file, err := j.putModels(b, update, entry.File, &p.Model)
			if err != nil {
				return built, err
			}
			built.files = append(built.files, file)
		}
		built.entries = append(built.entries, entry)
	}
	return built, nil
}

// writeScenes makes one file at a time, for each may be large.
func (j *job) writeScenes(ctx context.Context, update *staging.Update, m *manifest, patches []builtPatch) error {
	var b builder
	models := make([]*model.Model, len(patches))
	for n := range j.pieceCount() {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i := range patches {
			models[i] = patches[i].models[n]
		}
		file, err := j.putModels(&b, update, j.pieceFile(n, ""), models...)
		if err != nil {
			return err
		}
		if n < j.LODs {
			m.Scene = append(m.Scene, file.Name)
		}
	}
	return nil
}

func (j *job) putModels(b *builder, update *staging.Update, name string, models ...*model.Model) (staging.File, error) {
	data, err := b.encode(j.Format, models...)
	if err != nil {
		return staging.File{}, fmt.Errorf("%s: %w", name, err)
	}
	return update.Put(name, data)
}
