package props

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrain-editor/io/model"
)

// Feature moves one node of one prop, and holds whatever it must remember to do so.
type Feature interface {
	// Tick is called once when the prop appears and then each frame. It reports whether it changed the joint.
	Tick(now *Moment, joint *Joint) (changed bool)
}

// Moment is what a prop feels in one frame.
type Moment struct {
	Seconds  float64 // since the last tick; may be zero
	Wind     Wind
	Air      mgl64.Vec2 // Wind.Velocity()
	Velocity mgl64.Vec2 // the prop's own, east and south
	Yaw      float64    // the bearing that the prop faces
}

// Joint is how a node, with all below it, differs from the file. Features on one node share it.
type Joint struct {
	Child int // the only one of the node's children that is shown; -1 for all
	// Aimed turns the node about the vertical through its origin, until it is Aim degrees
	// clockwise from where the file has it, whatever is aimed above it.
	Aimed bool
	Aim   float64
	// Spin is degrees anticlockwise, seen from the tip of Axis, which is in the node's own space.
	Spin float64
	Axis mgl32.Vec3
}

// Constructor reads a feature's settings for one node of a model. The function that it returns is
// called for each prop. After an error, which becomes a warning, the model loads without the feature.
type Constructor func(Setup) (start func() Feature, err error)

// Setup is what a [Constructor] works from.
type Setup struct {
	Model *model.Model
	Node  int
	// Warn reports a problem that the feature can live with.
	Warn func(format string, args ...any)

	source model.Feature
}

// Decode stores the feature's settings in the struct that settings points to, as encoding/json
// does, and warns of any that the struct lacks.
func (s Setup) Decode(settings any) error {
	if err := s.source.Decode(settings); err != nil {
		return err
	}
	target := reflect.TypeOf(settings).Elem()
	var given map[string]json.RawMessage
	if err := s.source.Decode(&given); err != nil || target.Kind() != reflect.Struct {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if !slices.ContainsFunc(reflect.VisibleFields(target), func(f reflect.StructField) bool {
			tag, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			return strings.EqualFold(key, tag) || tag == "" && strings.EqualFold(key, f.Name)
		}) {
			s.Warn("the setting %.60q is unknown", key)
		}
	}
	return nil
}

var registry = struct {
	sync.RWMutex
	constructors map[string]Constructor
}{constructors: map[string]Constructor{
	"WindSwitch":     newWindSwitch,
	"WindDir":        newWindDir,
	"WindRot":        newWindRot,
	"ShipFlagSwitch": newShipFlagSwitch,
	"ShipFlagDir":    newShipFlagDir,
}}

// Register gives a FeatureName its constructor, in place of any that it had, for models that a
// [World] loads from now on.
func Register(name string, build Constructor) {
	if build == nil {
		panic("props: no constructor for the feature " + name)
	}
	registry.Lock()
	defer registry.Unlock()
	registry.constructors[name] = build
}

func constructor(name string) (Constructor, error) {
	registry.RLock()
	defer registry.RUnlock()
	if build, ok := registry.constructors[name]; ok {
		return build, nil
	}
	known := slices.Sorted(maps.Keys(registry.constructors))
	return nil, fmt.Errorf("the feature %.60q is unknown: the features are %s", name, strings.Join(known, ", "))
}
