package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/mesh/splat"
	"terrain-editor/ui/render/internal/pages"
	"terrain-editor/ui/render/internal/quilt"
)

const (
	normalBytes = 4 * pages.Side * pages.Side // of a page
	// streamedPagesPerFrame is more than the editor's, since these pages are only copied.
	streamedPagesPerFrame = 64
	// colourShare is the part of the texture cap that colour tiles may take.
	colourShare = 2.0 / 3
	// mapTexels is the most along a cell of their level, in maps beyond level 0; see [tileset.MapsPart].
	mapTexels = 4
)

// streamPages is a streamed terrain's maps in the editor's texture cache: normals and splat maps take
// the place of its shading, and colour tiles that of its drape.
type streamPages struct {
	table   pageTable
	normals pagedTexture[[4]uint8]
	weights weightPages

	colours tiledPicture
	density float64 // its texels along a cell
}

// follow brings the pages towards a frame. The maps have changed in some cells since the last.
func (s *streamPages) follow(maps *streamMaps, changed regions, f Frame, ground *stream.Frame, coloured bool) (pages.Progress, error) {
	colours, err := s.followColours(maps, changed, f, ground, coloured)
	if err != nil {
		return colours, err
	}
	shading, err := s.followShading(maps, changed, f, ground)
	return colours.And(shading), err
}

func (s *streamPages) followShading(maps *streamMaps, changed regions, f Frame, ground *stream.Frame) (pages.Progress, error) {
	on, budget := texelGrid{maps.layout, 1, f.Range}, streamedPagesPerFrame
	pageBytes, weighed := int64(normalBytes), len(maps.layout.Materials) > 0 && f.Options.Materials
	if weighed {
		pageBytes += weightBytes
	}
	if capacity := pagesWithin(f.Options.TextureBytes-s.colours.tiles.bytes, pageBytes); !s.table.has(capacity) || weighed != (s.weights.sheet != nil) {
		s.freeShading()
		s.table, budget = newPageTable(pageTableUnit, pages.NewRoving(on.corners(), capacity)), math.MaxInt
		s.normals.create(s.table, pagesUnit, fourBytes, pages.Side, normalBytes)
		if weighed {
			s.weights.create(s.table)
		}
	}
	progress := s.table.follow(on.around(ground), on.sight(f, ground), budget)

	s.normals.spoil(changed, 0)
	normals, err := s.normals.sheet.Follow(staleTexels, func(p pages.Page, r image.Rectangle, dst [][4]uint8, _ *[]float32) error {
		maps.quilts[normalMap].Cut(on.lattice(p, r, 0), bytesOf(dst), len(dst[0]))
		return nil
	})
	if progress = progress.And(normals); err != nil || !weighed {
		return progress, err
	}
	s.weights.spoil(changed, 0)
	weights, err := s.weights.sheet.Follow(staleTexels, func(p pages.Page, r image.Rectangle, dst []splat.Weights, _ *[]float32) error {
		maps.quilts[firstSplatMap].Cut(on.lattice(p, r, 0), bytesOf(dst), len(dst[0]))
		maps.quilts[secondSplatMap].Cut(on.lattice(p, r, 0), bytesOf(dst)[4:], len(dst[0]))
		return nil
	})
	return progress.And(weights), err
}

func (s *streamPages) followColours(maps *streamMaps, changed regions, f Frame, ground *stream.Frame, shown bool) (pages.Progress, error) {
	if !shown || s.density != maps.density {
		s.colours.free()
	}
	if s.density = maps.density; !shown {
		return pages.Progress{}, nil
	}
	on, budget := texelGrid{maps.layout, s.density, f.Range}, streamedPagesPerFrame
	if s.colours.fit(pages.NewRoving, on.corners(), int64(colourShare*float64(f.Options.TextureBytes))) {
		budget = math.MaxInt // so that a finer tile's arrival does not blur the view
	}
	progress := s.colours.table.follow(on.around(ground), on.sight(f, ground), budget)
	for _, cells := range changed {
		s.colours.tiles.sheet.Spoil(on.cornersOf(cells))
	}
	tiles, err := s.colours.tiles.sheet.Follow(staleTexels, func(p pages.Page, r image.Rectangle, dst [][4]uint8, _ *[]float32) error {
		// A tile begins with the pixel before its first, and pixels are centred between their corners.
		maps.quilts[colourMap].Cut(on.lattice(p, r, -0.5), bytesOf(dst), len(dst[0]))
		return nil
	})
	return progress.And(tiles), err
}

// setUniforms takes the sample that shaders count from, itself counted from the terrain's corner.
func (s *streamPages) setUniforms(u *uniforms, origin image.Point) {
	if u.paging = s.table.uniforms(origin); s.colours.table.Cache == nil {
		return
	}
	x, east := math.Modf(float64(origin.X) * s.density)
	z, south := math.Modf(float64(origin.Y) * s.density)
	u.drape = drapeUniforms{
		across: mgl32.Vec4{float32(s.density), 0, float32(east)}, down: mgl32.Vec4{0, float32(s.density), float32(south)},
		paging: s.colours.table.uniforms(image.Pt(int(x), int(z))),
	}
}

func (s *streamPages) bind() {
	for _, t := range []texture{s.table.texture, s.normals.texture, s.weights.texture, s.colours.table.texture, s.colours.tiles.texture} {
		t.bind()
	}
}

func (s *streamPages) bytes() int64 { return s.normals.bytes + s.weights.bytes + s.colours.tiles.bytes }

func (s *streamPages) freeShading() {
	s.table.free()
	s.normals.free()
	s.weights.free()
}

func (s *streamPages) free() {
	s.freeShading()
	s.colours.free()
}

// texelGrid is the [pages.Ground] of a streamed terrain: so many texels along each of its cells, from its corner.
type texelGrid struct {
	layout  *tileset.Layout
	density float64
	heights mesh.Range
}

// around returns the grid with the heights of what is drawn, which may lie outside the layout's.
func (g texelGrid) around(ground *stream.Frame) texelGrid {
	for _, d := range ground.Draws {
		g.heights = mesh.Range{Low: min(g.heights.Low, d.Box.Min[1]), High: max(g.heights.High, d.Box.Max[1])}
	}
	return g
}

// cornersOf returns the grid's samples, which are the corners of its texels, on and round some cells.
func (g texelGrid) cornersOf(cells image.Rectangle) image.Rectangle {
	scaled := func(p image.Point, round func(float64) float64) image.Point {
		return image.Pt(int(round(float64(p.X)*g.density)), int(round(float64(p.Y)*g.density)))
	}
	return image.Rectangle{Min: scaled(cells.Min, math.Floor), Max: scaled(cells.Max, math.Ceil).Add(image.Pt(1, 1))}
}

// corners returns the size of the grid.
func (g texelGrid) corners() image.Point {
	return g.cornersOf(image.Rectangle{Max: g.layout.Cells.Size()}).Max
}

func (g texelGrid) Spacing() mesh.Spacing {
	return mesh.Spacing{X: g.layout.Spacing.X / g.density, Z: g.layout.Spacing.Z / g.density}
}

func (g texelGrid) Box(corners image.Rectangle) mesh.Box {
	first, spacing := g.layout.Position(g.layout.Cells.Min), g.Spacing()
	at := func(p image.Point, height float64) mgl64.Vec3 {
		return mgl64.Vec3{first[0] + float64(p.X)*spacing.X, height, first[2] + float64(p.Y)*spacing.Z}
	}
	return mesh.Box{Min: at(corners.Min, g.heights.Low), Max: at(corners.Max, g.heights.High)}
}

// lattice returns where some of a page's texels are, each moved by a part of their step.
func (g texelGrid) lattice(p pages.Page, r image.Rectangle, shift float64) quilt.Lattice {
	first, step := p.Lattice(r)
	cells := func(texels, corner int) float64 {
		return (float64(texels)+shift*float64(step))/g.density + float64(corner)
	}
	corner := g.layout.Cells.Min
	return quilt.Lattice{First: mgl64.Vec2{cells(first.X, corner.X), cells(first.Y, corner.Y)}, Step: float64(step) / g.density, Size: r.Size()}
}

// sight asks for no finer pages than the maps at their distance have. So a level fades in only after its
// maps are due, and their arrival changes nothing that is seen, unless level 0 has more than mapTexels.
func (g texelGrid) sight(f Frame, ground *stream.Frame) pages.Sight {
	s := sightOf(f.Camera.View(f.Size), f.Options.Quality)
	const timeToArrive = 1.1 // of the distance
	s.LeastScale = timeToArrive * min(g.density, mapTexels) / (2 * ground.MapDistance)
	span := func(eye, spacing float64, samples int) (first, end int) {
		// A patch is drawn whole if any of it is within reach.
		reach := ground.Reach/spacing + float64(g.layout.Patch)*g.density
		eye = mgl64.Clamp(eye/spacing, -2*reach, float64(samples)+2*reach)
		first = int(math.Floor(eye - reach))
		return first, first + int(2*reach) + 2
	}
	eye, size := f.Camera.Eye.Sub(g.layout.Position(g.layout.Cells.Min)), g.corners()
	s.Near.Min.X, s.Near.Max.X = span(eye[0], g.Spacing().X, size.X)
	s.Near.Min.Y, s.Near.Max.Y = span(eye[2], g.Spacing().Z, size.Y)
	return s
}
