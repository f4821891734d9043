package tunnels

import (
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/scene"
	"karst/world"
)

func TestARiverIsDrawnOnTheGroundAndItsBedFollowsAPoint(t *testing.T) {
	r := rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		return []feature.Feature{New(env, objects), NewRivers(env, objects)}
	})}).Open(scene.New(rig.Slab()), [3]float64{0, -130, 190}, [3]float64{})
	r.Do("tool.river")
	r.OneStep("Dig river", "click %s", r.At(-60, 0, 0))
	r.OneStep("Dig river", "click %s", r.At(0, 10, 0))
	d := r.OneStep("Dig river", "click %s\nkey Enter", r.At(60, 0, 0))
	river := scene.RiverOf(d.Objects.Place(rig.Must(d.Objects.Find("River"))))
	if len(river.Points) != 3 || river.Points[1].At[2] != -1 || river.Lining == world.Air || d.Objects.Count(scene.Tunnel) != 0 || r.Voxel(0, 10, -5) != world.Air {
		t.Fatalf("the river is %+v", river)
	}
	r.OneStep("Move river point", "drag %s %s", r.At(0, 10, -1), r.At(0, 60, -1))
	if r.Voxel(0, 10, -5) == world.Air || r.Voxel(0, 60, -5) != world.Air {
		t.Error("the bed has not followed its point")
	}
}
