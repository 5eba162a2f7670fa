// Package picture draws a terrain into an image, with the editor's renderer in a hidden window.
package picture

import (
	"context"
	"image"
	"runtime"
	"slices"

	"terrain-editor/editor"
	"terrain-editor/editor/props"
	"terrain-editor/io/model"
	"terrain-editor/mesh"
	"terrain-editor/roam"
	"terrain-editor/ui/internal/glwindow"
	"terrain-editor/ui/render"
)

// DefaultOptions returns options for a still picture. They are the same with any graphics driver.
func DefaultOptions() render.Options {
	return render.Options{
		Materials: true, Props: true, Shadows: true, Quality: render.High, TextureBytes: 512 << 20,
		Limits: roam.Limits{Pixels: 1, Triangles: 1_000_000},
	}
}

// Picture is a finished frame.
type Picture struct {
	Image     *image.NRGBA // with the legends drawn in
	Triangles int
	// Warnings are the note and the problems of [render.Result], and the props' problems.
	Warnings []string
}

// Take draws a frame of the document once its mesh and textures have settled. It gives the frame
// the document's materials, drape, deposit and props, as far as its options show them.
// No other window may be open. On a Mac, only the main goroutine may call it.
func Take(ctx context.Context, document *editor.Document, frame render.Frame) (*Picture, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	window, err := glwindow.Open("Terrain Editor", image.Pt(64, 64), false)
	if err != nil {
		return nil, err
	}
	defer glwindow.Close(window)
	variance, err := document.Variance(ctx, nil)
	if err != nil {
		return nil, err
	}
	renderer, err := render.New()
	if err != nil {
		return nil, err
	}
	defer renderer.Close()
	renderer.SetTerrain(document.Surface(), variance)

	warnings := dress(&frame, document)
	result, err := renderer.DrawSettled(ctx, frame)
	if err != nil {
		return nil, err
	}
	p := &Picture{Image: renderer.Pixels(), Triangles: result.Triangles, Warnings: slices.Concat(result.Problems, warnings)}
	if result.Note != "" {
		p.Warnings = append(p.Warnings, result.Note)
	}
	if err := drawLegends(p.Image, result.Legends); err != nil {
		return nil, err
	}
	return p, nil
}

// dress returns what is wrong with the props.
func dress(frame *render.Frame, document *editor.Document) []string {
	frame.Cover, frame.Deposit = document.Cover(), document.Deposit()
	if frame.Options.Materials {
		frame.Drape = document.Drape()
	} else {
		frame.Cover.Materials = nil
	}
	if !frame.Options.Props {
		return nil
	}
	frame.Props = props.NewWorld(model.Load)
	frame.Props.SetGround(document.Surface(), mesh.Box{})
	frame.Props.SetSea(frame.Scene.SeaLevel, frame.Scene.Water)
	frame.Props.SetRoutes(document.Routes())
	frame.Props.SetPlacements(document.Props())
	frame.Props.Tick(0, document.Wind())
	return frame.Props.Problems()
}
