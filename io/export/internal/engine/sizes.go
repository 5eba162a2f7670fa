package engine

import (
	"fmt"
	"image"

	"terrain-editor/io/export/internal/fit"
)

// UnityRules returns the sizes that are whole tiles. Either patch or tiles may fix the grid.
func UnityRules(patch int, tiles image.Point) (rules []fit.Rule, err error) {
	const least, most = 32, 4096
	for cells := most; cells >= least; cells /= 2 {
		rule := fit.Rule{Unit: cells, Extra: 1, Count: tiles}
		if patch == 0 && tiles == (image.Point{}) {
			// Each tile is an object to paint and manage, so unasked there are few.
			if cells < most {
				rule.Most = 8
			}
			rule.Penalty = 0.02 * float64(len(rules))
		}
		if patch == 0 || patch == cells {
			rules = append(rules, rule)
		}
	}
	if rules == nil {
		return nil, fmt.Errorf("a Unity tile has a power of two from %d to %d cells a side, not %d", least, most, patch)
	}
	return rules, nil
}

// landscapeComponent is a way to build an Unreal landscape.
type landscapeComponent struct {
	Quads, Sections int // along a side of a section, and of a component
	penalty         float64
}

// landscapeComponents starts with the ones that Epic recommends.
var landscapeComponents = []landscapeComponent{
	{63, 2, 0}, {127, 2, 0.07}, {63, 1, 0.1}, {255, 2, 0.14}, {127, 1, 0.2}, {255, 1, 0.2},
	{31, 2, 0.3}, {31, 1, 0.3}, {15, 2, 0.3}, {15, 1, 0.3}, {7, 2, 0.3}, {7, 1, 0.3},
}

func (c landscapeComponent) rule() fit.Rule {
	return fit.Rule{Unit: c.Quads * c.Sections, Extra: 1, Most: 32, Penalty: c.penalty}
}

// UnrealRules returns the sizes that are whole components, 32 x 32 at most.
func UnrealRules() (rules []fit.Rule) {
	for _, c := range landscapeComponents {
		rules = append(rules, c.rule())
	}
	return rules
}

// Terrain3DRules returns the sizes that are whole regions, which share no samples. Sixteen
// regions fit east and south of the origin.
func Terrain3DRules() (rules []fit.Rule) {
	for i, side := range []int{256, 512, 1024, 2048, 128, 64} {
		rules = append(rules, fit.Rule{Unit: side, Most: 16, Penalty: 0.03 * float64(i)})
	}
	return rules
}
