package editor

import (
	"context"
	"errors"
	"image"
	"math"

	"terrain-editor/editor/internal/damage"
	"terrain-editor/io/heightmap"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Repaint is a source that has been read again, ready for [Reload].
type Repaint struct {
	// Unchanged means that it is the same file with the same heights, however it was saved.
	Unchanged     bool
	Size, OldSize image.Point // of the whole source
	// Finer means that the source's size changed, and it has more detail than the terrain's samples hold.
	Finer bool
	// Misshapen means that its proportions changed, so that fitting it stretches it.
	Misshapen bool
	// FinerSize is the size to [Resample] to after reloading, to keep all its detail.
	FinerSize image.Point

	heights *mesh.Field
	link    link
}

// ReadSource returns the work of reading the source again, or another file to take its place. The
// work may run on any goroutine, and does not change the document.
func (d *Document) ReadSource(path string) func(context.Context, parallel.Progress) (*Repaint, error) {
	s := d.history.present
	return func(ctx context.Context, progress parallel.Progress) (*Repaint, error) {
		if path == "" {
			return nil, errors.New("the terrain has no source file")
		}
		read, same := s.readOther, absolute(path) == s.link.Path
		if same {
			read = s.readAgain
		}
		h, err := read(ctx, path, progress)
		if err != nil {
			return nil, err
		}
		r := &Repaint{Size: h.Heights.Size(), OldSize: s.base.Source.Size(), heights: h.Heights, link: linkOf(h)}
		if r.link.Range = s.link.Range; same {
			r.link.Scaled, r.link.Given = r.link.Scaled || s.link.Scaled, s.link.Given
		}
		// The project holds the samples it imported, which makes them the surest fingerprint.
		r.Unchanged, r.Misshapen = same && h.Heights.Equal(s.base.Source), misshapen(r.OldSize, r.Size)
		c := chainOf(s.base)
		c.fit(r.OldSize, r.Size)
		detail, working := c.turned(c.window.Size()), s.composite.Size()
		r.FinerSize = image.Pt(max(detail.X, working.X), max(detail.Y, working.Y))
		r.Finer = r.Size != r.OldSize && r.FinerSize != working
		r.link.attach(path, h.Files)
		return r, nil
	}
}

// readAgain reads the linked file as it was read before.
func (s *state) readAgain(ctx context.Context, path string, progress parallel.Progress) (*heightmap.Heightmap, error) {
	options := heightmap.Options{Reading: s.link.Reading, Progress: progress}
	if given := s.link.Given; given != [2]float64{} {
		options.Range = &mesh.Range{Low: given[0], High: given[1]}
	} else if s.link.Scaled {
		options.Range = new(s.link.heights())
	}
	h, err := heightmap.Read(ctx, path, options)
	if err != nil && s.link.Raw {
		// Without a header, only its proportions tell a file of a new size from a half-written one.
		options.RawSize, options.Progress = image.Point{}, nil
		if resized, err := heightmap.Read(ctx, path, options); err == nil && !misshapen(s.base.Source.Size(), resized.Heights.Size()) {
			return resized, nil
		}
	}
	if err == nil && !h.RealHeights && options.Range == nil {
		return s.readOther(ctx, path, nil)
	}
	return h, err
}

// readOther reads a file that may be of any kind. A first look shows which of the old settings suit it.
func (s *state) readOther(ctx context.Context, path string, progress parallel.Progress) (*heightmap.Heightmap, error) {
	old := s.link.Reading
	options := heightmap.Options{Reading: heightmap.Reading{MaxSamples: old.MaxSamples, SingleTile: old.SingleTile}, Progress: progress.Part(0, 0.5)}
	h, err := heightmap.Read(ctx, path, options)
	if _, unsure := errors.AsType[*heightmap.AmbiguousError](err); unsure && s.link.Raw {
		options.RawSize, options.RawType, options.Progress = old.RawSize, old.RawType, nil
		h, err = heightmap.Read(ctx, path, options)
	}
	if err != nil {
		return nil, err
	}
	// Headerless floats are metres, unless they lie from 0 to 1 and take the place of headerless levels.
	levels := h.Raw && h.Step == 0 && s.link.Raw && !s.link.RealHeights && h.Range.Low >= 0 && h.Range.High <= 1
	if h.RealHeights && !levels {
		return h, nil
	}
	if h.Colour {
		options.Encoding = old.Encoding
	}
	options.Range, options.Progress = new(s.link.heights()), progress.Part(0.5, 1)
	return heightmap.Read(ctx, path, options)
}

// misshapen allows for rounding, and for sizes scaled by their pixels or by their cells.
func misshapen(from, to image.Point) bool {
	differs := func(a, b image.Point) bool {
		scale := float64(max(b.X, b.Y)) / float64(max(a.X, a.Y))
		return math.Max(math.Abs(float64(a.X)*scale-float64(b.X)), math.Abs(float64(a.Y)*scale-float64(b.Y))) > max(1, scale/2)
	}
	one := image.Pt(1, 1)
	return differs(from, to) && differs(from.Sub(one), to.Sub(one))
}

// Reload puts a repainted source under the sculpting and replays the base's transforms on it. The
// range, the world size and the number of samples stay as they are.
type Reload struct{ Repaint *Repaint }

func (Reload) label() string { return "Reload source" }

func (c Reload) apply(ctx context.Context, e *edit, progress parallel.Progress) error {
	s, r := e.state, c.Repaint
	if r == nil || r.heights == nil {
		return errors.New("no source has been read")
	}
	same, linked := r.link.Path == s.link.Path, s.link.Linked
	if same && r.heights.Equal(s.base.Source) {
		return nil
	}
	steps := chainOf(s.base)
	steps.fit(s.base.Source.Size(), r.heights.Size())
	before := s.base
	source, _, err := patched(ctx, before.Source, r.heights)
	if err != nil {
		return err
	}
	s.base.Source, s.smoothed, s.link = source, nil, r.link
	s.link.Linked = linked || !same
	if steps.deterrace != nil {
		steps.deterrace = s.link.deterrace()
	}
	if err := s.replay(ctx, steps, progress.Part(0, 0.9)); err != nil {
		return err
	}
	result, changed, err := patched(ctx, before.Result, s.base.Result)
	if err != nil {
		return err
	}
	if result == s.base.Result {
		return s.reshape(ctx, progress.Part(0.9, 1))
	}
	s.base.Result = result
	return e.recompose(ctx, 0, changed)
}

// patched returns the samples of next in a field that shares its other tiles with old, and where the two differ.
// If that is more than a small part, or their sizes differ, it returns next itself.
func patched(ctx context.Context, old, next *mesh.Field) (_ *mesh.Field, changed damage.Set, err error) {
	const parts = 8 // one of them may change: its variance is then measured on the window's thread
	if old.Size() != next.Size() {
		return next, nil, nil
	}
	for _, block := range allBlocks(old) {
		if !old.EqualIn(next, block) {
			if changed.Add(block); changed.Area() > area(old.Bounds())/parts {
				return next, nil, nil
			}
		}
	}
	out := old.Snapshot()
	return out, changed, copyBlocks(ctx, out, next, changed.Blocks(out), image.Point{})
}
