package stream_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/brush/noise"
	"terrain-editor/editor/stream"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
)

func Example() {
	// For an export: source, err := tileset.Open(ctx, "patches", tileset.Options{})
	land := noise.Generator{Preset: noise.Hills, Seed: 1, Extent: 2000, High: 250}
	source, err := tileset.NewEndless(land, tileset.EndlessOptions{Heights: mesh.Range{High: 250}})
	if err != nil {
		log.Fatal(err)
	}
	settings := stream.DefaultSettings(source.Layout())
	settings.ViewDistance = 200
	terrain, err := stream.New(source, settings)
	if err != nil {
		log.Fatal(err)
	}
	defer terrain.Close()

	onGPU := map[*tileset.Piece]bool{}
	render := func(frame *stream.Frame) {
		for _, piece := range frame.Free {
			delete(onGPU, piece)
		}
		for _, piece := range frame.Upload {
			onGPU[piece] = true // a texture of piece.Tile.Heights, or of each of piece.Maps
		}
		// For each of frame.Draws, draw terrain.Grid().Indices(draw.Level) with draw.Ground and draw.Blend.
	}

	view := stream.View{Eye: mgl64.Vec3{100, 250, 100}, Walking: true}
	frame, _ := terrain.Settle(context.Background(), view) // the loading screen
	render(frame)
	for range 60 {
		view.Eye[0] += 5.0 / 60
		height, _ := terrain.Ground(view.Eye[0], view.Eye[2])
		view.Eye[1] = height + 1.7
		frame = terrain.Update(view, 1.0/60)
		render(frame)
	}
	fmt.Println(frame.Batches, "patches; the nearest has level", frame.Draws[0].Level)
	// Output: 8 patches; the nearest has level 0
}
