package editor

import (
	"fmt"
	"slices"

	"terrain-editor/editor/internal/strict"
)

// record is a command as a recipe's step. It shares nothing that the command's maker may change,
// and holds no samples but a brush's patterns.
type record struct {
	op     string
	fields func(*strict.Writer, folder) // may be nil
}

// entry is one step on the way to a state. Entries outlive the history's steps.
type entry struct {
	previous     *entry
	record       record
	from, active int // the active layer, before the step and after it
}

// Recipe returns all that was done since the document was opened, and has not been undone, as a
// recipe to be saved in the folder dir. Run on the terrain as it was opened, and with the files that it
// names unchanged, it gives this one exactly.
func (d *Document) Recipe(dir string) ([]byte, error) {
	folder, err := newFolder(dir)
	if err != nil {
		return nil, err
	}
	var entries []*entry
	for e := d.history.journal; e != nil; e = e.previous {
		entries = append(entries, e)
	}
	var records []record
	active := d.history.firstActive
	choose := func(layer int) {
		if layer != active {
			records = append(records, layerRecord("select-layer", layer))
		}
	}
	for _, e := range slices.Backward(entries) {
		choose(e.from)
		records, active = append(records, e.record), e.active
	}
	choose(d.active)
	text := []byte("[")
	for i, r := range records {
		var w strict.Writer
		if strict.Put(&w, "op", r.op); r.fields != nil {
			r.fields(&w, folder)
		}
		step, err := w.MarshalJSON()
		if err != nil {
			return nil, fmt.Errorf("step %d (%s): %w", i+1, r.op, err)
		}
		if i > 0 {
			text = append(text, ",\n "...)
		}
		text = append(text, step...)
	}
	return append(text, "]\n"...), nil
}

// settingsRecord returns the record of an op whose fields are the members of plain settings.
func settingsRecord[T any](op string, settings T) record {
	return record{op, func(w *strict.Writer, _ folder) { strict.PutAll(w, settings) }}
}
