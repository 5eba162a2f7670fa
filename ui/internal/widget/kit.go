// Package widget is the editor's look and its controls, on top of Dear ImGui.
//
// ImGui reads most strings as printf formats, and "##" in labels. Parameters named text are
// shown exactly as given and are safe for file names and errors; those named label are ours.
package widget

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"

	"terrain-editor/ui/render/screen"
)

// Kit draws controls. It needs a current ImGui context, and the OpenGL thread.
type Kit struct {
	// Places, unless nil, receives the visible rectangle of each control drawn in this frame
	// under "Window/Label", and of each text under "Window/Text".
	Places map[string]image.Rectangle

	scope      string
	scale      float32
	pixelRatio float32 // framebuffer pixels per ImGui unit
	strong     *imgui.Font
	icons      map[iconKey]screen.Texture
}

// NewKit loads the fonts.
func NewKit() *Kit {
	usePointDecimals()
	loadFont(goregular.TTF)
	return &Kit{strong: loadFont(gomedium.TTF), icons: map[iconKey]screen.Texture{}}
}

// Prepare comes before each ImGui frame. Scale is 1 at 100%.
func (k *Kit) Prepare(scale, pixelRatio float32) {
	clear(k.Places)
	k.pixelRatio = pixelRatio
	if scale != k.scale {
		k.scale = scale
		k.applyTheme()
	}
}

// Px converts a length at 100% to the present scale.
func (k *Kit) Px(length float32) float32 { return float32(int(length*k.scale + 0.5)) }

// Size is Px for both axes.
func (k *Kit) Size(width, height float32) imgui.Vec2 { return imgui.NewVec2(k.Px(width), k.Px(height)) }

// Scope names the window or menu that the following controls are in.
func (k *Kit) Scope(name string) { k.scope = name }

// Mark records the last item's place under label.
func (k *Kit) Mark(label string) { k.MarkAt(label, imgui.ItemRectMin(), imgui.ItemRectMax()) }

// MarkAt records a place under label.
func (k *Kit) MarkAt(label string, from, to imgui.Vec2) {
	if k.Places == nil {
		return
	}
	rectangle := func(a, b imgui.Vec2) image.Rectangle { return image.Rect(int(a.X), int(a.Y), int(b.X), int(b.Y)) }
	window := rectangle(imgui.WindowPos(), imgui.WindowPos().Add(imgui.WindowSize()))
	k.Places[k.scope+"/"+label] = rectangle(from, to).Intersect(window)
}

// Tip gives the last item a tooltip, with its shortcut if it has one.
func (k *Kit) Tip(text, shortcut string) {
	if text == "" || !imgui.BeginItemTooltip() {
		return
	}
	scope := k.scope
	k.Scope("Tooltip")
	imgui.PushTextWrapPosV(k.Px(300))
	imgui.TextUnformatted(text)
	imgui.PopTextWrapPos()
	if shortcut != "" {
		k.Line(Accent, shortcut)
	}
	k.Scope(scope)
	imgui.EndTooltip()
}

// Line shows text on one line.
func (k *Kit) Line(colour imgui.Vec4, text string) {
	imgui.PushStyleColorVec4(imgui.ColText, colour)
	imgui.TextUnformatted(text)
	imgui.PopStyleColor()
	k.Mark(text)
}

// Paragraph shows text wrapped to the window.
func (k *Kit) Paragraph(colour imgui.Vec4, text string) {
	imgui.PushTextWrapPosV(0)
	k.Line(colour, text)
	imgui.PopTextWrapPos()
}

// Title shows text prominently.
func (k *Kit) Title(text string) {
	imgui.PushFont(k.strong, fontSize+2)
	k.Paragraph(Bright, text)
	imgui.PopFont()
}

// Section starts a group of rows.
func (k *Kit) Section(label string) {
	imgui.PushFont(k.strong, 0)
	imgui.SeparatorText(label)
	imgui.PopFont()
}

// Button is a push button.
func (k *Kit) Button(label, tip string) bool {
	width := max(k.Px(84), imgui.CalcTextSize(label).X+k.Px(24))
	pressed := imgui.ButtonV(label, imgui.NewVec2(width, 0))
	k.Mark(label)
	k.Tip(tip, "")
	return pressed
}

// Primary is the button for a window's main action.
func (k *Kit) Primary(label string, enabled bool) bool {
	imgui.BeginDisabledV(!enabled)
	imgui.PushStyleColorVec4(imgui.ColButton, accentFill)
	imgui.PushStyleColorVec4(imgui.ColButtonHovered, accentHover)
	imgui.PushStyleColorVec4(imgui.ColText, Bright)
	pressed := k.Button(label, "")
	imgui.PopStyleColorV(3)
	imgui.EndDisabled()
	return pressed
}

// Progress shows how far a job is, across the window.
func (k *Kit) Progress(fraction float64) {
	imgui.ProgressBarV(float32(fraction), imgui.NewVec2(-1, k.Px(8)), "")
}

// Picture draws a texture between two corners. Those drawn by OpenGL are upside down.
func Picture(texture uint32, from, to imgui.Vec2, upsideDown bool, tint uint32) {
	ref := imgui.NewTextureRefTextureID(imgui.TextureID(texture))
	defer ref.Destroy()
	top, bottom := imgui.NewVec2(0, 0), imgui.NewVec2(1, 1)
	if upsideDown {
		top.Y, bottom.Y = 1, 0
	}
	imgui.WindowDrawList().AddImageV(*ref, from, to, top, bottom, tint)
}

// Fold starts a group of rows that is folded away at first, and reports whether it is open.
func (k *Kit) Fold(label string) bool {
	defer k.Mark(label)
	return imgui.CollapsingHeaderTreeNodeFlags(label)
}

// NotedFold is a Fold with a remark at the right of its heading.
func (k *Kit) NotedFold(label, remark string) bool {
	open := k.Fold(label)
	to := imgui.ItemRectMax()
	from := imgui.NewVec2(to.X-imgui.CalcTextSize(remark).X-k.Px(10), imgui.ItemRectMin().Y)
	clippedText(imgui.WindowDrawList(), from, to, Warning, remark)
	return open
}

// Tab is one page of [Kit.Tabs].
type Tab struct {
	Label string
	Draw  func()
}

// Tabs shows one of several pages.
func (k *Kit) Tabs(tabs ...Tab) {
	if !imgui.BeginTabBarV("tabs", imgui.TabBarFlagsDrawSelectedOverline) {
		return
	}
	for _, tab := range tabs {
		shown := imgui.BeginTabItem(tab.Label)
		if k.Mark(tab.Label); shown {
			tab.Draw()
			imgui.EndTabItem()
		}
	}
	imgui.EndTabBar()
}
