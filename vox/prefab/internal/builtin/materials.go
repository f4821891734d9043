package builtin

import (
	"fmt"

	"karst/world"
)

// Shades are the variations of one material.
type shades []*world.Material

func (s shades) pick(numbers ...int) *world.Material { return s[hash(numbers...)%len(s)] }

// alternate picks so that neighbours along n always differ.
func (s shades) alternate(n int, numbers ...int) *world.Material {
	return s[hash(append(numbers, n)...)%(len(s)/2)*2+n&1]
}

func shadesOf(name string, base world.Material, colours ...uint32) (s shades) {
	for i, c := range colours {
		m := base
		m.Name, m.Colour = name, [3]uint8{uint8(c >> 16), uint8(c >> 8), uint8(c)}
		if len(colours) > 1 {
			m.Name = fmt.Sprint(name, " ", i+1)
		}
		s = append(s, &m)
	}
	return s
}

func matte(roughness float32) world.Material {
	m := world.Plain("", 0, 0, 0).With(world.Blocky)
	m.Roughness = roughness
	return m
}

func metal(roughness, share float32) world.Material {
	m := matte(roughness)
	m.Kind, m.Metal = world.Metal, share
	return m
}

func glow(emission float32) world.Material { return world.Glowing("", 0, 0, 0, emission) }

// Lists that alternate hold a lighter and a darker shade in turn.
var (
	stone   = shadesOf("Stone", matte(0.9), 0x9a958b, 0x7d7a75, 0x8f8c88, 0x85796b, 0xa39a8a, 0x717274)
	dressed = shadesOf("Dressed stone", matte(0.7), 0xcdc3ad, 0xb5aa93, 0xc5b99f, 0xada48f)
	footing = shadesOf("Dark stone", matte(0.9), 0x66645f, 0x545453, 0x5f5a54, 0x4b4c4f)
	slate   = shadesOf("Slate", matte(0.6), 0x566273, 0x434d5c, 0x5d6877, 0x4a5160)
	moss    = shadesOf("Moss", matte(1), 0x5c7040, 0x6c7c4a)
	oak     = shadesOf("Oak", matte(0.7), 0x8a5a32, 0x6b4224, 0x7f522f, 0x603b21)
	iron    = shadesOf("Iron", metal(0.5, 0.6), 0x3b3d43)[0]
	rivet   = shadesOf("Rivet", metal(0.35, 0.8), 0x7e828a)[0]
	brass   = shadesOf("Brass", metal(0.3, 0.9), 0xd2a24c)[0]
	embers  = shadesOf("Embers", glow(6), 0xc8320a)[0]
	flame   = shadesOf("Flame", glow(30), 0xffc864, 0xff9630, 0xf06414)
	crystal = shadesOf("Crystal", glow(4), 0x1c4696, 0x2874c0, 0x46a8dc, 0x96e0f5)
	violet  = shadesOf("Amethyst", glow(4), 0x3c2382, 0x5f37af, 0x8c5ad2, 0xc8a5f0)

	hemp      = shadesOf("Hemp", matte(1), 0xc2a36b, 0x9c7f4e)
	calcite   = shadesOf("Calcite", world.Material{Roughness: 0.5, IOR: 1.3}, 0x8f8370, 0xb0a287, 0xc9bda2, 0xddd4bd)
	stalk     = shadesOf("Stalk", matte(0.9), 0xe0d8c0)[0]
	toadstool = shadesOf("Toadstool", matte(0.5), 0xb8482c, 0xa33c28)
	gills     = shadesOf("Gills", glow(3), 0xffd28c)[0]

	rust      = shadesOf("Rusty dripstone", world.Material{Roughness: 0.5, IOR: 1.3}, 0xa87848)[0]
	limestone = shadesOf("Boulder", world.Material{Roughness: 0.9, IOR: 1.3}, 0x8f887b, 0x9b9485, 0x827c72, 0x746f67)
	// A body passes through what it climbs, or it could not get off at the top.
	cord     = shadesOf("Climbing rope", matte(1).With(world.Passable), 0xc2a36b, 0x9c7f4e)
	ash      = shadesOf("Ladder wood", matte(0.7).With(world.Passable), 0xb08a58, 0x7a5834, 0xa27c4c, 0x6e4e2e)
	rungIron = shadesOf("Ladder iron", metal(0.5, 0.5).With(world.Passable), 0x4a4c52, 0x74777e, 0x7c4a2c)
)

// masonry lays courses three voxels high in running bond, along one axis.
func masonry(v voxel, along, wall int) *world.Material {
	course := cell(v.z, 3)
	block := cell(along+course*3+hash(course, wall)%2, 6)
	return mossy(v, stone.alternate(block+course, course, wall))
}

// mossy lets patches of moss climb a little way from the ground.
func mossy(v voxel, m *world.Material) *world.Material {
	if height := hash(cell(v.x, 3), cell(v.y, 3))%14 - 10 + hash(v.x, v.y)%2; v.z < height {
		return moss.pick(v.x, v.y, v.z)
	}
	return m
}
