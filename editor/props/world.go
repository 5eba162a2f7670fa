package props

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/editor/walk"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
)

type Route struct {
	Name string
	Line []mgl64.Vec3
}
type Ground interface {
	Ground(x, z float64) (height float64, normal mgl64.Vec3)
}
type Batch struct {
	Model      *model.Model
	Node       int
	Mirrored   bool
	Transforms []mgl32.Mat4
}
type World struct{ Smallest float64 }

func NewWorld(load func(string) (*model.Model, error)) *World                           { return &World{} }
func (w *World) SetPlacements(placements []Placement)                                   {}
func (w *World) SetRoutes(routes []Route)                                               {}
func (w *World) SetGround(ground Ground, changed mesh.Box)                              {}
func (w *World) SetSea(level float64, water bool)                                       {}
func (w *World) Reload()                                                                {}
func (w *World) Tick(seconds float64, wind Wind) bool                                   { return false }
func (w *World) Visible(frustum mesh.Frustum, eye mgl64.Vec3, distance float64) []Batch { return nil }
func (w *World) Pick(ray mesh.Ray) (index int, ok bool)                                 { return 0, false }
func (w *World) Raycast(ray mesh.Ray) (index int, hit mgl64.Vec3, ok bool)              { return 0, hit, false }
func (w *World) Box(index int) mesh.Box                                                 { return mesh.Box{} }
func (w *World) Bounds() (box mesh.Box, ok bool)                                        { return box, false }
func (w *World) Problems() []string                                                     { return nil }
func (w *World) AppendFaces(dst []walk.Face, box mesh.Box) []walk.Face                  { return dst }
