package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"terrain-editor/io/model/internal/jsontext"
)

const (
	maxMetaBytes = 1 << 20
	maxLinks     = 4096 // of a feature to a node
)

// metaFile is the JSON of a meta file. Keys that it lacks, such as Comment, are ignored.
type metaFile struct {
	NodeFeatures *[]struct {
		Linkage     *linkage
		FeatureData []map[string]json.RawMessage
	}
}

type linkage struct{ NodeName, AnnotationName string }

// loadMeta reads the meta file beside the model, if there is one.
func (m *Model) loadMeta(from *folder, modelName string) {
	name := strings.TrimSuffix(modelName, path.Ext(modelName)) + ".meta"
	if name == modelName {
		return
	}
	data, err := from.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	if err == nil {
		if m.Meta = name; !slices.Contains(m.Files, name) {
			m.Files = append(m.Files, name)
		}
		err = m.readMeta(data)
	}
	if err != nil {
		m.Features = nil
		m.warn(name, "%v; the model has no features", err)
	}
}

func (m *Model) readMeta(data []byte) error {
	if len(data) > maxMetaBytes {
		return fmt.Errorf("it is longer than %d MiB", maxMetaBytes>>20)
	}
	text := jsontext.New(data)
	decoder := json.NewDecoder(bytes.NewReader(text))
	var file metaFile
	if err := decoder.Decode(&file); err != nil {
		return text.Explain(err)
	}
	place := func(rest []byte) string { return text.Place(int64(len(text) - len(rest))) }
	const blank = " \t\r\n\x00\x1a" // old tools end a file with either of the last two
	if rest := bytes.TrimLeft(text[decoder.InputOffset():], blank); len(rest) > 0 {
		if more := bytes.TrimLeft(rest, "[]{},"+blank); len(more) > 0 {
			return fmt.Errorf("%s: the text goes on after the document has ended", place(rest))
		}
		m.warn(m.Meta, "%s: stray brackets after the document are ignored", place(rest))
	}
	if file.NodeFeatures == nil {
		return errors.New(`it has no "NodeFeatures" list`)
	}
	links := 0
	for i, entry := range *file.NodeFeatures {
		where := fmt.Sprintf("NodeFeatures item %d", i+1)
		if entry.Linkage == nil && entry.FeatureData == nil {
			continue // a comment
		}
		nodes := m.link(where, entry.Linkage)
		if len(entry.FeatureData) == 0 {
			m.warn(m.Meta, `%s has no "FeatureData"`, where)
		}
		for _, fields := range entry.FeatureData {
			if f, ok := m.feature(where, fields); ok {
				f.Nodes = nodes
				m.Features, links = append(m.Features, f), links+len(nodes)
			}
		}
		if links > maxLinks {
			return fmt.Errorf("it attaches more than %d features to nodes", maxLinks)
		}
	}
	return nil
}

// link returns every node with the linkage's name or its annotation.
func (m *Model) link(where string, to *linkage) (nodes []int) {
	if to == nil || *to == (linkage{}) {
		m.warn(m.Meta, `%s matches no node: its "Linkage" has no "NodeName" or "AnnotationName"`, where)
		return nil
	}
	for i := range m.Nodes {
		node := &m.Nodes[i]
		if to.NodeName != "" && node.Name == to.NodeName || to.AnnotationName != "" && node.Annotation == to.AnnotationName {
			nodes = append(nodes, i)
		}
	}
	if len(nodes) == 0 {
		var wanted []string
		if to.NodeName != "" {
			wanted = append(wanted, fmt.Sprintf("the name %.80q", to.NodeName))
		}
		if to.AnnotationName != "" {
			wanted = append(wanted, fmt.Sprintf("the annotation %.80q", to.AnnotationName))
		}
		m.warn(m.Meta, "%s matches no node: none has %s", where, strings.Join(wanted, " or "))
	}
	return nodes
}

func (m *Model) feature(where string, fields map[string]json.RawMessage) (f Feature, ok bool) {
	maps.DeleteFunc(fields, func(key string, _ json.RawMessage) bool { return strings.EqualFold(key, "Comment") })
	if len(fields) == 0 {
		return f, false
	}
	var err error
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if strings.EqualFold(key, "FeatureName") {
			err = json.Unmarshal(fields[key], &f.Name)
			delete(fields, key)
		}
	}
	if err != nil || f.Name == "" {
		m.warn(m.Meta, `%s has a feature without a "FeatureName" in quotes`, where)
		return f, false
	}
	f.Data, err = json.Marshal(fields)
	return f, err == nil
}

// Decode stores the feature's settings in the struct that settings points to, as encoding/json does.
func (f Feature) Decode(settings any) error { return jsontext.Reword(json.Unmarshal(f.Data, settings)) }
