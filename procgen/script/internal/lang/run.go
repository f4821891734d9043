// Package lang is the functions that scripts call, and one run of a script from its text to a plan.
package lang

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"karst/internal/textfile"
	"karst/procgen"
	"karst/procgen/internal/fixed"
	"karst/procgen/script/internal/plan"
	"karst/procgen/script/internal/sandbox"
	"karst/scene"
	"karst/world"
)

// The files of a script are known by keys: Main, or a path from Main's folder with forward slashes.
const (
	Main            = "script"
	ScriptExtension = ".star"
)

// A Request is all that a run depends on.
type Request struct {
	Read   func(key string) (world.File, error)
	Print  func(line string)
	Seed   int64
	Stored int                // the version of a stored layer, whose voxels must stay; 0 for a new run
	Params map[string]float64 // they are held within their ranges; the rest have their defaults
	// Beneath, if there is one, is what queries and brushes see under the script's own voxels.
	Beneath *world.World
}

// A Result is what a script declared and drew.
type Result struct {
	Plan    *plan.Plan
	Version int
	// Materials is the table that the plan's ids are in. It begins with that of Request.Beneath.
	Materials world.Materials
	Declared  map[string]world.MaterialID // by name: those that did not come with a prefab or the kit
	Info      procgen.Info                // without roles
	Params    map[string]float64
	// Objects have the same ids in every run, and prefabs in the ids of Materials.
	Objects scene.Objects
	// ByName lists the objects that stand for any of their kind and name in a document. They are those of camera().
	ByName []scene.ID
	// Keyframes are in the order that they were made.
	Keyframes []Keyframe
}

// A run is the state of a script that is under way.
type run struct {
	Request
	Result
	ctx         context.Context
	names       starlark.StringDict
	modules     map[string]starlark.StringDict // nil while one is loading
	keys        map[string]string              // of files, by the name that positions have
	random      *fixed.Rand
	canvas      *canvas // the layer's, or that of the model being drawn
	layer       *canvas
	store       *world.Store
	prefabs     map[string]*model
	textureMaps map[string]scene.TextureMap
	presets     []declaredPreset
	scatters    int
}

// Run runs a script to its end.
func Run(ctx context.Context, thread *starlark.Thread, request Request) (*Result, error) {
	r := &run{
		Request: request, ctx: ctx, modules: map[string]starlark.StringDict{}, keys: map[string]string{}, prefabs: map[string]*model{},
		textureMaps: map[string]scene.TextureMap{},
		random:      fixed.Seed(request.Seed).Fork(randomFork).Rand(), canvas: newCanvas(thread, request.Beneath),
		Result: Result{Version: FirstVersion, Materials: world.New().Materials, Declared: map[string]world.MaterialID{}, Params: map[string]float64{}},
	}
	if w := request.Beneath; w != nil {
		r.Materials = w.Materials
	}
	r.layer, r.names = r.canvas, r.predeclared()
	thread.Print = func(_ *starlark.Thread, line string) { request.Print(line) }
	thread.Load = func(thread *starlark.Thread, name string) (starlark.StringDict, error) {
		key, err := r.keyOf(thread.CallFrame(0), name, ScriptExtension)
		if err != nil {
			return nil, err
		}
		return r.module(thread, key)
	}
	if _, err := r.module(thread, Main); err != nil {
		return nil, err
	}
	if err := r.resolvePresets(); err != nil {
		return nil, err
	}
	// The copy leaves the builder's chunks behind.
	result, finished := r.Result, r.canvas.Plan
	result.Plan = &finished
	return &result, finished.Try()
}

// The forks of the layer's seed.
const (
	randomFork = iota
	noiseFork
	speckleFork
	mixFork
	scatterFork
	kitFork
	brushFork
)

// keyOf resolves a name that is written in the file of a frame.
func (r *run) keyOf(from starlark.CallFrame, name, extension string) (string, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	switch {
	case strings.Contains(name, "://") || strings.HasPrefix(name, "//"):
		return "", errors.New("a script cannot reach the network; put the file in the project's folder")
	case path.IsAbs(name) || strings.Contains(name, ":"):
		return "", errors.New("a script cannot read a file by its full path; give the path from the script's folder, the project's or a prefab folder")
	case !strings.EqualFold(path.Ext(name), extension):
		return "", fmt.Errorf("the name must end in %s", extension)
	}
	return path.Join(path.Dir(r.keys[from.Pos.Filename()]), name), nil
}

const maxScriptBytes = 4 << 20

func (r *run) module(thread *starlark.Thread, key string) (starlark.StringDict, error) {
	if globals, seen := r.modules[key]; seen {
		if globals == nil {
			return nil, errors.New("the files load each other in a circle")
		}
		return globals, nil
	}
	file, err := r.Read(key)
	if err != nil {
		return nil, err
	}
	if len(file.Data) > maxScriptBytes {
		return nil, fmt.Errorf("it is over %d MiB, the limit for a script", maxScriptBytes>>20)
	}
	text, err := decode(file)
	if err != nil {
		return nil, err
	}
	if key == Main && strings.TrimSpace(text) == "" {
		return nil, errors.New("the file is empty")
	}
	name := file.Source
	if _, taken := r.keys[name]; taken { // two carried files may be known only by one name
		name = "./" + key
	}
	r.modules[key], r.keys[name] = nil, key
	r.modules[key], err = sandbox.Exec(thread, name, text, r.names)
	return r.modules[key], err
}

// decode refuses text in any encoding that would have to be guessed.
func decode(file world.File) (string, error) {
	text, number := textfile.Decode([]byte(file.Data)), int32(0)
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", syntax.Error{Pos: syntax.MakePosition(&file.Source, number, 0), Msg: "this is not UTF-8 text; save the file as UTF-8"}
		}
	}
	return text, nil
}

func (r *run) predeclared() starlark.StringDict {
	names := constants(r.Seed)
	for _, group := range groups() {
		for _, f := range group.functions {
			names[f.name] = f.bind(r, nil)
		}
	}
	for name, f := range overloads {
		names[name] = overloaded(name, f)
	}
	return names
}
