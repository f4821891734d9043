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
	cameras   func(source) []world.Camera
	home      world.Box
}

var blueprints = []blueprint{
	{TemplateInfo{"cavern", "Cavern", "A great hall lit by crystals, in an endless network of caves."},
		&cavernV1, "cave", cavernCameras, homeAt(world.Pos{-256, -256, -64}, world.Pos{512, 512, 256})},
	{TemplateInfo{"terrain", "Terrain", "Endless hills, cliffs and snowy ranges under an open sky."},
		&terrainV1, "daylight", terrainCameras, homeAt(world.Pos{-256, -256, -160}, world.Pos{512, 512, 256})},
	{TemplateInfo{"rock", "Solid rock", "Endless plain rock, and one small chamber to dig out from."},
		&rockV1, "cave", rockCameras, homeAt(world.Pos{-128, -128, -64}, world.Pos{256, 256, 192})},
	{TemplateInfo{"empty", "Empty", "Nothing but a palette, for building from the first voxel."},
		nil, "default", emptyCameras, homeAt(world.Pos{-128, -128, 0}, world.Pos{256, 256, 256})},
}

func homeAt(corner, size world.Pos) world.Box { return world.Box{Min: corner, Max: corner.Add(size)} }

func emptyCameras(source) []world.Camera {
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
	var from source
	if b.generator != nil {
		spec, table, err := b.generator.Spec(seed, w.Materials)
		if err != nil {
			return nil, err
		}
		g, err := New(spec)
		if err != nil {
			return nil, err
		}
		w, from = w.WithMaterials(table).Push(world.Layer{Name: b.generator.Title, Generator: g}), g.(*generator).source
	}
	cameras := b.cameras(from)
	w = w.WithMaterials(slices.Concat(w.Materials, buildingMaterials)).Push(world.Layer{Name: "Sculpt"})
	if b.generator == nil {
		w.Materials = slices.Concat(w.Materials, paints)
	}
	w.Home = b.home
	return &Template{b.Name, b.Title, b.Description, w, cameras, b.look}, nil
}
