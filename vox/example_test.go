package vox_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"karst/vox"
	"karst/world"
)

func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	w := world.New().WithMaterials(world.Materials{{}, world.Plain("Rock", 150, 140, 130)}).Push(world.Layer{Name: "Rock"})
	w = w.Apply(0, world.Edit{Shape: world.Box{Max: world.Pos{300, 2, 2}}, Material: 1})

	plan, err := vox.Plan(ctx, world.NewView(w), vox.ExportOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Voxels, "voxels in", plan.Tiles, "tiles")
	paths, err := plan.Write(ctx, filepath.Join(dir, "rod.vox"), nil)
	if err != nil {
		log.Fatal(err)
	}

	scene, err := vox.ReadFile(ctx, paths[0], vox.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scene.World.Region())
	// Output:
	// 1200 voxels in 2 tiles
	// 0,0,0:300,2,2
}
