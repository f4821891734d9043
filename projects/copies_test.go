package projects

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/world"
	"karst/world/worldtest"
)

// derivedCopies is the state in testdata/v2-copies.karst: copies in every mode, turned and scaled, and then one moved.
func derivedCopies() State {
	r := rand.New(rand.NewPCG(2, 3))
	model := scenetest.RandomModel(r).Fill(scenetest.Box(0, 0, 0, 1, 1, 16), 6).Prefab("")
	d := scene.New(scenetest.RockWorld(scenetest.Box(-30, -30, -9, 30, 30, 0)).WithMaterials(worldtest.Materials(int(scenetest.Rock))))
	var o scene.Object
	for i := range 12 {
		p := scenetest.QuarterPose(r, model)
		if i%2 == 0 {
			p = scenetest.FreePose(r, model, 0.4, 1.6)
		}
		p.At, p.Mode, p.ClearInside = scenetest.RandomPos(r, 24), world.PlaceMode(i%3), i >= 6
		o = scene.NewPrefab(p)
		o.ID = scene.DerivedID(fmt.Sprint(i))
		d = must(d.Put(o))
	}
	layer := d.World.Layers[1]
	layer.Foreign = "_color=1 2 3"
	d = d.WithWorld(d.World.WithLayer(1, layer))
	s := NewState(d)
	o = *d.Objects.Get(o.ID)
	o.Pose.At[0] += 70
	s.Steps, s.At = append(s.Steps, scene.Step{Label: "Move", Document: must(d.Put(o))}), 1
	return s
}

// The file has none of the copies' voxels, so the hash holds every later release to the same stamping.
func TestFormatVersion2StampsItsCopies(t *testing.T) {
	const path, want = "testdata/v2-copies.karst", "2f48c1d4d693fdf065cc48a53b979a3b"
	got := readWhole(t, path)
	for i, step := range derivedCopies().Steps {
		scenetest.Same(t, step.Label, scenetest.Read(got.Steps[i].World), scenetest.Read(step.World))
		if d := got.Steps[i].Document; !d.Derives(d.World.Layers[1]) {
			t.Errorf("step %d has stored voxels", i)
		}
	}
	if hash := must(world.NewView(got.World()).Summarise(t.Context(), world.Everywhere)).Hash; hash != want {
		t.Errorf("the voxels' hash is %s, want %s", hash, want)
	}
}
