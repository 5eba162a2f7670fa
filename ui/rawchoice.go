package ui

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/editor"
	"terrain-editor/io/heightmap"
	"terrain-editor/mesh"
	"terrain-editor/mesh/parallel"
	"terrain-editor/ui/internal/widget"
)

const (
	mostReadings  = 4
	rawChoiceSide = 190
)

// rawModal asks how to read a file without a header, when that could not be worked out.
type rawModal struct {
	path    string
	reason  string
	choices []rawChoice
	typed   heightmap.Reading
}

type rawChoice struct {
	reading heightmap.Reading
	picture *image.NRGBA
}

// askAboutRaw reports whether err is one that the user can settle, and if so asks.
func (a *app) askAboutRaw(path string, err error) bool {
	ambiguous, ok := errors.AsType[*heightmap.AmbiguousError](err)
	if !ok {
		headerless := slices.Contains([]string{".raw", ".r8", ".r16", ".r32"}, strings.ToLower(filepath.Ext(path)))
		if headerless {
			a.push(&rawModal{path: path, reason: err.Error(), typed: heightmap.Reading{RawType: "u16le"}})
		}
		return headerless
	}
	readings, side := ambiguous.Readings[:min(len(ambiguous.Readings), mostReadings)], int(a.kit.Px(rawChoiceSide))
	work := func(ctx context.Context, progress parallel.Progress) (choices []rawChoice, _ error) {
		for i, reading := range readings {
			h, err := heightmap.Read(ctx, path, heightmap.Options{Reading: reading})
			if err != nil {
				return nil, err
			}
			choices = append(choices, rawChoice{reading, thumbnail(mesh.NewSurface(h.Heights, h.Spacing), 1, side)})
			progress.Report(float64(i+1) / float64(len(readings)))
		}
		return choices, nil
	}
	a.block(startTask(a, "Opening", "Cannot open", work, func(choices []rawChoice) {
		a.push(&rawModal{path, filepath.Base(path) + " has no header, and its layout is in doubt. Click the picture that looks right, or type one.", choices, readings[0]})
	}))
	return true
}

func (m *rawModal) heading() (string, float32) {
	return "Choose the layout", max(460, float32(len(m.choices))*(rawChoiceSide+8)+16)
}

func (m *rawModal) draw(a *app) bool {
	k, chosen := a.kit, false
	k.Paragraph(widget.Normal, m.reason)
	for i, choice := range m.choices {
		if i > 0 {
			imgui.SameLine()
		}
		size, box := choice.reading.RawSize, k.Size(rawChoiceSide, rawChoiceSide)
		name := fmt.Sprintf("%s, %s", dimensions(size), choice.reading.RawType)
		imgui.BeginGroup()
		if imgui.ButtonV("##"+name, box) {
			m.typed, chosen = choice.reading, true
		}
		k.Mark("Choose " + name)
		margin := k.Size(4, 4)
		a.thumbnails.draw(i, choice.picture, imgui.ItemRectMin().Add(margin), box.Sub(margin).Sub(margin), float64(size.X), float64(size.Y))
		k.Line(widget.Normal, name)
		imgui.EndGroup()
	}
	k.Section("Layout")
	drawRawLayout(k, &m.typed)
	accepted, done := a.answer("Read", nil)
	if accepted || chosen {
		a.startImport(m.path, editor.OpenOptions{Reading: m.typed})
	}
	return done || chosen
}
