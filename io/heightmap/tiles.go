package heightmap

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"terrain-editor/io/heightmap/internal/headerless"
	"terrain-editor/io/heightmap/internal/mosaic"
	"terrain-editor/io/heightmap/internal/raster"
)

// loadSet joins a set. Unless it surely is one, the tiles must show it by meeting.
func (l loader) loadSet(ctx context.Context, set tileSet, surely bool) (*source, error) {
	if err := set.check(); err != nil {
		return nil, err
	}
	tiles, err := l.loadTiles(ctx, set)
	if err != nil {
		return nil, err
	}
	grid := make(mosaic.Grid, set.bounds.Dy())
	for z := range grid {
		for x := range set.bounds.Dx() {
			name := set.places[set.bounds.Min.Add(image.Pt(x, z))]
			grid[z] = append(grid[z], mosaic.Tile{Name: printable(name), Raster: tiles[name].Raster})
		}
	}
	grid, seams, order, err := arrange(grid, set.naming)
	if err != nil {
		return nil, err
	}
	if !surely && (!seams.Meet() || seams.Flat()) {
		return nil, errors.New("their edges do not show them to be tiles")
	}
	whole, err := grid.Join(seams.Shared(), l.rasterOptions(""))
	if err != nil {
		return nil, err
	}
	edges := "do not share their edges"
	if seams.Shared() {
		edges = "share their edges"
	}
	whole.Description += fmt.Sprintf(", %d x %d tiles", grid.Size().X, grid.Size().Y)
	whole.Assumed = slices.Insert(whole.Assumed, 0, fmt.Sprintf("%d tiles that %s were stitched, with %s in the north-west%s; --single-tile reads one alone",
		len(set.names), edges, grid[0][0].Name, order))
	if !seams.Meet() {
		whole.Warnings = append(whole.Warnings, "the tiles do not meet at their edges; each may have been saved with a height range of its own")
	}
	// Only a size that every tile has can be given when the set is read again.
	layout := tiles[set.names[0]].layout
	if slices.ContainsFunc(set.names, func(name string) bool { return tiles[name].layout != layout }) {
		layout.Size = image.Point{}
	}
	return &source{whole, layout}, nil
}

// arrange returns the order of the tiles in which they meet best, and words for it if it is not the plain one.
func arrange(grid mosaic.Grid, names naming) (best mosaic.Grid, seams mosaic.Seams, order string, err error) {
	const fromSouth, rowFirst = " (rows count from the south)", " (the first number is the row)"
	choices := []struct {
		grid  mosaic.Grid
		order string
	}{{grid, ""}, {grid.Flipped(), fromSouth}, {grid.Transposed(), rowFirst}, {grid.Transposed().Flipped(), rowFirst + fromSouth}}
	for _, choice := range choices[:map[naming]int{byDegrees: 1, byAxes: 2, byNumbers: 4}[names]] {
		if choice.grid.Check() != nil {
			continue
		}
		if s := choice.grid.Seams(); best == nil || s.Gap() < seams.Gap() && s.Meet() {
			best, seams, order = choice.grid, s, choice.order
		}
	}
	if best == nil {
		err = grid.Check()
	}
	return best, seams, order, err
}

// loadTiles decodes every file of a set. A headerless tile that is too flat to show its layout
// takes it from those that do.
func (l loader) loadTiles(ctx context.Context, set tileSet) (map[string]*source, error) {
	tiles, failures := map[string]*source{}, map[string]error{}
	samples, limit := 0, l.rasterOptions("").Limit()
	for i, name := range set.names {
		each := l
		each.progress = l.progress.Part(float64(i)/float64(len(set.names)), float64(i+1)/float64(len(set.names)))
		tile, err := each.load(ctx, name)
		if err != nil && !l.isNamedRaw(name) {
			return nil, fmt.Errorf("the tile %s: %w", printable(name), err)
		} else if err != nil {
			failures[name] = err
			continue
		}
		tiles[name] = tile
		samples += (tile.Size.X - 1) * (tile.Size.Y - 1)
		if promised := set.bounds.Size(); samples > limit || i == 0 && (tile.Size.X-1)*(tile.Size.Y-1)*max(promised.X-1, 1)*max(promised.Y-1, 1) > limit {
			return nil, &raster.LimitError{Width: promised.X * tile.Size.X, Height: promised.Y * tile.Size.Y, Limit: limit}
		}
	}
	l.progress = nil
	if err := l.agreeOnLayout(ctx, set, tiles, failures); err != nil {
		return nil, err
	}
	return tiles, l.agreeOnMeaning(ctx, set, tiles)
}

// agreeOnMeaning reads again the tiles that are too blank to show what another does: that the set
// holds packed colours, or levels so fine that low ones pass for metres.
func (l loader) agreeOnMeaning(ctx context.Context, set tileSet, tiles map[string]*source) (err error) {
	i := slices.IndexFunc(set.names, func(name string) bool {
		tile := tiles[name]
		return tile.Packed || tile.Bits > 16 && !tile.Metres && !tile.Unitless
	})
	if i < 0 {
		return nil
	}
	l.like = tiles[set.names[i]].Raster
	for _, name := range set.names {
		if tile := tiles[name]; tile.layout.Type == "" && (tile.Packed != l.like.Packed || tile.Metres != l.like.Metres) {
			if tiles[name], err = l.load(ctx, name); err != nil {
				return fmt.Errorf("the tile %s: %w", printable(name), err)
			}
		}
	}
	return nil
}

// agreeOnLayout reads again the headerless tiles that failed, or that differ from what most show.
func (l loader) agreeOnLayout(ctx context.Context, set tileSet, tiles map[string]*source, failures map[string]error) error {
	votes := map[headerless.Layout]int{}
	var usual headerless.Layout
	for _, name := range set.names {
		if tile := tiles[name]; tile != nil && tile.layout.Type != "" {
			if votes[tile.layout] += tile.evidence(); votes[tile.layout] > votes[usual] {
				usual = tile.layout
			}
		}
	}
	for _, name := range set.names {
		tile, err := tiles[name], failures[name]
		if usual.Type != "" && (tile == nil || tile.layout.Type != "" && tile.layout != usual) {
			l.reading.RawType = RawType(usual.Type)
			for _, l.reading.RawSize = range []image.Point{usual.Size, {}} { // those at the far edges may be smaller
				if tiles[name], err = l.load(ctx, name); err == nil {
					break
				}
			}
		}
		if err != nil {
			return fmt.Errorf("the tile %s: %w", printable(name), err)
		}
	}
	return nil
}

// evidence weighs what a tile says about the layout of its set: little, if its middle row is flat.
func (s *source) evidence() int {
	row := make([]float64, s.Size.X)
	if s.Row(row, 0, s.Size.Y/2); slices.Min(row) == slices.Max(row) {
		return 1
	}
	return 1 << 20
}
