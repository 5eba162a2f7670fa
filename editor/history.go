package editor

import "slices"

const defaultUndoBytes = 1 << 30

// step is one entry of the history.
type step struct {
	label         string
	before, after *state
	extent
	entry    *entry
	bytes    int64 // what keeping before costs beside after
	from, to revision
}

// revision names a position in the history, and outlives it. No two have the same number.
type revision int

// noRevision is what was saved when no file matches any position.
const noRevision revision = -1

type history struct {
	steps       []step
	done        int // steps[:done] can be undone and the rest redone
	present     *state
	journal     *entry // all that led to the present, forgotten steps too
	firstActive int    // the active layer before the journal's first entry
	limit       int64  // bytes

	revision, latest, saved revision
}

func newHistory(s *state, active int) history {
	return history{present: s, firstActive: active, limit: defaultUndoBytes}
}

func (h *history) modified() bool { return h.revision != h.saved }

// push makes a finished edit the present. It forgets what could be redone, and the oldest steps if they no
// longer fit; the new step stays whatever its size.
func (h *history) push(e *edit) *step {
	next := e.state
	h.latest++
	h.journal = &entry{previous: h.journal, record: e.record, from: e.from, active: e.active}
	h.steps = append(slices.Delete(h.steps, h.done, len(h.steps)), step{
		label: e.label, before: h.present, after: next, extent: e.extent, entry: h.journal,
		bytes: h.present.bytesBeside(next), from: h.revision, to: h.latest,
	})
	forget := 0
	for total := h.bytes(); total > h.limit && forget < len(h.steps)-1; forget++ {
		total -= h.steps[forget].bytes
	}
	h.steps = slices.Delete(h.steps, 0, forget)
	h.done, h.present, h.revision = len(h.steps), next, h.latest
	return &h.steps[h.done-1]
}

func (h *history) bytes() (total int64) {
	for i := range h.steps {
		total += h.steps[i].bytes
	}
	return total
}

// Undo takes back one step, and reports whether there was one. An open gesture is committed
// first, and so is the step taken back.
func (d *Document) Undo() bool {
	if d.Commit() != nil {
		return true // the failed gesture was rolled back instead
	}
	h := &d.history
	if h.done == 0 {
		return false
	}
	h.done--
	s := &h.steps[h.done]
	h.present, h.revision, h.journal = s.before, s.from, s.entry.previous
	d.cross(s, s.entry.from)
	return true
}

// Redo repeats the step last undone, and reports whether it did. It does nothing during a gesture.
func (d *Document) Redo() bool {
	h := &d.history
	if d.Editing() || h.done == len(h.steps) {
		return false
	}
	s := &h.steps[h.done]
	h.done++
	h.present, h.revision, h.journal = s.after, s.to, s.entry
	d.cross(s, s.entry.active)
	return true
}

// cross shows a present that has just gone over a step. The active layer changes only with the stack.
func (d *Document) cross(s *step, active int) {
	if s.restacked {
		d.active = active
	}
	d.working.follow(s)
	d.show(d.history.present, s.extent)
}

// History names the steps that are remembered, oldest first. The first done of them can be undone,
// and the rest redone.
func (d *Document) History() (labels []string, done int) {
	labels = make([]string, len(d.history.steps))
	for i := range labels {
		labels[i] = d.history.steps[i].label
	}
	return labels, d.history.done
}

// JumpTo undoes or redoes until so many steps of [Document.History] are done, or none is left.
// An open gesture is rolled back first.
func (d *Document) JumpTo(done int) {
	d.Rollback()
	for d.history.done > done && d.Undo() {
	}
	for d.history.done < done && d.Redo() {
	}
}

// UndoLabel names the last step committed, or is empty if none can be undone.
func (d *Document) UndoLabel() string {
	if h := &d.history; h.done > 0 {
		return h.steps[h.done-1].label
	}
	return ""
}

// RedoLabel names the step that [Document.Redo] would repeat, or is empty.
func (d *Document) RedoLabel() string {
	if h := &d.history; !d.Editing() && h.done < len(h.steps) {
		return h.steps[h.done].label
	}
	return ""
}

// UndoBytes returns the memory that the history takes beside its newest state. The oldest steps
// are forgotten to keep it within 1 GiB, but the newest always stays.
func (d *Document) UndoBytes() int64 { return d.history.bytes() }
