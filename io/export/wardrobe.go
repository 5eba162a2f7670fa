package export

import (
	"bytes"
	"context"
	"io"
	"sync"

	"terrain-editor/io/export/internal/bake"
	"terrain-editor/io/export/internal/staging"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh/parallel"
)

// wardrobe writes the files of an outfit.
type wardrobe struct {
	*job
	slicer          slicer
	record, earlier *dressingRecord
	painter         func() *bake.Painter // made when a texture is first baked
}

// storeFile is [slicer.store] with a worker's buffer.
type storeFile func(name string, same bool, encode func(io.Writer) error) error

// writeDressing stages the materials and props, and enters them in m. It encodes only the pictures that
// the cache cannot answer for. Props stand on the meshes, if there are any.
func (j *job) writeDressing(ctx context.Context, update *staging.Update, m *manifest.Manifest, meshes *meshRecord, progress parallel.Progress) (*dressingRecord, error) {
	o, memory := &j.outfit, j.Cache.recall()
	record, err := j.newDressingRecord()
	if err != nil {
		return nil, err
	}
	w := &wardrobe{j, newSlicer(j.surface, j.Settings, putInto(update)), record, memory.dressing, sync.OnceValue(j.newPainter)}
	w.slicer.keep = func(name string) bool { return memory.tiles.keep(update, name) }
	each := func(count int, progress parallel.Progress, work func(store storeFile, i int) error) error {
		step := progress.Steps(count)
		return parallel.Each(ctx, count, func(file *bytes.Buffer, i int) error {
			defer step()
			return work(func(name string, same bool, encode func(io.Writer) error) error {
				return w.slicer.store(ctx, file, name, same, encode)
			}, i)
		})
	}

	if m.Wind, m.ColourSize = manifest.Wind(j.Dressing.Wind), o.colour; j.Dressing.Water {
		m.SeaLevel = &j.Dressing.SeaLevel
	}
	m.Look, m.Routes, m.Draped = j.Dressing.Look.entry(), j.routeEntries(), o.colour > 0 && o.Picture != nil
	if o.splat {
		_, m.SplatLayout = j.Preset.splatLayout()
		m.SplatSize, m.Materials = j.splatSize(), make([]manifest.Material, len(o.Sets))
	}
	err = each(len(m.Materials), progress.Part(0, 0.1), func(store storeFile, i int) error { return w.writeMaterial(store, i, &m.Materials[i]) })
	if err != nil {
		return nil, err
	}
	if m.Models, err = j.copyModels(w.slicer.put); err != nil {
		return nil, err
	}
	return record, each(len(m.Patches), progress.Part(0.1, 1), func(store storeFile, i int) (err error) {
		index, entry := j.patches.index(i), &m.Patches[i]
		if o.splat {
			err = w.writeSplat(ctx, store, index, entry)
		}
		if o.colour > 0 && err == nil {
			err = w.writeColour(ctx, store, index, entry)
		}
		if len(o.propsOf(i)) > 0 && err == nil {
			err = w.writeProps(store, i, meshes, entry)
		}
		return err
	})
}

// writeMaterial stores the n-th material's textures.
func (w *wardrobe) writeMaterial(store storeFile, n int, entry *manifest.Material) error {
	material, set := w.outfit.Cover.Materials[n], w.outfit.Sets[n]
	*entry = newMaterialEntry(n, material)
	same := w.record.sameTextures(w.earlier, n)
	if err := store(entry.Colour, same, materialColour(set, material.Gain(), w.Preset).Encode); err != nil {
		return err
	}
	return store(entry.Normal, same, materialNormal(set, w.Preset).Encode)
}
