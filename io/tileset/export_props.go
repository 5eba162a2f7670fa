package tileset

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"io/fs"
	"math"
	"path"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/internal/manifest"
	"terrain-editor/io/model"
	"terrain-editor/io/tileset/internal/cache"
	"terrain-editor/io/tileset/internal/store"
)

const (
	mostPropBytes  = 256 << 20
	mostModelBytes = 1 << 30
)

func (e *Export) decodeProps(data []byte) (entries []manifest.Prop, bytes int, err error) {
	if err := json.Unmarshal(data, &entries); err != nil {
		return nil, 0, fmt.Errorf("it is damaged: %w", err)
	}
	if err := e.manifest.CheckProps(entries); err != nil {
		return nil, 0, err
	}
	return entries, len(entries) * int(unsafe.Sizeof(manifest.Prop{})), nil
}

// loadProps reads the models too, so that whoever places the props has nothing to wait for.
func (e *Export) loadProps(ctx context.Context, request Request) (*Piece, error) {
	piece, models := &Piece{Request: request}, map[int]*model.Model{}
	var problem error
	add := func(entry manifest.Prop, route string) {
		if models[entry.Model] == nil {
			var err error
			models[entry.Model], err = e.model(ctx, entry.Model)
			problem = cmp.Or(problem, err)
		}
		piece.Props = append(piece.Props, Prop{
			Name: e.manifest.Models[entry.Model].File, Model: models[entry.Model], Position: entry.Position, Lift: entry.Lift,
			Yaw: entry.Yaw, Scale: entry.Scale, Collision: cmp.Or(entry.Collision, "solid"), Floats: entry.Floats, Route: route, Speed: entry.Speed,
		})
	}
	for p, cells := range e.under(request.Index) {
		if p.Props == nil {
			continue
		}
		entries, err := decode(ctx, e, p.Props, mostPropBytes, e.recut(), e.decodeProps)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.Travels && (!e.recut() || e.cellOf(entry.Position, cells).In(e.layout.Region(request.Index))) {
				add(entry, "")
			}
		}
	}
	for r := range e.routesOver(request.Index) {
		for _, entry := range r.Props {
			add(entry, r.Name)
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return piece, problem
}

// cellOf returns the cell, among cells, that is nearest to a position.
func (e *Export) cellOf(at mgl64.Vec3, cells image.Rectangle) image.Point {
	along := func(metres, spacing float64, first, end int) int {
		return int(min(max(math.Floor(metres/spacing), float64(first)), float64(end-1)))
	}
	l := &e.layout
	return image.Pt(
		along(at[0]-l.Origin[0], l.Spacing.X, cells.Min.X, cells.Max.X),
		along(at[2]-l.Origin[2], l.Spacing.Z, cells.Min.Y, cells.Max.Y))
}

var placeholder = sync.OnceValue(model.Placeholder)

// model reads one of the manifest's, once. It returns a placeholder with any error.
func (e *Export) model(ctx context.Context, number int) (*model.Model, error) {
	entry := e.manifest.Models[number]
	m, err := cache.Get(ctx, e.models, entry.File, func(ctx context.Context) (*model.Model, int, error) {
		read := map[string][]byte{} // a file may be opened twice
		m, err := model.Read(store.FS(func(name string) (data []byte, err error) {
			// The Unity preset has another name for the meta file.
			if name == strings.TrimSuffix(entry.File, path.Ext(entry.File))+".meta" {
				name = cmp.Or(entry.Meta, name)
			}
			if file := e.manifest.Other(name); e.manifest.ListsFiles && !file.Listed {
				err = fs.ErrNotExist
			} else if read[name] == nil {
				read[name], err = e.read(ctx, file, mostModelBytes)
			}
			return read[name], err
		}), entry.File)
		return m, 1, cmp.Or(ctx.Err(), err)
	})
	if err != nil {
		return placeholder(), err
	}
	return m, nil
}
