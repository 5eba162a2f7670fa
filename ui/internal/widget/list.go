package widget

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// clippedText draws text in the middle of a line, cut short at the line's end.
func clippedText(list *imgui.DrawList, from, to imgui.Vec2, colour imgui.Vec4, text string) {
	list.PushClipRectV(from, to, true)
	list.AddTextVec2(imgui.NewVec2(from.X, float32(int(from.Y+to.Y-imgui.TextLineHeight())/2)), Packed(colour, 1), text)
	list.PopClipRect()
}

// Entry is a line of a list, as tall as a control, and reports whether it was clicked.
// Entries on one list need ImGui ids of their own.
func (k *Kit) Entry(colour imgui.Vec4, text string, selected bool) bool {
	imgui.AlignTextToFramePadding()
	return k.entry(colour, text, text, selected)
}

func (k *Kit) entry(colour imgui.Vec4, text, mark string, selected bool) bool {
	over := raised
	if selected {
		colour, over = Bright, accentHover
	}
	imgui.PushStyleColorVec4(imgui.ColHeader, accentFill)
	imgui.PushStyleColorVec4(imgui.ColHeaderHovered, over)
	clicked := imgui.SelectableBoolV("##entry", selected, 0, imgui.Vec2{})
	imgui.PopStyleColorV(2)
	k.Mark(mark)
	clippedText(imgui.WindowDrawList(), imgui.ItemRectMin().Add(k.Size(8, 0)), imgui.ItemRectMax(), colour, text)
	return clicked
}

// Option is one entry of a [Choose]. Its label may be any text.
type Option[T comparable] struct {
	Value T
	Label string
}

// Choose picks one of several values from a drop-down list. Any other value is shown as "Custom".
func Choose[T comparable](r Row, value *T, options []Option[T]) bool {
	shown := "Custom"
	if i := slices.IndexFunc(options, func(o Option[T]) bool { return o.Value == *value }); i >= 0 {
		shown = options[i].Label
	}
	k, id := r.kit, r.begin()
	list, corner, height := imgui.WindowDrawList(), imgui.CursorScreenPos(), imgui.FrameHeight()
	end := corner.Add(imgui.NewVec2(imgui.CalcItemWidth()-height, height))
	open := imgui.BeginComboV(id, "", imgui.ComboFlagsHeightLarge)
	clippedText(list, corner.Add(k.Size(8, 0)), end, Normal, shown)
	if !open {
		return r.end(false)
	}
	changed := false
	for i, option := range options {
		imgui.PushIDInt(int32(i))
		if k.entry(Normal, option.Label, r.label+"/"+option.Label, option.Value == *value) {
			*value, changed = option.Value, true
		}
		imgui.PopID()
	}
	imgui.EndCombo()
	return changed
}

// Toggle is a button that shows any text, and is lit while on. Toggles need ImGui ids of their own.
func (k *Kit) Toggle(text string, on bool) bool {
	return k.textButton(text, text, min(imgui.CalcTextSize(text).X+k.Px(16), k.Px(220)), on)
}

// KeyButton shows a command's key in a button, width wide at 100%, and lit while on.
func (k *Kit) KeyButton(label, key string, width float32, on bool) bool {
	return k.textButton(label, key, k.Px(width), on)
}

func (k *Kit) textButton(name, text string, width float32, on bool) bool {
	fill, over := raised, hovered
	if on {
		fill, over = accentFill, accentHover
	}
	imgui.PushStyleColorVec4(imgui.ColButton, fill)
	imgui.PushStyleColorVec4(imgui.ColButtonHovered, over)
	pressed := imgui.ButtonV("##"+name, imgui.NewVec2(width, 0))
	imgui.PopStyleColorV(2)
	k.Mark(name)
	clippedText(imgui.WindowDrawList(), imgui.ItemRectMin().Add(k.Size(8, 0)), imgui.ItemRectMax(), Bright, text)
	return pressed
}

// Flow puts the next item, of a width at 100%, beside the last if there is room for it.
func (k *Kit) Flow(width float32) {
	if imgui.SameLineV(0, k.Px(4)); imgui.ContentRegionAvail().X < k.Px(width) {
		imgui.NewLine()
	}
}

// Swatch is a button, side long at 100%, that shows a texture and is outlined while selected.
// Swatches side by side need ImGui ids of their own.
func (k *Kit) Swatch(texture uint32, text string, side float32, selected bool) bool {
	return k.TintedSwatch(texture, [3]float32{1, 1, 1}, text, side, selected)
}

// TintedSwatch is a Swatch whose texture is multiplied by a colour. Texture zero is one not ready yet.
func (k *Kit) TintedSwatch(texture uint32, tint [3]float32, text string, side float32, selected bool) bool {
	pressed := imgui.InvisibleButton("##swatch", k.Size(side, side))
	from, to := imgui.ItemRectMin(), imgui.ItemRectMax()
	if texture != 0 {
		Picture(texture, from, to, false, Packed(imgui.NewVec4(tint[0], tint[1], tint[2], 1), 1))
	}
	if selected {
		imgui.WindowDrawList().AddRectV(from, to, Packed(Accent, 1), k.Px(2), 0, k.Px(2.5))
	} else if imgui.IsItemHovered() {
		imgui.WindowDrawList().AddRectV(from, to, Packed(Normal, 1), k.Px(2), 0, k.Px(1))
	}
	k.Mark(text)
	k.Tip(text, "")
	return pressed
}
