package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"slices"

	"terrain-editor/io/model/internal/jsontext"
)

// WithoutMeshes returns a glTF or GLB file in which some nodes draw nothing. All else is kept,
// and so every index holds.
func WithoutMeshes(data []byte, nodes []int) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte("glTF")) {
		return strip(data, nodes)
	}
	text, bin, err := chunks(data)
	if err == nil {
		text, err = strip(text, nodes)
	}
	if err != nil {
		return nil, err
	}
	chunk := func(kind string, body []byte, padding byte) []byte {
		pad := bytes.Repeat([]byte{padding}, -len(body)&3)
		return slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(len(body)+len(pad))), []byte(kind), body, pad)
	}
	const header = 12 // the last four bytes of which are the file's length
	file := slices.Concat(data[:header], chunk("JSON", text, ' '))
	if bin != nil {
		file = append(file, chunk("BIN\x00", bin, 0)...)
	}
	binary.LittleEndian.PutUint32(file[header-4:], uint32(len(file)))
	return file, nil
}

func strip(text []byte, nodes []int) ([]byte, error) {
	type object = map[string]json.RawMessage
	var (
		document object
		all      []object
	)
	err := json.Unmarshal(bytes.TrimRight(jsontext.New(text), "\x00"), &document)
	if err == nil {
		err = json.Unmarshal(document["nodes"], &all)
	}
	if err != nil {
		return nil, err
	}
	for _, index := range nodes {
		node, err := Item(all, index, "node")
		if err != nil {
			return nil, err
		}
		for _, key := range []string{"mesh", "skin", "weights"} { // the last two need the first
			delete(*node, key)
		}
	}
	if document["nodes"], err = json.Marshal(all); err != nil {
		return nil, err
	}
	return json.Marshal(document)
}
