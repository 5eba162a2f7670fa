package tileset

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/draw"
	"math"
	"sync"
	"time"

	"terrain-editor/io/tileset/internal/catalogue"
	"terrain-editor/io/tileset/internal/resample"
	"terrain-editor/mesh/geomip"
	"terrain-editor/mesh/parallel"
)

const (
	mostPictureSide  = 16385
	mostPictureBytes = 1 << 30
	// longestMap is the most texels along a patch's map, besides a shared edge.
	longestMap = 2048
)

// colour returns a patch's baked colours, or else its slice of the user's first picture.
func (e *Export) colour(p *catalogue.Patch) (file *catalogue.File, sharedEdges bool) {
	switch {
	case e.skin == SplatSkin && len(e.manifest.Materials) > 0 && len(p.Splat) > 0:
		return nil, false
	case p.Colour != nil:
		return p.Colour, false
	}
	return p.Image, len(e.manifest.Images) > 0 && e.manifest.Images[0].SharedEdges
}

func (e *Export) splat(p *catalogue.Patch) []*catalogue.File {
	if e.skin == ColourSkin {
		return nil
	}
	return p.Splat
}

// mapLoader gathers the maps of one request. A map that fails is left out.
type mapLoader struct {
	*Export
	Request
	reduced bool
	err     error // the first
}

func (e *Export) loadMaps(ctx context.Context, request Request) (*Piece, error) {
	l, maps := mapLoader{Export: e, Request: request}, &Maps{}
	maps.Normals = l.picture(ctx, func(p *catalogue.Patch) (*catalogue.File, bool) { return p.Normals, true })
	if normals := maps.Normals.Image; normals != nil && e.manifest.NormalsGreen != "down" {
		for i := 1; i < len(normals.Pix); i += 4 {
			normals.Pix[i] = 255 - normals.Pix[i]
		}
	} else if normals == nil && !e.layout.Meshes {
		maps.Normals = l.derivedNormals(ctx)
	}
	maps.Colour = l.picture(ctx, e.colour)
	maps.Splat = l.splatMaps(ctx)
	if maps.Whole = !l.reduced; ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if maps.Normals.Image == nil && !e.layout.Meshes {
		return nil, l.err
	}
	return &Piece{Request: request, Maps: maps}, l.err
}

func (l *mapLoader) splatMaps(ctx context.Context) (maps [2]Picture) {
	grey := l.manifest.SplatLayout == "grey"
	for i := range catalogue.MostMaterials {
		failed := l.err
		l.err = nil
		picture := l.picture(ctx, func(p *catalogue.Patch) (*catalogue.File, bool) {
			if files := l.splat(p); i < len(files) {
				return files[i], true
			}
			return nil, true
		})
		whole := l.err == nil
		if l.err = cmp.Or(failed, l.err); !whole {
			return [2]Picture{} // some of the shares would be wrong without the rest
		}
		switch {
		case picture.Image == nil:
			return maps
		case grey:
			packed := &maps[i/4]
			if packed.Image == nil {
				*packed = Picture{Image: image.NewNRGBA(picture.Image.Rect), SharedEdges: true}
			}
			for at := 0; at < min(len(packed.Image.Pix), len(picture.Image.Pix)); at += 4 {
				packed.Image.Pix[at+i%4] = picture.Image.Pix[at]
			}
		case i < len(maps):
			maps[i] = picture
		}
	}
	return maps
}

// picture returns a new picture of the patch, from the file that each stored patch under it has.
func (l *mapLoader) picture(ctx context.Context, choose func(*catalogue.Patch) (file *catalogue.File, sharedEdges bool)) (result Picture) {
	region := l.layout.Region(l.Index)
	for p, cells := range l.under(l.Index) {
		file, shared := choose(p)
		if file == nil {
			return Picture{}
		}
		stored, err := decode(ctx, l.Export, file, mostPictureBytes, l.recut(), decodePicture)
		if err == nil {
			from := resample.Picture{Image: stored, Cells: cells, SharedEdges: shared && min(stored.Rect.Dx(), stored.Rect.Dy()) > 1}
			result, err = onCore(ctx, l.cores, func() (Picture, error) {
				if result.Image == nil {
					size := l.mapSize(from, region.Size())
					if !l.recut() && size == stored.Rect.Size() {
						return Picture{stored, from.SharedEdges}, nil
					}
					result = Picture{image.NewNRGBA(image.Rectangle{Max: size}), from.SharedEdges}
				}
				resample.Copy(resample.Picture{Image: result.Image, Cells: region, SharedEdges: result.SharedEdges}, from)
				return result, nil
			})
		}
		if err != nil {
			l.err = cmp.Or(l.err, err)
			return Picture{}
		}
	}
	return result
}

// mapSize returns the texels that the requested level keeps of so many cells of a picture.
func (l *mapLoader) mapSize(from resample.Picture, cells image.Point) image.Point {
	edge := 0
	if from.SharedEdges {
		edge = 1
	}
	along := func(texels, over, cells int) int {
		all := min(max(int(math.Round(float64(texels-edge)*float64(cells)/float64(over))), 1), longestMap)
		if most := (cells<<finerMaps + 1<<l.Level - 1) >> l.Level; l.Level > 0 && most < all {
			l.reduced = true
			return most + edge
		}
		return all + edge
	}
	return image.Pt(along(from.Image.Rect.Dx(), from.Cells.Dx(), cells.X), along(from.Image.Rect.Dy(), from.Cells.Dy(), cells.Y))
}

func decodePicture(data []byte) (*image.NRGBA, int, error) {
	picture, err := decodePNG(data, func(c image.Config) bool { return max(c.Width, c.Height) <= mostPictureSide })
	if err != nil {
		return nil, 0, err
	}
	switch p := picture.(type) {
	case *image.NRGBA:
		return p, len(p.Pix), nil
	case *image.RGBA: // a PNG gives one only if it is opaque
		return &image.NRGBA{Pix: p.Pix, Stride: p.Stride, Rect: p.Rect}, len(p.Pix), nil
	}
	straight := image.NewNRGBA(picture.Bounds())
	draw.Draw(straight, straight.Rect, picture, image.Point{}, draw.Src)
	return straight, len(straight.Pix), nil
}

// derivedNormals makes a normal map from the heights, coarser ones if need be.
func (l *mapLoader) derivedNormals(ctx context.Context) Picture {
	var tile *geomip.Tile
	for level := texelLevel(l.Level); tile == nil; level++ {
		if level > max(l.Level, finerMaps+1) || ctx.Err() != nil {
			return Picture{}
		}
		var err error
		tile, err = l.heights(ctx, l.Index, level)
		l.err = cmp.Or(l.err, err)
	}
	l.reduced = l.reduced || texelLevel(l.Level) > 0

	// A neighbour that is slow or faulty costs only a faint seam in the light. Its own load reports it.
	const patience = 2 * time.Second
	brief, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var (
		beyond  [len(sides)]*geomip.Tile
		loading sync.WaitGroup
	)
	for i, side := range sides {
		if _, ok := l.Patch(l.Index.Add(side)); ok {
			loading.Go(func() {
				defer parallel.Guard()
				beyond[i], _ = l.heights(brief, l.Index.Add(side), tile.Level)
			})
		}
	}
	loading.Wait()
	normals, err := onCore(ctx, l.cores, func() (Picture, error) {
		a := newApron(tile)
		for i, neighbour := range beyond {
			if neighbour != nil {
				a.join(sides[i], neighbour)
			}
		}
		return a.normals(l.layout.Spacing), nil
	})
	l.err = cmp.Or(l.err, err)
	return normals
}

// Textures reads the pictures of one of the layout's materials. One that the export lacks is nil.
func (e *Export) Textures(ctx context.Context, material int) (colour, normal *image.NRGBA, err error) {
	if material < 0 || material >= len(e.manifest.Materials) {
		return nil, nil, fmt.Errorf("there is no material %d", material)
	}
	var pictures [2]*image.NRGBA
	for i, name := range [...]string{e.manifest.Materials[material].Colour, e.manifest.Materials[material].Normal} {
		if name == "" {
			continue
		}
		if pictures[i], err = decode(ctx, e, e.manifest.Other(name), mostPictureBytes, false, decodePicture); err != nil {
			return nil, nil, err
		}
	}
	return pictures[0], pictures[1], nil
}
