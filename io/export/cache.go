package export

import (
	"crypto/sha256"
	"image"
	"slices"
	"strings"
	"sync"

	"terrain-editor/io/export/internal/drape"
	"terrain-editor/io/export/internal/staging"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
)

// Cache remembers an export, so that the next one makes only the files whose heights, materials,
// pictures or settings have changed, or that have changed on disk.
// It never alters what is written. It keeps the exported heights and paint alive, which cost nothing
// until they are edited, as well as the textures and the meshes of a scene.
//
// The zero Cache is ready, and is safe for concurrent use.
type Cache struct {
	mutex  sync.Mutex
	memory memory
}

// memory's members are replaced, but what they point to never changes.
type memory struct {
	ledger   staging.Ledger
	meshes   *meshRecord
	tiles    tileRecord
	dressing *dressingRecord
	budget   *budgetAnswer
}

func (c *Cache) recall() (m memory) {
	c.change(func(present *memory) { m = *present })
	return m
}

// change does nothing to a nil Cache.
func (c *Cache) change(edit func(*memory)) {
	if c != nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		edit(&c.memory)
	}
}

// recipe is everything beside the heights that decides a patch's mesh files.
type recipe struct {
	mesher           mesher // without its cutter
	placement        placement
	format           Format
	levels           int
	scene, collision bool
	colour           int
}

func (j *job) recipe() recipe {
	r := recipe{j.mesher, j.placement, j.Format, j.LODs, j.Scene, j.Collision, j.outfit.colour}
	r.mesher.cutter = nil
	return r
}

// meshRecord is the mesh files of one export, and what they were made from.
type meshRecord struct {
	recipe  recipe
	heights *mesh.Field
	patches []builtPatch
}

// agrees reports whether both records would make the same of the samples in region.
func (r *meshRecord) agrees(other *meshRecord, region image.Rectangle) bool {
	return other != nil && r.recipe == other.recipe && r.heights.EqualIn(other.heights, region)
}

// tileRecipe is everything beside the heights that decides a height tile or a map of a given name.
type tileRecipe struct {
	patches layout
	spacing mesh.Spacing
	preset  Preset
	levels  mesh.Range
	normals Normals
}

// imageRecipe is everything that decides the slices of a picture.
type imageRecipe struct {
	contents [sha256.Size]byte
	ground   drape.Ground
	patches  layout
	preset   Preset
}

// tileRecord is what the height tiles, maps and images of one export were made from.
type tileRecord struct {
	recipe  tileRecipe
	heights *mesh.Field
	images  map[string]imageRecipe // by folder
	files   []manifest.File        // of the whole export, in order of name
}

// keep reports whether the folder still has the named file of this record, which then counts as put.
func (r *tileRecord) keep(update *staging.Update, name string) bool {
	i, found := slices.BinarySearchFunc(r.files, name, func(f manifest.File, name string) int { return strings.Compare(f.Name, name) })
	return found && update.Keep(r.files[i])
}

type budgetQuestion struct {
	mesher           Mesher
	patch, triangles int
}

// budgetAnswer lets a preview and the export after it share one search.
type budgetAnswer struct {
	question  budgetQuestion
	heights   *mesh.Field
	tolerance float64
}
