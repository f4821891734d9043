package generators

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen"
	"karst/procgen/script"
	"karst/scene"
	"karst/world"
)

// clearance returns the voxels from a point down to the first that is not air.
func clearance(w *world.World, at mgl64.Vec3) float32 {
	hit, ok := world.NewView(w).Cast(world.NewRay(at, w.Globe().Up(at).Mul(-1)), 1000)
	if !ok {
		return 1000
	}
	return hit.Distance
}

func TestCamerasHomeAndSpawnFollowAPlanetsGround(t *testing.T) {
	template := must(procgen.NewTemplate("planet", 1, procgen.Choices{}))
	g := template.World.Globe()
	own := g.Above(mgl64.Vec3{0.6, 0, -0.8}, 150)
	objects := []scene.Object{scene.Spawn.New(g.Above(mgl64.Vec3{0, 0, 1}, 0.5)), scene.NewCamera(world.Camera{Name: "Mine", Eye: own, Target: own.Add(mgl64.Vec3{0, 90, 0}), FOV: 40})}
	for _, c := range template.Cameras {
		objects = append(objects, scene.NewCamera(c))
	}
	d := must(scene.New(template.World).Put(objects...))
	for _, radius := range []float64{20_000, 300, 5_000_000} {
		spec := d.World.Layers[0].Generator.Spec()
		spec.Params["radius"] = radius
		d = must(Set(t.Context(), d, d.World.Layers[0].ID, spec, script.Folders{}))
		g = d.Globe()
		spawn, _ := d.Spawn()
		if gap := clearance(d.World, spawn.InWorld.At); gap <= 0 || gap > 3 || !d.World.Home.Contains(spawn.Feet()) {
			t.Errorf("radius %g: the spawn is %g over the ground at %v, and home is %v", radius, gap, spawn.Feet(), d.World.Home)
		}
		for _, c := range d.Cameras() {
			want := g.Above(own.Normalize(), 150)
			if view := named(procgen.Cameras(d.World.Layers[0].Generator), c.Name); view != nil {
				want = view.Eye
			}
			if want.Sub(c.Eye).Len() > 0.5 {
				t.Errorf("radius %g: %q is at %v, want %v", radius, c.Name, c.Eye, want)
			}
		}
	}
}

func TestAPlanetMeetsTheWorldThatItJoins(t *testing.T) {
	alone, _, _ := added(scene.New(must(procgen.NewTemplate("empty", 1, procgen.Choices{})).World), "planet")
	if want := must(procgen.NewTemplate("planet", 1, procgen.Choices{})).World.Home; alone.World.Home != want || alone.Globe().Centre != (mgl64.Vec3{}) {
		t.Errorf("by itself its home is %v, and its centre %v", alone.World.Home, alone.Globe().Centre)
	}
	for _, names := range [][2]string{{"rock", "planet"}, {"planet", "rock"}} {
		first := scene.New(must(procgen.NewTemplate(names[0], 1, procgen.Choices{})).World)
		d, id, stack := added(first, names[1])
		if box := d.World.Layers[d.World.LayerIndex(id)].Generator.Spec().Within; stack || CanStack(d.World, id) || middle(box) != middle(first.World.Home) || d.World.Home != first.World.Home {
			t.Errorf("%v: the second is in %v, and home is %v", names, box, d.World.Home)
		}
	}
}

func TestWhatJoinsAnAsteroidIsPutOnItsTop(t *testing.T) {
	w := must(procgen.NewTemplate("planet", 1, procgen.Choices{Set: []string{"radius=300"}})).World
	d, id, _ := added(scene.New(w), "rock")
	at := middle(d.World.Layers[d.World.LayerIndex(id)].Generator.Spec().Within)
	if over := w.Globe().Clearance(at.Middle()); over < -2 || over > 2 || at[2] < 0 {
		t.Errorf("it is at %v, %g over the ground", at, over)
	}
}
