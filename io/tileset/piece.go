package tileset

import (
	"image"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/model"
	"terrain-editor/mesh"
	"terrain-editor/mesh/geomip"
)

// Piece is one part of a patch at one level. It has one of Tile, Mesh, Maps and Props, and is never changed.
type Piece struct {
	Request
	Tile    *geomip.Tile
	Mesh    *Mesh
	Heights mesh.Range // the lowest and highest of Tile or Mesh
	Maps    *Maps
	Props   []Prop
}

// Maps are the pictures that lie over a patch. Those that the source lacks are zero.
type Maps struct {
	// Normals has east in red, south in green and up in blue, from -1 at 0 to 1 at 255.
	// A source of height tiles always has them.
	Normals Picture
	Colour  Picture
	Splat   [2]Picture // the shares of the first four materials, and of the rest
	Whole   bool       // a finer level would be the same
}

// Picture covers a patch, north row first, with no padding between rows.
type Picture struct {
	Image *image.NRGBA
	// SharedEdges says that the centres of the outer texels lie on the patch's border. Otherwise their edges do.
	SharedEdges bool
}

// Prop is a model that stands on a patch.
type Prop struct {
	Name      string       // of the model's file
	Model     *model.Model // a placeholder if that could not be read
	Position  mgl64.Vec3
	Lift      float64 // how far Position is above the ground, or the sea
	Yaw       float64 // degrees clockwise from north
	Scale     float64
	Collision string // "solid", "walkable" or "none"
	Floats    bool   // it is never below the sea
	// Route, unless empty, names one of the layout's that the prop travels along, from Position, with Yaw added to
	// its heading. Every patch that a route crosses lists all of its props, so that they outlast the one they set off from.
	Route string
	Speed float64 // km/h; negative sets off backwards
}

// Bytes returns the memory that the piece takes. Models are shared, and do not count.
func (p *Piece) Bytes() int {
	bytes := int(unsafe.Sizeof(*p)) + len(p.Props)*int(unsafe.Sizeof(Prop{}))
	if p.Tile != nil {
		bytes += 4 * len(p.Tile.Heights)
	}
	if p.Mesh != nil {
		bytes += p.Mesh.bytes()
	}
	if m := p.Maps; m != nil {
		for _, picture := range [...]Picture{m.Normals, m.Colour, m.Splat[0], m.Splat[1]} {
			if picture.Image != nil {
				bytes += len(picture.Image.Pix)
			}
		}
	}
	return bytes
}

func tilePiece(request Request, tile *geomip.Tile) *Piece {
	low, high := tile.Heights[0], tile.Heights[0]
	for _, height := range tile.Heights {
		if height < low {
			low = height
		} else if height > high {
			high = height
		}
	}
	return &Piece{Request: request, Tile: tile, Heights: mesh.Range{Low: float64(low), High: float64(high)}}
}
