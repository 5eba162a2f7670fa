package editor

import (
	"context"
	"slices"

	"terrain-editor/editor/props"
	"terrain-editor/io/model"
	"terrain-editor/io/texture"
)

// warn adds to the document's warnings those that it does not have yet.
func (c *cooking) warn(warnings ...string) {
	for _, warning := range warnings {
		if !slices.Contains(c.warnings, warning) {
			c.warnings = append(slices.Clip(c.warnings), warning)
		}
	}
}

// tryFiles warns of the models and pictures that a command names, if they cannot be read. That is no
// error, since a document holds only their names and they may be made later.
func (c *cooking) tryFiles(ctx context.Context, command Command) error {
	switch command := command.(type) {
	case SetMaterials:
		for _, m := range command.Materials {
			if _, err := texture.Load(m); err != nil {
				c.warn(err.Error())
			}
		}
	case SetDrape:
		if path := command.Drape.Path; path != "" {
			if _, err := texture.OpenPicture(ctx, path); err != nil && ctx.Err() == nil {
				c.warn(err.Error())
			}
		}
	case AddProps:
		c.tryPlacements(command.Placements)
	case SetProps:
		c.tryPlacements(command.Placements)
	case ScatterProps:
		for _, name := range command.Brush.Models {
			c.tryModel(name)
		}
	}
	return ctx.Err()
}

func (c *cooking) tryPlacements(placements []props.Placement) {
	for i := range placements {
		c.tryModel(placements[i].Model)
	}
}

func (c *cooking) tryModel(name string) {
	if c.models[name] {
		return
	}
	c.models[name] = true
	if m, err := model.Load(name); err != nil {
		c.warn(err.Error())
	} else {
		c.warn(m.Warnings...)
	}
}
