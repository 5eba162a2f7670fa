package widget

import (
	"cmp"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Row is a label on the left of a control that fills the rest of the line.
// Each control reports whether the user changed its value.
type Row struct {
	kit                  *Kit
	label, tip, shortcut string
	spare                float32
	bare                 bool
}

// Row starts a row.
func (k *Kit) Row(label, tip string) Row { return Row{kit: k, label: label, tip: tip} }

// Shortcut adds keys to the row's tooltip.
func (r Row) Shortcut(keys string) Row {
	r.shortcut = keys
	return r
}

// Bare leaves the label out, for a control that shares its line.
// It leaves spare room, at 100%, for what follows.
func (r Row) Bare(spare float32) Row {
	r.bare, r.spare = true, spare
	return r
}

// Spare leaves room, at 100%, for a button after the control.
func (r Row) Spare(room float32) Row {
	r.spare = room
	return r
}

// labelWidth is the room for a row's label at 100%.
const labelWidth = 112

func (r Row) drawLabel(colour imgui.Vec4) {
	start := imgui.CursorPosX()
	r.kit.Line(colour, r.label)
	r.kit.Tip(r.tip, r.shortcut)
	imgui.SameLine()
	imgui.SetCursorPosX(start + r.kit.Px(labelWidth))
}

// Indent lines the next control up with those of the rows.
func (k *Kit) Indent() { imgui.SetCursorPosX(imgui.CursorStartPos().X + k.Px(labelWidth)) }

// begin draws the label and returns the control's ImGui id.
func (r Row) begin() string {
	imgui.AlignTextToFramePadding()
	if !r.bare {
		r.drawLabel(Normal)
	}
	imgui.SetNextItemWidth(-1 - r.kit.Px(r.spare))
	return "##" + r.label
}

func (r Row) end(changed bool) bool {
	r.kit.Mark(r.label)
	if !imgui.IsItemActive() {
		r.kit.Tip(r.tip, r.shortcut)
	}
	return changed
}

// Value shows text that cannot be edited.
func (r Row) Value(text string) {
	r.drawLabel(Muted)
	r.kit.Paragraph(Normal, text)
}

// Slider picks a number from low to high, shown with a printf format. Ctrl+click types one.
func (r Row) Slider(value *float64, low, high float64, format string) bool {
	return r.slider(value, low, high, format, 0)
}

// LogSlider is a Slider for a range of several orders of magnitude.
func (r Row) LogSlider(value *float64, low, high float64, format string) bool {
	return r.slider(value, low, high, format, imgui.SliderFlagsLogarithmic)
}

func (r Row) slider(value *float64, low, high float64, format string, flags imgui.SliderFlags) bool {
	v := float32(*value)
	id, share := r.begin(), (*value-low)/(high-low)
	if flags&imgui.SliderFlagsLogarithmic != 0 {
		least := cmp.Or(low, 0.1) // ImGui's stand-in for zero, at one decimal
		share = math.Log(max(*value, least)/least) / math.Log(high/least)
	}
	// A filled bar takes the place of ImGui's handle, which would cover the number.
	corner, size := imgui.CursorScreenPos(), imgui.NewVec2(imgui.CalcItemWidth(), imgui.FrameHeight())
	list, rounding := imgui.WindowDrawList(), imgui.CurrentStyle().FrameRounding()
	list.AddRectFilledV(corner, corner.Add(size), Packed(field, 1), rounding, 0)
	if size.X *= float32(min(share, 1)); size.X >= 1 {
		list.AddRectFilledV(corner, corner.Add(size), Packed(accentFill, 0.6), rounding, 0)
	}
	for _, use := range []imgui.Col{imgui.ColFrameBg, imgui.ColSliderGrab, imgui.ColSliderGrabActive} {
		imgui.PushStyleColorVec4(use, imgui.Vec4{})
	}
	imgui.PushStyleColorVec4(imgui.ColFrameBgHovered, imgui.NewVec4(1, 1, 1, 0.07))
	imgui.PushStyleColorVec4(imgui.ColFrameBgActive, imgui.NewVec4(1, 1, 1, 0.1))
	changed := imgui.SliderFloatV(id, &v, float32(low), float32(high), format, flags|imgui.SliderFlagsAlwaysClamp)
	imgui.PopStyleColorV(5)
	if changed = changed && !math.IsNaN(float64(v)); changed {
		*value = float64(v)
	}
	return r.end(changed)
}

// Metres takes a typed length.
func (r Row) Metres(value *float64) bool { return r.number(value, "%.7g m") }

// Number takes a typed number without a unit.
func (r Row) Number(value *float64) bool { return r.number(value, "%.9g") }

func (r Row) number(value *float64, format string) bool {
	v := *value
	changed := imgui.InputDoubleV(r.begin(), &v, 0, 0, format, imgui.InputTextFlagsAutoSelectAll)
	if changed = changed && !math.IsNaN(v) && !math.IsInf(v, 0); changed {
		*value = v
	}
	return r.end(changed)
}

// Count takes a typed whole number.
func (r Row) Count(value *int) bool {
	v := int32(*value)
	changed := imgui.InputIntV(r.begin(), &v, 0, 0, imgui.InputTextFlagsAutoSelectAll)
	*value = int(v)
	return r.end(changed)
}

// Text takes a typed line, with a hint while it is empty.
func (r Row) Text(value *string, hint string) bool {
	return r.end(imgui.InputTextWithHint(r.begin(), hint, value, imgui.InputTextFlagsAutoSelectAll, nil))
}

// Colour picks an sRGB colour.
func (r Row) Colour(value *[3]float32) bool {
	return r.end(imgui.ColorEdit3V(r.begin(), value, imgui.ColorEditFlagsNoInputs))
}

// Check is a tick box with its label on the right.
func (r Row) Check(value *bool) bool { return r.end(imgui.Checkbox(r.label, value)) }

// SecondColumn puts the next control beside the last, halfway across the window.
func (k *Kit) SecondColumn() { imgui.SameLineV(imgui.WindowWidth()/2, 0) }
