package procgen

import (
	"cmp"
	"fmt"
	"slices"

	"karst/procgen/internal/fixed"
	"karst/scene/property"
	"karst/world"
)

// A Template is a world to start a project from.
type Template struct {
	World   *world.World
	Cameras []world.Camera // the first is the opening view; none is inside rock
	Look    string         // the name of a look preset
}

// TemplateInfo is what a menu shows of a template.
type TemplateInfo struct{ Name, Title, Description string }

// A blueprint is how a template is made.
type blueprint struct {
	TemplateInfo
	generator *kind // nil for none
	look      string
	cameras   func(Source) []world.Camera
	home      world.Box
}

// homed is a Source that may have a better home region than its blueprint's.
type homed interface{ home() (world.Box, bool) }

func homeOf(s Source, usual world.Box) world.Box {
	if own, ok := s.(homed); ok {
		if home, ok := own.home(); ok {
			return home
		}
	}
	return usual
}

var blueprints = []blueprint{
	cavernTemplate,
	limestoneTemplate,
	castleTemplate,

	terrainTemplate,
	gladeTemplate,
	planetTemplate,

	rockTemplate,
	emptyTemplate,
}

var emptyTemplate = blueprint{
	TemplateInfo{"empty", "Empty", "Nothing but a palette, for building from the first voxel."},
	nil, "default", emptyCameras, homeAt(world.Pos{-128, -128, 0}, world.Pos{256, 256, 256}),
}

func homeAt(corner, size world.Pos) world.Box { return world.Box{Min: corner, Max: corner.Add(size)} }

func emptyCameras(Source) []world.Camera {
	return []world.Camera{{Name: "Origin", Eye: [3]float64{70, -110, 75}, FOV: 45}}
}

// camera looks from the middle of one voxel at the middle of another.
func camera(name string, eye, target fixed.Vec, fov float64) world.Camera {
	middle := func(v fixed.Vec) [3]float64 {
		return [3]float64{float64(v.X) + 0.5, float64(v.Y) + 0.5, float64(v.Z) + 0.5}
	}
	return world.Camera{Name: name, Eye: middle(eye), Target: middle(target), FOV: fov}
}

// Templates lists the templates, the default one first.
func Templates() (list []TemplateInfo) {
	for _, b := range blueprints {
		list = append(list, b.TemplateInfo)
	}
	return list
}

// Home returns the part of the named generator that its template opens on, or a box about the origin.
func Home(generator string) world.Box {
	for _, b := range blueprints {
		if b.generator != nil && b.generator.Name == generator {
			return b.home
		}
	}
	return world.Cube(world.Pos{}.Offset(-128), 256)
}

// Choices vary the generator of a template. The zero value changes nothing.
type Choices struct {
	Preset string
	Set    []string // parameters as KEY=VALUE, which win over the preset's
	Files  map[string]world.File
	Pins   []world.GeneratorPin
}

func (c Choices) apply(info Info, spec *world.GeneratorSpec) (err error) {
	if c.Preset != "" {
		if spec.Params, err = info.Preset(c.Preset); err != nil {
			return err
		}
	}
	spec.Files, spec.Pins = c.Files, c.Pins
	for i, p := range info.Params {
		info.Params[i].Whole = p.Type == property.ChoiceType // a built-in generator rounds a fraction itself
	}
	return info.Set(spec.Params, c.Set)
}

// NewTemplate makes the named template, whose cameras follow the choices. Its top layer is an empty sculpt.
func NewTemplate(name string, seed int64, c Choices) (*Template, error) {
	i := slices.IndexFunc(blueprints, func(b blueprint) bool { return b.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("there is no template called %q; the templates are %s", name, names(blueprints, func(b blueprint) string { return b.Name }))
	}
	b, w := blueprints[i], world.New()
	if b.generator == nil && (c.Preset != "" || len(c.Set)+len(c.Files)+len(c.Pins) > 0) {
		return nil, fmt.Errorf("the %s template has no generator, so it takes no preset, parameter or file, nor any pin", name)
	}
	var from Source
	if b.generator != nil {
		spec, table, err := b.generator.Spec(seed, w.Materials)
		if err != nil {
			return nil, err
		}
		if err := c.apply(b.generator.info(), &spec); err != nil {
			return nil, err
		}
		g, err := New(spec)
		if err != nil {
			return nil, err
		}
		w, from = w.WithMaterials(table).Push(world.Layer{Name: b.generator.Title, Generator: g}), g.(*generator).source
		w.VoxelMetres = cmp.Or(b.generator.VoxelMetres, w.VoxelMetres)
	}
	cameras := b.cameras(from)
	w = w.WithMaterials(slices.Concat(w.Materials, companions[name], buildingMaterials)).Push(world.Layer{Name: "Sculpt"})
	if b.generator == nil {
		w.Materials = slices.Concat(w.Materials, paints)
	}
	w.Home = homeOf(from, b.home)
	return &Template{w, cameras, b.look}, nil
}
