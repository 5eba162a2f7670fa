package render

import (
	"image"
	"math"

	"terrain-editor/mesh"
	"terrain-editor/roam"
	"terrain-editor/ui/render/internal/light"
	"terrain-editor/ui/render/internal/pages"
)

const (
	// pagesPerFrame bounds the work of one frame, and so does staleTexels, which is enough for a large dab.
	pagesPerFrame = 24
	staleTexels   = 2 * pagesPerFrame * pages.Side * pages.Side

	shapeBytes = 16 * pages.Side * pages.Side // of a page
)

// shading is the textures that light and colour the ground, whatever triangles it is drawn with.
type shading struct {
	table   pageTable
	shapes  pagedTexture[pages.Shape]
	weights weights
	marks   marks
	settled bool

	light        *light.Map
	lightTexture texture
}

// follow brings the textures, of at most capBytes, towards a frame, and reports whether they changed.
func (s *shading) follow(surface mesh.Surface, c changes, f Frame, view roam.View, capBytes int64) (changed bool, err error) {
	// Marks always have their room, so that a mask's first dab does not empty the cache.
	pageBytes := int64(shapeBytes + markBytes)
	if len(f.Cover.Materials) > 0 {
		pageBytes += weightBytes
	}
	if capacity := pagesWithin(capBytes, pageBytes); !s.table.has(capacity) {
		s.freePages()
		s.table = newPageTable(pageTableUnit, pages.New(surface.Size(), capacity))
		s.shapes.create(s.table, pagesUnit, fourFloats, pages.Side, shapeBytes)
	}
	admitted := s.table.follow(surface, sightOf(view, f.Options.Quality), pagesPerFrame)
	s.shapes.spoil(c.edited, 0)
	shapes, err := s.shapes.sheet.Follow(math.MaxInt, pages.Shapes(surface))
	if err != nil {
		return false, err
	}
	weighed, err := s.weights.follow(s.table, surface, c, f)
	if err != nil {
		return false, err
	}
	marked, err := s.marks.follow(s.table, c.painted, f)
	if err != nil {
		return false, err
	}
	relit, err := s.followLight(surface, c.edited, f)
	progress := admitted.And(shapes).And(weighed).And(marked)
	s.settled = !progress.Stale
	return relit || progress.Uploaded, err
}

func lightScene(f Frame) light.Scene {
	scene := light.Scene{Sea: -math.MaxFloat32}
	if f.Options.Shadows {
		scene.Sun = sunDirection(f.Scene)
	}
	if f.Scene.Water {
		scene.Sea = float32(f.Scene.SeaLevel)
	}
	return scene
}

func (s *shading) followLight(surface mesh.Surface, edited regions, f Frame) (changed bool, err error) {
	scene := lightScene(f)
	var stale regions
	if s.light == nil {
		if s.light, err = light.New(surface, scene); err != nil {
			s.light = nil
			return false, err
		}
		s.lightTexture, edited = newTexture2D(lightUnit, fourBytes, s.light.Size), nil
		stale.add(image.Rectangle{Max: s.light.Size})
	}
	for _, region := range edited {
		relit, err := s.light.Edit(surface, region)
		if err != nil {
			return false, err
		}
		stale.add(relit)
	}
	stale.add(s.light.SetScene(scene))
	width := s.light.Size.X
	for _, r := range stale {
		s.lightTexture.write(r, address(s.light.Texels[r.Min.Y*width+r.Min.X:]), width)
	}
	return len(stale) > 0, nil
}

func (s *shading) bind() {
	for _, t := range []texture{s.table.texture, s.shapes.texture, s.weights.texture, s.marks.texture, s.lightTexture} {
		t.bind()
	}
}

func (s *shading) bytes() int64 { return s.shapes.bytes + s.weights.bytes + s.marks.bytes }

func (s *shading) freePages() {
	s.table.free()
	s.shapes.free()
	s.weights.free()
	s.marks.free()
}

func (s *shading) free() {
	s.freePages()
	s.lightTexture.free()
	*s = shading{}
}
