package export

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"terrain-editor/io/export/internal/bake"
	"terrain-editor/io/internal/picturefile"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/splat"
)

// Dressing is what lies and stands on a terrain. The zero Dressing is bare ground.
type Dressing struct {
	Cover  splat.Cover
	Drape  texture.Drape
	Props  []Prop
	Routes []Route
	Wind   Wind
	Look   *Look // may be nil
	// SeaLevel is in metres. Props float on it, and a preset's instructions give it.
	SeaLevel float64
	Water    bool // the manifest is to record a sea
}

// Wind is what props respond to.
type Wind struct {
	Speed float64 // km/h
	From  float64 // degrees clockwise from north
}

// Prop is one placed model.
type Prop struct {
	Model     string  // a file, or a name such as "builtin:tree"
	X, Z      float64 // metres
	Lift      float64 // metres above the ground
	Yaw       float64 // degrees clockwise, seen from above
	Scale     float64
	Collision string // "solid", which is the default, "walkable" or "none"
	Floats    bool   // stands the prop on [Dressing.SeaLevel] wherever the ground is lower
	Journey   Journey
}

func finite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return !(math.Abs(v) <= math.MaxFloat32) })
}

func (d Dressing) check(size image.Point) error {
	if !finite(d.Wind.Speed, d.Wind.From, d.SeaLevel) {
		return errors.New("the wind or the sea level is not a usable number")
	}
	for i, p := range d.Props {
		if !finite(p.X, p.Z, p.Lift, p.Yaw, p.Scale) || p.Scale <= 0 {
			return fmt.Errorf("prop %d, %q, has an unusable place, yaw or scale", i, p.Model)
		}
		if err := checkName("collision of a prop", p.Collision, "solid", "walkable", "none"); err != nil {
			return err
		}
	}
	return cmp.Or(d.Cover.Check(size), d.Drape.Check(), d.checkRoutes(), d.Look.entry().Check())
}

// outfit is the part of a Dressing that is exported. It is worked out on the source's samples, so that
// a fit does not change where the rules hold.
type outfit struct {
	bake.Look // without its pictures until they are loaded
	splat     bool
	colour    int // pixels along a whole patch's texture; 0 for none

	models     []copiedModel
	props      [][]standingProp // by patch; nil for none
	travellers []standingProp
}

// dress decides what the export holds of its Dressing. It reads no more than the draped image's header.
func (j *job) dress(source mesh.Surface) {
	d, o := j.Dressing, &j.outfit
	o.Ground = bake.Ground{Surface: source, Cover: d.Cover}
	o.splat = !j.NoSplat && len(d.Cover.Materials) > 0
	if j.NoColour {
		return
	}
	var draped image.Point
	if d.Drape.Path != "" && d.Drape.Opacity > 0 {
		if file, err := picturefile.Open(d.Drape.Path); err != nil {
			j.note("The draped image is left out: %v.", err)
		} else {
			o.Drape, draped = d.Drape, file.Size
		}
	}
	if len(d.Cover.Materials) == 0 {
		if o.Drape.Path == "" {
			return
		}
		if o.Drape.Opacity < 1 {
			j.note("The draped image is baked at full opacity, as no materials lie under it.")
			o.Drape.Opacity = 1
		}
	}
	o.colour = j.colourSize(draped)
}

// sourceSample returns where an exported sample, whole or not, lies among the source's along one axis.
func sourceSample(exported float64, source, covered int) float64 {
	if source == covered {
		return exported
	}
	return exported * float64(source-1) / float64(covered-1)
}

// dressingBytes guesses the size of all that dressing adds, models aside.
func (j *job) dressingBytes() int64 {
	const perMaterial, perWeight, perPixel, perProp = 3.7e6, 0.1, 1.0, 150
	o, size := &j.outfit, j.surface.Size()
	samples, bytes := float64(size.X)*float64(size.Y), 0.0
	if o.splat {
		bytes += float64(len(o.Cover.Materials)) * (perMaterial + perWeight*samples)
	}
	perCell := float64(o.colour) / float64(j.Patch)
	bytes += perPixel * samples * perCell * perCell
	if !j.NoProps {
		bytes += perProp * float64(len(j.Dressing.Props))
	}
	return int64(bytes)
}
