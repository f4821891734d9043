package materials

import (
	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/world"
)

// swayRow edits how a material moves in the wind, if it can. The automatic choice says what it comes to.
func swayRow(m *world.Material) {
	if !m.MaySway() {
		return
	}
	guessed, chosen, setting := *m, int(m.Sway), scene.SwaySetting[0]
	guessed.Sway = world.AutomaticSway
	titles := []string{words.Capitalised(world.SwayNames[guessed.Sways()]) + " (auto)"}
	for _, name := range world.SwayNames[world.NoSway:] {
		titles = append(titles, words.Capitalised(name))
	}
	if kit.ComboRow(setting.Title, &chosen, titles...) {
		m.Sway = world.Sway(chosen)
	}
	kit.Tipped(setting.Title, setting.Help+" Auto goes by the material's traits and name.")
}
