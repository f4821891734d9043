// Package exchange is what the editor and the command line share in turning a path
// or a template into a document.
package exchange

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"karst/procgen"
	"karst/projects"
	"karst/render/look"
	"karst/tools/reach"
	"karst/tools/walker"
	"karst/vox"
	"karst/world"
)

// Kind is a format of world.
type Kind int

// The formats.
const (
	Project Kind = iota
	Vox
)

// ErrUnknownKind is wrapped by the error for a file that is no world.
var ErrUnknownKind = errors.New("neither a .karst project nor a .vox file")

// KindOf tells a world's format by its first bytes or, failing that, its
// extension, so that a broken file gets its own format's explanation.
func KindOf(path string) (Kind, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("%s: %w; check the name and the folder", path, fs.ErrNotExist)
	} else if err != nil {
		return 0, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return 0, fmt.Errorf("%s is a folder; name a .karst project or a .vox file", path)
	}
	head, _ := io.ReadAll(io.LimitReader(f, 16))
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case bytes.HasPrefix(head, []byte("VOX ")):
		return Vox, nil
	case bytes.HasPrefix(head, []byte("SQLite format 3")) || extension == projects.Extension:
		return Project, nil
	case extension == ".vox":
		return Vox, nil
	}
	return 0, fmt.Errorf("%s is %w", path, ErrUnknownKind)
}

// FromScene returns the document of a .vox. It has no view, so that whatever shows it frames it.
func FromScene(s *vox.Scene) projects.State {
	state := projects.NewState(s.World)
	state.Cameras = s.Cameras
	return state
}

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
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return world.File{}, fmt.Errorf("%s: %w; check the name and the folder", path, fs.ErrNotExist)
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

// Stem returns a file's name without its folder and extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
