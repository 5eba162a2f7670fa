package editor

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"terrain-editor/io/project"
	"terrain-editor/mesh/parallel"
	"terrain-editor/mesh/splat"
)

// Losses says what [OpenOptions.Salvage] could not save, a sentence each.
func (d *Document) Losses() []string { return slices.Clone(d.losses) }

// salvageProject mends what the file alone cannot.
func salvageProject(ctx context.Context, path string, progress parallel.Progress) (p *project.Project, losses []string, err error) {
	salvaged, err := project.Salvage(ctx, path, progress.Part(0, 0.7))
	if err != nil {
		return nil, nil, err
	}
	if p, losses = salvaged.Project, salvaged.Losses; salvaged.Replay {
		s := state{base: p.Base}
		if err := s.replay(ctx, chainOf(p.Base), progress.Part(0.7, 1)); err != nil {
			return nil, nil, err
		}
		p.Base = s.base
	}
	// Paint is kept only for materials that exist.
	materials, painted := splat.Defaults(p.Range, p.Range.Low), false
	for m, paint := range p.Paint {
		for painted = painted || paint != nil; paint != nil && len(materials) <= m; {
			materials = append(materials, splat.Material{Name: fmt.Sprintf("Material %d", len(materials)+1), Metres: 1, PaintOnly: true})
		}
	}
	if painted && p.Materials == nil {
		losses = append(losses, "the paint is kept, on default materials")
		p.Materials, err = json.Marshal(materialsSection{Materials: materials})
	}
	return p, losses, err
}
