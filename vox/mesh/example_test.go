package mesh_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"karst/vox/mesh"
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
	w = w.Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 10), Material: 1})

	plan, err := mesh.Plan(ctx, world.NewView(w), mesh.ExportOptions{})
	if err != nil {
		log.Fatal(err)
	}
	paths, err := plan.Write(ctx, filepath.Join(dir, "block.glb"), nil)
	if err != nil {
		log.Fatal(err)
	}

	model, err := mesh.ReadFile(ctx, paths[0], mesh.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	scene, err := model.Voxelise(ctx, mesh.VoxelOptions{Size: 30, ZUp: model.ZUp})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Triangles, "triangles become", scene.World.Region())
	// Output: 12 triangles become 0,0,0:30,30,30
}
