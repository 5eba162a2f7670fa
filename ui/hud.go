package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"terrain-editor/ui/internal/widget"
	"terrain-editor/ui/render"
)

// What lies over the viewport's picture: buttons, legends and a hint.

const (
	hudMargin = 10
	hudButton = 28
	hudGap    = 3
)

func (s *shell) plate(from, size imgui.Vec2) {
	imgui.WindowDrawList().AddRectFilledV(from, from.Add(size), widget.Packed(widget.Chrome, 0.82), s.kit.Px(6), 0)
}

// buttonRow draws count buttons on a plate at corner, and returns where the next plate may go.
func (s *shell) buttonRow(corner imgui.Vec2, count int, button func(i int)) imgui.Vec2 {
	gap, pitch := s.kit.Px(hudGap), s.kit.Px(hudButton)+s.kit.Px(hudGap)
	size := imgui.NewVec2(float32(count)*pitch+gap, pitch+gap)
	s.plate(corner, size)
	for i := range count {
		imgui.SetCursorScreenPos(corner.Add(imgui.NewVec2(gap+float32(i)*pitch, gap)))
		button(i)
	}
	return corner.Add(imgui.NewVec2(size.X+s.kit.Px(hudMargin), 0))
}

var dragButtons = []struct {
	label, tip, shortcut string
	icon                 *widget.Icon
	drag                 drag
}{
	{"Orbit", "Drag from here to orbit.", "Middle drag, Alt+drag or Space+drag", widget.Turn, orbitDrag},
	{"Pan", "Drag from here to pan.", "Shift+middle drag", widget.Pan, panDrag},
	{"Zoom", "Drag up or down from here to zoom.", "Wheel", widget.Zoom, zoomDrag},
}

func (a *app) drawViewportControls() {
	k, v, c := a.kit, &a.viewport, &a.commands
	corner := v.corner.Add(k.Size(hudMargin, hudMargin))
	for _, group := range [][]*command{c.cameras, {c.wireframe, c.variance}} {
		corner = a.buttonRow(corner, len(group), func(i int) { a.iconButton(group[i], hudButton) })
	}
	count := len(dragButtons) + 1
	right := v.corner.X + v.size.X - k.Px(hudMargin) - float32(count)*(k.Px(hudButton)+k.Px(hudGap)) - k.Px(hudGap)
	if right < corner.X {
		corner.Y += k.Px(hudButton + hudMargin)
	}
	corner.X = right
	a.buttonRow(corner, count, func(i int) {
		if i == len(dragButtons) {
			a.iconButton(c.frame, hudButton)
			return
		}
		b := dragButtons[i]
		k.IconButton(b.icon, b.label, hudButton, v.drag == b.drag)
		if imgui.IsItemActivated() {
			if v.dragButton = imgui.MouseButtonLeft; v.avatar != nil {
				v.drag = lookDrag
			} else {
				v.beginNavigation(b.drag, a.doc.Surface())
			}
		}
		if v.drag == noDrag {
			k.Tip(b.tip, b.shortcut)
		}
	})
}

// drawLegends stacks the overlays' legends up from the bottom left.
func (s *shell) drawLegends() {
	v := &s.viewport
	foot := imgui.NewVec2(v.corner.X+s.kit.Px(hudMargin), v.corner.Y+v.size.Y-s.kit.Px(hudMargin))
	for _, legend := range v.result.Legends {
		foot.Y -= s.drawLegend(legend, foot) + s.kit.Px(6)
	}
}

func (s *shell) drawLegend(legend render.Legend, foot imgui.Vec2) (height float32) {
	k, list := s.kit, imgui.WindowDrawList()
	padding, line, barHeight := k.Px(9), imgui.TextLineHeight()+k.Px(4), k.Px(10)
	width := imgui.CalcTextSize(legend.Title).X
	height = 2*padding + imgui.TextLineHeight()
	if len(legend.Colours) > 0 {
		width, height = max(width, k.Px(260)), height+barHeight+k.Px(4)
	}
	if len(legend.Labels) > 0 {
		var widest float32
		for _, label := range legend.Labels {
			widest = max(widest, imgui.CalcTextSize(label).X)
		}
		width, height = max(width, (widest+padding)*float32(len(legend.Labels))), height+line
	}
	at := imgui.NewVec2(foot.X, foot.Y-height)
	s.plate(at, imgui.NewVec2(width+2*padding, height))
	k.MarkAt("Legend/"+legend.Title, at, at.Add(imgui.NewVec2(width, height)))
	at = at.Add(imgui.NewVec2(padding, padding))
	list.AddTextVec2(at, widget.Packed(widget.Bright, 1), legend.Title)
	if at.Y += line; len(legend.Colours) > 0 {
		gradient(at, imgui.NewVec2(width, barHeight), legend.Colours)
		at.Y += barHeight + k.Px(4)
	}
	for i, label := range legend.Labels {
		share, own := float32(i)/float32(max(len(legend.Labels)-1, 1)), imgui.CalcTextSize(label).X
		list.AddTextVec2(at.Add(imgui.NewVec2(min(max(share*width-own/2, 0), width-own), 0)), widget.Packed(widget.Normal, 1), label)
	}
	return height
}

// gradient fills a rectangle with evenly spread colours.
func gradient(corner, size imgui.Vec2, colours [][3]float32) {
	packed := func(i int) uint32 {
		c := colours[min(i, len(colours)-1)]
		return imgui.ColorU32Vec4(imgui.NewVec4(c[0], c[1], c[2], 1))
	}
	spans := max(len(colours)-1, 1)
	for i := range spans {
		from := corner.Add(imgui.NewVec2(size.X*float32(i)/float32(spans), 0))
		to := corner.Add(imgui.NewVec2(size.X*float32(i+1)/float32(spans), size.Y))
		imgui.WindowDrawList().AddRectFilledMultiColor(from, to, packed(i), packed(i+1), packed(i+1), packed(i))
	}
}

// drawHint shows the most pressing thing to know about the picture, under the buttons.
func (a *app) drawHint() {
	k, v := a.kit, &a.viewport
	text := v.result.Note
	switch {
	case v.picker != nil:
		text = v.picker.prompt + " Esc cancels."
	case v.hint != "":
		text = v.hint
	case v.onGround && a.toolInHand() && a.tools.tooCoarse(a.doc.Surface()):
		text = coarseHint
	case v.options.Freeze:
		text = "The mesh is frozen. View > Freeze mesh lets it follow the camera again."
	}
	if text == "" {
		return
	}
	padding, size := k.Size(10, 6), imgui.CalcTextSize(text)
	at := v.corner.Add(imgui.NewVec2(float32(int(v.size.X-size.X)/2), k.Px(2*hudMargin+hudButton+12)))
	a.plate(at.Sub(padding), size.Add(padding).Add(padding))
	imgui.WindowDrawList().AddTextVec2(at, widget.Packed(widget.Warning, 1), text)
	k.MarkAt(text, at, at.Add(size))
}
