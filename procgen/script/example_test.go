package script_test

import (
	"context"
	"fmt"
	"log"

	"karst/procgen/script"
	"karst/world"
)

func ExampleLoad() {
	g, err := script.Load(context.Background(), "../../examples/mesas.star", script.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	w, _, err := g.AddTo(world.New())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(w.Layers[0].Name, "is endless:", w.Endless())
	// Output: Mesas is endless: true
}
