package viewport_test

import (
	"fmt"

	"karst/viewport"
	"karst/world"
)

func ExamplePickAt() {
	w := world.New().Push(world.Layer{Name: "Plinth"})
	table, stone, _ := w.Materials.Append(world.Plain("Stone", 150, 140, 130))
	w = w.WithMaterials(table).Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 9), Material: stone})

	var rig viewport.Rig
	rig.Set(viewport.Overview(w, viewport.DefaultFOV, 16.0/9))
	rig.LookAlong([3]float64{0, 1, 0})
	pick, ok := viewport.PickAt(world.NewView(w), rig.Lens(16.0/9), world.Sight{}, 0.5, 0.5)
	fmt.Println(ok, pick.Cell[0], pick.Cell[1], pick.Cell[2], pick.Normal[1])
	// Output: true 4 0 4 -1
}
