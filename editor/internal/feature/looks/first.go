package looks

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/render/look"
)

// firstSettings are those that most lighting needs. Away from their sections, some need a fuller title.
var firstSettings = []struct{ key, title string }{
	{"exposure.ev", "Exposure"}, {"sky.hour", "Hour"}, {"sun.azimuth", "Sun's bearing"}, {"sun.elevation", "Sun's height"},
	{"sun.strength", "Sun"}, {"sky.strength", "Sky"}, {"headlamp.strength", "Headlamp"}, {"fog.density", "Fog"},
}

// firstRows head the panel: the tools that place light, and those of the first settings that have an effect.
func (e *Looks) firstRows() {
	imgui.PushIDStr("first")
	defer imgui.PopID()
	e.toolRow("tool.sun", "tool.light", "tool.fog")
	l := e.present()
	for _, first := range firstSettings {
		s := look.Settings.Only(first.key)[0]
		if s.Title = first.title; l.Unmet(s.Property) == "" && (s.Key != "sky.hour" || !l.Sun.Manual) {
			e.settingRow(s)
		}
	}
}

func (e *Looks) toolRow(ids ...string) {
	toggles := make([]kit.Toggle, len(ids))
	for i, id := range ids {
		a := e.Actions.Get(id)
		toggles[i] = kit.Toggle{Segment: kit.Segment{Label: a.Title, Tip: e.Actions.Tip(id)}, On: a.On()}
	}
	if i := kit.ToggleRow("Place", toggles...); i >= 0 {
		e.Actions.Do(ids[i])
	}
}
