package roam_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/mesh"
	"terrain-editor/roam"
)

func Example() {
	field, err := mesh.NewField(129, 129, 0)
	if err != nil {
		log.Fatal(err)
	}
	ground := mesh.NewSurface(field, mesh.Spacing{X: 2, Z: 2})
	variance, err := roam.NewVariance(context.Background(), ground, nil)
	if err != nil {
		log.Fatal(err)
	}
	m := roam.NewMesh(ground, variance)

	const pictureHeight, angle, frameSeconds = 1080, math.Pi / 3, 1.0 / 60
	eye := mgl64.Vec3{128, 100, 400}
	toClip := mgl64.Perspective(angle, 16.0/9, 1, 1e4).Mul4(mgl64.LookAtV(eye, mgl64.Vec3{128, 0, 128}, mgl64.Vec3{0, 1, 0}))
	view := roam.View{Eye: eye, Frustum: mesh.NewFrustum(toClip), PixelsPerMetre: pictureHeight / 2 / math.Tan(angle/2)}
	limits := roam.Limits{Pixels: 1, Triangles: 10000}
	fmt.Println("level:", m.Update(view, limits, frameSeconds).Triangles)

	spike := image.Rect(64, 64, 65, 65)
	if err := field.Write(spike, []float32{30}); err != nil {
		log.Fatal(err)
	}
	if err := variance.Update(ground, spike); err != nil {
		log.Fatal(err)
	}
	m.Edit(ground, spike)
	fmt.Println("with a spike:", m.Update(view, limits, frameSeconds).Triangles)

	fmt.Println("cut without loss:", len(roam.NewCutter(variance).Square(nil, image.Point{}, 128, 0)))
	// Output:
	// level: 2
	// with a spike: 104
	// cut without loss: 104
}
