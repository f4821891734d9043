package prefab

import (
	"fmt"
	"strings"
	"testing"

	"karst/internal/doctest"
	"karst/scene"
	"karst/tools"
	"karst/world"
)

func TestTheManualListsTheBuiltins(t *testing.T) {
	table := doctest.Head("prefab", "`--prefab`", "voxels along X, Y and Z", "notes")
	for _, m := range Builtins() {
		var notes []string
		if tools.Hangs(&world.Prefab{Voxels: m.Voxels}) {
			notes = append(notes, "It hangs.")
		}
		if m.Backed {
			notes = append(notes, "It turns its back to a wall.")
		}
		for _, part := range m.Parts {
			if part.Kind == scene.Volume {
				notes = append(notes, "It can be climbed.")
			} else {
				notes = append(notes, "It comes with a "+part.Kind.Name+".")
			}
		}
		size := m.Bounds.Size()
		table += doctest.Row(m.Name, "`"+strings.TrimPrefix(m.Source, BuiltinPrefix)+"`", fmt.Sprintf("%d × %d × %d", size[0], size[1], size[2]), strings.Join(notes, " "))
	}
	doctest.CheckPart(t, "../../docs/prefabs.md", "built-in prefabs, from go test ./vox/prefab -update", table)
}
