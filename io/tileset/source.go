// Package tileset reads terrain a patch at a time: from an export in a folder or on a web server, or from a
// generator that has no end. docs/streaming.md describes it.
package tileset

import (
	"context"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
)

// Source is terrain in patches. Its methods may be called from any number of goroutines.
type Source interface {
	// Layout is the same at every call.
	Layout() Layout
	// Patch describes a column and row without reading anything. It returns false where there is no ground.
	Patch(index image.Point) (Patch, bool)
	// Load returns a new piece, and gives up when ctx ends. A piece that comes with an error lacks
	// something, such as one of its maps, but can be used.
	Load(ctx context.Context, request Request) (*Piece, error)
}

// Layout is what all the patches of a source have in common.
type Layout struct {
	// Cells is the terrain's extent. Sample (0, 0) is the north-west corner of patch (0, 0).
	Cells image.Rectangle
	// Endless says that Cells is only as far as float32 can count, and that there is no border to show.
	Endless bool
	Patch   int // cells along a patch's side; the last column and row may have fewer
	Spacing mesh.Spacing
	Origin  mgl64.Vec3 // of sample (0, 0), at height 0
	Heights mesh.Range // for colours and first guesses; ground may lie outside it
	Meshes  bool       // the ground comes as meshes, and not as height tiles

	Materials []Material // that the channels of splat maps stand for
	Water     bool
	SeaLevel  float64
	Wind      Wind
	Routes    []Route // that props travel along
	Draped    bool    // the colour tiles show a picture that the materials lack
	Look      *Look   // nil if the source has none
}

// Route is a line on the map. Its heights are 0.
type Route struct {
	Name string
	Line []mgl64.Vec3
}

// Look is how the editor showed a terrain.
type Look struct {
	SunAzimuth, SunElevation float64    // degrees clockwise from north, and above the horizon
	Haze                     float64    // 0 to 1
	Ramp                     []RampStop // from low to high
}

// RampStop is the colour of bare ground at one height.
type RampStop struct {
	Position float64    // 0 to 1 over [Layout.Heights]
	Colour   [3]float32 // sRGB
}

// Material is one of the ground's materials. [Export.Textures] reads its pictures.
type Material struct {
	Name   string
	Metres float64 // of one repeat
}

// Wind is a speed in km/h, and the bearing that it comes from.
type Wind struct{ Speed, From float64 }

// Patches returns the columns and rows of patches.
func (l *Layout) Patches() image.Rectangle { return patchesOver(l.Cells, l.Patch) }

func patchesOver(cells image.Rectangle, side int) image.Rectangle {
	down := func(v int) int { return (v - (v%side+side)%side) / side }
	return image.Rect(down(cells.Min.X), down(cells.Min.Y), down(cells.Max.X+side-1), down(cells.Max.Y+side-1))
}

// Region returns the cells of a patch. Its samples run from Min to Max, both included.
func (l *Layout) Region(index image.Point) image.Rectangle {
	first := index.Mul(l.Patch)
	return image.Rectangle{Min: first, Max: first.Add(image.Pt(l.Patch, l.Patch))}.Intersect(l.Cells)
}

// Position returns where a sample lies, at height 0.
func (l *Layout) Position(sample image.Point) mgl64.Vec3 {
	return l.Origin.Add(mgl64.Vec3{float64(sample.X) * l.Spacing.X, 0, float64(sample.Y) * l.Spacing.Z})
}

// Patch is what is known of a patch before it is read.
type Patch struct {
	// Errors is, for each level of a mesh, the furthest that a sample lies from it, in metres. It is
	// shared, and empty for height tiles, which have every level of their grid.
	Errors []float64
	Maps   bool // it has a [MapsPart]
	Props  bool // it has a [PropsPart]
}

// Part names what of a patch is loaded together.
type Part uint8

// The parts.
const (
	GroundPart Part = iota // heights or a mesh
	MapsPart               // at level n, at most four texels along a cell of that level; at level 0, all
	PropsPart              // has no levels
)

// Request names a piece.
type Request struct {
	Index image.Point
	Part  Part
	Level int
}
