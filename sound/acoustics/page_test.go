package acoustics

import (
	"fmt"
	"testing"

	"karst/internal/doctest"
	"karst/internal/words"
	"karst/world"
)

func TestTheManualListsTheSoundOfEachSubstance(t *testing.T) {
	table := doctest.Head("substance", "absorbs: low, mid, high", "scatters: low, mid, high", "density in kg/m³")
	add := func(name string, m world.Material, density string) {
		bands := func(b [3]float32) string { return fmt.Sprintf("%.2f, %.2f, %.2f", b[0], b[1], b[2]) }
		table += doctest.Row(name, bands(m.Sounds().Absorption), bands(m.Sounds().Scattering), density)
	}
	for s := world.OfGlass; s < world.Unphysical; s++ {
		add(s.String(), world.Material{Substance: s}, words.Grouped(int64(densities[s])))
	}
	add("water", world.Material{Traits: world.Water}, "")
	add("leaves, and grass that a body passes", world.Material{Traits: world.Leaves}, "")
	doctest.CheckPart(t, "../../docs/sound.md", "substances, from go test ./sound/acoustics -update", table)
}
