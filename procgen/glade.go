package procgen

import (
	"karst/procgen/internal/glade"
	"karst/scene/property"
	"karst/world"
)

var gladeV1 = kind{
	Info{
		Name: "glade", Title: "Glade", Version: 1, VoxelMetres: 0.05,
		Help: "An endless forest with clearings and ponds, drawn for voxels of 5 cm.",
		Params: property.List{
			number("trees", "Trees", "%", "How closely the trees stand.", 0, 130, 100),
			number("tree_size", "Tree size", "%", "Scales the height and spread of every tree. At 100 an oak is about 13 m high.", 60, 120, 100),
			number("conifers", "Conifers", "%", "The share of spruces. They gather in stands.", 0, 100, 40),
			number("autumn", "Autumn", "%", "The share of broadleaf trees that have turned gold or red.", 0, 100, 8),
			number("undergrowth", "Undergrowth", "%", "How many ferns, bushes, rocks and fallen logs there are.", 0, 200, 100),
			number("flowers", "Flowers", "%", "How thickly flowers grow in their drifts.", 0, 200, 100),
			number("pond_radius", "Pond", "voxels", "From the middle of the pond at the origin to its near shore.", 100, 220, 140),
			number("hill_height", "Hills", "voxels", "The height of the hills about the glade.", 0, 2400, 1400),
		},
		Roles: gladeRoles(),
		Presets: []Preset{
			{"Late summer", nil},
			{"Autumn", map[string]float64{"autumn": 90, "conifers": 25, "flowers": 20}},
			{"Mountain tarn", map[string]float64{"conifers": 100, "tree_size": 115, "pond_radius": 210, "hill_height": 2400, "flowers": 50}},
			{"Flowering heath", map[string]float64{"trees": 25, "tree_size": 75, "autumn": 0, "flowers": 200, "hill_height": 400}},
		},
	},
	func(s settings) (Source, error) {
		return solids[*glade.Generator]{glade.New(glade.Config{
			Seed: s.seed, Materials: [glade.Roles]world.MaterialID(s.materials),
			TreePercent: s.params["trees"], SizePercent: s.params["tree_size"],
			ConiferPercent: s.params["conifers"], AutumnPercent: s.params["autumn"],
			UndergrowthPercent: s.params["undergrowth"], FlowerPercent: s.params["flowers"],
			PondRadius: s.params["pond_radius"], HillHeight: s.params["hill_height"],
		})}, nil
	},
}

func gladeRoles() []Role {
	palette := glade.Palette()
	return rolesOf(palette[:])
}

func gladeCameras(s Source) (cameras []world.Camera) {
	for _, v := range s.(solids[*glade.Generator]).of.Views {
		cameras = append(cameras, camera(v.Name, v.Eye, v.Target, float64(v.FOV)))
	}
	return cameras
}

var gladeTemplate = blueprint{
	TemplateInfo{"glade", "Glade", "A pond in a clearing of an endless forest, in voxels of 5 cm."},
	&gladeV1, "glade", gladeCameras, homeAt(world.Pos{-512, -512, -64}, world.Pos{1024, 1024, 576}),
}
