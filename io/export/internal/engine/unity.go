package engine

import (
	"fmt"
	"hash/crc32"
	"image"
	"path"
	"path/filepath"
	"strings"
)

// UnityTile is one square of RAW heights, and what lies on it.
type UnityTile struct {
	Files
	Index image.Point // counted east and north, as Unity's X and Z
}

// UnitySplatSide returns the pixels along the splat maps of a tile of so many cells: a power of two.
func UnitySplatSide(cells int) int { return min(cells, 2048) }

// Unity writes an editor script that builds tiles of so many cells a side, and the instructions.
// dir is the export's folder.
func Unity(put Put, dir string, t Terrain, cells int, tiles []UnityTile) error {
	type placed struct {
		UnityTile
		X, Z float64
	}
	data := struct {
		Terrain
		Name       string
		Resolution int
		SplatSide  int
		Side       float64
		Grid       image.Point
		Tiles      []placed
	}{Terrain: t, Name: unityName(dir), Resolution: cells + 1, SplatSide: UnitySplatSide(cells), Side: float64(cells) * t.Spacing, Grid: t.Size.Div(cells)}
	var corner [2]float64
	if t.Centre {
		corner = [2]float64{-t.Extent()[0] / 2, -t.Extent()[1] / 2}
	}
	for _, tile := range tiles {
		data.Tiles = append(data.Tiles, placed{tile, corner[0] + float64(tile.Index.X)*data.Side, corner[1] + float64(tile.Index.Y)*data.Side})
	}
	if err := render(put, "Editor/Build_"+data.Name+".cs", "unity.cs", data); err != nil {
		return err
	}
	return render(put, instructions, "unity.txt", data)
}

// unityName tells apart the exports in one project, whose classes and menu items would collide.
// It goes by the path below Assets, so that it is the same in every copy of the project.
func unityName(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	dir = filepath.ToSlash(dir)
	inProject := path.Base(dir)
	if i := strings.LastIndex(dir, "/Assets/"); i >= 0 {
		inProject = dir[i+len("/Assets/"):]
	}
	return strings.TrimPrefix(fmt.Sprintf("%s_%08x", Word(path.Base(dir)), crc32.ChecksumIEEE([]byte(inProject))), "_")
}
