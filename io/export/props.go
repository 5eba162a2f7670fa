package export

import (
	"cmp"
	"encoding/json"
	"image"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/internal/manifest"
	"terrain-editor/io/model"
)

// standingProp is a prop on the exported terrain.
type standingProp struct {
	Prop
	model int
	spot  spot
	// height is set once the ground under the prop is known.
	height float64
}

// spot is a place among the exported samples: columns east and rows south, whole or not.
type spot struct{ x, z float64 }

func (o *outfit) propsOf(patch int) []standingProp {
	if o.props == nil {
		return nil
	}
	return o.props[patch]
}

// spotAt returns where a place on the source, in metres, is exported.
func (j *job) spotAt(x, z float64) spot {
	spacing := j.outfit.Surface.Spacing()
	return spot{sourceSample(x/spacing.X, j.lie.Covered.X, j.lie.Source.X), sourceSample(z/spacing.Z, j.lie.Covered.Y, j.lie.Source.Y)}
}

// gatherProps sorts the props into patches, and reads their models in the order of first use.
func (j *job) gatherProps() {
	o, cells, grid := &j.outfit, j.patches.cells, j.patches.grid()
	numbers, outside := map[string]int{}, 0
	o.props = make([][]standingProp, j.patches.count())
	for _, p := range j.Dressing.Props {
		const slack = 1e-6 // cells
		at := j.spotAt(p.X, p.Z)
		on := spot{min(max(at.x, 0), float64(cells.X)), min(max(at.z, 0), float64(cells.Y))}
		if math.Abs(on.x-at.x)+math.Abs(on.z-at.z) > slack {
			outside++
			continue
		}
		number, known := numbers[p.Model]
		if !known {
			number = len(o.models)
			if copied, err := j.readModel(number, p.Model); err != nil {
				j.note("The props of %q are left out: %v.", p.Model, err)
				number = -1
			} else {
				o.models = append(o.models, copied)
			}
			numbers[p.Model] = number
		}
		if number >= 0 {
			if p.Journey.Route != "" {
				o.travellers = append(o.travellers, standingProp{Prop: p, model: number, spot: on})
			}
			p.Lift -= j.sink(p, on, o.models[number].foot)
			i := min(int(on.z)/j.Patch, grid.Y-1)*grid.X + min(int(on.x)/j.Patch, grid.X-1)
			o.props[i] = append(o.props[i], standingProp{Prop: p, model: number, spot: on})
		}
	}
	if outside > 0 {
		j.note("Props that stand outside the exported terrain are left out: %d of %d.", outside, len(j.Dressing.Props))
	}
}

// sink returns how far a prop settles into a slope, by the rule of the viewport's props.
func (j *job) sink(p Prop, at spot, foot model.Foot) float64 {
	spacing := j.surface.Spacing()
	origin := mgl64.Vec3{at.x * spacing.X, 0, at.z * spacing.Z}
	origin[1], _ = j.surface.Ground(origin[0], origin[2])
	if p.Lift != 0 || p.Collision == "walkable" || p.Floats && origin[1] <= j.Dressing.SeaLevel {
		return 0
	}
	return foot.Sink(j.surface.Ground, origin, p.Yaw, p.Scale)
}

func spotsOf(props []standingProp) (spots []spot) {
	for _, p := range props {
		spots = append(spots, p.spot)
	}
	return spots
}

// groundAt returns the height of the piece's surface at each spot, all of which lie on it.
func (p *piece) groundAt(spots []spot) []float64 {
	if len(spots) == 0 {
		return nil
	}
	heights, inside, order := make([]float64, len(spots)), make([]float64, len(spots)), make([]int, len(spots))
	for i := range order {
		order[i], inside[i] = i, math.Inf(-1)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(spots[a].x, spots[b].x) })
	for corners := range slices.Chunk(p.Surface.Indices, 3) {
		a, b, c := p.samples[corners[0]], p.samples[corners[1]], p.samples[corners[2]]
		first, _ := slices.BinarySearchFunc(order, float64(min(a.X, b.X, c.X)), func(i int, west float64) int { return cmp.Compare(spots[i].x, west) })
		for _, i := range order[first:] {
			s := spots[i]
			if s.x > float64(max(a.X, b.X, c.X)) {
				break
			}
			// Rounding may leave a spot on an edge just outside both triangles, so the nearest takes it.
			shares := [3]float64{s.leftOf(b, c), s.leftOf(c, a), s.leftOf(a, b)}
			if least := min(shares[0], shares[1], shares[2]); least > inside[i] {
				inside[i], heights[i] = least, 0
				for k, share := range shares {
					heights[i] += share / (shares[0] + shares[1] + shares[2]) * float64(p.Surface.Vertices[corners[k]].Position[1])
				}
			}
		}
	}
	return heights
}

// leftOf returns twice the area of the triangle from an edge to s, which is positive if that faces up.
func (s spot) leftOf(from, to image.Point) float64 {
	return float64(to.Y-from.Y)*(s.x-float64(from.X)) - float64(to.X-from.X)*(s.z-float64(from.Y))
}

// writeProps stands the i-th patch's props on its finest mesh, or without meshes on its samples, and stores them.
func (w *wardrobe) writeProps(store storeFile, i int, meshes *meshRecord, entry *manifest.Patch) error {
	props, spacing, text := w.outfit.props[i], w.surface.Spacing(), []byte("[")
	for n := range props {
		p := &props[n]
		if meshes != nil {
			p.height = meshes.patches[i].grounds[n]
		} else {
			p.height, _ = w.surface.Ground(p.spot.x*spacing.X, p.spot.z*spacing.Z)
		}
		line, err := json.Marshal(w.propEntry(p))
		if err != nil {
			return err
		}
		if n > 0 {
			text = append(text, ',')
		}
		text = append(append(text, '\n'), line...)
	}
	entry.Props = w.slicer.name("props", w.patches.index(i), "json")
	return store(entry.Props, false, func(file io.Writer) error {
		_, err := file.Write(append(text, "\n]\n"...))
		return err
	})
}

func (j *job) propEntry(p *standingProp) manifest.Prop {
	spacing, offset, base := j.surface.Spacing(), j.placement.offset, p.height
	if p.Floats {
		base = max(base, j.Dressing.SeaLevel)
	}
	return manifest.Prop{
		Model: p.model, Position: [3]float64{p.spot.x*spacing.X + offset[0], base + p.Lift, p.spot.z*spacing.Z + offset[2]},
		Yaw: p.Yaw, Scale: p.Scale, Collision: cmp.Or(p.Collision, "solid"), Lift: p.Lift, Floats: p.Floats, Travels: p.Journey.Route != "",
	}
}
