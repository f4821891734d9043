package tools_test

import (
	"fmt"
	"log"

	"karst/tools"
	"karst/world"
)

func ExamplePlace() {
	w := world.New().WithMaterials(world.Materials{{}, world.Plain("Oak", 140, 90, 50)})
	beam := &world.Prefab{Name: "Beam", Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Box{Max: world.Pos{10, 2, 2}}, Material: 1})}
	placement := world.Placement{Prefab: beam, At: world.Pos{100, 0, 0}}
	w, ref, err := tools.Place(w, placement)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(w.Region())

	w, err = tools.Move(w, ref, tools.Turned(placement, 2, 90))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(w.Region())
	// Output:
	// 100,0,0:110,2,2
	// 98,0,0:100,10,2
}
