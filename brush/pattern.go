package brush

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"terrain-editor/brush/internal/picture"
	"terrain-editor/mesh"
)

// Pattern is an immutable grey picture, from 0 to 1, for a footprint or a stamp.
// In JSON it is its name: that of a built-in pattern, or the path of a file.
type Pattern struct {
	name    string
	picture func() *picture.Picture // nil until a file's pattern is loaded
}

// NewPattern returns the samples of f as a pattern, with the lowest at 0 and the highest at 1.
// More than 4097 samples a side are resampled to that.
func NewPattern(name string, f *mesh.Field) (*Pattern, error) {
	if name == "" {
		return nil, errors.New("a pattern needs a name")
	}
	p, err := picture.FromField(f)
	if err != nil {
		return nil, err
	}
	return &Pattern{name, func() *picture.Picture { return p }}, nil
}

var footprints, stamps = builtIn(picture.Footprints), builtIn(picture.Stamps)

func builtIn(designs []picture.Design) (patterns []*Pattern) {
	for _, design := range designs {
		patterns = append(patterns, &Pattern{design.Name, sync.OnceValue(design.Draw)})
	}
	return patterns
}

// Footprints returns the built-in footprints. Each is drawn when it is first used.
func Footprints() []*Pattern { return slices.Clone(footprints) }

// Stamps returns the built-in stamps. Each is drawn when it is first used.
func Stamps() []*Pattern { return slices.Clone(stamps) }

// Builtin returns the built-in footprint or stamp of this name, or nil.
func Builtin(name string) *Pattern {
	for _, p := range slices.Concat(footprints, stamps) {
		if p.name == name {
			return p
		}
	}
	return nil
}

// Name returns the name that the pattern was made with.
func (p *Pattern) Name() string { return p.name }

// Loaded reports whether the pattern has its picture. One decoded from the path of a file has only
// its name, and must be replaced by a [NewPattern] before a stroke can use it.
func (p *Pattern) Loaded() bool { return p.picture != nil }

// At returns the value at u eastwards and v southwards, each 0 to 1.
func (p *Pattern) At(u, v float64) float64 {
	if !p.Loaded() {
		return 0
	}
	return float64(p.picture().Finest().At(float32(u), float32(v)))
}

// Aspect returns the width over the depth. A stroke lays the longer side across the brush.
func (p *Pattern) Aspect() float64 {
	if !p.Loaded() {
		return 1
	}
	return p.picture().Aspect()
}

// MarshalText returns the pattern's name.
func (p *Pattern) MarshalText() ([]byte, error) { return []byte(p.name), nil }

// UnmarshalText makes a new Pattern the built-in one of this name, or else one that is not
// [Pattern.Loaded].
func (p *Pattern) UnmarshalText(name []byte) error {
	switch {
	case len(name) == 0:
		return errors.New("a pattern needs a name")
	case p.name != "": // others may share it
		return fmt.Errorf("pattern %q cannot be changed into %q", p.name, name)
	}
	p.name = string(name)
	if builtin := Builtin(p.name); builtin != nil {
		p.picture = builtin.picture
	}
	return nil
}

func (p *Pattern) check(role string) error {
	if p != nil && p.name == "" {
		return fmt.Errorf("%s has no name", role)
	}
	return nil
}

// checkLoaded returns an error if p is only a name.
func (p *Pattern) checkLoaded(role string) error {
	if p != nil && !p.Loaded() {
		return fmt.Errorf("%s %q is not built in, and has not been loaded", role, p.name)
	}
	return nil
}
