package projects

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"testing"

	"karst/procgen"
	"karst/world"
)

// noiseMap returns a heightmap that does not compress.
func noiseMap(side int, seed byte) world.File {
	picture := image.NewGray(image.Rect(0, 0, side, side))
	must(rand.NewChaCha8([32]byte{seed}).Read(picture.Pix))
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		panic(err)
	}
	return world.File{Source: "noise.png", Data: data.String()}
}

// respecified returns the state after a change to the bottom layer's generator.
func respecified(s State, change func(*world.GeneratorSpec)) State {
	l := s.World().Layers[0]
	spec := l.Generator.Spec()
	change(&spec)
	l.Generator = must(procgen.New(spec))
	return s.withWorld("Change", s.World().WithLayer(0, l))
}

func TestAGeneratorsFileIsStoredOnceAndRecovered(t *testing.T) {
	const side = 600
	state := started(template("terrain"))
	for step := range 10 {
		state = respecified(state, func(s *world.GeneratorSpec) {
			s.Seed, s.Files = int64(step), map[string]world.File{"heightmap": noiseMap(side, 1)}
		})
	}
	p := written(t, state)
	p.holds(t, state)
	if size := must(os.Stat(p.path)).Size(); size < side*side || size > 3*side*side {
		t.Errorf("the project takes %d bytes, with a file of %d and its spare", size, side*side)
	}
	session, state := p.open(t)
	state = respecified(state, func(s *world.GeneratorSpec) {
		s.Within, s.Soft, s.Mode = world.Cube(world.Pos{-9, -9, -9}, 99), 7, world.Carve
		s.Pose = world.GeneratorPose{Move: world.Pos{-5, 1 << 20, 3}, Turn: 359}
	})
	state = respecified(state, func(s *world.GeneratorSpec) { s.Files["heightmap"] = noiseMap(side, 2) })
	session.Record(state)
	ok(t, session.Close())
	_, got, _ := recovered(t, p.only(t))
	ok(t, difference(got, state))
}
