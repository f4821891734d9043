package procgen_test

import (
	"fmt"
	"log"

	"karst/procgen"
	"karst/world"
)

func ExampleNewTemplate() {
	template, err := procgen.NewTemplate("rock", 1, procgen.Choices{Set: []string{"chamber_radius=20"}})
	if err != nil {
		log.Fatal(err)
	}
	view := world.NewView(template.World)
	for _, p := range []world.Pos{{0, 0, 10}, {0, 0, 30}, {1_000_000, 0, 0}} {
		fmt.Println(p, "is", template.World.Materials.At(view.At(p)).Name)
	}
	// Output:
	// 0,0,10 is air
	// 0,0,30 is Rock
	// 1000000,0,0 is Rock
}
