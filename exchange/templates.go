package exchange

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen"
	"karst/projects"
	"karst/render/look"
	"karst/scene"
	"karst/tools/reach"
	"karst/tools/walker"
	"karst/world"
)

// FromTemplate returns the document of a new world. Its spawn is on the floor under the opening view, if there is one.
func FromTemplate(name string, seed int64) (projects.State, error) {
	return FromTemplateWith(name, seed, procgen.Choices{})
}

// FromTemplateWith is [FromTemplate] with other parameters for its generator.
func FromTemplateWith(name string, seed int64, c procgen.Choices) (projects.State, error) {
	t, err := procgen.NewTemplate(name, seed, c)
	if err != nil {
		return projects.State{}, err
	}
	preset, err := look.Preset(t.Look)
	if err != nil {
		return projects.State{}, err
	}
	var objects []scene.Object
	for _, c := range t.Cameras {
		objects = append(objects, scene.NewCamera(c))
	}
	view := t.Cameras[0]
	if person := walker.New(reach.NewLevel(world.NewView(t.World), scene.DefaultBody, scene.Gameplay{})); person.Place(view.Eye) {
		spawn := scene.Spawn.New(mgl64.Vec3(person.Feet().Point()).Add(mgl64.Vec3{0.5, 0.5, 0}))
		spawn.Pose.Turn[2] = objects[0].Pose.Turn[2]
		if g := t.World.Globe(); g.Round() {
			yaw, _ := view.On(g).Angles()
			spawn.Pose.Turn[2] = scene.HeadingOn(g, spawn.Pose.At, g.Compass(spawn.Pose.At).Mul3x1(world.Gaze(yaw, 0)))
			spawn.Pose = spawn.Pose.Upright(g)
		}
		objects = append(objects, spawn)
	}
	d, err := scene.New(t.World).Put(objects...)
	if err == nil {
		d, err = d.WithLook(preset)
	}
	state := projects.NewState(d)
	state.View = view
	return state, err
}

// ReadInput reads a file for a generator to carry.
func ReadInput(path string) (world.File, error) {
	switch info, err := stat(path); {
	case err != nil:
		return world.File{}, err
	case !info.Mode().IsRegular():
		return world.File{}, fmt.Errorf("%s is not a file", path)
	case info.Size() > procgen.MaxFileBytes:
		return world.File{}, fmt.Errorf("%s is over %d MiB, which is the most that a generator carries", path, procgen.MaxFileBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return world.File{}, err
	}
	source, err := filepath.Abs(path)
	return world.File{Source: source, Data: procgen.Carried(string(data))}, err
}
