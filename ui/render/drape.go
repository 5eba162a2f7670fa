package render

import (
	"context"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	textures "terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/roam"
	"terrain-editor/ui/render/internal/pages"
)

const (
	tilesPerFrame = 48
	// drapeShare is the part of the texture cap that a drape may take.
	drapeShare = 1.0 / 3
)

// drape is a picture laid over the whole terrain.
type drape struct {
	path    string
	stamp   stamp
	opening *load[*textures.Picture]
	problem error
	picture *textures.Picture // nil until one is decoded
	tiledPicture
}

// drapeUniforms is the drape's part of the block in frame.glsl.
type drapeUniforms struct {
	across, down mgl32.Vec4 // times a sample's x, z and 1, its place in the picture's pixels
	size         mgl32.Vec2
	opacity, _   float32
	paging       pagingUniforms
}

// open starts on a file that is new or, if look is set, has changed, and takes the picture once it is decoded.
func (d *drape) open(l *loader, path string, look bool) {
	if path != d.path {
		d.free()
		d.path, look = path, true
	} else if look {
		look = d.opening == nil && stampOf(path) != d.stamp
	}
	if look && path != "" {
		d.stamp = stampOf(path)
		d.opening = startLoad(l, func(ctx context.Context) (*textures.Picture, error) { return textures.OpenPicture(ctx, path) })
	}
	if d.opening.done() {
		d.tiledPicture.free()
		if d.picture, d.problem, d.opening = d.opening.value, d.opening.err, nil; d.problem != nil {
			d.picture = nil
		}
	}
}

// follow brings the tiles towards a view, and reports whether they changed.
func (d *drape) follow(surface mesh.Surface, f Frame, view roam.View) bool {
	if d.picture == nil {
		return false
	}
	d.fit(pages.New, d.picture.Size().Add(image.Pt(1, 1)), int64(drapeShare*float64(f.Options.TextureBytes)))
	if !d.shows(f) {
		return false
	}
	d.table.follow(draped{surface, d.toPixels(f.Drape, surface.Size()).Inv()}, sightOf(view, f.Options.Quality), tilesPerFrame)
	progress, err := d.tiles.sheet.Follow(0, d.cut)
	if err != nil {
		d.tiledPicture.free()
		d.picture, d.problem = nil, err
		return true
	}
	return progress.Uploaded || d.table.Changed
}

func (d *drape) shows(f Frame) bool {
	return d.picture != nil && f.Options.Materials && f.Options.Overlay == NoOverlay && f.Drape.Opacity > 0
}

// cut reads a tile. Its colours are multiplied by alpha, so that filtering leaves no fringes.
func (d *drape) cut(p pages.Page, r image.Rectangle, dst [][4]uint8, _ *[]float32) error {
	r = r.Add(p.At.Mul(pages.Cells)).Sub(image.Pt(1, 1))
	if err := d.picture.Read(p.Level, r, bytesOf(dst)); err != nil {
		return err
	}
	for i := range dst {
		if alpha := uint(dst[i][3]); alpha < math.MaxUint8 {
			for c := range 3 {
				dst[i][c] = uint8((uint(dst[i][c])*alpha + 127) / 255)
			}
		}
	}
	return nil
}

// toPixels returns the map from a terrain's samples to the picture's pixels.
func (d *drape) toPixels(placed textures.Drape, samples image.Point) mgl64.Mat3 {
	pixel := func(east, south float64) mgl64.Vec3 {
		u, v := placed.Locate(east, south)
		return mgl64.Vec3{u * float64(d.picture.Size().X), v * float64(d.picture.Size().Y), 1}
	}
	origin := pixel(0, 0)
	return mgl64.Mat3FromCols(pixel(1, 0).Sub(origin).Mul(1/float64(samples.X-1)), pixel(0, 1).Sub(origin).Mul(1/float64(samples.Y-1)), origin)
}

func (d *drape) uniforms(placed textures.Drape, samples image.Point) drapeUniforms {
	size, toPixels := d.picture.Size(), d.toPixels(placed, samples)
	return drapeUniforms{
		across: vec3(toPixels.Row(0)).Vec4(0), down: vec3(toPixels.Row(1)).Vec4(0), size: vec2(size.X, size.Y),
		opacity: float32(placed.Opacity), paging: d.table.uniforms(image.Point{}),
	}
}

func (d *drape) free() {
	d.opening.abandon()
	d.tiledPicture.free()
	*d = drape{}
}

// draped is a surface whose samples are the corners of a picture's pixels.
type draped struct {
	surface   mesh.Surface
	toSamples mgl64.Mat3
}

func (d draped) Spacing() mesh.Spacing {
	spacing := d.surface.Spacing()
	metres := func(way mgl64.Vec3) float64 { return math.Hypot(way[0]*spacing.X, way[1]*spacing.Z) }
	return mesh.Spacing{X: metres(d.toSamples.Col(0)), Z: metres(d.toSamples.Col(1))}
}

func (d draped) Box(corners image.Rectangle) mesh.Box {
	var region image.Rectangle
	for _, x := range [...]int{corners.Min.X, corners.Max.X} {
		for _, y := range [...]int{corners.Min.Y, corners.Max.Y} {
			at := d.toSamples.Mul3x1(mgl64.Vec3{float64(x), float64(y), 1})
			sample := image.Pt(int(mgl64.Clamp(at[0], 0, mesh.MaxSide)), int(mgl64.Clamp(at[1], 0, mesh.MaxSide)))
			region = region.Union(image.Rect(0, 0, 2, 2).Add(sample))
		}
	}
	return d.surface.Box(region)
}
