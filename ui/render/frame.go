package render

import (
	"image"
	"time"

	"terrain-editor/brush"
	"terrain-editor/editor"
	"terrain-editor/editor/camera"
	"terrain-editor/editor/props"
	textures "terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/splat"
	"terrain-editor/roam"
)

// Frame is everything that a picture depends on, besides the terrain.
type Frame struct {
	Size    image.Point // pixels
	Camera  camera.Camera
	Scene   editor.Scene
	Range   mesh.Range // the heights that the ramp spans
	Options Options
	Ring    Ring
	Focus   roam.Circle // ground to refine first
	// Fixed, unless nil, is drawn in place of the ROAM and full meshes, without their overlays
	// or the patches' numbers.
	Fixed   *FixedMesh
	Elapsed float64 // seconds since the last frame

	// Cover's materials, if it has any, colour the ground in place of the height ramp.
	// Writes to its fields, to Mask and to Deposit must be reported to [Renderer.Repaint].
	Cover   splat.Cover
	Mask    *mesh.Field // protected ground, which is hatched; nil shows none
	Deposit *mesh.Field // metres, for the overlay; may be nil
	Drape   textures.Drape
	Props   *props.World // may be nil; the caller ticks it
	Stirred uint64       // counts the caller's changes to Props, so that a still picture is not drawn again
}

func (f Frame) showsMaterials() bool {
	return len(f.Cover.Materials) > 0 && f.Options.Materials && f.Options.Overlay == NoOverlay
}

// Ring is the brush's outline on the ground, in metres.
type Ring struct {
	X, Z   float64
	Radius float64    // zero draws none
	Inner  float64    // the radius of a fainter second ring, or zero
	Colour [3]float32 // sRGB

	Copies   [][2]float64   // the centres (x, z) of up to eight fainter rings
	Pattern  *brush.Pattern // a footprint, shown faintly within the ring; may be nil
	Rotation float64        // of the pattern, in degrees clockwise
}

// Style is how triangles are drawn.
type Style int

// The styles. Lines and Points leave out the sky and the sea.
const (
	Solid Style = iota
	Lines
	Points
)

// Overlay is a quantity that colours the ground in place of the height ramp.
type Overlay int

// The overlays.
const (
	NoOverlay      Overlay = iota
	VarianceMetres         // each triangle's error bound
	VariancePixels         // that bound as the camera sees it
	Depth                  // each triangle's splits since the root
	Slope                  // against Options.SlopeLimit
	Flow                   // where erosion's water ran
	Deposit                // what erosion left behind
	Level                  // of each streamed patch; for [Renderer.DrawStream] only
)

// mapped reports whether the overlay shows one of erosion's maps.
func (o Overlay) mapped() bool { return o == Flow || o == Deposit }

// OfTriangles reports whether the overlay shows the ROAM mesh.
func (o Overlay) OfTriangles() bool { return o == VarianceMetres || o == VariancePixels || o == Depth }

// Quality trades looks for speed.
type Quality int

// The qualities. Low draws plainly while the picture changes, at half the resolution if it is
// large and the camera moves, and like Medium once it is still.
const (
	Low Quality = iota
	Medium
	High
)

// Options says how to draw. Start from [Renderer.DefaultOptions].
type Options struct {
	Style    Style
	FullMesh bool // draw one vertex a sample in place of the ROAM mesh

	Wireframe, Contours, Grid, Patches bool

	Materials    bool // show the materials and the drape
	Props        bool
	PropDistance float64 // metres beyond which props are left out; zero leaves out only those too small to see

	Freeze  bool // the mesh keeps to the view that it last had
	Shadows bool
	Overlay Overlay
	Quality Quality
	Limits  roam.Limits

	SlopeLimit                float64      // the steepest walkable slope, in degrees
	ContourMetres, GridMetres float64      // between lines; zero suits them to the terrain
	PatchCells                int          // the side of an export patch
	PatchSpacing              mesh.Spacing // of an export that resamples; zero is the terrain's
	TextureBytes              int64        // the most that the cache of pages may take; the coarsest are always held
}

// Result describes a frame.
type Result struct {
	Texture      uint32 // the picture, bottom row first; valid until the next Draw
	Redrawn      bool   // false if the picture was already right
	Settled      bool   // drawing the same frame again would change nothing
	Loading      bool   // a texture or the drape is still being decoded; see [Renderer.OnLoad]
	Mesh         roam.Stats
	Triangles    int           // drawn
	UpdateTime   time.Duration // spent adapting the mesh
	TextureBytes int64         // taken by those pages
	Legends      []Legend
	Batches      int      // of props, each one draw call
	Problems     []string // textures and drapes that are missing or corrupt
	Note         string   // something that the user should know about the picture, or ""
}

// Legend explains an overlay.
type Legend struct {
	Title   string
	Colours [][3]float32 // sRGB stops spread evenly along a bar; may be empty
	Labels  []string     // spread evenly along that bar
}

const (
	defaultSlopeLimit = 45
	defaultPatchCells = 128
)

// DefaultOptions returns options that suit the graphics driver.
func (r *Renderer) DefaultOptions() Options {
	o := Options{
		Materials: true, Props: true, Shadows: true, Quality: High, SlopeLimit: defaultSlopeLimit, PatchCells: defaultPatchCells, TextureBytes: 384 << 20,
		Limits: roam.Limits{Pixels: 1, Triangles: 300_000, Time: 5 * time.Millisecond, Morph: true},
	}
	if r.software {
		o.Quality, o.TextureBytes = Low, 192<<20
		o.Limits = roam.Limits{Pixels: 3, Triangles: 30_000, Time: 20 * time.Millisecond, Morph: true}
	}
	return o
}
