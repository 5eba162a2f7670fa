package render

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/stream"
	textures "terrain-editor/io/texture"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh/geomip"
	"terrain-editor/mesh/splat"
)

// topLevel is the last level with a colour of its own.
const topLevel = 7

// streamed is a terrain that a [stream.Manager] feeds.
type streamed struct {
	layout    tileset.Layout
	materials []splat.Material
	patches   patches
	maps      streamMaps
	pages     streamPages
	light     streamLight
	draws     []stream.Draw
	reach     float64
}

// SetStream starts on a streamed terrain, in place of any other. The grid is its manager's. The layout's
// materials are shown if the source has the method Textures, as a [tileset.Export] has.
func (r *Renderer) SetStream(source tileset.Source, grid geomip.Grid) {
	r.dropTerrain()
	r.materials.free()
	r.drape.free()
	r.stream = &streamed{layout: source.Layout()}
	s := r.stream
	s.patches.create(grid, s.layout.Meshes)
	s.maps = newStreamMaps(&s.layout)
	pictures, ok := source.(interface {
		Textures(ctx context.Context, material int) (colour, normal *image.NRGBA, err error)
	})
	if !ok {
		return
	}
	for i, m := range s.layout.Materials[:min(len(s.layout.Materials), splat.MaxMaterials)] {
		s.materials = append(s.materials, splat.Material{Name: m.Name, Metres: m.Metres, Colour: "streamed:" + strconv.Itoa(i)})
	}
	r.materials.read = func(ctx context.Context, m splat.Material) (*textures.Set, error) {
		colour, normal, err := pictures.Textures(ctx, slices.Index(s.materials, m))
		if err != nil {
			err = fmt.Errorf("material %q: %w", m.Name, err)
		}
		return textures.NewSet(colour, normal), err
	}
}

// DrawStream is [Renderer.Draw] for a streamed terrain, and must be given each of its manager's frames.
// The camera is in perspective, and the only overlay is [Level]. It ignores what concerns editing and ROAM.
func (r *Renderer) DrawStream(f Frame, ground *stream.Frame) (Result, error) {
	s := r.stream
	if s == nil {
		return Result{}, errors.New("render: there is no streamed terrain to draw")
	}
	enter()
	s.patches.follow(ground)
	remapped := s.maps.follow(ground)
	if err := errors.Join(checkSize(f.Size), f.Range.Check()); err != nil {
		s.pages.free() // which have missed a change
		return Result{}, errors.Join(fmt.Errorf("render: %w", err), leave())
	}
	if f.Options.Overlay != Level {
		f.Options.Overlay = NoOverlay
	}
	relit, err := s.light.follow(r.loader, s, f, ground)
	dressed := r.materials.follow(r.loader, s.materials, false)
	paged, pagingErr := s.pages.follow(&s.maps, remapped, f, ground, r.showsColourTiles(f.Options))
	err = errors.Join(err, pagingErr)
	changed := []bool{
		relit, dressed, paged.Uploaded, !slices.Equal(s.draws, ground.Draws),
		r.paints.follow(f.Scene.Ramp, f.Options.Overlay),
		r.props.follow(propViewOf(f, f.Camera)),
	}
	if slices.Contains(changed, true) {
		r.revision++
	}
	clear(s.draws)
	s.draws, s.reach = append(s.draws[:0], ground.Draws...), ground.Reach

	result := Result{Loading: r.materials.loading() || s.light.working != nil, Problems: r.materials.appendProblems(nil)}
	result.Settled, result.TextureBytes = ground.Settled && !result.Loading && !s.light.stale && !paged.Stale, s.pages.bytes()
	if f.Options.Overlay == Level {
		result.Legends = []Legend{{"Level of detail", Level.colours(), []string{"0", "1", "2", "3", "4", "5", "6", "7+"}}}
	}
	if err == nil {
		err = r.show(r.streamPass(f), &result, f.Elapsed)
	}
	return result, errors.Join(err, leave())
}

func (r *Renderer) showsStreamedMaterials(o Options) bool {
	return o.Materials && o.Overlay == NoOverlay && r.materials.ready
}

func (r *Renderer) showsColourTiles(o Options) bool {
	return r.stream.maps.density > 0 && !r.showsStreamedMaterials(o)
}

func (r *Renderer) streamPass(f Frame) pass {
	s, o := r.stream, f.Options
	p := pass{
		size: f.Size, uniforms: s.uniforms(f), frustum: f.Camera.View(f.Size).Frustum, quality: o.Quality, revision: r.revision,
		features: withStream | withWater.when(f.Scene.Water) | withWireframe.when(o.Wireframe) | withMeasure.when(o.Overlay == Level),
	}
	p.features |= withDrape.when(r.showsColourTiles(o) && o.Overlay == NoOverlay)
	if r.showsStreamedMaterials(o) {
		p.features |= r.materials.features()
		p.uniforms.materials = r.materials.uniforms(s.materials, f.Camera.Eye.Sub(s.layout.Origin))
	}
	r.addProps(&p, o)
	return p
}

// uniforms makes the light's overview stand for the whole terrain: samples count from its corner, which
// keeps them small however far the eye has flown. Metres count from the layout's origin, as the export's bake does.
func (s *streamed) uniforms(f Frame) uniforms {
	l, lit := &s.layout, s.light.shown
	u := uniforms{
		lastSample: vec2(lit.cells.Dx(), lit.cells.Dy()), overviewStep: float32(lit.step), extent: float32(s.extent()),
		low: float32(f.Range.Low), span: float32(f.Range.Span()), overlayTop: topLevel, wireOpacity: 0.75,
	}
	c := f.Camera
	c.Eye = c.Eye.Sub(l.Origin)
	u.setCamera(c, f.Size, l.Spacing)
	u.eyeSample = vec2(math.Round(c.Eye[0]/l.Spacing.X)-float64(lit.cells.Min.X), math.Round(c.Eye[2]/l.Spacing.Z)-float64(lit.cells.Min.Y))
	u.setScene(f.Scene)
	s.pages.setUniforms(&u, lit.cells.Min.Sub(l.Cells.Min))
	u.haze = hazeOver(f.Scene, s.extent()+2*max(c.Eye[1]-f.Range.High, 0))
	u.mist = mgl32.Vec4{float32(s.mist(f.Camera.Eye)), float32(1 / s.reach)}
	return u
}

// extent returns the terrain's longer side, or for endless land the size that goes with its heights.
func (s *streamed) extent() float64 {
	if s.layout.Endless {
		return 8 * s.layout.Heights.Span()
	}
	return max(float64(s.layout.Cells.Dx())*s.layout.Spacing.X, float64(s.layout.Cells.Dy())*s.layout.Spacing.Z)
}

// mist returns how thick the mist is at the end of the reach: 1 if there is ground that far, and 0 if all is well within.
func (s *streamed) mist(eye mgl64.Vec3) float64 {
	const clearWithin = 0.8 // of the reach
	first, last := s.layout.Position(s.layout.Cells.Min), s.layout.Position(s.layout.Cells.Max)
	furthest := math.Hypot(max(eye[0]-first[0], last[0]-eye[0]), max(eye[2]-first[2], last[2]-eye[2]))
	return mgl64.Clamp((furthest/s.reach-clearWithin)/(1-clearWithin), 0, 1)
}

// free accepts nil.
func (s *streamed) free() {
	if s != nil {
		s.patches.free()
		s.pages.free()
		s.light.free()
	}
}
