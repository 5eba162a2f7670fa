package export

import (
	"context"
	"image"

	"terrain-editor/io/export/internal/bake"
	"terrain-editor/io/internal/picturefile"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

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

// loadDressing reads the textures, the draped image and the models. What cannot be read gets a note.
func (j *job) loadDressing(ctx context.Context) error {
	o := &j.outfit
	if o.splat || o.colour > 0 {
		o.Sets = make([]*texture.Set, len(o.Cover.Materials))
		problems := make([]error, len(o.Sets))
		err := parallel.Each(ctx, len(o.Sets), func(_ *struct{}, i int) error {
			o.Sets[i], problems[i] = texture.Load(o.Cover.Materials[i])
			return nil
		})
		if err != nil {
			return err
		}
		for _, problem := range problems {
			if problem != nil {
				j.note("A placeholder stands for a texture of %v.", problem)
			}
		}
	}
	if o.Drape.Path != "" {
		var err error
		if o.Picture, err = texture.OpenPicture(ctx, o.Drape.Path); err != nil {
			j.note("The draped image is left out: %v.", err)
			if len(o.Sets) == 0 {
				o.colour = 0
			}
		}
	}
	if !j.NoProps {
		j.gatherProps()
	}
	return ctx.Err()
}
