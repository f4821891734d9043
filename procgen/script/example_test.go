package script_test

import (
	"context"
	"fmt"
	"log"

	"karst/procgen/script"
	"karst/scene"
	"karst/world"
)

func ExampleLoad() {
	g, err := script.Load(context.Background(), "../../examples/mesas.star", script.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	d, _, err := g.AddTo(context.Background(), scene.New(world.New()))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.World.Layers[0].Name, "is endless:", d.World.Endless())
	// Output: Mesas is endless: true
}
