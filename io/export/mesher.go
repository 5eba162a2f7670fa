package export

import (
	"context"
	"errors"
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/roam"
)

var errStaleVariance = errors.New("the variance given does not describe these heights")

// mesher appends upward triangles that cover a region of samples. It is safe for concurrent use.
type mesher func(triangles []roam.Triangle, samples image.Rectangle) []roam.Triangle

func newMesher(ctx context.Context, surface mesh.Surface, options Options, progress parallel.Progress) (mesher, error) {
	if options.Mesher == Grid {
		return everySample, nil
	}
	variance, err := roam.NewVariance(ctx, surface, progress)
	if err != nil {
		return nil, err
	}
	cutter := roam.NewCutter(variance)
	return func(triangles []roam.Triangle, samples image.Rectangle) []roam.Triangle {
		return cutter.Square(triangles, samples.Min, options.Patch, *options.MaxError)
	}, nil
}

// everySample gives the full trimesh, the ground that the editor picks and walks on.
func everySample(triangles []roam.Triangle, samples image.Rectangle) []roam.Triangle {
	for z := samples.Min.Y; z < samples.Max.Y-1; z++ {
		for x := samples.Min.X; x < samples.Max.X-1; x++ {
			cell := image.Pt(x, z)
			for _, t := range mesh.CellTriangles(x, z) {
				triangles = append(triangles, roam.Triangle{cell.Add(t[0]), cell.Add(t[1]), cell.Add(t[2])})
			}
		}
	}
	return triangles
}
