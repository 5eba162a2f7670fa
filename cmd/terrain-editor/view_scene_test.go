//go:build cgo

package main

import (
	"reflect"
	"testing"

	"terrain-editor/editor"
	"terrain-editor/io/tileset"
	"terrain-editor/mesh"
)

func TestTheViewerTakesItsSceneFromTheExport(t *testing.T) {
	layout := tileset.Layout{Heights: mesh.Range{High: 100}}
	want := editor.DefaultScene(layout.Heights)
	check := func() {
		t.Helper()
		if got := sceneOf(layout); !reflect.DeepEqual(got, want) {
			t.Errorf("the look %+v gives %+v, want %+v", layout.Look, got, want)
		}
	}
	check()
	layout.Look, want.SunAzimuth, want.SunElevation, want.Haze = &tileset.Look{SunAzimuth: 10, SunElevation: 20, Haze: 1}, 10, 20, 1
	check()
	layout.Look.Ramp, want.Ramp = []tileset.RampStop{{Position: 0.5}}, []editor.RampStop{{Position: 0.5}}
	check()
}
