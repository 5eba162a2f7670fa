package tileset

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"terrain-editor/mesh"
	"terrain-editor/mesh/geomip"
)

// Land is heights that depend on nothing but the place. A noise.Generator is one.
type Land interface {
	// Fill writes size samples into dst, row by row. The first lies at (x, z).
	Fill(x, z float64, spacing mesh.Spacing, size image.Point, dst []float32) error
}

// EndlessOptions describes endless terrain.
type EndlessOptions struct {
	Heights mesh.Range // that the land keeps within
	Spacing float64    // metres between samples; default 2
	Patch   int        // cells along a patch's side, a power of two; default 128
	Water   bool       // there is a sea, just above the lowest height
}

type endless struct {
	land   Land
	layout Layout
	levels int
	cores  cores
}

// NewEndless returns height tiles and normal maps of land, which are made as they are asked for.
func NewEndless(land Land, options EndlessOptions) (Source, error) {
	// With 24 bits of spacing and of samples, a position is exact, and the same from every patch and level.
	const reach = 1 << 23
	spacing, side := float64(float32(cmp.Or(options.Spacing, 2))), cmp.Or(options.Patch, usualPatch)
	layout := Layout{
		Cells: image.Rect(-reach, -reach, reach, reach), Endless: true, Patch: side, Spacing: mesh.Spacing{X: spacing, Z: spacing},
		Heights: options.Heights, Water: options.Water, SeaLevel: options.Heights.Low + options.Heights.Span()/1000,
	}
	grid, err := geomip.NewGrid(side)
	if err == nil && side&(side-1) != 0 {
		err = fmt.Errorf("a patch of %d cells is not a power of two", side)
	}
	if err == nil {
		err = cmp.Or(layout.Spacing.Check(), layout.Heights.Check(), land.Fill(0, 0, layout.Spacing, image.Pt(1, 1), make([]float32, 1)))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make endless terrain: %w", err)
	}
	return &endless{land: land, layout: layout, levels: grid.Levels(), cores: newCores()}, nil
}

func (e *endless) Layout() Layout { return e.layout }

func (e *endless) Patch(index image.Point) (Patch, bool) {
	return Patch{Maps: true}, index.In(e.layout.Patches())
}

func (e *endless) Load(ctx context.Context, request Request) (*Piece, error) {
	if _, ok := e.Patch(request.Index); !ok || request.Part > MapsPart || request.Level < 0 || request.Level >= e.levels {
		return nil, noSuchPiece(request)
	}
	region := e.layout.Region(request.Index)
	return onCore(ctx, e.cores, func() (*Piece, error) {
		if request.Part == GroundPart {
			tile := geomip.NewTile(region.Size(), request.Level)
			if err := e.fill(region.Min, request.Level, tile.Size().X, tile.Heights); err != nil {
				return nil, err
			}
			return tilePiece(request, tile), nil
		}
		level := texelLevel(request.Level)
		side := e.layout.Patch>>level + 3
		a := apron{columns: make([]int, side), heights: make([]float32, side*side)}
		for i := range a.columns {
			a.columns[i] = i << level
		}
		a.rows = a.columns
		if err := e.fill(region.Min.Sub(image.Pt(1<<level, 1<<level)), level, side, a.heights); err != nil {
			return nil, err
		}
		return &Piece{Request: request, Maps: &Maps{Normals: a.normals(e.layout.Spacing), Whole: level == 0}}, nil
	})
}

func (e *endless) fill(first image.Point, level, side int, heights []float32) error {
	at, step := e.layout.Position(first), e.layout.Spacing.X*float64(int(1)<<level)
	if err := e.land.Fill(at[0], at[2], mesh.Spacing{X: step, Z: step}, image.Pt(side, side), heights); err != nil {
		return err
	}
	if !usable(heights...) {
		return fmt.Errorf("the land near %g, %g: %w", at[0], at[2], errNotFinite)
	}
	return nil
}
