package prefab_test

import (
	"fmt"
	"log"

	"karst/scene"
	"karst/tools"
	"karst/vox/prefab"
	"karst/world"
)

func ExampleModel_Adopt() {
	d, torch, err := prefab.Builtins()[0].Adopt(scene.New(world.New()))
	if err != nil {
		log.Fatal(err)
	}
	d, _, err = tools.Place(d, world.Placement{Prefab: torch, At: world.Pos{0, 0, 40}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(torch.Source, "stands at a height of", d.World.Region().Min[2])
	// Output: builtin:torch stands at a height of 40
}
