package app

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"karst/procgen"
	"karst/procgen/script"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/generators"
	"karst/world"
)

// pinFlag is KIND=X,Y,Z in whole voxels.
type pinFlag world.GeneratorPin

func (p *pinFlag) UnmarshalText(text []byte) (err error) {
	kind, place, ok := strings.Cut(string(text), "=")
	if !ok {
		return fmt.Errorf("%q should be a kind and a place, as in entrance=120,-40,30", text)
	}
	if p.Kind, err = world.ParsePinKind(kind); err != nil {
		return err
	}
	return (*voxel)(&p.At).UnmarshalText([]byte(place))
}

// pinsIn returns pins that were given in the world, in the frame of a generator.
func pinsIn(pose world.GeneratorPose, flags []pinFlag) (pins []world.GeneratorPin) {
	for _, p := range flags {
		pins = append(pins, world.GeneratorPin{Kind: p.Kind, At: pose.BackVoxel(p.At)})
	}
	return pins
}

type generatorCommand struct {
	Project string `arg:"" help:"The .karst project."`
	Layer   string `arg:"" optional:"" help:"The generator's layer, by name. By default the top one. With no flags, its settings are printed."`

	Add    string    `placeholder:"NAME" help:"Add a layer first: one of ${generators}. Unless it is given a place or a box, land is stacked over caves, and caves under land."`
	Seed   *int64    `help:"Each seed gives another world."`
	Preset string    `placeholder:"NAME" help:"One of the generator's presets."`
	Set    []string  `placeholder:"KEY=VALUE" sep:"none" help:"Set one of the generator's parameters. May be repeated."`
	Move   *voxel    `placeholder:"X,Y,Z" help:"Where its origin is in the world. Its box goes along."`
	Turn   *int32    `placeholder:"DEGREES" help:"Its turn about its origin, in whole degrees anticlockwise from above. Quarter turns keep every voxel."`
	Pin    []pinFlag `placeholder:"KIND=X,Y,Z" sep:"none" help:"Add an entrance, a chamber or an exit that its caves must pass through, in the world. May be repeated."`
	NoPins bool      `help:"Take away the pins that it had."`

	Box     *region `placeholder:"X0,Y0,Z0:X1,Y1,Z1" xor:"extent" help:"Hold it in a box of the world."`
	Above   *int32  `placeholder:"Z" xor:"extent" help:"Keep only what is at this height or above."`
	Below   *int32  `placeholder:"Z" xor:"extent" help:"Keep only what is under this height."`
	Endless bool    `xor:"extent" help:"Take away its box."`
	Stack   bool    `xor:"extent" help:"Move it up or down until the land lies over the caves, and hold each to its own side."`
	Soft    *int32  `placeholder:"VOXELS" help:"How far its box's faces wander inwards."`
	Mode    string  `placeholder:"NAME" help:"How it meets the layers beneath: merge, replace or carve."`
}

var modeNames = []string{world.Merge: "merge", world.Replace: "replace", world.Carve: "carve"}

// places reports whether the flags say where the generator goes.
func (c *generatorCommand) places() bool {
	return c.Move != nil || c.Box != nil || c.Above != nil || c.Below != nil || c.Endless || c.Mode != ""
}

func (c *generatorCommand) Run(e *env) error {
	if c.Add != "" && c.Layer != "" {
		return usagef("--add makes a layer, so it takes no layer's name")
	}
	if !c.places() && c.Add+c.Preset == "" && len(c.Set)+len(c.Pin) == 0 && c.Seed == nil && c.Turn == nil && c.Soft == nil && !c.NoPins && !c.Stack {
		return c.print(e)
	}
	folders := script.Folders{Project: filepath.Dir(c.Project), Prefabs: prefabFolders{}.folders()}
	return e.changeDocument(c.Project, func(before *scene.Document) (label string, d *scene.Document, err error) {
		d, l, stack, err := c.layer(before)
		if err != nil {
			return "", nil, err
		}
		spec, err := c.changed(l.Generator.(procgen.Generator))
		if was := l.Generator.Spec(); err == nil && (spec.Fingerprint() != was.Fingerprint() || spec.Soft != was.Soft) {
			d, err = generators.Set(e.ctx, d, l.ID, spec, folders)
		}
		if err == nil && (stack || c.Stack) {
			d, err = generators.Stack(e.ctx, d, l.ID, folders)
		}
		if err == nil && d.Look.Sun != before.Look.Sun {
			e.warn("the look had no daylight for the land, so it has gained a sun and a sky")
		}
		if label = "Change "; c.Add != "" {
			label = "Add "
		}
		return label + l.Name, d, err
	})
}

// layer returns the one to change, which it adds if it is asked to, and whether that wants stacking.
func (c *generatorCommand) layer(d *scene.Document) (_ *scene.Document, _ world.Layer, stack bool, err error) {
	if c.Add == "" {
		l, err := c.find(d.World)
		return d, l, false, err
	}
	all := procgen.Generators()
	i := slices.IndexFunc(all, func(info procgen.Info) bool { return info.Name == c.Add })
	if i < 0 {
		return nil, world.Layer{}, false, usagef("there is no generator called %q; the generators are %s", c.Add, generatorNames())
	}
	beside := d.World
	if c.places() {
		beside = beside.WithLayers(nil) // the user has found it room
	}
	g, table, stack, err := generators.Fresh(beside, all[i], world.Box{})
	if err != nil {
		return nil, world.Layer{}, false, err
	}
	d, id := generators.Add(d, g, table)
	return d, d.World.Layers[d.World.LayerIndex(id)], stack, nil
}

func generatorNames() string {
	var names []string
	for _, info := range procgen.Generators() {
		names = append(names, info.Name)
	}
	return strings.Join(names, ", ")
}

func (c *generatorCommand) find(w *world.World) (world.Layer, error) {
	var names []string
	for _, l := range slices.Backward(w.Layers) {
		if _, generated := l.Generator.(procgen.Generator); !generated {
			continue
		}
		if c.Layer == "" || strings.EqualFold(l.Name, c.Layer) {
			return l, nil
		}
		names = append(names, fmt.Sprintf("%q", l.Name))
	}
	if len(names) == 0 {
		return world.Layer{}, fmt.Errorf("%s has no generator; add one with --add", c.Project)
	}
	return world.Layer{}, fmt.Errorf("%s has no generator layer called %q; it has %s", c.Project, c.Layer, strings.Join(names, ", "))
}

func (c *generatorCommand) changed(g procgen.Generator) (spec world.GeneratorSpec, err error) {
	if spec = g.Spec(); c.Seed != nil {
		spec.Seed = *c.Seed
	}
	if c.Preset != "" {
		if spec.Params, err = g.Info().Preset(c.Preset); err != nil {
			return spec, usageError{err}
		}
	}
	if err := g.Info().Set(spec.Params, c.Set); err != nil {
		return spec, usageError{err}
	}
	pose := spec.Pose
	if c.Move != nil {
		pose.Move = world.Pos(*c.Move)
	}
	if c.Turn != nil {
		pose.Turn = *c.Turn
	}
	if spec = procgen.Reposed(spec, pose); c.NoPins {
		spec.Pins = nil
	}
	spec.Pins = append(spec.Pins, pinsIn(spec.Pose, c.Pin)...)
	return spec, c.hold(&spec)
}

func (c *generatorCommand) hold(spec *world.GeneratorSpec) error {
	for _, height := range []*int32{c.Above, c.Below} {
		if height != nil && (*height <= -world.Limit || *height >= world.Limit) {
			return usagef("a height must be within %d voxels of the origin, and %d is not", world.Limit, *height)
		}
	}
	switch {
	case c.Box != nil:
		spec.Within = world.Box(*c.Box)
	case c.Above != nil:
		spec.Within = world.Above(*c.Above)
	case c.Below != nil:
		spec.Within = world.Below(*c.Below)
	case c.Endless:
		spec.Within = world.Box{}
	}
	if c.Soft != nil {
		spec.Soft = *c.Soft
	}
	if c.Mode != "" {
		mode := slices.Index(modeNames, strings.ToLower(c.Mode))
		if mode < 0 {
			return usagef("there is no mode called %q; the modes are %s", c.Mode, strings.Join(modeNames, ", "))
		}
		spec.Mode = world.PlaceMode(mode)
	}
	return nil
}

func (c *generatorCommand) print(e *env) error {
	store := e.passStore()
	defer store.Close()
	file, err := worldArgument{World: c.Project}.loadFile(e, store)
	if err != nil {
		return err
	}
	l, err := c.find(file.State.World())
	if err != nil {
		return err
	}
	spec := l.Generator.Spec()
	e.printf("layer      %q\ngenerator  %s, version %d\nseed       %d\nmove       %v\nturn       %d\n", l.Name, spec.Name, spec.Version, spec.Seed, spec.Pose.Move, spec.Pose.Turn)
	switch box := spec.Within; {
	case box.Empty():
	case box == world.Above(box.Min[2]):
		e.printf("above      %d\n", box.Min[2])
	case box == world.Below(box.Max[2]):
		e.printf("below      %d\n", box.Max[2])
	default:
		e.printf("box        %v\n", box)
	}
	e.printf("soft       %d\nmode       %s\n", spec.Soft, modeNames[spec.Mode])
	for _, p := range l.Generator.(procgen.Generator).Info().Params {
		if value, set := spec.Params[p.Key]; set {
			e.printf("set        %s=%v\n", p.Key, property.Number(value))
		}
	}
	for _, pin := range spec.Pins {
		e.printf("pin        %s=%v\n", pin.Kind, spec.Pose.ForthVoxel(pin.At))
	}
	return nil
}
