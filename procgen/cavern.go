package procgen

import (
	"karst/procgen/internal/cavern"
	"karst/scene/property"
	"karst/world"
)

var cavernV1 = kind{
	Info{
		Name: "cavern", Title: "Caverns", Version: 1,
		Help: "Endless rock with chambers, tunnels and shafts that all connect, and a great hall at the origin.",
		Params: property.List{
			number("hall_length", "Hall length", "voxels", "The length of the great hall, along X. Its width follows.", 280, 440, 360),
			number("hall_height", "Hall height", "voxels", "From the great hall's floor to its vault.", 100, 180, 145),
			number("chamber_size", "Chamber size", "%", "Scales all the chambers but the great hall.", 70, 130, 100),
			number("tunnel_width", "Tunnel width", "voxels", "The usual width of a tunnel.", 36, 70, 48),
			number("roughness", "Roughness", "%", "How far walls bulge and fold.", 0, 125, 100),
			number("ledges", "Ledges", "%", "How far hard beds stand out from soft ones.", 0, 100, 100),
			number("dripstone", "Dripstone", "%", "How many stalactites, stalagmites and columns there are.", 0, 200, 100),
			number("ore", "Ore", "%", "The size of glowing crystals and veins. 0 leaves the caves dark.", 0, 150, 100),
			number("water", "Pools", "voxels", "The depth of the deepest pools. 0 drains them.", 0, 10, 8),
			number("vaults", "Vaults", "%", "The chance of a built room beside a chamber that has no shaft.", 0, 100, 30),
		},
		Roles: cavernRoles(),
		Presets: []Preset{
			{"Crystal lake", nil},
			{"Dripstone forest", map[string]float64{"dripstone": 200, "hall_height": 120, "ore": 70, "water": 10, "vaults": 0}},
			{"Buried kingdom", map[string]float64{"hall_length": 440, "hall_height": 180, "chamber_size": 130, "tunnel_width": 64, "dripstone": 40, "vaults": 100}},
			{"Dry warren", map[string]float64{"hall_length": 280, "hall_height": 100, "chamber_size": 70, "tunnel_width": 36, "roughness": 125, "water": 0}},
		},
	},
	func(s settings) (Source, error) { return solids[*cavern.Generator]{cavern.New(cavernConfig(s))}, nil },
}

// cavernV2 has the parameters, presets and roles of version 1, on a network of caves.
var cavernV2 = func() kind {
	info := cavernV1.info()
	info.Version, info.TakesPins = 2, true
	info.Help = "Endless rock with a network of passages, chambers and wells that all connect, and a great hall at the origin."
	info.Params[0].Help = "About the length of the great hall. Its width follows, and the seed gives it its plan."
	info.Params[1].Help = "About the height of the great hall's vault."
	info.Params[len(info.Params)-1].Help = "The chance of a shrine, a crypt or a treasury beside a chamber. 0 removes the hall's too."
	return kind{info, func(s settings) (Source, error) {
		g := cavern.NewV2(cavernConfig(s), s.pins)
		return caves[*cavern.Generator]{solids[*cavern.Generator]{g}, g.Net}, nil
	}}
}()

func cavernConfig(s settings) cavern.Config {
	return cavern.Config{
		Seed: s.seed, Materials: [cavern.Roles]world.MaterialID(s.materials),
		HallLength: s.params["hall_length"], HallHeight: s.params["hall_height"],
		ChamberPercent: s.params["chamber_size"], TunnelWidth: s.params["tunnel_width"],
		RoughPercent: s.params["roughness"], LedgePercent: s.params["ledges"],
		DripstonePercent: s.params["dripstone"], OrePercent: s.params["ore"],
		WaterDepth: s.params["water"], VaultPercent: s.params["vaults"],
	}
}

func cavernRoles() []Role {
	palette := cavern.Palette()
	return rolesOf(palette[:])
}

func cavernCameras(s Source) []world.Camera {
	return camerasAt(s.(caves[*cavern.Generator]).of.Views(), 62)
}

func camerasAt(views []cavern.View, fov float64) (cameras []world.Camera) {
	for _, v := range views {
		cameras = append(cameras, camera(v.Name, v.Eye, v.Target, fov))
	}
	return cameras
}

var cavernTemplate = blueprint{
	TemplateInfo{"cavern", "Cavern", "A lake in a great hall lit by crystals, in an endless network of caves."},
	&cavernV2, "cavern", cavernCameras, homeAt(world.Pos{-256, -256, -64}, world.Pos{512, 512, 256}),
}
