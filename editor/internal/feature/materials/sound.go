package materials

import (
	"karst/editor/internal/inspect"
	"karst/scene"
	"karst/world"
)

// soundRows shows a material's shares only once they are its own.
func soundRows(m *world.Material) {
	if inspect.Fields(scene.SoundSettings[:1], m); m.Sound.Own {
		inspect.Fields(scene.SoundSettings[1:], m)
	}
}
