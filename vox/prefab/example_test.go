package prefab_test

import (
	"fmt"
	"log"

	"karst/tools"
	"karst/vox/prefab"
	"karst/world"
)

func ExampleModel_Adopt() {
	w, torch, err := prefab.Builtins()[0].Adopt(world.New())
	if err != nil {
		log.Fatal(err)
	}
	w, _, err = tools.Place(w, world.Placement{Prefab: torch, At: world.Pos{0, 0, 40}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(torch.Source, "stands at a height of", w.Region().Min[2])
	// Output: builtin:torch stands at a height of 40
}
