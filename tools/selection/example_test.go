package selection_test

import (
	"context"
	"fmt"
	"log"

	"karst/tools/selection"
	"karst/world"
)

func ExampleLift() {
	ctx := context.Background()
	w := world.New().WithMaterials(world.Materials{{}, world.Plain("Rock", 150, 140, 130)}).Push(world.Layer{Name: "Rock"})
	w = w.Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 4), Material: 1})
	view := world.NewView(w)
	rock, err := selection.Solid(ctx, view, world.Cube(world.Pos{}, 100), nil)
	if err != nil {
		log.Fatal(err)
	}
	piece, err := selection.Lift(ctx, view, w.Layers[0].ID, rock, world.Air, nil)
	if err != nil {
		log.Fatal(err)
	}
	pose := piece.Pose()
	pose.At[2] += 10
	w, moved, err := piece.Commit(ctx, pose)
	fmt.Println(w.Region(), moved.Count(), err)
	// Output: 0,0,10:4,4,14 64 <nil>
}
