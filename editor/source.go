package editor

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"terrain-editor/editor/internal/repair"
	"terrain-editor/io/heightmap"
	"terrain-editor/io/project"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
)

// Source describes the heightmap under a document, as it was when last read.
type Source struct {
	Path    string   // absolute; empty if the ground came from no file
	Files   []string // all that were read, such as a set of tiles: what to [Watch]
	Linked  bool     // whether saves of those files should be followed
	Reading heightmap.Reading
	Assumed []string // a sentence each
	Voids   int      // samples without data, which were filled
	// Terraced means that the slopes show steps, and have not been de-terraced.
	Terraced bool
	// RealHeights, Colour, Raw and Suggested are those of [heightmap.Heightmap].
	RealHeights, Colour, Raw bool
	Suggested                heightmap.Encoding
}

// link is what a state knows of its base's source. With relative paths, it is a project's section.
type link struct {
	Path        string             `json:"path,omitzero"`
	Files       []string           `json:"files,omitzero"`
	Linked      bool               `json:"linked,omitzero"`
	Reading     heightmap.Reading  `json:"reading,omitzero"`
	Range       [2]float64         `json:"height_range"`         // of the source's samples, before any transform
	Scaled      bool               `json:"scaled,omitzero"`      // Range was put on the file, not taken from it
	Given       [2]float64         `json:"given_range,omitzero"` // what real heights were read with, which may differ from Range
	Step        float64            `json:"step,omitzero"`
	Terraced    bool               `json:"terraced,omitzero"`
	Assumed     []string           `json:"assumed,omitzero"`
	Voids       int                `json:"voids,omitzero"`
	RealHeights bool               `json:"real_heights,omitzero"`
	Colour      bool               `json:"colour,omitzero"`
	Raw         bool               `json:"raw,omitzero"`
	Suggested   heightmap.Encoding `json:"suggested,omitzero"`
}

// Source returns a copy of what is known about the base's file.
func (d *Document) Source() Source {
	l := d.state.link
	if l.Reading.NoData != nil {
		l.Reading.NoData = new(*l.Reading.NoData)
	}
	return Source{
		Path: l.Path, Files: slices.Clone(l.Files), Linked: l.Linked, Reading: l.Reading, Assumed: slices.Clone(l.Assumed),
		Voids: l.Voids, Terraced: l.Terraced && chainOf(d.state.base).deterrace == nil,
		RealHeights: l.RealHeights, Colour: l.Colour, Raw: l.Raw, Suggested: l.Suggested,
	}
}

// SetLinked says whether saves of the source should be followed. It needs a source.
type SetLinked struct{ Linked bool }

func (c SetLinked) label() string {
	if c.Linked {
		return "Link source"
	}
	return "Unlink source"
}

func (c SetLinked) apply(_ context.Context, e *edit, _ parallel.Progress) error {
	if c.Linked && e.state.link.Path == "" {
		return errors.New("the terrain has no source file to link to")
	}
	e.state.link.Linked = c.Linked
	return nil
}

// linkOf describes a heightmap, but for its files.
func linkOf(h *heightmap.Heightmap) link {
	l := link{
		Reading: h.Reading, Range: pairOf(h.Range), Scaled: !h.RealHeights, Step: h.Step, Assumed: h.Assumed, Voids: h.Voids,
		RealHeights: h.RealHeights, Colour: h.Colour, Raw: h.Raw, Suggested: h.Suggested,
	}
	l.findTerraces(h.Heights)
	return l
}

func (l *link) findTerraces(source *mesh.Field) {
	// A deep file may hold an 8-bit picture. Steps higher than that picture's were meant.
	found, greyLevel := repair.Step(source), l.heights().Span()/255
	if l.Step == 0 || found > 2*l.Step && found < 1.01*greyLevel && repair.Terraced(source, found) {
		l.Step = found
	}
	l.Terraced = repair.Terraced(source, l.Step)
}

func isAboutTerraces(warning string) bool { return strings.Contains(warning, "terrace") }

func (l *link) deterrace() *project.Deterrace {
	if l.RealHeights && !l.Scaled {
		return &project.Deterrace{Step: l.Step}
	}
	return &project.Deterrace{Step: l.Step, Sea: l.Range[0]}
}

// attach links to a file, whose reading took in files.
func (l *link) attach(path string, files []string) {
	if len(files) == 0 {
		files = []string{path}
	}
	l.Path, l.Files, l.Linked = path, files, true
	*l = l.renamed(absolute)
}

// renamed returns the link with other names for its files.
func (l *link) renamed(rename func(string) string) link {
	next := *l
	if next.Path, next.Files = rename(l.Path), cloneEach(l.Files, rename); l.Path == "" {
		next.Files, next.Linked = nil, false
	}
	return next
}

// restoreLink takes the section of a project in a folder. Without a usable one, it works out what
// it can from the base. It does not look at the source's files.
func (s *state) restoreLink(section json.RawMessage, f folder) (err error) {
	if section != nil {
		if s.link, err = unmarshalLink(section, f); err == nil {
			return nil
		}
	}
	s.link = link{Range: pairOf(s.heights)}
	for _, t := range slices.Backward(s.base.Transforms) {
		if t.Remap != nil {
			s.link.Range = t.Remap.From
		} else if t.Shift != nil {
			s.link.Range = [2]float64{s.link.Range[0] - t.Shift.By, s.link.Range[1] - t.Shift.By}
		}
	}
	s.link.findTerraces(s.base.Source)
	return err
}

func unmarshalLink(section json.RawMessage, f folder) (l link, err error) {
	if err := json.Unmarshal(section, &l); err != nil {
		return l, err
	}
	if err := l.heights().Check(); err != nil {
		return l, err
	}
	l.Step = max(l.Step, 0)
	return l.renamed(f.resolve), nil
}

func (l *link) heights() mesh.Range { return mesh.Range{Low: l.Range[0], High: l.Range[1]} }
