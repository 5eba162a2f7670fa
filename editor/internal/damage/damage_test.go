package damage

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"terrain-editor/mesh"
	"terrain-editor/mesh/meshtest"
)

func TestBlocksHoldEverySampleOnce(t *testing.T) {
	f, err := mesh.NewField(2000, 2000, 0)
	meshtest.Must(t, err)
	random := rand.New(rand.NewPCG(1, 1))
	var set Set
	var corners []image.Point
	for range 300 {
		at := image.Pt(random.IntN(1950), random.IntN(1950))
		r := image.Rectangle{Min: at, Max: at.Add(image.Pt(1+random.IntN(50), 1+random.IntN(50)))}
		set.Add(r, image.Rectangle{})
		corners = append(corners, r.Min, r.Max.Sub(image.Pt(1, 1)))
	}
	blocks := set.Blocks(f)
	for _, p := range corners {
		if holding := slices.DeleteFunc(slices.Clone(blocks), func(b image.Rectangle) bool { return !p.In(b) }); len(holding) != 1 {
			t.Fatalf("%v is in the blocks %v", p, holding)
		}
	}
	if len(set) > maxParts || set.Area() > area(f.Bounds())/2 {
		t.Errorf("%d parts hold %d samples", len(set), set.Area())
	}
	set.Add(f.Blocks(f.Bounds())...)
	if len(set) != 1 || set[0] != f.Bounds() {
		t.Errorf("everything is %v", set)
	}
}
