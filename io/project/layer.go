package project

import (
	"encoding/json"
	"errors"
	"fmt"

	"terrain-editor/mesh"
)

// MaxLayers is the most layers that a project holds.
const MaxLayers = 256

// Layer is one layer of the stack. Its JSON is the section "layer/N".
type Layer struct {
	Name    string  `json:"name"`
	Hidden  bool    `json:"hidden,omitzero"`
	Locked  bool    `json:"locked,omitzero"`
	Opacity float64 `json:"opacity"` // 0 to 1
	// Paths is a list. A layer that has it has no grids.
	Paths json.RawMessage `json:"paths,omitzero"`
	// A sculpt layer gives below*(1-Opacity*Coverage) + Opacity*Offset.
	Offset   *mesh.Field `json:"-"`
	Coverage *mesh.Field `json:"-"`
	// A layer made by erosion also has both of these.
	Flow    *mesh.Field `json:"-"`
	Deposit *mesh.Field `json:"-"`
}

func layerSection(index int) string { return fmt.Sprintf("layer/%d", index) }

func (l *Layer) grids(index int) []grid {
	if l.Paths != nil {
		return nil
	}
	name := layerSection(index)
	return []grid{
		{name + "/offset", &l.Offset, false}, {name + "/coverage", &l.Coverage, false},
		{name + "/flow", &l.Flow, true}, {name + "/deposit", &l.Deposit, true},
	}
}

func (l *Layer) check() error {
	switch {
	case !(l.Opacity >= 0 && l.Opacity <= 1):
		return fmt.Errorf("its opacity %g is not between 0 and 1", l.Opacity)
	case (l.Flow == nil) != (l.Deposit == nil):
		return errors.New("it has only one of flow and deposit")
	}
	return nil
}

func checkLayerCount(count int) error {
	if count < 0 || count > MaxLayers {
		return fmt.Errorf("%d layers is not between 0 and %d", count, MaxLayers)
	}
	return nil
}
