package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"terrain-editor/io/model/internal/gltf"
)

// SwitchSettings is what the features WindSwitch and ShipFlagSwitch have in a meta file.
type SwitchSettings struct {
	WindSpeed []*float64
	WindState []*float64 // scripts often write a whole number as 2.0
}

// Switch picks one of a node's children by the speed of the wind.
type Switch struct {
	calm  int    // below every speed
	rungs []rung // slowest first
}

type rung struct {
	speed float64
	child int
}

// NewSwitch tells warn of the problems that it can live with.
func NewSwitch(node *Node, settings SwitchSettings, warn func(format string, args ...any)) (*Switch, error) {
	speeds, children := settings.WindSpeed, settings.WindState
	count := min(len(speeds), len(children))
	if count == 0 {
		return nil, errors.New(`it needs the lists "WindSpeed" and "WindState"`)
	}
	if slices.Contains(speeds, nil) || slices.Contains(children, nil) {
		return nil, errors.New("WindSpeed and WindState must hold numbers, not null")
	}
	if len(speeds) != len(children) {
		warn("WindSpeed has %d items and WindState has %d, so the first %d are used", len(speeds), len(children), count)
	}
	if len(node.Children) == 0 {
		return nil, fmt.Errorf("node %.60q has no children to switch between", node.Name)
	}
	s := &Switch{}
	for i, state := range children[:count] {
		child := int(min(max(*state, 0), float64(len(node.Children)-1)))
		if float64(child) != *state {
			warn("node %.60q has states 0 to %d, so %d stands in for %g", node.Name, len(node.Children)-1, child, *state)
		}
		s.rungs = append(s.rungs, rung{*speeds[i], child})
	}
	s.calm = s.rungs[0].child
	slices.SortStableFunc(s.rungs, func(a, b rung) int { return cmp.Compare(a.speed, b.speed) })
	return s, nil
}

// Child returns the place among the node's children of the one that shows in a wind of so many km/h.
func (s *Switch) Child(speed float64) int {
	const rounding = 1e-9
	child := s.calm
	for _, r := range s.rungs {
		if speed+rounding < r.speed {
			break
		}
		child = r.child
	}
	return child
}

// Still takes the bytes of the model's own file, and returns a file in which each switch has meshes only
// in its state for a wind of so many km/h. That suits programs that read no meta file. It returns
// nil if the switches hide nothing.
func (m *Model) Still(file []byte, speed float64) ([]byte, error) {
	shown := map[int]int{} // the child of each node that has a switch
	for _, f := range m.Features {
		var settings SwitchSettings
		if f.Name != "WindSwitch" && f.Name != "ShipFlagSwitch" || f.Decode(&settings) != nil {
			continue
		}
		for _, node := range f.Nodes {
			if s, err := NewSwitch(&m.Nodes[node], settings, func(string, ...any) {}); err == nil {
				shown[node] = m.Nodes[node].Children[s.Child(speed)]
			}
		}
	}
	var bare []int
	hidden := make([]bool, len(m.Nodes))
	for i, node := range m.Nodes {
		child, switched := shown[node.Parent]
		if hidden[i] = switched && child != i || node.Parent >= 0 && hidden[node.Parent]; hidden[i] {
			bare = append(bare, node.source)
		}
	}
	if bare == nil {
		return nil, nil
	}
	return gltf.WithoutMeshes(file, bare)
}
