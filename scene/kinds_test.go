package scene

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
	"karst/scene/scenetest"
	"karst/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Their places follow a parent's as a placement's voxels do.
func TestCamerasAndLightsAimAtTheirTargetsUnderAnyParent(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		eye, target, pose := scenetest.RandomPos(r, 50).Point(), scenetest.RandomPos(r, 50).Point(), scenetest.FreePose(r, nil, 1, 1)
		group, camera, light := Group.New(eye), Camera.New(eye), Light.New(eye)
		group.Pose, camera.Parent, light.Parent = PoseOf(pose), group.ID, group.ID
		must(0, camera.AimAt(target))
		must(0, light.AimAt(target))
		d := must(New(world.New()).Put(group, camera, light))
		moved := func(p [3]float64) mgl64.Vec3 { return mgl64.Vec3(scenetest.Transform(pose, p)).Add(pose.At.Point()) }
		c, l := d.Cameras()[0], d.Lamps()[0]
		if moved(eye).Sub(c.Eye).Len()+moved(target).Sub(c.Target).Len()+moved(target).Sub(moved(eye)).Normalize().Sub(l.Aim).Len() > 1e-4 {
			t.Fatalf("from %v to %v under %+v gives %+v and %+v", eye, target, pose, c, l)
		}
	}
}

func TestALooksVolumesBecomeFogAndComeBack(t *testing.T) {
	l := look.Default()
	volumes := []look.FogVolume{{At: [3]float64{1, 2, 3}, Size: [3]float64{10, 20, 30}, Density: 50}, {Box: true, Size: [3]float64{4, 4, 4}, Density: 9, Colour: [3]uint8{1, 2, 3}}}
	must(0, l.Fog.SetVolumes(volumes))
	d := must(New(world.New()).WithLook(l))
	if d.Objects.Count(Fog) != 2 || d.Look != look.Default() || d.WithFog(d.Look) != l || !must(d.WithLook(l)).Same(d) {
		t.Fatalf("there are %d objects, and the look is %+v", d.Objects.Len(), d.Look.Fog)
	}
	first := *must(d.Objects.Find("Fog 1"))
	first.Hidden = true
	if shown := must(d.Put(first)).WithFog(d.Look); !slices.Equal(shown.Fog.Volumes(), volumes[1:]) {
		t.Errorf("with the first hidden there are %v", shown.Fog.Volumes())
	}
}

func TestABrokenTreeIsRefused(t *testing.T) {
	outer, inner := Group.New([3]float64{}), Marker.New([3]float64{})
	inner.Parent = outer.ID
	d := must(New(world.New()).Put(outer, inner))
	loop, orphan := outer, inner
	loop.Parent, orphan.Parent = inner.ID, NewID()
	for name, s := range map[string]Objects{"a loop": d.Objects.With(loop), "a lost parent": d.Objects.With(orphan), "a parent taken away": d.Objects.Without(outer.ID)} {
		if got, err := d.WithObjects(t.Context(), s, nil); got != d || err == nil {
			t.Errorf("%s was taken", name)
		}
	}
}
