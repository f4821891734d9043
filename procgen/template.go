package procgen

import (
	"fmt"
	"slices"

	"karst/procgen/internal/fixed"
	"karst/world"
)

// A Template is a world to start a project from.
type Template struct {
	Name, Title, Description string
	World                    *world.World
	Cameras                  []world.Camera // the first is the opening view; none is inside rock
	Look                     string         // the name of a look preset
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

var blueprints = []blueprint{
	cavernTemplate,

	terrainTemplate,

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

// NewTemplate makes the named template. Its top layer is an empty sculpt.
func NewTemplate(name string, seed int64) (*Template, error) {
	i := slices.IndexFunc(blueprints, func(b blueprint) bool { return b.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("there is no template called %q; the templates are %s", name, names(blueprints, func(b blueprint) string { return b.Name }))
	}
	b, w := blueprints[i], world.New()
	var from Source
	if b.generator != nil {
		spec, table, err := b.generator.Spec(seed, w.Materials)
		if err != nil {
			return nil, err
		}
		g, err := New(spec)
		if err != nil {
			return nil, err
		}
		w, from = w.WithMaterials(table).Push(world.Layer{Name: b.generator.Title, Generator: g}), g.(*generator).Source
	}
	cameras := b.cameras(from)
	w = w.WithMaterials(slices.Concat(w.Materials, buildingMaterials)).Push(world.Layer{Name: "Sculpt"})
	if b.generator == nil {
		w.Materials = slices.Concat(w.Materials, paints)
	}
	w.Home = b.home
	return &Template{b.Name, b.Title, b.Description, w, cameras, b.look}, nil
}
