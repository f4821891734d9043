package world_test

import (
	"fmt"
	"testing"

	"karst/world"
)

func TestOnlyDifferentImagesCountTowardsTheLimit(t *testing.T) {
	var table world.Materials
	for i := range 3*world.MaxImageTextures + 1 {
		if err := table.CheckTextures(); err != nil {
			t.Fatalf("with %d materials: %v", i, err)
		}
		table = append(table, world.Material{Texture: world.Texture{Pattern: world.OwnImages, Maps: world.Maps{world.NewImage("a.png", fmt.Sprint(i/3))}}})
	}
	if table.CheckTextures() == nil {
		t.Error("one more than the limit is allowed")
	}
}
