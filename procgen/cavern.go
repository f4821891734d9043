package procgen

import (
	"karst/procgen/internal/cavern"
	"karst/world"
)

var cavernV1 = kind{
	Info{
		Name: "cavern", Title: "Caverns", Version: 1,
		Params: []Param{
			number("hall_length", "Hall length", "voxels", "The length of the great hall, along X. Its width follows.", 280, 440, 360),
			number("hall_height", "Hall height", "voxels", "From the great hall's floor to its vault.", 100, 180, 145),
			number("chamber_size", "Chamber size", "%", "Scales every other chamber.", 70, 130, 100),
			number("tunnel_width", "Tunnel width", "voxels", "The usual width of a tunnel.", 36, 70, 48),
			number("roughness", "Roughness", "%", "How far walls bulge and fold.", 0, 125, 100),
			number("ledges", "Ledges", "%", "How far hard beds stand out from soft ones.", 0, 100, 100),
			number("dripstone", "Dripstone", "%", "How many stalactites, stalagmites and columns there are.", 0, 200, 100),
			number("ore", "Ore", "%", "The size of glowing crystals and veins. 0 leaves the caves dark.", 0, 150, 100),
		},
		Roles: []Role{
			cavern.Limestone: {"limestone", world.Plain("Limestone", 178, 174, 162)},
			cavern.Sandstone: {"sandstone", world.Plain("Sandstone", 172, 154, 128)},
			cavern.Ironstone: {"ironstone", world.Plain("Ironstone", 150, 120, 104)},
			cavern.Shale:     {"shale", world.Plain("Shale", 134, 142, 152)},
			cavern.Slate:     {"slate", world.Plain("Slate", 108, 118, 134)},
			cavern.Silt:      {"silt", world.Plain("Silt", 142, 138, 128)},
			cavern.Rubble:    {"rubble", world.Plain("Rubble", 128, 130, 134)},
			cavern.Flowstone: {"flowstone", world.Plain("Flowstone", 168, 154, 130)},
			cavern.WarmSpar:  {"warm_spar", world.Plain("Amber spar", 220, 140, 36)},
			cavern.CoolSpar:  {"cool_spar", world.Plain("Teal spar", 36, 156, 190)},
			cavern.RareSpar:  {"rare_spar", world.Plain("Violet spar", 138, 88, 200)},
			cavern.Calcite:   {"calcite", world.Plain("Calcite", 182, 180, 170)},
			cavern.WarmOre:   {"warm_ore", world.Glowing("Amber crystal", 255, 172, 64, 12)},
			cavern.CoolOre:   {"cool_ore", world.Glowing("Teal crystal", 48, 200, 255, 10)},
			cavern.RareOre:   {"rare_ore", world.Glowing("Violet crystal", 150, 92, 255, 10)},
		},
	},
	func(s settings) (Source, error) {
		return solids[*cavern.Generator]{cavern.New(cavern.Config{
			Seed: s.seed, Materials: [cavern.Roles]world.MaterialID(s.materials),
			HallLength: s.params["hall_length"], HallHeight: s.params["hall_height"],
			ChamberPercent: s.params["chamber_size"], TunnelWidth: s.params["tunnel_width"],
			RoughPercent: s.params["roughness"], LedgePercent: s.params["ledges"],
			DripstonePercent: s.params["dripstone"], OrePercent: s.params["ore"],
		})}, nil
	},
}

func cavernCameras(s Source) (cameras []world.Camera) {
	for _, v := range s.(solids[*cavern.Generator]).of.Views() {
		cameras = append(cameras, camera(v.Name, v.Eye, v.Target, 62))
	}
	return cameras
}

var cavernTemplate = blueprint{
	TemplateInfo{"cavern", "Cavern", "A great hall lit by crystals, in an endless network of caves."},
	&cavernV1, "cave", cavernCameras, homeAt(world.Pos{-256, -256, -64}, world.Pos{512, 512, 256}),
}
