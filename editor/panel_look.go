package editor

import (
	"math"
	"slices"

	"karst/editor/internal/kit"
	"karst/render/look"
)

// lookPanel has a control for every setting of the look.
func (e *Editor) lookPanel() {
	l, names := &e.doc.state.Look, look.PresetNames()
	chosen := slices.IndexFunc(names, func(name string) bool {
		preset, _ := look.Preset(name)
		return preset == *l
	})
	var titles []string
	for _, name := range names {
		titles = append(titles, capitalised(name))
	}
	if chosen < 0 {
		chosen, titles = len(titles), append(titles, "Custom")
	}
	if kit.ComboRow("Preset", &chosen, titles...) && chosen < len(names) {
		*l, _ = look.Preset(names[chosen])
	}
	for _, s := range look.Settings {
		value, changed := float32(s.Get(*l)), false
		if s.Kind() == look.SwitchKind {
			on := value != 0
			if changed = kit.CheckRow(s.Title, &on); changed {
				value = 1 - value
			}
		} else {
			r := kit.Range{Min: float32(s.Min), Max: float32(s.SliderMax()), Unit: s.Unit, Decimals: 2}
			if s.Whole || s.Max-s.Min > 100 {
				r.Decimals = 0
			}
			changed = kit.SliderRow(s.Title, &value, r)
		}
		kit.Tooltip(kit.Tip{Title: s.Title, Help: s.Help + "\nIts key is " + s.Key + "."})
		if changed {
			e.failed(s.Set(l, math.Round(float64(value)*100)/100))
		}
	}
}
