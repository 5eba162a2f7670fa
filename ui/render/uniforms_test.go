package render

import (
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/mesh/meshtest"
)

// The layout std140 is the same on every driver. These members lie on each side of its padding.
func TestUniformsAreLaidOutAsInTheShaders(t *testing.T) {
	p := &newStudio(t, level(t, 2, 2, 0), 1).programs
	meshtest.Must(t, p.use("wall", 0))
	var u uniforms
	for name, want := range map[string]uintptr{
		"uFloor":                 unsafe.Offsetof(u.floor),
		"uPaging.topLevel":       unsafe.Offsetof(u.paging) + unsafe.Offsetof(u.paging.topLevel),
		"uViewer":                unsafe.Offsetof(u.viewer),
		"uRingCentre":            unsafe.Offsetof(u.ring),
		"uMaterialPlaces[0]":     unsafe.Offsetof(u.materials),
		"uDrapeOpacity":          unsafe.Offsetof(u.drape) + unsafe.Offsetof(u.drape.opacity),
		"uDrapePaging.firstCell": unsafe.Offsetof(u.drape) + unsafe.Offsetof(u.drape.paging),
		"uSunRight":              unsafe.Offsetof(u.shadows),
		"uMist":                  unsafe.Sizeof(u) - unsafe.Sizeof(u.mist),
	} {
		names, free := gl.Strs(name + "\x00")
		index, got := uint32(0), int32(-1)
		gl.GetUniformIndices(p.current(), 1, names, &index)
		free()
		if gl.GetActiveUniformsiv(p.current(), 1, &index, gl.UNIFORM_OFFSET, &got); got != int32(want) {
			t.Errorf("%s is at byte %d in the shaders, and at %d here", name, got, want)
		}
	}
}
