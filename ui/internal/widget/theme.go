package widget

import "github.com/AllenDang/cimgui-go/imgui"

const fontSize = 15

func rgb(hex uint32) imgui.Vec4 {
	return imgui.NewVec4(float32(hex>>16)/255, float32(hex>>8&255)/255, float32(hex&255)/255, 1)
}

// Colours of text and marks.
var (
	Bright  = rgb(0xffffff)
	Normal  = rgb(0xd9dde3)
	Muted   = rgb(0x939ba7)
	Accent  = rgb(0x6cb4ff)
	Warning = rgb(0xf2b84b)
	Failure = rgb(0xff8577)
	Success = rgb(0x7fd492)
	// Chrome is the background of bars, and of plates over the viewport.
	Chrome = rgb(0x191b20)

	panel       = rgb(0x23262d)
	field       = rgb(0x16181c)
	raised      = rgb(0x353a44)
	hovered     = rgb(0x444b58)
	accentFill  = rgb(0x2d6cb5)
	accentHover = rgb(0x3a7fd0)
)

// Packed returns a colour with the given opacity, for draw lists.
func Packed(colour imgui.Vec4, opacity float32) uint32 {
	colour.W = opacity
	return imgui.ColorU32Vec4(colour)
}

func (k *Kit) applyTheme() {
	style := imgui.CurrentStyle()
	style.SetFontSizeBase(fontSize)
	style.SetFontScaleDpi(k.scale)
	style.SetWindowPadding(k.Size(12, 10))
	style.SetFramePadding(k.Size(8, 4))
	style.SetItemSpacing(k.Size(8, 6))
	style.SetItemInnerSpacing(k.Size(6, 4))
	style.SetSeparatorTextPadding(k.Size(0, 4))
	style.SetSeparatorTextBorderSize(k.Px(1))
	style.SetWindowRounding(k.Px(6))
	style.SetPopupRounding(k.Px(5))
	style.SetFrameRounding(k.Px(4))
	style.SetGrabRounding(k.Px(3))
	style.SetTabRounding(k.Px(3))
	style.SetGrabMinSize(k.Px(10))
	style.SetScrollbarSize(k.Px(11))
	style.SetDockingSeparatorSize(k.Px(2))
	style.SetTabBarOverlineSize(k.Px(2))
	style.SetWindowMenuButtonPosition(imgui.DirNone)

	colours := style.Colors()
	for colour, uses := range map[imgui.Vec4][]imgui.Col{
		Normal: {imgui.ColText},
		Muted:  {imgui.ColTextDisabled},
		panel:  {imgui.ColWindowBg, imgui.ColPopupBg, imgui.ColTabSelected, imgui.ColTabDimmedSelected},
		field:  {imgui.ColFrameBg},
		Chrome: {
			imgui.ColMenuBarBg, imgui.ColTitleBg, imgui.ColTitleBgActive, imgui.ColTitleBgCollapsed,
			imgui.ColTab, imgui.ColTabDimmed, imgui.ColDockingEmptyBg,
		},
		rgb(0x2e333c): {imgui.ColFrameBgHovered, imgui.ColFrameBgActive},
		raised:        {imgui.ColButton, imgui.ColHeader, imgui.ColBorder, imgui.ColSeparator, imgui.ColScrollbarGrab, imgui.ColTabHovered},
		hovered:       {imgui.ColButtonHovered, imgui.ColScrollbarGrabHovered, imgui.ColScrollbarGrabActive},
		accentFill:    {imgui.ColButtonActive, imgui.ColHeaderHovered, imgui.ColSliderGrab, imgui.ColTextSelectedBg},
		accentHover:   {imgui.ColHeaderActive, imgui.ColSliderGrabActive, imgui.ColSeparatorHovered, imgui.ColPlotHistogram},
		Accent:        {imgui.ColCheckMark, imgui.ColPlotLines, imgui.ColTabSelectedOverline, imgui.ColTabDimmedSelectedOverline},
		{}:            {imgui.ColScrollbarBg, imgui.ColResizeGrip},
		{W: 0.45}:     {imgui.ColModalWindowDimBg},
	} {
		for _, use := range uses {
			colours[use] = colour
		}
	}
	style.SetColors(&colours)
}
