package world_test

import (
	"context"
	"fmt"
	"log"

	"karst/world"
)

// An edit gives a new world and leaves the old one as it was, which is all that undo needs.
func Example() {
	w := world.New()
	table, stone, err := w.Materials.Append(world.Plain("Stone", 150, 146, 140))
	if err != nil {
		log.Fatal(err)
	}
	w, layer := w.WithMaterials(table).StrokeLayer()
	block := w.Apply(layer, world.Edit{Op: world.Add, Shape: world.Cube(world.Pos{}, 10), Material: stone})
	pit := block.Apply(layer, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{4, 4, 8}, 2)})

	for _, w := range []*world.World{block, pit} {
		view := world.NewView(w)
		summary, err := view.Summarise(context.Background(), w.Region())
		if err != nil {
			log.Fatal(err)
		}
		hit, _ := view.Cast(world.NewRay([3]float64{4.5, 4.5, 50}, [3]float64{0, 0, -1}), 100)
		fmt.Println(summary.Voxels, "voxels, hit at", hit.Cell)
	}
	// Output:
	// 1000 voxels, hit at 4,4,9
	// 992 voxels, hit at 4,4,7
}
