package acoustics

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/scenetest"
	"karst/world"
)

const (
	rock world.MaterialID = iota + 1
	timber
	water
	leaves
	smoke
	mirror
)

var (
	box   = scenetest.Box
	table = world.Materials{
		{Name: "air"}, world.Plain("Rock", 9, 9, 9), world.Plain("Timber", 9, 9, 9), world.Plain("Water", 9, 9, 9).With(world.Water),
		world.Plain("Leaves", 9, 9, 9).With(world.Leaves), {Kind: world.Media}, {Sound: world.Sound{Own: true, Absorption: [3]float32{0.1, 0.2, 0.4}}},
	}
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// filled returns a world with some shapes of one material, which may be air.
func filled(w *world.World, id world.MaterialID, shapes ...world.Shape) *world.World {
	if w == nil {
		w = world.New().WithMaterials(table).Push(world.Layer{})
	}
	for _, s := range shapes {
		edit := world.Edit{Op: world.Add, Shape: s, Material: id}
		if id == world.Air {
			edit.Op = world.Erase
		}
		w = w.Apply(0, edit)
	}
	return w
}

// hollow returns rooms in a block of one material.
func hollow(id world.MaterialID, rooms ...world.Shape) *world.World {
	return filled(filled(nil, id, world.Union(rooms).Bounds().Grow(3)), world.Air, rooms...)
}

func spaceIn(w *world.World, at mgl64.Vec3, o Options) *Space {
	return NewSpace(world.NewView(w), at, o)
}

func hear(t *testing.T, w *world.World, at mgl64.Vec3, o Options) Room {
	return must(spaceIn(w, at, o).Room(t.Context()))
}

func near(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	if t.Logf("%s: %.4g against %.4g, %+.1f%%", what, got, want, 100*(got/want-1)); !(math.Abs(got-want) <= share*math.Abs(want)) {
		t.Errorf("%s is %.4g, want %.4g within %g%%", what, got, want, 100*share)
	}
}

// measures returns the volume and the surface of a box, in metres.
func measures(b world.Box, voxel float64) (volume, surface float64) {
	s := mgl64.Vec3(b.Size().Point()).Mul(voxel)
	return s[0] * s[1] * s[2], 2 * (s[0]*s[1] + s[1]*s[2] + s[2]*s[0])
}

func eyring(volume, surface, absorption float64) float64 {
	return 0.161 * volume / (-surface * math.Log(1-absorption))
}
