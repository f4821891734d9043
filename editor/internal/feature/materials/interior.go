package materials

import (
	"karst/editor/internal/inspect"
	"karst/scene"
	"karst/world"
)

// interiorRows shows only the rows that the kind of interior has a use for.
func interiorRows(m *world.Material) {
	inside, keys := m.Inside(), []string{"inside"}
	was := inside.Kind
	if was != world.NoInterior {
		keys = append(keys, "density")
	}
	if was == world.Cloud {
		keys = append(keys, "forward")
	}
	if inspect.Fields(scene.InteriorSettings, &inside, keys...) {
		scene.SetInterior(m, inside)
	}
}
