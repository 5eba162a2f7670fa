package export

import (
	"image"
	"slices"

	"terrain-editor/io/export/internal/drape"
	"terrain-editor/io/texture"
	"terrain-editor/mesh"
	"terrain-editor/mesh/splat"
)

// dressingRecord is what the splat maps and textures of one export were made from.
type dressingRecord struct {
	weights weightRecipe
	colours colourRecipe
	fields  []*mesh.Field // the source's heights, the flow, and each material's laid and painted shares
}

// weightRecipe is everything beside the fields that decides the weights in a file of a given name.
type weightRecipe struct {
	patches layout
	preset  Preset
	lie     drape.Ground
	spacing mesh.Spacing
	count   int
	rules   [splat.MaxMaterials]rules
}

type rules struct {
	bands     [4]splat.Band
	given     [4]bool
	paintOnly bool
}

// colourRecipe is what decides a colour texture beside the weights. A changed file loads as another Set or Picture.
type colourRecipe struct {
	size    int
	spacing mesh.Spacing
	looks   [splat.MaxMaterials]materialLook
	drape   texture.Drape
	picture *texture.Picture
}

type materialLook struct {
	set    *texture.Set
	gain   [3]float32
	metres float64
}

func (j *job) newDressingRecord() (*dressingRecord, error) {
	o, size := &j.outfit, j.outfit.Surface.Size()
	r := &dressingRecord{
		weights: weightRecipe{patches: j.patches, preset: j.Preset, lie: j.lie, spacing: o.Surface.Spacing(), count: len(o.Sets)},
		colours: colourRecipe{size: o.colour, spacing: j.surface.Spacing(), drape: o.Drape, picture: o.Picture},
	}
	if len(o.Sets) == 0 {
		return r, nil
	}
	zero, err := mesh.NewField(size.X, size.Y, 0)
	if err != nil {
		return nil, err
	}
	snapshot := func(fields []*mesh.Field, i int) *mesh.Field {
		if i >= len(fields) || fields[i] == nil {
			return zero
		}
		return fields[i].Snapshot()
	}
	r.fields = []*mesh.Field{o.Surface.Field(), snapshot([]*mesh.Field{o.Cover.Flow}, 0)}
	for i, m := range o.Cover.Materials {
		r.fields = append(r.fields, snapshot(o.Cover.Laid, i), snapshot(o.Cover.Paint, i))
		r.colours.looks[i] = materialLook{o.Sets[i], m.Gain(), m.Metres}
		rules := &r.weights.rules[i]
		rules.paintOnly = m.PaintOnly
		for k, band := range [...]*splat.Band{m.Height, m.Slope, m.Curvature, m.Flow} {
			if band != nil {
				rules.bands[k], rules.given[k] = *band, true
			}
		}
	}
	return r, nil
}

// sameWeights reports whether both records would make the same of the source's samples in region. The other may be nil.
func (r *dressingRecord) sameWeights(other *dressingRecord, region image.Rectangle) bool {
	return other != nil && r.weights == other.weights &&
		slices.EqualFunc(r.fields, other.fields, func(a, b *mesh.Field) bool { return a.EqualIn(b, region) })
}

func (r *dressingRecord) sameColours(other *dressingRecord, region image.Rectangle) bool {
	return r.sameWeights(other, region) && r.colours == other.colours
}

func (r *dressingRecord) sameTextures(other *dressingRecord, material int) bool {
	return other != nil && r.weights.preset == other.weights.preset && r.colours.looks[material] == other.colours.looks[material]
}
