package tools_test

import (
	"context"
	"fmt"
	"log"

	"karst/scene"
	"karst/tools"
	"karst/tools/objects"
	"karst/world"
)

func ExampleTurned() {
	w := world.New().WithMaterials(world.Materials{{}, world.Plain("Oak", 140, 90, 50)})
	beam := &world.Prefab{Name: "Beam", Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Box{Max: world.Pos{10, 2, 2}}, Material: 1})}
	placement := world.Placement{Prefab: beam, At: world.Pos{100, 0, 0}}
	placed := scene.NewPrefab(placement)
	d, err := objects.Add(scene.New(w), placed).Do(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.World.Region())

	d, err = objects.SetPose(d, placed.ID, scene.PoseOf(tools.Turned(placement, 2, 90))).Do(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.World.Region())
	// Output:
	// 100,0,0:110,2,2
	// 98,0,0:100,10,2
}
