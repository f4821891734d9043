package brush_test

import (
	"context"
	"fmt"
	"log"

	"karst/tools/brush"
	"karst/world"
)

func ExampleStroke() {
	w := world.New().WithMaterials(world.Materials{{}, world.Plain("Rock", 150, 140, 130)}).Push(world.Layer{Name: "Rock"})
	b := brush.Default(brush.Add)
	b.Radius, b.Coat = 3, brush.Plain(1)
	stroke, err := brush.NewStroke(brush.Target{View: world.NewView(w), Layer: brush.TopLayer}, b)
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range []world.Pos{{0, 0, 0}, {20, 0, 0}} {
		if _, err := stroke.To(context.Background(), cell, nil); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(stroke.Label(), stroke.World().Region())
	// Output: Add sphere 3 -2,-2,-2:23,3,3
}
