package layers_test

import (
	"fmt"
	"log"

	"karst/world"
	"karst/world/layers"
)

func ExampleStrokeTarget() {
	w, floor := layers.Add(world.New(), 0)
	w, walls := layers.Add(w, floor)
	w, err := layers.SetLocked(w, floor, true)
	if err != nil {
		log.Fatal(err)
	}
	_, err = layers.StrokeTarget(w, floor)
	fmt.Println(err)
	target, err := layers.StrokeTarget(w, walls)
	fmt.Println(target.World.Layers[target.Index].Name, err)
	// Output:
	// layer "Sculpt" is locked; unlock it or choose another layer
	// Sculpt 2 <nil>
}
