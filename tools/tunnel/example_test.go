package tunnel_test

import (
	"context"
	"fmt"
	"log"

	"karst/scene"
	"karst/tools/objects"
	"karst/tools/tunnel"
	"karst/world"
)

func ExampleNew() {
	ctx := context.Background()
	w := world.New().WithMaterials(world.Materials{{}, world.Plain("Rock", 150, 140, 130)}).Push(world.Layer{Name: "Rock"})
	w = w.Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 128), Material: 1})
	passage := tunnel.New(world.TunnelPoint{At: [3]float64{20, 20, 64}, Radius: 8}, world.TunnelPoint{At: [3]float64{100, 20, 64}, Radius: 8})
	carved := scene.NewTunnel(passage)
	d, err := objects.Add(scene.New(w), carved).Do(ctx, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("open:", world.NewView(d.World).At(world.Pos{100, 20, 64}) == world.Air)

	passage.Points[1].At[1] = 100
	d, err = objects.Edit(d, []scene.ID{carved.ID}, func(o *scene.Object) error {
		*o = scene.WithTunnel(d.Objects.Place(o), passage)
		return nil
	}).Do(ctx, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("open once its end has moved:", world.NewView(d.World).At(world.Pos{100, 20, 64}) == world.Air)
	// Output:
	// open: true
	// open once its end has moved: false
}
