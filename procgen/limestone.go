package procgen

import (
	"karst/procgen/internal/limestone"
	"karst/scene/property"
	"karst/world"
)

var limestoneV1 = kind{
	Info{
		Name: "limestone", Title: "Limestone", Version: 1, TakesPins: true,
		Help: "A plateau with sinkholes between river gorges, over the caves that its water dug.",
		Params: property.List{
			number("size", "Size", "%", "Scales the passages and the halls. At 100 a passage is about 4 m wide.", 70, 150, 100),
			number("depth", "Depth", "voxels", "From the plateau down to the river. Every 128 voxels add a level of caves.", 320, 960, 480),
			number("branches", "Side passages", "%", "How many inlets and blind passages there are.", 0, 200, 100),
			number("loops", "Loops", "%", "How many ways lead round to a place that is already reached.", 0, 200, 100),
			number("mazes", "Mazes", "%", "How many mazes of fissures there are.", 0, 200, 100),
			number("wetness", "Wetness", "%", "The number and depth of streams and pools, and the width of waterfalls. 0 leaves the caves dry.", 0, 200, 100),
			number("mist", "Mist", "%", "The spray of the waterfalls, in which the sun's rays show. It changes no voxel.", 0, 200, 100),
			number("walkable", "Walkable", "%", "How many of the side passages can be walked. The rest are crawls and pitches. The main ways always can.", 0, 100, 70),
			number("dripstone", "Dripstone", "%", "How much dripstone, flowstone and rimstone there is.", 0, 200, 100),
			number("glow_worms", "Glow-worms", "%", "How many specks of light hang over the streams and pools.", 0, 200, 100),
			number("sinkholes", "Sinkholes", "%", "How many sinkholes the plateau has.", 0, 200, 100),
			number("forest", "Forest", "%", "About how much of the land is wooded.", 0, 100, 42),
		},
		Roles: limestoneRoles(),
		Presets: []Preset{
			{"River cave", nil},
			{"Show cave", map[string]float64{"size": 135, "walkable": 100, "dripstone": 190, "wetness": 60, "mazes": 0, "branches": 50}},
			{"Alpine pothole", map[string]float64{"depth": 960, "size": 80, "walkable": 15, "wetness": 170, "dripstone": 35, "loops": 40, "sinkholes": 190, "forest": 10}},
			{"Dry labyrinth", map[string]float64{"depth": 320, "size": 80, "loops": 200, "mazes": 200, "branches": 170, "wetness": 0, "walkable": 100, "forest": 18}},
			{"Glow-worm grotto", map[string]float64{"size": 120, "wetness": 200, "glow_worms": 200, "forest": 85}},
		},
	},
	func(s settings) (Source, error) {
		g, err := limestone.New(limestone.Config{
			Seed: s.seed, Materials: [limestone.Roles]world.MaterialID(s.materials), Pins: s.pins,
			SizePercent: s.params["size"], Depth: s.params["depth"],
			BranchPercent: s.params["branches"], LoopPercent: s.params["loops"], MazePercent: s.params["mazes"],
			WetPercent: s.params["wetness"], MistPercent: s.params["mist"], WalkPercent: s.params["walkable"],
			DripstonePercent: s.params["dripstone"], GlowWormPercent: s.params["glow_worms"],
			SinkholePercent: s.params["sinkholes"], ForestPercent: s.params["forest"],
		})
		if err != nil {
			return nil, err
		}
		return caves[*limestone.Generator]{solids[*limestone.Generator]{g}, g.Net}, nil
	},
}

func limestoneRoles() (roles []Role) {
	for _, entry := range limestone.Palette() {
		roles = append(roles, Role{entry.Key, entry.Material})
	}
	return roles
}

func limestoneCameras(s Source) []world.Camera {
	cameras := camerasAt(s.(caves[*limestone.Generator]).of.Views(), 66)
	for i, c := range cameras {
		// A wide lens would show mostly the dark walls beside these.
		if c.Name == "Canyon" || c.Name == "Waterfall" {
			cameras[i].FOV = 52
		}
	}
	return cameras
}

var limestoneTemplate = blueprint{
	TemplateInfo{"limestone", "Limestone", "A stream leaves its cave at the foot of a gorge, under a plateau of sinkholes."},
	&limestoneV1, "limestone", limestoneCameras, homeAt(world.Pos{-384, -320, -64}, world.Pos{768, 1216, 704}),
}
