package export

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"terrain-editor/io/export/internal/engine"
	"terrain-editor/io/internal/manifest"
	"terrain-editor/mesh"
)

// Preset names an engine whose sizes, orders and file names an export follows.
type Preset string

// The presets.
const (
	Unity     Preset = "unity"
	Unreal    Preset = "unreal"
	Godot     Preset = "godot"
	Terrain3D Preset = "terrain3d"
)

// Fit names a way to bring a terrain to a size that an engine or a grid of tiles needs.
type Fit string

// The ways to fit.
const (
	Pad      Fit = "pad"      // repeats the east and south edges
	Crop     Fit = "crop"     // drops samples at the east and south
	Resample Fit = "resample" // keeps the world size
)

// Format names the kind of file that holds a patch.
type Format string

// The formats: two of meshes, and four of height tiles.
const (
	GLB Format = "glb"
	OBJ Format = "obj"
	PNG Format = "png" // 16-bit grey
	R16 Format = "r16" // little-endian uint16
	R32 Format = "r32" // little-endian float32 metres
	EXR Format = "exr" // float32 metres
)

// IsMesh reports whether the format holds triangles, as the default does.
func (f Format) IsMesh() bool { return f == "" || f == GLB || f == OBJ }

// Mesher names a way to turn samples into triangles.
type Mesher string

// The meshers.
const (
	TIN  Mesher = "tin"  // irregular triangles, the fewest for a tolerance
	ROAM Mesher = "roam" // right triangles, as large as the tolerance allows
	Grid Mesher = "grid" // every sample, and at level n every 2^n-th
)

// Seams names a way for neighbours at different levels of detail to meet.
type Seams string

// The kinds of seam.
const (
	Lock  Seams = "lock"  // every level keeps the same border
	Skirt Seams = "skirt" // borders coarsen, and walls hang from them to hide the gaps
)

// Normals says which way the green of a normal map points.
type Normals string

// The conventions of normal maps.
const (
	GreenUp   Normals = "up"   // glTF, Unity, Godot and Blender
	GreenDown Normals = "down" // Unreal
)

const (
	defaultPatch   = 128
	defaultLODs    = 3
	mostColourSize = 16384
)

// Settings says what an export holds. The zero value of each field asks for its default.
type Settings struct {
	Preset Preset      `json:"preset,omitzero"`
	Fit    Fit         `json:"fit,omitzero"`
	Size   image.Point `json:"size,omitzero"`   // samples, one of [Sizes]; by default the preset chooses
	Format Format      `json:"format,omitzero"` // default GLB, or the preset's
	Mesher Mesher      `json:"mesher,omitzero"` // default TIN
	Patch  int         `json:"patch,omitzero"`  // cells along a patch's side, a power of two for ROAM; default 128
	Tiles  image.Point `json:"tiles,omitzero"`  // columns and rows of patches, instead of Patch
	// MaxError is the furthest that a sample may lie above or below level 0, in metres. The default
	// is a thousandth of the height range. Each further level doubles it.
	MaxError     *float64 `json:"max_error,omitzero"`
	MaxTriangles int      `json:"max_triangles,omitzero"` // a budget for level 0 of all patches, instead of MaxError
	LODs         int      `json:"lods,omitzero"`          // levels of detail, or of a tile's mip chain; default 3
	Seams        Seams    `json:"seams,omitzero"`         // default Lock, but Skirt for several levels of ROAM or Grid
	Scene        bool     `json:"scene,omitzero"`         // one file a level, in place of one a patch
	Collision    bool     `json:"collision,omitzero"`     // adds a mesh of positions alone for each patch
	Centre       bool     `json:"centre,omitzero"`        // puts the origin in the middle of the terrain
	// TileRange is the heights that the least and greatest values of 16-bit tiles stand for.
	// By default it is that of the tiles being replaced, or else chosen with headroom.
	TileRange mesh.Range `json:"tile_range,omitzero"`
	Normals   Normals    `json:"normals,omitzero"` // adds normal maps
	Slopes    bool       `json:"slopes,omitzero"`  // adds slope maps
	Images    []string   `json:"images,omitempty"` // paths of pictures to slice to the same grid

	// The parts of a [Dressing] are exported unless they are left out.
	NoSplat  bool `json:"no_splat,omitzero"`  // leaves out splat maps and the materials' textures
	NoColour bool `json:"no_colour,omitzero"` // leaves out the baked colour textures
	NoProps  bool `json:"no_props,omitzero"`  // leaves out props and their models
	// ColourSize is the pixels along a whole patch's colour texture. By default it suits the terrain and its draped image.
	ColourSize int `json:"colour_size,omitzero"`
}

// Check returns an error if no terrain could be exported with these settings.
func (s Settings) Check() error {
	written := s
	written.Format = s.format()
	for _, err := range []error{
		checkName("preset", s.Preset, Unity, Unreal, Godot, Terrain3D),
		checkName("fit", s.Fit, Pad, Crop, Resample),
		checkName("format", s.Format, GLB, OBJ, PNG, R16, R32, EXR),
		checkName("mesher", s.Mesher, TIN, ROAM, Grid),
		checkName("kind of seams", s.Seams, Lock, Skirt),
		checkName("green of normal maps", s.Normals, GreenUp, GreenDown),
		written.checkGrid(),
		written.checkDetail(),
	} {
		if err != nil {
			return err
		}
	}
	if slices.Contains(s.Images, "") {
		return errors.New("an image has no file name")
	}
	if s.ColourSize != 0 && (s.ColourSize < 2 || s.ColourSize > mostColourSize) {
		return fmt.Errorf("a colour texture of %d pixels is not between 2 and %d", s.ColourSize, mostColourSize)
	}
	if s.Preset == Unity {
		if _, err := engine.UnityRules(s.Patch, s.Tiles); err != nil {
			return err
		}
	}
	if s.TileRange != (mesh.Range{}) {
		return s.TileRange.Check()
	}
	return nil
}

func checkName[Name ~string](what string, name Name, known ...Name) error {
	if name == "" || slices.Contains(known, name) {
		return nil
	}
	var words []string
	for _, k := range known {
		words = append(words, string(k))
	}
	last := len(words) - 1
	return fmt.Errorf("the %s must be %s or %s, not %q", what, strings.Join(words[:last], ", "), words[last], name)
}

func (s Settings) checkGrid() error {
	switch none := (image.Point{}); {
	case s.Patch < 0 || s.Patch >= mesh.MaxSide:
		return fmt.Errorf("a patch of %d cells is not between 1 and %d", s.Patch, mesh.MaxSide-1)
	case s.Tiles != none && !s.Tiles.In(image.Rect(1, 1, mesh.MaxSide, mesh.MaxSide)):
		return fmt.Errorf("%d x %d tiles is not between 1 and %d each way", s.Tiles.X, s.Tiles.Y, mesh.MaxSide-1)
	case s.Tiles != none && s.Patch != 0:
		return errors.New("give the size of a patch or the number of tiles, not both")
	case s.Mesher == ROAM && s.Format.IsMesh() && s.Patch&(s.Patch-1) != 0:
		return fmt.Errorf("the %s mesher needs a patch that is a power of two, such as 64 or 128, not %d", ROAM, s.Patch)
	case s.Size != none:
		return mesh.CheckSize(s.Size.X, s.Size.Y)
	}
	return nil
}

func (s Settings) checkDetail() error {
	switch {
	case s.MaxError != nil && (!(*s.MaxError >= 0) || math.IsInf(*s.MaxError, 0)):
		return fmt.Errorf("the maximum error must be a finite length of 0 m or more, not %g", *s.MaxError)
	case s.MaxTriangles < 0:
		return fmt.Errorf("a budget of %d triangles is below zero", s.MaxTriangles)
	case s.LODs < 0 || s.LODs > manifest.MostLevels:
		return fmt.Errorf("%d levels of detail is not between 1 and %d", s.LODs, manifest.MostLevels)
	case !s.Format.IsMesh():
		return nil
	case s.MaxTriangles > 0 && s.MaxError != nil:
		return errors.New("give a maximum error or a budget of triangles, not both")
	case s.MaxTriangles > 0 && s.Mesher == Grid:
		return fmt.Errorf("the %s mesher keeps every sample and cannot meet a budget of triangles: use %s or %s", Grid, TIN, ROAM)
	case s.Seams == Lock && s.LODs != 1 && (s.Mesher == ROAM || s.Mesher == Grid):
		return fmt.Errorf("the %s mesher cannot lock the seams of several levels: use %s seams, one level or the %s mesher", s.Mesher, Skirt, TIN)
	}
	return nil
}

// withMeshDefaults completes what [Resolve] leaves open.
func (s Settings) withMeshDefaults() Settings {
	s.Mesher = cmp.Or(s.Mesher, TIN)
	if s.Seams == "" && s.Mesher != TIN && s.LODs > 1 {
		s.Seams = Skirt
	}
	s.Seams = cmp.Or(s.Seams, Lock)
	return s
}
