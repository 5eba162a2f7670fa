package export

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"slices"
	"strings"

	"terrain-editor/io/export/internal/engine"
	"terrain-editor/io/export/internal/fit"
	"terrain-editor/mesh"
)

// Resolved is what an export of one terrain will be, once the preset has had its say.
type Resolved struct {
	// Settings has Format, Patch and LODs filled in, and no Tiles. It has Fit and Size if the terrain
	// is fitted, and TileRange if tiles hold 16-bit levels.
	Settings Settings
	Size     image.Point  // samples exported
	Spacing  mesh.Spacing // between them
	Patches  image.Point  // columns and rows
	Notes    []string     // the fit that is used, and settings that the preset overrules

	resampled image.Point // the size before padding or cropping
}

// Resolve works out an export's size, grid and range without reading the samples. If tiles would
// clip, it returns a [*RangeError].
func Resolve(surface mesh.Surface, options Options) (Resolved, error) {
	if err := options.Check(); err != nil {
		return Resolved{}, err
	}
	r := Resolved{Settings: options.Settings}
	r.applyPreset()
	if err := r.chooseSize(surface); err != nil {
		return Resolved{}, err
	}
	s := &r.Settings
	s.Tiles, s.LODs = image.Point{}, cmp.Or(s.LODs, defaultLODs)
	r.Patches = layout{cells: r.Size.Sub(image.Pt(1, 1)), side: s.Patch}.grid()
	if err := s.Check(); err != nil {
		return Resolved{}, err
	}
	if s.Format.holdsLevels() {
		s.TileRange = cmp.Or(s.TileRange, withHeadroom(surface.Range()))
		if err := checkTileRange(surface, s.TileRange); err != nil {
			return Resolved{}, err
		}
	}
	return r, nil
}

// Sizes returns, smallest first, sizes that the preset accepts for this terrain: the nearest ones, and
// some of less and more detail.
func Sizes(preset Preset, surface mesh.Surface) []image.Point {
	request, err := Settings{Preset: preset}.request(surface)
	if err != nil {
		return nil
	}
	return request.Sizes()
}

// stitched reports whether the engine takes the whole terrain as one file.
func (p Preset) stitched() bool { return p == Unreal || p == Terrain3D }

func (r *Resolved) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

var presetFormats = map[Preset][]Format{Unity: {R16}, Unreal: {PNG}, Godot: {GLB}, Terrain3D: {EXR, R16}}

// format returns the format that will be written.
func (s Settings) format() Format {
	if formats := presetFormats[s.Preset]; formats != nil && !slices.Contains(formats, s.Format) {
		return formats[0]
	}
	return cmp.Or(s.Format, GLB)
}

// applyPreset overrules the settings that the engine leaves no choice about.
func (r *Resolved) applyPreset() {
	s := &r.Settings
	asked := s.Format
	if s.Format = s.format(); asked != "" && asked != s.Format {
		r.note("The %s preset writes %s, not %s.", s.Preset, s.Format, asked)
	}
	if s.Preset == "" {
		return
	}
	if s.Normals != "" && (s.Normals == GreenDown) != (s.Preset == Unreal) {
		r.note("The normal maps have green %s, which %s reads upside down unless told to flip it.", s.Normals, s.Preset)
	}
	if s.Preset == Godot {
		if s.Scene {
			r.note("The %s preset writes a file for each patch, and its own scene.", s.Preset)
		}
		s.Scene, s.Collision = false, true
		return
	}
	if s.LODs > 1 {
		r.note("The %s preset writes one level; the engine makes the others.", s.Preset)
	}
	s.LODs = 1
	if s.Preset.stitched() {
		if s.Patch != 0 || s.Tiles != (image.Point{}) {
			r.note("The %s preset writes one file, not tiles.", s.Preset)
		}
		s.Patch, s.Tiles = 0, image.Point{}
	}
}

func (r *Resolved) chooseSize(surface mesh.Surface) error {
	s := &r.Settings
	request, err := s.request(surface)
	if err != nil {
		return err
	}
	plan, err := request.Choose()
	if errors.Is(err, fit.ErrInvalidSize) {
		var valid []string
		request.Size, request.Mode = image.Point{}, ""
		for _, size := range request.Sizes() {
			valid = append(valid, fmt.Sprintf("%dx%d", size.X, size.Y))
		}
		return fmt.Errorf("%d x %d samples do not suit this preset and grid; these do: %s", s.Size.X, s.Size.Y, strings.Join(valid, ", "))
	} else if err != nil {
		return err
	}
	switch {
	case s.Preset.stitched():
		s.Patch = max(plan.Size.X, plan.Size.Y) - 1
	case s.Preset == Unity || s.Tiles != (image.Point{}):
		s.Patch = cmp.Or(plan.Rule.Patch, plan.Rule.Unit)
	default:
		s.Patch = cmp.Or(s.Patch, defaultPatch)
	}
	r.Size, r.Spacing, r.resampled = plan.Size, plan.Spacing, plan.Resampled
	if s.Fit = Fit(plan.Mode); s.Fit != "" {
		s.Size = plan.Size
		r.describeFit(surface)
	}
	return r.Spacing.Check()
}

// request says which sizes will do.
func (s Settings) request(surface mesh.Surface) (request fit.Request, err error) {
	request = fit.Request{From: surface.Size(), Spacing: surface.Spacing(), Square: s.Preset != "", Mode: fit.Mode(s.Fit), Size: s.Size}
	size := cmp.Or(s.Size, request.Squared())
	switch {
	case s.Preset == Unity:
		request.Rules, err = engine.UnityRules(s.Patch, s.Tiles)
	case s.Preset == Unreal:
		request.Rules = engine.UnrealRules()
	case s.Preset == Terrain3D:
		request.Rules = engine.Terrain3DRules()
	case s.Tiles != (image.Point{}):
		request.Rules, err = s.tileRules(size)
	default:
		// Any size will do, so whole patches are made only on request, or for Godot from one sample short.
		patches := fit.Rule{Unit: cmp.Or(s.Patch, defaultPatch), Extra: 1}
		short := s.Preset == Godot && patches.Accepts(size.Add(image.Pt(1, 1)))
		request.Rules = []fit.Rule{{Unit: 1, Extra: 1}}
		if s.Size == (image.Point{}) && (s.Fit != "" || short) {
			request.Rules[0] = patches
		}
	}
	return request, err
}

// tileRules returns the sizes near size that make a grid of Tiles. Tiles are square, and all alike
// unless nothing asks for a fit: then the last row and column may be smaller.
func (s Settings) tileRules(size image.Point) (rules []fit.Rule, err error) {
	cells := size.Sub(image.Pt(1, 1))
	if s.Tiles.X > cells.X || s.Tiles.Y > cells.Y {
		return nil, fmt.Errorf("%d x %d samples are too few for %d x %d tiles", size.X, size.Y, s.Tiles.X, s.Tiles.Y)
	}
	// Tiles of the first side lie within the terrain, and those of the second cover it.
	within := min(cells.X/s.Tiles.X, cells.Y/s.Tiles.Y)
	covering := max((cells.X+s.Tiles.X-1)/s.Tiles.X, (cells.Y+s.Tiles.Y-1)/s.Tiles.Y)
	if s.Mesher == ROAM && s.Format.IsMesh() {
		within, covering = 1<<(bits.Len(uint(within))-1), 1<<bits.Len(uint(covering-1))
	}
	rules = []fit.Rule{{Unit: covering, Extra: 1, Count: s.Tiles}, {Unit: within, Extra: 1, Count: s.Tiles}}
	missing := s.Tiles.Mul(covering).Sub(cells)
	switch {
	case s.Fit != "" || s.Size != (image.Point{}) || max(missing.X, missing.Y) <= 1:
		return rules, nil
	case max(missing.X, missing.Y) < covering:
		return []fit.Rule{{Unit: 1, Extra: 1, Patch: covering}}, nil
	case s.Preset != "":
		return rules, nil
	}
	return nil, fmt.Errorf("%d x %d samples do not divide into %d x %d square tiles: choose other numbers, or a fit of %s, %s or %s",
		size.X, size.Y, s.Tiles.X, s.Tiles.Y, Pad, Crop, Resample)
}
