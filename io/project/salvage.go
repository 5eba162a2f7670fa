package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Salvaged is what is left of a damaged project.
type Salvaged struct {
	Project *Project
	Losses  []string // a sentence each; none if the file was whole
	// Replay means that Base.Result has holes, but can be made again from the source and the transforms.
	Replay bool
}

// Salvage reads every section and every tile that passes its checksum, and puts blanks in place of
// the rest. Like [Read], it refuses a project from a newer version.
func Salvage(ctx context.Context, path string, progress parallel.Progress) (*Salvaged, error) {
	return readFile(path, func(file io.ReaderAt, size int64) (*Salvaged, error) { return salvage(ctx, file, size, progress) })
}

type salvager struct {
	Salvaged
	contents
	file     io.ReaderAt
	size     int64
	entries  []entry
	progress parallel.Progress
}

func (s *salvager) lose(format string, args ...any) {
	s.Losses = append(s.Losses, fmt.Sprintf(format, args...))
}

// entry returns a section's entry, which is empty if the file never had it.
func (s *salvager) entry(name string) entry {
	if i := slices.IndexFunc(s.entries, func(e entry) bool { return e.Name == name }); i >= 0 {
		return s.entries[i]
	}
	return entry{}
}

func salvage(ctx context.Context, file io.ReaderAt, size int64, progress parallel.Progress) (*Salvaged, error) {
	s := &salvager{file: file, size: size, progress: progress}
	if err := s.locate(); err != nil {
		return nil, err
	}
	t, err := s.readTexts()
	if err != nil {
		return nil, err
	}
	ground, err := s.readBase(ctx, &t)
	if err != nil {
		return nil, err
	}
	if rangeOf(t.Range).Check() != nil {
		low, high := ground.Extremes(ground.Bounds())
		t.Range = [2]float64{float64(low), max(float64(high), float64(low)+1)}
	}
	if err := cmp.Or(s.readOverlays(ctx, ground.Size()), require(&s.contents, terrainSection, t)); err != nil {
		return nil, err
	}
	if len(s.Losses) == 0 {
		if _, err := checkSums(file, size); err != nil {
			s.lose("a grid's size is damaged, which loses nothing")
		}
	}
	if s.Project, err = s.project(); err != nil {
		return nil, err
	}
	progress.Report(1)
	return &s.Salvaged, nil
}

// locate finds the sections from the index at the end or, failing that, the outline at the start.
func (s *salvager) locate() (err error) {
	header := checkHeader(s.file, s.size, magic)
	if errors.Is(header, errNewer) {
		return header
	} else if header != nil {
		s.lose("the header is damaged, which loses nothing")
	}
	if s.entries, err = readIndex(s.file, s.size); err == nil {
		return nil
	}
	if s.entries = rebuildIndex(s.file, s.size); s.entries == nil {
		return cmp.Or(header, err)
	}
	s.lose("the index is damaged or cut off, so the parts were found without it")
	return nil
}

// readTexts keeps the sections that are no grids, but returns the terrain's for the caller to add.
func (s *salvager) readTexts() (t terrain, err error) {
	layers := 0
	for _, e := range s.entries {
		var index int
		if _, err := fmt.Sscanf(e.Name, "layer/%d", &index); err == nil && index < MaxLayers {
			layers = max(layers, index+1)
		}
		if gridName.MatchString(e.Name) {
			continue
		}
		data, err := e.bytes(s.file)
		switch {
		case err == nil && e.Name != outlineSection:
			s.texts = append(s.texts, storedText{Section{e.Name, data}, e.Required})
		case err == nil || e.Name == terrainSection:
		case e.Name == outlineSection:
			s.lose("the spare index is damaged, which loses nothing")
		case e.Name != layerSection(index):
			s.lose("%s lost", cmp.Or(textLabels[e.Name], fmt.Sprintf("section %q is", e.Name)))
		case s.entry(e.Name+"/offset").Name != "":
			s.lose("the name and settings of layer %d are lost", index+1)
		default:
			s.lose("the paths of layer %d are lost", index+1)
			if err := require(&s.contents, e.Name, Layer{Name: "Paths", Opacity: 1, Paths: []byte("[]")}); err != nil {
				return t, err
			}
		}
	}
	if s.text(terrainSection) == nil {
		s.lose("the world size and the height range are lost, so samples are 1 m apart")
		return terrain{Spacing: [2]float64{1, 1}, Layers: layers}, nil
	}
	err = readWhole(&s.contents, terrainSection, &t)
	s.drop(terrainSection)
	return t, err
}

var textLabels = map[string]string{
	"scene": "the sun, sea, colours and bookmarks are", "export": "the export settings are", "source": "the link to the source is",
	"materials": "the materials and the drape are", "props": "the props and the wind are",
}

func (s *salvager) drop(name string) {
	s.texts = slices.DeleteFunc(s.texts, func(t storedText) bool { return t.Name == name })
}

// readBase returns the ground under the layers. It gives up t's transforms unless their source is of use.
func (s *salvager) readBase(ctx context.Context, t *terrain) (*mesh.Field, error) {
	if len(t.Transforms) > 0 {
		if ground, err := s.readTransformed(ctx, t); ground != nil || err != nil {
			return ground, err
		}
	}
	source, result, level := s.entry(sourceGrid), s.entry(resultGrid), float32(t.Range[0])
	if t.Transforms = nil; result.Name != "" {
		s.drop("source") // it describes the heights as they were imported
		s.lose("the heights as first imported and the link to their file are lost, so the base now stands for them")
	}
	for _, e := range []entry{result, source} {
		size := s.commonSize()
		if e.Name == sourceGrid && result.Name != "" {
			size = s.sizeOf(e)
		}
		if ground, holes, err := s.readTiles(ctx, e, size, level); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err == nil && len(holes) < len(tilesOf(size)) {
			s.loseTiles("the base", holes, size)
			s.grids = append(s.grids, storedGrid{sourceGrid, ground})
			return ground, nil
		}
	}
	// The layers may hold most of the work.
	ground, err := mesh.NewField(s.commonSize().X, s.commonSize().Y, level)
	if err != nil {
		return nil, damaged("nothing is left of its heights")
	}
	s.lose("the base is lost")
	s.grids = append(s.grids, storedGrid{sourceGrid, ground})
	return ground, nil
}

// readTransformed keeps both the source and the result, and returns the result. It keeps neither,
// and returns nil, if the source is damaged and no more of it is left than of the result.
func (s *salvager) readTransformed(ctx context.Context, t *terrain) (*mesh.Field, error) {
	source := s.entry(sourceGrid)
	var gaps []image.Rectangle
	imported, err := source.grid(ctx, s.file, nil)
	whole := err == nil
	if !whole {
		if imported, gaps, err = s.readTiles(ctx, source, s.sizeOf(source), t.sourceBlack()); err != nil {
			return nil, ctx.Err()
		}
	}
	size, err := Base{Source: imported, Transforms: t.Transforms}.resultSize()
	common := s.commonSize()
	if fits := err == nil && (common == size || common == image.Point{}); !whole && !fits {
		return nil, nil // the source's own size is in doubt
	} else if err != nil {
		return nil, damaged("%w", err)
	}
	ground, holes, err := s.readTiles(ctx, s.entry(resultGrid), size, float32(t.Range[0]))
	if err != nil || !whole && len(gaps)*len(tilesOf(size)) >= len(holes)*len(tilesOf(imported.Size())) {
		return nil, err
	}
	if s.Replay = len(holes) > 0; s.Replay {
		s.lose("the base is damaged, and was made again from the imported heights")
	}
	s.loseTiles("the imported heightmap", gaps, imported.Size())
	s.grids = append(s.grids, storedGrid{sourceGrid, imported}, storedGrid{resultGrid, ground})
	return ground, nil
}

// sourceBlack returns the height of black before any transform.
func (t *terrain) sourceBlack() float32 {
	for _, step := range t.Transforms {
		if step.Remap != nil {
			return float32(step.Remap.From[0])
		}
	}
	return float32(t.Range[0])
}

// readOverlays reads every grid above the base.
func (s *salvager) readOverlays(ctx context.Context, size image.Point) error {
	lost := map[string][]image.Rectangle{}
	for _, e := range s.entries {
		if !gridName.MatchString(e.Name) || e.Name == sourceGrid || e.Name == resultGrid {
			continue
		}
		field, holes, err := s.readTiles(ctx, e, size, 0)
		if err != nil {
			return err
		}
		s.grids, lost[e.Name] = append(s.grids, storedGrid{e.Name, field}), holes
	}
	for _, g := range s.grids {
		holes := lost[g.name]
		if layer, found := strings.CutSuffix(g.name, "/offset"); found {
			// Either without the other would make a pit or a tower.
			for _, tile := range lost[layer+"/coverage"] {
				if !slices.Contains(lost[g.name], tile) {
					holes = append(holes, tile)
				}
			}
			if err := cmp.Or(blankOut(g.field, holes), blankOut(s.grid(layer+"/coverage"), holes)); err != nil {
				return err
			}
		}
		if !strings.HasSuffix(g.name, "/coverage") {
			s.loseTiles(s.label(g.name), holes, size)
		}
	}
	return nil
}

func blankOut(field *mesh.Field, tiles []image.Rectangle) error {
	if field == nil {
		return nil
	}
	zeros := make([]float32, tileSide*tileSide)
	for _, tile := range tiles {
		if low, high := field.Extremes(tile); low == 0 && high == 0 {
			continue
		}
		if err := field.Write(tile, zeros[:tile.Dx()*tile.Dy()]); err != nil {
			return err
		}
	}
	return nil
}

// label says what a grid above the base is to the user.
func (s *salvager) label(name string) string {
	var (
		index int
		part  string
	)
	if _, err := fmt.Sscanf(name, "paint/%d", &index); err == nil {
		return fmt.Sprintf("the paint of material %d", index+1)
	}
	if _, err := fmt.Sscanf(name, "layer/%d/%s", &index, &part); err != nil {
		return "the " + name
	}
	if part == "offset" {
		part = "sculpting"
	}
	var layer Layer
	if readWhole(&s.contents, layerSection(index), &layer) != nil || layer.Name == "" {
		return fmt.Sprintf("the %s of layer %d", part, index+1)
	}
	return fmt.Sprintf("the %s of layer %q", part, layer.Name)
}

func (s *salvager) loseTiles(what string, holes []image.Rectangle, size image.Point) {
	var hull image.Rectangle
	for _, tile := range holes {
		hull = hull.Union(tile)
	}
	if all := len(tilesOf(size)); len(holes) == all {
		s.lose("%s is lost", what)
	} else if len(holes) > 0 {
		s.lose("%s is lost in %d of %d tiles, within columns %d to %d and rows %d to %d", what, len(holes), all, hull.Min.X, hull.Max.X-1, hull.Min.Y, hull.Max.Y-1)
	}
}
