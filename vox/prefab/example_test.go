package prefab_test

import (
	"context"
	"fmt"
	"log"

	"karst/scene"
	"karst/tools/objects"
	"karst/vox/prefab"
	"karst/world"
)

func ExampleModel_Adopt() {
	d, torch, err := prefab.Builtins()[0].Adopt(scene.New(world.New()))
	if err != nil {
		log.Fatal(err)
	}
	d, err = objects.Add(d, scene.NewPrefab(world.Placement{Prefab: torch, At: world.Pos{0, 0, 40}})).Do(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(torch.Source, "stands at a height of", d.World.Region().Min[2])
	// Output: builtin:torch stands at a height of 40
}
