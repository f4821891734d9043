package exchange

import (
	"fmt"
	"os"
	"path/filepath"

	"karst/procgen"
	"karst/projects"
	"karst/render/look"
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
	t, err := procgen.NewTemplateWith(name, seed, c)
	if err != nil {
		return projects.State{}, err
	}
	state := projects.NewState(t.World)
	state.Cameras, state.View = t.Cameras, t.Cameras[0]
	if person := walker.New(reach.Person); person.Place(world.NewView(t.World), state.View.Eye) {
		state.Playtest.Spawn, state.Playtest.HasSpawn = person.Feet(), true
	}
	state.Look, err = look.Preset(t.Look)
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
	return world.File{Source: source, Data: string(data)}, err
}
