package app

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"karst/exchange"
	"karst/procgen"
	"karst/procgen/script"
	"karst/projects"
	"karst/world"
)

type runCommand struct {
	Project string   `arg:"" help:"The .karst project to change."`
	Script  string   `arg:"" help:"The .star file. It becomes a layer, or updates the one that it made before."`
	Seed    *int64   `help:"Each seed gives another result. By default the layer's, or 1."`
	Preset  string   `placeholder:"NAME" help:"One of the script's presets."`
	Set     []string `placeholder:"KEY=VALUE" sep:"none" help:"Set one of the script's parameters. May be repeated."`
	prefabFolders
	Layer    string `placeholder:"NAME" xor:"layer" help:"Update this script layer, whatever file made it."`
	NewLayer bool   `xor:"layer" help:"Add a layer, even if the file has made one before."`
	Apply    bool   `xor:"layer" help:"Run it once and keep plain voxels, and its objects. Its queries and brushes then see the project."`
}

func (c *runCommand) Run(e *env) error {
	if extension(c.Script) != script.Extension {
		return usagef("%s: a script's name must end in %s", c.Script, script.Extension)
	}
	folders := script.Folders{Project: filepath.Dir(c.Project), Prefabs: c.folders()}
	var output []string
	err := e.changeProject(c.Project, func(state projects.State) (projects.State, error) {
		var err error
		if c.Apply {
			state, output, err = c.apply(e, state, folders)
		} else {
			state, output, err = c.layer(e, state, folders)
		}
		return state, err
	})
	if fault, ok := errors.AsType[*script.Error](err); ok {
		output = fault.Output
	}
	for _, line := range output {
		e.printf("%s\n", line)
	}
	return err
}

func (c *runCommand) options(folders script.Folders) script.Options {
	o := script.Options{Folders: folders, Seed: 1, Params: map[string]float64{}}
	if c.Seed != nil {
		o.Seed = *c.Seed
	}
	// Names and ranges are known only once the script has run, but numbers can go to that first run.
	for _, pair := range c.Set {
		key, text, _ := strings.Cut(pair, "=")
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			o.Params[key] = value
		}
	}
	return o
}

func (c *runCommand) apply(e *env, state projects.State, folders script.Folders) (projects.State, []string, error) {
	d, o := state.Document(), c.options(folders)
	applied, err := script.Apply(e.ctx, d, c.Script, o)
	if err != nil {
		return state, nil, err
	}
	params, err := c.params(applied.Info, o.Params)
	if err == nil && !maps.Equal(params, o.Params) {
		o.Params = params
		applied, err = script.Apply(e.ctx, d, c.Script, o)
	}
	if err != nil {
		return state, nil, err
	}
	if !applied.Document.Same(d) {
		state = state.WithStep("Apply "+exchange.Stem(c.Script), applied.Document)
	}
	return state, applied.Output, nil
}

// earlier returns the layer to update, or 0 to add one.
func (c *runCommand) earlier(w *world.World, folders script.Folders) (world.LayerID, error) {
	if c.NewLayer {
		return 0, nil
	}
	if c.Layer != "" {
		for _, l := range slices.Backward(w.Layers) {
			if _, scripted := l.Generator.(*script.Generator); scripted && l.Name == c.Layer {
				return l.ID, nil
			}
		}
		return 0, fmt.Errorf("there is no script layer called %q", c.Layer)
	}
	id, doubtful := folders.LayerOf(w, c.Script)
	if len(doubtful) > 0 {
		name := doubtful[0].Name
		return 0, fmt.Errorf("layer %q came from a file with the name of %s that is no longer found, and their texts differ; update it with --layer %q, or add another with --new-layer", name, c.Script, name)
	}
	return id, nil
}

func (c *runCommand) layer(e *env, state projects.State, folders script.Folders) (projects.State, []string, error) {
	w, o := state.World(), c.options(folders)
	id, err := c.earlier(w, folders)
	if err != nil {
		return state, nil, fmt.Errorf("%s: %w", c.Project, err)
	}
	var g *script.Generator
	if id == 0 {
		g, err = script.Load(e.ctx, c.Script, o)
	} else {
		old := w.Layers[w.LayerIndex(id)].Generator.(*script.Generator)
		if c.Seed == nil {
			o.Seed = old.Spec().Seed
		}
		g, err = old.ReloadWith(e.ctx, c.Script, o)
	}
	if err != nil {
		return state, nil, err
	}
	spec := g.Spec()
	if spec.Params, err = c.params(g.Info(), spec.Params); err != nil {
		return state, nil, err
	}
	if g, err = g.Remake(e.ctx, spec, folders); err != nil {
		return state, nil, err
	}
	if own := g.Cameras(); len(own) > 0 && !w.Generated() && w.Region().Empty() {
		state.View = own[0]
	}
	d := state.Document()
	if id == 0 {
		d, _, err = g.AddTo(e.ctx, d)
	} else {
		d, err = g.Replace(e.ctx, d, id)
	}
	if err != nil {
		return state, nil, fmt.Errorf("%s: %w", c.Project, err)
	}
	return state.WithStep("Run "+exchange.Stem(c.Script), d), g.Output(), nil
}

// params returns the given values with the preset and then each --set laid over them.
func (c *runCommand) params(info procgen.Info, given map[string]float64) (params map[string]float64, err error) {
	if params = maps.Clone(given); c.Preset != "" {
		if params, err = info.Preset(c.Preset); err != nil {
			return nil, usageError{err}
		}
	}
	if err := info.Set(params, c.Set); err != nil {
		return nil, usagef("%s: %v", c.Script, err)
	}
	return params, nil
}
