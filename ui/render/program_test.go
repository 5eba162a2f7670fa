package render

import (
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrain-editor/mesh/meshtest"
)

func TestOnlyTheLatestProgramsAreKept(t *testing.T) {
	p := &newStudio(t, level(t, 2, 2, 0), 1).programs
	use := func(f features) uint32 {
		meshtest.Must(t, p.use("wall", f*withContours)) // features that this shader ignores
		return p.current()
	}
	often, once := use(0), use(1)
	for f := features(2); f <= mostPrograms; f++ {
		if use(f); use(0) != often {
			t.Fatalf("a program in constant use was compiled again after %d others", f)
		}
	}
	if len(*p) != mostPrograms || gl.IsProgram(once) {
		t.Errorf("%d programs are held, and whether the oldest is among them is %v", len(*p), gl.IsProgram(once))
	}
}
