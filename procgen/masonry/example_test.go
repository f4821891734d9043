package masonry_test

import (
	"context"
	"fmt"
	"log"

	"karst/procgen/masonry"
	"karst/world"
)

func ExampleBuild() {
	w := world.New()
	wall, table, err := masonry.Build(masonry.Wall{To: world.Pos{100, 0, 0}, Height: 30}, masonry.Style{Stone: masonry.Granite}, w.Materials)
	if err != nil {
		log.Fatal(err)
	}
	sculpt, err := wall.Onto(context.Background(), world.Sculpt{}, nil)
	if err != nil {
		log.Fatal(err)
	}
	w = w.WithMaterials(table).Push(world.Layer{Name: "Wall", Sculpt: sculpt})
	fmt.Println("its top is at", w.Region().Max[2])
	// Output: its top is at 30
}
