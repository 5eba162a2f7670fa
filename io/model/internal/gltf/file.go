package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terrain-editor/io/model/internal/jsontext"
)

// File is a document and the bytes that it refers to.
type File struct {
	Document
	fetch     func(uri string) ([]byte, error)
	chunk     []byte // of a GLB file
	buffers   map[int][]byte
	accessors map[int]*Accessor
	replaced  int // sparse values checked so far
}

const (
	maxJSONBytes = 256 << 20
	// maxItems bounds the objects and list items in the JSON, each of which takes far more memory than text.
	maxItems = 2 << 20
)

// Parse reads a glTF or GLB file. It calls fetch later, for the buffers that are needed.
func Parse(data []byte, fetch func(uri string) ([]byte, error)) (*File, error) {
	f := &File{fetch: fetch, buffers: map[int][]byte{}, accessors: map[int]*Accessor{}}
	var err error
	if bytes.HasPrefix(data, []byte("glTF")) {
		if data, f.chunk, err = chunks(data); err != nil {
			return nil, err
		}
	}
	if len(data) > maxJSONBytes {
		return nil, fmt.Errorf("its JSON is longer than %d MiB", maxJSONBytes>>20)
	}
	text := jsontext.New(data)
	switch {
	case bytes.HasPrefix(text, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer: run git lfs pull")
	case !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")):
		return nil, errors.New("it is not a glTF or GLB file")
	case bytes.Count(text, []byte(",")) > maxItems:
		return nil, fmt.Errorf("its JSON has more than %d items", maxItems)
	}
	// Some exporters pad the chunk with zeros.
	err = json.Unmarshal(bytes.TrimRight(text, "\x00"), &f.Document)
	if version := f.Asset.Version; version != "" && !strings.HasPrefix(version, "2.") {
		return nil, fmt.Errorf("it is glTF %.20q, and only 2.0 is read", version)
	}
	if err != nil {
		return nil, text.Explain(err)
	}
	return f, f.supported()
}

var extensions = []string{
	"KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_unlit",
	"KHR_materials_pbrSpecularGlossiness", "EXT_texture_webp",
}

func (f *File) supported() error {
	if f.Asset.Version == "" {
		return errors.New("it is not a glTF file: it has no asset.version")
	}
	if least := f.Asset.MinVersion; least != "" && least != "2.0" {
		return fmt.Errorf("it needs glTF %.20q, and only 2.0 is read", least)
	}
	for _, name := range f.ExtensionsRequired {
		if slices.Contains(extensions, name) {
			continue
		}
		advice := "export the model without it"
		if strings.HasSuffix(name, "_compression") || name == "KHR_texture_basisu" {
			advice = "export the model without compression"
		}
		return fmt.Errorf("it requires the extension %.60q, which is not supported: %s", name, advice)
	}
	return nil
}

// chunks splits a GLB file.
func chunks(data []byte) (text, bin []byte, err error) {
	const header, chunkHeader = 12, 8
	number := func(at int) int64 { return int64(binary.LittleEndian.Uint32(data[at:])) }
	switch {
	case len(data) < header:
		return nil, nil, errors.New("it is cut short")
	case number(4) != 2:
		return nil, nil, fmt.Errorf("it is GLB version %d, and only 2 is read", number(4))
	case number(8) > int64(len(data)):
		return nil, nil, fmt.Errorf("it is cut short: %d of %d bytes are there", len(data), number(8))
	}
	end := int(number(8))
	for at := header; at+chunkHeader <= end; {
		length, kind := number(at), string(data[at+4:at+chunkHeader])
		if at += chunkHeader; length > int64(end-at) {
			return nil, nil, fmt.Errorf("its %q chunk runs past the end", kind)
		}
		body := data[at : at+int(length)]
		if at += len(body); kind == "JSON" && text == nil {
			text = body
		} else if kind == "BIN\x00" && bin == nil {
			bin = body
		}
	}
	if text == nil {
		return nil, nil, errors.New("it has no JSON chunk")
	}
	return text, bin, nil
}

func (f *File) buffer(index int) ([]byte, error) {
	if data, ok := f.buffers[index]; ok {
		return data, nil
	}
	b, err := Item(f.Buffers, index, "buffer")
	if err != nil {
		return nil, err
	}
	var data []byte
	if b.URI != "" {
		if data, err = f.fetch(b.URI); err != nil {
			return nil, err
		}
	} else if index == 0 {
		data = f.chunk
	}
	if b.ByteLength < 0 || b.ByteLength > len(data) {
		return nil, fmt.Errorf("buffer %d has %d of its %d bytes", index, len(data), b.ByteLength)
	}
	f.buffers[index] = data[:b.ByteLength]
	return f.buffers[index], nil
}

// View returns the bytes of a buffer view.
func (f *File) View(index int) ([]byte, error) {
	v, err := Item(f.BufferViews, index, "buffer view")
	if err != nil {
		return nil, err
	}
	data, err := f.buffer(v.Buffer)
	if err != nil {
		return nil, err
	}
	if v.ByteOffset < 0 || v.ByteLength < 0 || v.ByteLength > len(data)-v.ByteOffset {
		return nil, fmt.Errorf("buffer view %d lies outside its buffer", index)
	}
	return data[v.ByteOffset:][:v.ByteLength], nil
}
