package model_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"terrain-editor/io/model"
	"terrain-editor/mesh/meshtest"
)

const meta = `{"Comment": "A flag", "NodeFeatures": [
  {"Linkage": {"NodeName": "cloth", "AnnotationName": "@dis switch wind_effect", "Comment": 1},
   "FeatureData": [{"FeatureName": "ShipFlagSwitch", "Comment": "é", "WindSpeed": [5, 10], "Comment": [], "WindState": [0, 1]}, {"Comment": ""}]},
  {"Comment": "The swivel"},
  {"Linkage": {"NodeName": "", "AnnotationName": "@dis articulated_part 7872"},
   "FeatureData": [{"FeatureName": "ShipFlagDir"}]}]}`

const metaFeatures = `ShipFlagSwitch [1 2 4] {"WindSpeed":[5,10],"WindState":[0,1]}; ShipFlagDir [3] {}; `

func readMeta(t *testing.T, text string) (m *model.Model, features string) {
	t.Helper()
	files := folder(t, `"mesh": 0}`, `"mesh": 0, "children": [1, 2, 3, 4, 5]}, {"name": "cloth"}, {"extras": {"annotation": "@dis switch wind_effect"}},
		{"extras": {"annotation": "@dis articulated_part 7872"}}, {"name": "cloth", "extras": {"annotation": "@dis switch wind_effect"}}, {}`)
	files["in/square.meta"] = &fstest.MapFile{Data: []byte(text)}
	m, err := model.Read(files, "in/square.gltf")
	meshtest.Must(t, err)
	check(t, m)
	for _, f := range m.Features {
		features += fmt.Sprintf("%s %v %s; ", f.Name, f.Nodes, f.Data)
	}
	return m, features
}

func TestMetaLinksEveryMatchingNode(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(meta)
	meshtest.Must(t, err)
	for _, text := range []string{meta, "\ufeff" + strings.ReplaceAll(meta, "\n", "\r\n") + "\r\n", wide} {
		if m, got := readMeta(t, text); got != metaFeatures || len(m.Warnings) > 0 || m.Meta != "square.meta" {
			t.Errorf("got %s with %q", got, m.Warnings)
		}
	}
}

func TestMetaProblemsAreWarnings(t *testing.T) {
	change := func(old, text string) string { return strings.Replace(meta, old, text, 1) }
	for _, c := range []struct {
		text, want string
		features   int
	}{
		{meta + "\n ]\n}\n", "line 7, column 2: stray brackets", 2},
		{meta + " and more", "line 6, column 55: the text goes on", 0},
		{change(`"é",`, `"é"`), "line 3, column 69: invalid character", 0},
		{strings.ReplaceAll(change(`"é",`, `"é"`), "\n", "\r\n"), "line 3, column 69: invalid character", 0},
		{meta[:len(meta)-1] + "\n", "line 6, column 53: the text ends too soon", 0},
		{"", "line 1, column 1: the text ends too soon", 0},
		{change(`"cloth"`, `7`), "line 2, column 28: expected text in quotes in NodeName", 0},
		{"[]", "expected an object", 0},
		{change("NodeFeatures", "Nodes"), `no "NodeFeatures"`, 0},
		{change("7872", "1"), `item 3 matches no node: none has the annotation "@dis articulated_part 1"`, 2},
		{change("@dis articulated_part 7872", ""), "item 3 matches no node", 2},
		{change(`"FeatureName": "ShipFlagDir"`, `"RotDir": "CW"`), `without a "FeatureName"`, 1},
	} {
		m, _ := readMeta(t, c.text)
		if len(m.Warnings) != 1 || !strings.HasPrefix(m.Warnings[0], "square.meta: ") || !strings.Contains(m.Warnings[0], c.want) || len(m.Features) != c.features {
			t.Errorf("got %q and %d features, not %q and %d", m.Warnings, len(m.Features), c.want, c.features)
		}
	}
}

func FuzzMeta(f *testing.F) {
	f.Add(meta)
	f.Add(meta + "]}")
	f.Fuzz(func(t *testing.T, text string) {
		if m, _ := readMeta(t, text); m.Meta == "" || m.Placeholder {
			t.Fatal("the meta file kept the model from loading")
		}
	})
}

func TestStillKeepsOneStateAndAllBelowIt(t *testing.T) {
	// The scene's order is not the file's.
	source := folder(t, `"nodes": [0]`, `"nodes": [3]`, `{"name": "sign", "mesh": 0}`,
		`{"name": "calm", "children": [1]}, {"name": "limp", "mesh": 0}, {"name": "gale", "mesh": 0}, {"name": "cloth", "children": [0, 2]}`)
	source["in/square.meta"] = &fstest.MapFile{Data: []byte(`{"NodeFeatures": [{"Linkage": {"NodeName": "cloth"},
		"FeatureData": [{"FeatureName": "ShipFlagSwitch", "WindSpeed": [5, 10], "WindState": [0, 1]}]}]}`)}
	m, err := model.Read(source, "in/square.gltf")
	meshtest.Must(t, err)
	for speed, want := range map[float64]string{0: "limp", 10: "gale"} {
		data, err := m.Still(source["in/square.gltf"].Data, speed)
		meshtest.Must(t, err)
		source["in/still.gltf"] = &fstest.MapFile{Data: data}
		still, err := model.Read(source, "in/still.gltf")
		meshtest.Must(t, err)
		for _, node := range still.Nodes {
			if (node.Mesh >= 0) != (node.Name == want) {
				t.Errorf("at %g km/h node %s has mesh %d", speed, node.Name, node.Mesh)
			}
		}
	}
}
