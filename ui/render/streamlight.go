package render

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
	"terrain-editor/ui/render/internal/light"
)

const (
	// mostOverviewCells is along a side of the overview of a streamed terrain.
	mostOverviewCells = 640
	// relightSeconds is the least time between two overviews.
	relightSeconds = 0.5
)

// streamLight is the hills' shadows, the hollows and the coast, on an overview of the ground held round
// the eye. Pieces never change, so another goroutine works it out.
type streamLight struct {
	shown, begun overview
	texture      texture
	working      *load[*light.Map]
	stale        bool    // the ground or the overview has changed since the last one was begun
	rested       float64 // seconds since then
}

// overview is a lattice of samples, and what lights it.
type overview struct {
	cells image.Rectangle // of the terrain; the last step may reach beyond
	step  int
	scene light.Scene
}

// overviewAround covers the reach with a margin. It moves by strides of whole steps, so shadows keep still as it does.
func overviewAround(l *tileset.Layout, eye mgl64.Vec3, reach float64) overview {
	const margin, stride = 1.25, 32
	side := func(spacing float64, cells int) int {
		return int(min(math.Ceil(2*margin*reach/spacing), float64(cells)))
	}
	size, o := image.Pt(side(l.Spacing.X, l.Cells.Dx()), side(l.Spacing.Z, l.Cells.Dy())), overview{step: 1}
	for max(size.X, size.Y) > mostOverviewCells*o.step {
		o.step *= 2
	}
	span := func(at float64, size, first, end int) (from, to int) {
		jump := o.step * min(max(size/o.step/16, 1), stride)
		from = int(mgl64.Clamp(at-float64(size)/2, float64(first), float64(end-size)))
		if from = first + (from-first+jump-1)/jump*jump; from+size > end { // the last stride ends on the border
			return max(from-jump, first), end
		}
		return from, from + size
	}
	eye = eye.Sub(l.Origin)
	o.cells.Min.X, o.cells.Max.X = span(eye[0]/l.Spacing.X, size.X, l.Cells.Min.X, l.Cells.Max.X)
	o.cells.Min.Y, o.cells.Max.Y = span(eye[2]/l.Spacing.Z, size.Y, l.Cells.Min.Y, l.Cells.Max.Y)
	return o
}

// follow takes in a finished overview and begins the next, and reports whether the texture changed.
func (s *streamLight) follow(l *loader, terrain *streamed, f Frame, ground *stream.Frame) (changed bool, err error) {
	wanted := overviewAround(&terrain.layout, f.Camera.Eye, ground.Reach)
	wanted.scene = lightScene(f)
	if s.texture.name == 0 {
		s.show(wanted, image.Pt(1, 1), []light.Texel{{Sun: math.MaxUint8, Hollow: 128}})
		s.rested = relightSeconds
	}
	if job := s.working; job.done() {
		if s.working = nil; job.err != nil {
			return false, job.err
		}
		s.show(s.begun, job.value.Size, job.value.Texels)
		changed = true
	}
	s.stale = s.stale || wanted != s.begun || slices.ContainsFunc(ground.Upload, isGround)
	if s.rested += f.Elapsed; s.stale && s.working == nil && s.rested >= relightSeconds {
		pieces := map[image.Point]*tileset.Piece{}
		for piece := range terrain.patches.held {
			pieces[piece.Index] = piece
		}
		s.begun, s.stale, s.rested = wanted, false, 0
		s.working = startLoad(l, func(context.Context) (*light.Map, error) { return wanted.light(&terrain.layout, pieces) })
	}
	return changed, nil
}

func isGround(piece *tileset.Piece) bool { return piece.Part == tileset.GroundPart }

func (s *streamLight) show(o overview, size image.Point, texels []light.Texel) {
	s.texture.free()
	s.shown, s.texture = o, newTexture2D(lightUnit, fourBytes, size)
	s.texture.write(image.Rectangle{Max: size}, address(texels), size.X)
}

// light takes ground that is not held to be at the bottom of the layout's heights.
func (o overview) light(l *tileset.Layout, pieces map[image.Point]*tileset.Piece) (*light.Map, error) {
	size := o.cells.Size().Add(image.Pt(2*o.step-1, 2*o.step-1)).Div(o.step)
	field, err := mesh.NewField(size.X, size.Y, float32(l.Heights.Low))
	if err != nil {
		return nil, err
	}
	var heights []float32
	for index, piece := range pieces {
		// The lattice's points on the patch, without those that the next patch begins with.
		cells := l.Region(index)
		before := func(sample image.Point) image.Point {
			return sample.Sub(o.cells.Min).Add(image.Pt(o.step-1, o.step-1)).Div(o.step)
		}
		r := image.Rectangle{Min: before(cells.Min), Max: before(cells.Max)}
		if cells.Max.X == l.Cells.Max.X {
			r.Max.X++
		}
		if cells.Max.Y == l.Cells.Max.Y {
			r.Max.Y++
		}
		if r = r.Intersect(field.Bounds()); r.Empty() {
			continue
		}
		heights = heights[:0]
		for z := r.Min.Y; z < r.Max.Y; z++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				heights = append(heights, heightAt(l, piece, o.cells.Min.Add(image.Pt(x, z).Mul(o.step))))
			}
		}
		if err := field.Write(r, heights); err != nil {
			return nil, err
		}
	}
	return light.New(mesh.NewSurface(field, mesh.Spacing{X: l.Spacing.X * float64(o.step), Z: l.Spacing.Z * float64(o.step)}), o.scene)
}

func heightAt(l *tileset.Layout, piece *tileset.Piece, sample image.Point) float32 {
	if piece.Mesh != nil {
		at := l.Position(sample)
		height, _ := piece.Mesh.Ground(at[0], at[2])
		return float32(height)
	}
	within := sample.Sub(piece.Index.Mul(l.Patch))
	height, _, _ := piece.Tile.Ground(float64(within.X), float64(within.Y))
	return float32(height)
}

func (s *streamLight) free() {
	s.working.abandon()
	s.texture.free()
}
