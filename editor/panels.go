package editor

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// The titles of the panels, which saved layouts refer to.
const (
	toolPanel      = "Tool"
	prefabsPanel   = "Prefabs"
	materialsPanel = "Materials"
	lookPanel      = "Look"
	historyPanel   = "History"
	mapPanel       = "Map"
	playPanel      = "Playability"
	viewPanel      = "View"
	budgetPanel    = "Budget"
	layersPanel    = "Layers"
	generatorPanel = "Generator"
)

var defaultLayout = kit.Layout{
	LeftTop: []string{toolPanel, generatorPanel}, LeftBottom: []string{prefabsPanel, mapPanel, playPanel}, LeftTopShare: 0.6,
	RightTop: []string{materialsPanel, lookPanel, viewPanel, budgetPanel}, RightBottom: []string{historyPanel, layersPanel}, RightTopShare: 0.6,
}

// panelState is what the panels remember between frames.
type panelState struct {
	hidden         bool   // all are, until one is revealed
	reveal         string // a panel to bring to the front
	revealMaterial bool   // scroll to the chosen material
	historyAt      int    // the step last scrolled to
	lampWas        float64
}

func (e *Editor) showPanels() {
	e.generator.open = false
	if e.panels.hidden = e.panels.hidden && e.panels.reveal == ""; e.panels.hidden {
		return
	}
	for _, p := range []struct {
		title string
		body  func()
	}{
		{toolPanel, e.tool.options}, {prefabsPanel, e.shelf.panel}, {materialsPanel, e.materialsPanel},
		{lookPanel, e.lookPanel}, {historyPanel, e.historyPanel}, {layersPanel, e.layersPanel},
		{mapPanel, e.mapPanel}, {playPanel, e.playabilityPanel}, {viewPanel, e.viewPanel}, {generatorPanel, e.generatorPanel},
		{budgetPanel, e.budgetPanel},
	} {
		if e.panels.reveal == p.title {
			imgui.SetNextWindowFocus()
			e.panels.reveal = ""
		}
		kit.Panel(p.title, func() {
			imgui.BeginDisabledV(e.strokes.lingers() && p.title != toolPanel)
			p.body()
			imgui.EndDisabled()
		})
	}
}

func (e *Editor) togglePanels() {
	if e.panels.hidden = !e.panels.hidden; e.panels.hidden {
		e.kit.Toast(kit.Info, "Panels hidden. "+e.tip("view.hide-panels").Shortcut+" brings them back.")
	}
}
