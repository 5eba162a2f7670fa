package stream

import (
	"errors"
	"fmt"
	"image"
	"slices"
)

const (
	// slowSeconds is how long a load may take before it is reported, and stops holding up others.
	slowSeconds  = 3
	mostMessages = 20
)

// reporter gives one message for a patch, and one for a cause that many patches share.
type reporter struct {
	told        []problem
	waitingLong bool // some load was slow in the last frame
	silent      bool
}

type problem struct {
	index image.Point
	cause string
}

func (m *Manager) report(index image.Point, err error) {
	cause := err.Error()
	switch {
	case m.silent || slices.ContainsFunc(m.told, func(p problem) bool { return p.index == index || p.cause == cause }):
	case len(m.told) == mostMessages:
		m.frame.Messages, m.silent = append(m.frame.Messages, "More patches have problems; terrain-editor verify lists those of an export."), true
	default:
		m.told = append(m.told, problem{index, cause})
		m.frame.Messages = append(m.frame.Messages, fmt.Sprintf("Patch %d, %d: %s.", index.X, index.Y, cause))
	}
}

var errSlow = errors.New("it is slow to load")

// reportSlow names the first of any number of loads that are slow together.
func (m *Manager) reportSlow(index image.Point) {
	if m.waitingLong {
		return
	}
	m.waitingLong = true
	if m.report(index, errSlow); len(m.told) > 0 && m.told[len(m.told)-1].cause == errSlow.Error() {
		m.told[len(m.told)-1].cause = "" // a later spell of slowness is news
	}
}
