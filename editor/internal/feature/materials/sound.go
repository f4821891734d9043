package materials

import (
	"fmt"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/scene"
	"karst/world"
)

// soundRows shows a material's shares only once they are its own, which start as the usual ones.
func soundRows(m *world.Material) {
	usual := *m
	usual.Sound = world.Sound{}
	sound, absorbed := m.Sounds(), usual.Sounds().Absorption
	kit.SwitchRow("Sound", &sound.Own,
		kit.Explained("Auto", "", fmt.Sprintf("By its substance it absorbs %.2f of low sound, %.2f of middle and %.2f of high.", absorbed[0], absorbed[1], absorbed[2])),
		kit.Explained("Own", "", "Choose how much sound it absorbs and scatters."))
	if m.Sound = sound.Clamped(); sound.Own {
		inspect.Fields(scene.SoundSettings[1:], m)
	}
}
