package ui

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

const (
	viewportWindow  = "Viewport"
	toolPanel       = "Tool"
	terrainPanel    = "Terrain"
	viewPanel       = "View"
	scenePanel      = "Scene"
	cameraPanel     = "Camera"
	topViewPanel    = "Top-down"
	statisticsPanel = "Statistics"
	layerPanel      = "Layers"
	historyPanel    = "History"
	materialPanel   = "Materials"
	windPanel       = "Wind"
)

// sideWidth is the panels' width at 100%.
const sideWidth = 384

// The default layout has two stacks of tabs on the right.
var (
	upperPanels = []string{layerPanel, historyPanel, topViewPanel, windPanel, statisticsPanel}
	lowerPanels = []string{toolPanel, materialPanel, terrainPanel, viewPanel, scenePanel, cameraPanel}
)

func (a *app) drawDock() {
	const dock imgui.ID = 0x7e44a1
	screen := imgui.MainViewport()
	scale, root := a.kit.Px(100), imgui.InternalDockBuilderGetNode(dock)
	if a.resetLayout || a.prefs.LayoutScale <= 0 || root.CData == nil {
		a.resetLayout, a.prefs.LayoutScale, a.showPanel = false, scale, toolPanel
		imgui.InternalDockBuilderRemoveNode(dock)
		imgui.InternalDockBuilderAddNodeV(dock, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
		imgui.InternalDockBuilderSetNodeSize(dock, screen.WorkSize())
		var centre, side, upper, lower imgui.ID
		imgui.InternalDockBuilderSplitNode(dock, imgui.DirRight, min(a.kit.Px(sideWidth)/screen.WorkSize().X, 0.54), &side, &centre)
		imgui.InternalDockBuilderSplitNode(side, imgui.DirUp, 0.32, &upper, &lower)
		imgui.InternalDockBuilderDockWindow(viewportWindow, centre)
		for _, name := range upperPanels {
			imgui.InternalDockBuilderDockWindow(name, upper)
		}
		for _, name := range lowerPanels {
			imgui.InternalDockBuilderDockWindow(name, lower)
		}
		imgui.InternalDockBuilderFinish(dock)
	} else if scale != a.prefs.LayoutScale {
		scaleLayout(root, scale/a.prefs.LayoutScale)
		a.prefs.LayoutScale = scale
	}
	class := imgui.NewWindowClass()
	defer class.Destroy()
	// Narrow tabs, so that all of a stack can be seen.
	imgui.PushStyleVarVec2(imgui.StyleVarItemInnerSpacing, a.kit.Size(1, 4))
	defer imgui.PopStyleVar()
	imgui.DockSpaceOverViewportV(dock, screen, imgui.DockNodeFlags(imgui.DockNodeFlagsNoCloseButton)|imgui.DockNodeFlagsNoDockingOverCentralNode, class)
}

// scaleLayout makes the panels' sizes, which are pixels, follow a change of scale.
func scaleLayout(node *imgui.DockNode, factor float32) {
	for _, child := range node.ChildNodes() {
		if child.CData != nil {
			child.SetSizeRef(child.SizeRef().Mul(factor))
			scaleLayout(child, factor)
		}
	}
}

func (a *app) panelShown(name string) bool { return !slices.Contains(a.prefs.HiddenPanels, name) }

func (a *app) setPanelShown(name string, shown bool) {
	a.prefs.HiddenPanels = slices.DeleteFunc(a.prefs.HiddenPanels, func(hidden string) bool { return hidden == name })
	if shown {
		a.showPanel = name
	} else {
		a.prefs.HiddenPanels = append(a.prefs.HiddenPanels, name)
	}
}

// panel draws a dockable window's contents, if they can be seen.
func (a *app) panel(name string, contents func()) {
	if !a.panelShown(name) {
		return
	}
	if a.showPanel == name {
		imgui.SetNextWindowFocus()
		a.showPanel = ""
	}
	imgui.SetNextWindowSizeV(a.kit.Size(sideWidth, 400), imgui.CondFirstUseEver)
	visible := imgui.BeginV(name, nil, imgui.WindowFlagsNoFocusOnAppearing|imgui.WindowFlagsNoCollapse)
	a.kit.Scope("Tabs")
	a.kit.Mark(name)
	if visible {
		a.kit.Scope(name)
		contents()
	}
	imgui.End()
}

func (a *app) drawPanels() {
	a.panel(toolPanel, a.drawToolPanel)
	a.panel(materialPanel, a.drawMaterialsPanel)
	a.panel(terrainPanel, a.drawTerrainPanel)
	a.panel(viewPanel, a.drawViewPanel)
	a.panel(scenePanel, a.drawScenePanel)
	a.panel(cameraPanel, a.drawCameraPanel)
	a.panel(layerPanel, a.drawLayersPanel)
	a.panel(historyPanel, a.drawHistoryPanel)
}
