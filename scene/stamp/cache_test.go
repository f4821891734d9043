package stamp

import (
	"runtime"
	"testing"
	"weak"

	"karst/internal/memo"
	"karst/world"
	"karst/world/worldtest"
)

func TestAFigureIsKeptUntilItsWorldIsClosed(t *testing.T) {
	cube := worldtest.Blank(1).Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 4), Material: 1})
	placed, err := figureOf(pose{voxels: cube.Layers[0].Sculpt, orientation: Rotation([3]float64{2: 30}), scale: 1})
	if err != nil {
		t.Fatal(err)
	}
	figure, model := weak.Make(placed), weak.Make(modelOf(cube.Layers[0].Sculpt))
	if runtime.GC(); figure.Value() == nil || model.Value() == nil {
		t.Fatal("they were not kept")
	}
	memo.Forget()
	if runtime.GC(); figure.Value() != nil || model.Value() != nil {
		t.Error("they outlived their world")
	}
}
