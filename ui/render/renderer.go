// Package render draws a terrain with OpenGL 4.1.
//
// Everything here must be called on the thread whose context was current for [New].
package render

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/mesh"
	"terrain-editor/roam"
)

const (
	// stillSeconds is how long a picture of Low quality must stay the same before it is drawn finely.
	stillSeconds = 0.4
	// movingSeconds is how long after its last move a camera counts as moving.
	movingSeconds = 0.2
	// draftPixels is the size above which a picture of Low quality is a draft while the camera moves.
	draftPixels = 400_000
)

// Renderer draws one terrain at a time into textures of its own.
type Renderer struct {
	software bool
	programs programs
	uniforms uint32 // a buffer
	paints   paints
	roam     roamBuffers
	full     fullMesh
	fixed    fixedBuffers
	walls    walls
	shading  shading

	loader    *loader
	materials materials
	drape     drape
	footprint footprint
	props     propDrawer

	surface mesh.Surface
	box     mesh.Box
	mesh    *roam.Mesh
	view    roam.View // that the mesh follows
	pending changes
	stream  *streamed // in place of the surface, unless nil

	main, overhead picture
	last           Frame
	revision       uint64 // counts changes to what buffers and textures hold
	shown          pass
	still, parked  float64 // seconds since shown last changed, and since its camera did
}

// picture is a target, and what it was last drawn from.
type picture struct {
	target             target
	drawn              pass
	finish             finish
	triangles, batches int
}

// New returns a renderer without a terrain.
func New() (*Renderer, error) {
	_ = takeError() // not ours
	driver := strings.ToLower(gl.GoStr(gl.GetString(gl.RENDERER)))
	r := &Renderer{loader: newLoader()}
	r.software = slices.ContainsFunc([]string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"},
		func(name string) bool { return strings.Contains(driver, name) })
	if !r.software { // where one picture can take minutes
		r.materials.anisotropy = driverAnisotropy()
		r.props.models.anisotropy = r.materials.anisotropy
	}
	gl.GenBuffers(1, &r.uniforms)
	r.roam.create()
	r.walls.create()
	err := r.paints.create()
	if err = errors.Join(err, leave()); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Software reports whether OpenGL runs without a graphics card.
func (r *Renderer) Software() bool { return r.software }

// Close frees everything that the renderer holds in OpenGL.
func (r *Renderer) Close() {
	r.stream.free()
	r.programs.free()
	gl.DeleteBuffers(1, &r.uniforms)
	r.paints.free()
	r.roam.free()
	r.full.free()
	r.fixed.free()
	r.walls.free()
	r.shading.free()
	r.materials.free()
	r.drape.free()
	r.footprint.texture.free()
	r.props.free()
	r.main.target.free()
	r.overhead.target.free()
	*r = Renderer{}
}

// SetTerrain starts on another terrain, whose variance is given.
func (r *Renderer) SetTerrain(surface mesh.Surface, variance *roam.Variance) {
	r.dropTerrain()
	r.surface, r.box, r.mesh = surface, surface.Box(surface.Bounds()), roam.NewMesh(surface, variance)
}

func (r *Renderer) dropTerrain() {
	if r.stream != nil {
		r.stream.free()
		r.materials.free()
	}
	r.mesh, r.stream, r.materials.read, r.pending, r.last = nil, nil, nil, changes{}, Frame{}
	r.shading.free()
	r.full.free()
	r.fixed.free()
	r.revision++
}

// Edit shows changed samples in the next frame. The terrain's variance must have been updated first.
func (r *Renderer) Edit(surface mesh.Surface, changed image.Rectangle) {
	if r.mesh == nil {
		return
	}
	changed = changed.Intersect(surface.Bounds())
	r.surface = surface
	r.pending.edited.add(changed)
	r.mesh.Edit(surface, changed)
}

// Repaint shows in the next frame that the mask, paint, laid materials, flow or deposit changed in a region.
func (r *Renderer) Repaint(changed image.Rectangle) { r.pending.painted.add(changed) }

// OnLoad sets a function to call, from any goroutine, when a texture or drape that a frame asked for
// has been decoded and another frame should be drawn.
func (r *Renderer) OnLoad(wake func()) { r.loader.wake.Store(&wake) }

// Draw adapts the mesh to a frame and draws it, unless that would give the same picture again.
// It leaves the default framebuffer bound.
func (r *Renderer) Draw(f Frame) (Result, error) {
	enter()
	result, err := r.adapt(f)
	if err == nil {
		err = r.present(&result, f.Elapsed)
	}
	return result, errors.Join(err, leave())
}

// DrawSettled is like calling [Renderer.Draw] until the result is settled, but draws only the last picture.
func (r *Renderer) DrawSettled(ctx context.Context, f Frame) (Result, error) {
	f.Elapsed = max(stillSeconds, roam.MorphSeconds)
	enter()
	result, err := r.adapt(f)
	for err == nil && !result.Settled {
		if err = ctx.Err(); err == nil && result.Loading {
			err = r.loader.wait(ctx)
		}
		if err == nil {
			result, err = r.adapt(f)
		}
	}
	if err == nil {
		r.shown = r.mainPass(r.last)
		err = r.present(&result, f.Elapsed)
	}
	return result, errors.Join(err, leave())
}

// adapt takes the mesh and the textures a step towards a frame.
func (r *Renderer) adapt(f Frame) (Result, error) {
	if r.mesh == nil {
		return Result{}, errors.New("render: there is no terrain to draw")
	}
	if err := errors.Join(checkSize(f.Size), f.Range.Check(), f.Cover.Check(r.surface.Size()), f.Drape.Check()); err != nil {
		return Result{}, fmt.Errorf("render: %w", err)
	}
	if len(r.pending.edited) > 0 {
		r.box = r.surface.Box(r.surface.Bounds())
	}
	f.Options = r.resolve(f.Options, f.Range)
	if f.Fixed != nil {
		if f.Options.FullMesh = false; f.Options.Overlay.OfTriangles() {
			f.Options.Overlay = NoOverlay
		}
	}
	view := f.Camera.View(f.Size)
	if !f.Options.Freeze || r.view.PixelsPerMetre == 0 {
		r.view = view
		r.view.Focus = f.Focus
	}
	start := time.Now()
	result := Result{Mesh: r.mesh.Update(r.view, f.Options.Limits, f.Elapsed)}
	result.UpdateTime = time.Since(start)
	if err := r.upload(f, view); err != nil {
		r.last = Frame{}
		return result, err
	}
	r.last = f
	result.Loading = r.materials.loading() || r.drape.opening != nil
	result.Settled = result.Mesh.Settled && r.shading.settled && !result.Loading && (!r.drape.shows(f) || r.drape.table.Complete)
	return result, nil
}

// present draws the frame last adapted to, if need be, and completes its result.
func (r *Renderer) present(result *Result, elapsed float64) error {
	if err := r.show(r.mainPass(r.last), result, elapsed); err != nil {
		return err
	}
	result.TextureBytes, result.Legends, result.Note = r.shading.bytes()+r.drape.tiles.bytes, r.legends(r.last), r.full.note(r.surface)
	if r.last.Options.Overlay.mapped() && r.last.mapped() == nil {
		result.Note = "This overlay is blank until the terrain has been eroded by water."
	}
	if result.Problems = r.materials.appendProblems(nil); r.drape.problem != nil {
		result.Problems = append(result.Problems, r.drape.problem.Error())
	}
	return nil
}

// show paints a pass, unless the picture is already right, as finely as there is time for.
func (r *Renderer) show(p pass, result *Result, elapsed float64) error {
	r.still, r.parked = r.still+elapsed, r.parked+elapsed
	if p.frustum != r.shown.frustum {
		r.parked = 0
	}
	if p != r.shown {
		r.shown, r.still = p, 0
	}
	wanted := plain
	switch {
	case p.quality != Low || result.Settled && r.still >= stillSeconds:
		wanted = fine
	case r.parked < movingSeconds && p.size.X*p.size.Y > draftPixels:
		wanted = draft
	}
	if result.Redrawn = p != r.main.drawn || wanted == fine && r.main.finish != fine; result.Redrawn {
		if err := r.paint(&r.main, p, wanted); err != nil {
			return err
		}
	}
	result.Texture, result.Triangles, result.Batches = r.main.target.texture.name, r.main.triangles, r.main.batches
	result.Settled = result.Settled && r.main.finish == fine
	return nil
}

// upload brings buffers and textures up to date.
func (r *Renderer) upload(f Frame, view roam.View) error {
	look := r.loader.timeToLook(f.Elapsed)
	r.drape.open(r.loader, f.Drape.Path, look)
	draped := r.drape.follow(r.surface, f, view)
	shaded, err := r.shading.follow(r.surface, r.pending, f, view, f.Options.TextureBytes-r.drape.tiles.bytes)
	if err != nil {
		return err
	}
	if !f.Options.FullMesh {
		r.full.free()
	} else if err := r.full.follow(r.surface, r.pending.edited, f.Camera.Pivot(), r.fullMeshCells()); err != nil {
		return err
	}
	changed := []bool{
		draped, shaded, len(r.pending.edited) > 0,
		r.roam.follow(r.mesh),
		r.fixed.follow(f.Fixed, r.surface.Spacing()),
		r.paints.follow(f.Scene.Ramp, f.Options.Overlay),
		r.materials.follow(r.loader, f.Cover.Materials, look),
		r.footprint.follow(f.Ring.Pattern),
		r.props.follow(propViewOf(f, r.lifted(f))),
	}
	if slices.Contains(changed, true) {
		r.revision++
	}
	r.pending = changes{}
	return nil
}

// DrawMap draws the mesh of the last [Renderer.Draw] from above, with its wireframe and overlay.
// The terrain fills the picture exactly, north up. The texture has its bottom row first, and is
// valid until the next DrawMap.
func (r *Renderer) DrawMap(size image.Point) (texture uint32, err error) {
	if r.last.Size == (image.Point{}) {
		return 0, errors.New("render: the map needs a frame to be drawn first")
	}
	if err := checkSize(size); err != nil {
		return 0, fmt.Errorf("render: %w", err)
	}
	if p := r.mapPass(size); p != r.overhead.drawn {
		enter()
		err = r.paint(&r.overhead, p, plain)
		err = errors.Join(err, leave())
	}
	return r.overhead.target.texture.name, err
}

// Pixels returns a copy of the last picture from [Renderer.Draw]; before the first, an empty one.
func (r *Renderer) Pixels() *image.NRGBA { return r.main.target.pixels() }
