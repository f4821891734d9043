package blocks

// A look is a colour, as sRGB in hex, and how its block is finished.
type look struct {
	colour uint32
	finish
}

// The colours on this page were chosen for Karst, as what a block is like from a few steps away.

// named has the blocks that belong to no family, and those from which a family takes its colour, by finish.
var named = map[finish]string{
	rock: `stone 7e7e7e granite 976a57 diorite bdbdbe andesite 88888a deepslate 505054 cobbled_deepslate 4d4d51 tuff 6c6d67 calcite dfe0dc
		dripstone 866b5c pointed_dripstone 826759 bedrock 555555 cobblestone 7c7b7b mossy_cobblestone 6e775f sandstone d9cc9c red_sandstone b96220
		netherrack 622727 basalt 504f55 smooth_basalt 49484e blackstone 2b252a gilded_blackstone 392c26 end_stone dcdf9f bone e2decb
		prismarine 639e95 coal 131313 ancient_debris 5f423a raw_iron a6886b raw_copper 9b6a50 raw_gold dda92f sculk 0e1f26 sculk_catalyst 2a3a3c
		sculk_shrieker 47615e sculk_sensor 0b4653 calibrated_sculk_sensor 24506a reinforced_deepslate 4f5350 dragon_egg 0f0a12 creaking_heart 54463f`,
	polished: `obsidian 130e1e amethyst 8762c0 budding_amethyst 8560ba lapis 20448c redstone b01a08 emerald 2cc85a diamond 66e8e0
		quartz ece6df quartz_pillar ebe6e0 quartz_bricks eae5dd packed_ice 8eb4f8 blue_ice 75a8fc resin d96418 honeycomb e5951f`,
	masonry: `bricks 976254 stone_bricks 7a797a mossy_stone_bricks 737969 smooth_stone a0a0a0 mud_bricks 8a684f nether_bricks 2e171b red_nether_bricks 470a0c
		end_stone_bricks dae0a2 prismarine_bricks 63ab9e dark_prismarine 345c4c purpur aa7eaa purpur_pillar ac82ac deepslate_bricks 474748 deepslate_tiles 373738
		polished_deepslate 484849 polished_blackstone 353139 polished_blackstone_bricks 302b32 polished_basalt 616062 tuff_bricks 62675f resin_bricks cd5819
		terracotta 985e44 flower_pot 7c4535 decorated_pot 8a4d3a furnace 6e6e6e blast_furnace 605f60 smoker 5c5548 dispenser 727272 dropper 727272
		observer 585858 piston 7d7362 sticky_piston 74805e piston_head 9a8057 moving_piston 7d7362 crafter 70635f stonecutter 79746f grindstone 8b8b8b
		lodestone 858689 end_portal_frame 5b7861 enchanting_table 6a3238 ender_chest 26383a respawn_anchor 2a1a42 command_block b5886c
		chain_command_block 83a193 repeating_command_block 8170b0 structure_block 594a5a jigsaw 504551 test_block 8a8a70 test_instance_block 807a78`,
	soil: `dirt 866043 coarse_dirt 77563b rooted_dirt 90684c mud 3d3a3d packed_mud 8e6b50 muddy_mangrove_roots 463b2d clay a0a6b3 gravel 84807f
		suspicious_gravel 827e7c sand dbcfa3 suspicious_sand d9cca0 red_sand be6721 soul_sand 513e32 soul_soil 4c3a2f snow_block f6fbfb powder_snow f5fafb`,
	topsoil: `podzol 5c4019 mycelium 6f6365 dirt_path 947a42 grass_path 947a42 farmland 6b4526 crimson_nylium 832020 warped_nylium 2c7265`,
	turf:    `grass_block 63903c`,
	timber: `bookshelf 76603c chiseled_bookshelf 8e7146 crafting_table 7f5f3a cartography_table 604b36 fletching_table b8a37a smithing_table 3c3436 loom 927a5b
		lectern a88650 barrel 7b5a35 chest 9a6c2a trapped_chest 9a682a composter 744b24 beehive a8854f bee_nest c8a04c note_block 5a3c29 jukebox 5c3e2c
		daylight_detector 83755e bamboo_block 7f903a stripped_bamboo_block c1ad50 bamboo_mosaic beaa4e mangrove_roots 4b3c27 petrified_oak a2834f
		planks a2834f log 6d5533 wood 6d5533`,
	soft: `hay a88a22 moss 596e2d pale_moss 6a7069 dried_kelp 303a26 sponge c4c04b wet_sponge abb546 melon 70921f pumpkin c57619 carved_pumpkin b06816
		cactus 587f2c nether_wart_block 730606 warped_wart 177879 brown_mushroom_block 957051 red_mushroom_block c8302e mushroom_stem cbc4b9 target e2aa9d
		tnt b8493a cake e8d5c6 chorus_plant 5e395e chorus_flower 977997 turtle_egg e4e2bf sniffer_egg 87452f dried_ghast 77706c wool e9ecec
		skeleton_skull c4c4c4 wither_skeleton_skull 303030 zombie_head 4a7036 player_head 8a6248 creeper_head 62b058 dragon_head 1c1a1e piglin_head dc9470
		shulker_box 8b618b`,
	leaves: `leaves 487a2a oak_leaves 457628 spruce_leaves 35573a birch_leaves 597a3a jungle_leaves 43801f acacia_leaves 52782a dark_oak_leaves 3a6a20
		mangrove_leaves 477424 cherry_leaves e5adc2 azalea_leaves 5a732c flowering_azalea_leaves 6a7040 pale_oak_leaves 757a73 azalea 667c30 flowering_azalea 727a42`,
	plant: `grass 5c8c38 short_grass 5c8c38 tall_grass 5a8a37 fern 4f8236 large_fern 4f8236 bush 4f7e34 firefly_bush 5c5a2e dead_bush 6b4f29 short_dry_grass bb9f6c
		tall_dry_grass c4ac7a vine 3f6e22 lily_pad 237a30 sugar_cane 84b05c bamboo 5d9014 bamboo_sapling 5c5a23 sapling 4d6a28 mangrove_propagule 60ae54
		seagrass 337f0e tall_seagrass 2f760c kelp 578c2c kelp_plant 56822a wheat a89548 carrots 3f7c26 potatoes 4a8a2a beetroots 4e7f2c nether_wart 70141a
		cocoa 9a5c28 pumpkin_stem 7c8a22 melon_stem 7c8a22 attached_pumpkin_stem 8a7c1a attached_melon_stem 8a7c1a sweet_berry_bush 44542f
		torchflower_crop 3a7048 pitcher_crop 6c8a58 torchflower c8842e pitcher_plant 7890bc dandelion e0cc38 golden_dandelion e4b830 poppy c03428 blue_orchid 38a4d8
		allium b078dc azure_bluet c4d8b4 red_tulip c03c2c orange_tulip dc8430 white_tulip c8dcc4 pink_tulip dcb4d8 oxeye_daisy d4dcbc cornflower 5478d0
		wither_rose 2a2c1a lily_of_the_valley c4dcbc sunflower e8c434 lilac b088b4 rose_bush a03828 peony c8a4cc pink_petals f0b0d8 wildflowers e4d478
		leaf_litter 86603a cactus_flower d27887 open_eyeblossom a88068 closed_eyeblossom 6c6265 spore_blossom ce609e brown_mushroom 9a755c red_mushroom d84b43
		crimson_fungus 8d2c1e warped_fungus 4a6d58 crimson_roots 7e082a warped_roots 148a7c nether_sprouts 149785 weeping_vines 7c0a06 weeping_vines_plant 84100c
		twisting_vines 148f7c twisting_vines_plant 14877a cave_vines 5a6d29 cave_vines_plant 586626 big_dripleaf 708e34 big_dripleaf_stem 5b732d
		small_dripleaf 5f7a2f hanging_roots a1735c pale_hanging_moss 666c66 sculk_vein 083039 frogspawn 695a52 resin_clump df701c`,
	fitting: `ladder 7d6137 scaffolding ae8a4e rail 7d705a powered_rail 8a6e4a detector_rail 7b695a activator_rail 73574a lever 6f5d44 tripwire_hook 8a7f6c
		redstone_wire 7a0c06 repeater a09c9a comparator a6a19f sign a2834f snow f6fbfb cobweb e0e6e8 candle e4c898 carpet e9ecec banner e9ecec`,
	metal: `iron dcdcdc gold f4ce40 netherite 443e40 light_weighted f4ce40 heavy_weighted dcdcdc bell e8bc48`,
	darkMetal: `anvil 454545 chipped_anvil 454545 damaged_anvil 454545 cauldron 4a494b water_cauldron 44506a powder_snow_cauldron 8a8c90 hopper 454547
		iron_bars 898b88 chain 363c4c iron_chain 363c4c spawner 263040 trial_spawner 38505e vault 37464f heavy_core 52565e brewing_stand 7a6551`,
	glass:     `glass f2fafc`,
	stained:   `tinted_glass 3a3040 ice a0c2fc frosted_ice 9cbefc slime 70c05c honey f8b838`,
	liquid:    `water 3470c8 bubble_column 3470c8 flowing_water 3470c8`,
	invisible: `barrier ffffff light ffffff structure_void ffffff tripwire ffffff`,
}

// A lamp is how a block looks while it gives light.
type lamp struct {
	look
	level    float32 // the game's, from 1 to 15
	switched bool    // it is dark unless its state says that it is lit; otherwise it shines unless that says it is not
}

var (
	flame     = lamp{look{0xffb060, fitting}, 14, false}
	soulFlame = lamp{look{0x60d8e8, fitting}, 10, false}
	oven      = lamp{look{0xc87038, masonry}, 6, true} // only its mouth glows
	candle    = lamp{look{0xffc078, fitting}, 8, true}
	redstone  = lamp{look{0xff2814, fitting}, 7, false}
	bud       = lamp{look{0xb488f0, polished}, 4, false}
)

var lamps = map[string]lamp{
	"torch": flame, "soul_torch": soulFlame, "redstone_torch": redstone, "copper_torch": {look{0x90e878, fitting}, 14, false},
	"fire": {look{0xff8c28, fitting}, 15, false}, "soul_fire": soulFlame, "candle": candle, "candle_cake": candle,
	"campfire": {look{0xff9438, timber}, 15, false}, "soul_campfire": {look{0x60d8e8, timber}, 10, false},
	"lantern": {look{0xffb868, lampCase}, 15, false}, "soul_lantern": {look{0x60d8e8, lampCase}, 10, false},
	"copper_lantern": {look{0x98e888, lampCase}, 15, false}, "copper_bulb": {look{0xffb878, lampCase}, 14, true},
	"lava": {look{0xff6414, molten}, 15, false}, "flowing_lava": {look{0xff6414, molten}, 15, false}, "lava_cauldron": {look{0xe86018, darkMetal}, 12, false},
	"glowstone": {look{0xffc474, lampCase}, 15, false}, "sea_lantern": {look{0xc0e4dc, lampCase}, 15, false}, "shroomlight": {look{0xff9848, soft}, 15, false},
	"jack_o_lantern": {look{0xf09428, soft}, 13, false}, "redstone_lamp": {look{0xffbc78, lampCase}, 15, true}, "magma": {look{0xa8421a, rock}, 5, false},
	"ochre_froglight": {look{0xfcecb0, soft}, 15, false}, "verdant_froglight": {look{0xd0f0cc, soft}, 15, false}, "pearlescent_froglight": {look{0xf0dcec, soft}, 15, false},
	"end_rod": {look{0xf8ecf0, lampCase}, 14, false}, "beacon": {look{0x90e8e4, lampCase}, 15, false}, "conduit": {look{0x88c8dc, lampCase}, 15, false},
	"nether_portal": {look{0x7018d8, fitting}, 11, false}, "end_portal": {look{0x102830, fitting}, 15, false}, "end_gateway": {look{0x102830, fitting}, 15, false},
	"crying_obsidian": {look{0x40107c, polished}, 10, false}, "glow_lichen": {look{0x78988a, plant}, 7, false}, "sea_pickle": {look{0x8ca050, plant}, 6, false},
	"cave_vines": {look{0xc8a038, plant}, 11, true}, "cave_vines_plant": {look{0xc8a038, plant}, 11, true},
	"amethyst_cluster": bud, "large_amethyst_bud": bud, "medium_amethyst_bud": bud, "small_amethyst_bud": bud,
	"furnace": oven, "blast_furnace": oven, "smoker": oven,
	"redstone_ore": {look{0xa04848, rock}, 6, true}, "deepslate_redstone_ore": {look{0x883838, rock}, 6, true},
}

// unlit has the lamps that are of no other family when they are dark.
var unlit = map[string]look{
	"redstone_lamp": {0x5f371e, lampCase}, "redstone_torch": {0x5a2c1e, fitting}, "campfire": {0x4f4028, timber}, "soul_campfire": {0x4f4028, timber},
	"candle_cake": {0xe8d5c6, soft},
}

// dyes has each one's cloth, concrete and terracotta.
var dyes = map[string][3]uint32{
	"white": {0xe9ecec, 0xcfd5d6, 0xd1b2a1}, "light_gray": {0x8e8e86, 0x7d7d73, 0x876b62}, "gray": {0x3f4448, 0x37393e, 0x3a2a24},
	"black": {0x16161a, 0x090b10, 0x251711}, "brown": {0x724729, 0x603c20, 0x4d3324}, "red": {0xa12823, 0x8e2121, 0x8f3d2f},
	"orange": {0xf07614, 0xe06101, 0xa15426}, "yellow": {0xf8c628, 0xf0af16, 0xba8524}, "lime": {0x70b91a, 0x5ea919, 0x677535},
	"green": {0x556d1c, 0x495b25, 0x4c532b}, "cyan": {0x168a91, 0x167788, 0x575b5b}, "light_blue": {0x3aafd9, 0x2489c7, 0x716c8a},
	"blue": {0x35399d, 0x2d2f8f, 0x4a3c5b}, "purple": {0x7a2aac, 0x64209c, 0x764656}, "magenta": {0xbd45b4, 0xa9309f, 0x96586d},
	"pink": {0xed8dac, 0xd5658f, 0xa24e4f},
}

// woods has each one's planks, bark and stripped trunk.
var woods = map[string][3]uint32{
	"oak": {0xa2834f, 0x6d5533, 0xb19056}, "spruce": {0x735531, 0x3b2611, 0x745a34}, "birch": {0xc0af79, 0xd6d4cd, 0xc5b076},
	"jungle": {0xa07351, 0x554419, 0xab8555}, "acacia": {0xa85a32, 0x676157, 0xae5d3c}, "dark_oak": {0x432b14, 0x3c2f1a, 0x493924},
	"mangrove": {0x763631, 0x544329, 0x783630}, "cherry": {0xe2b3ad, 0x37212c, 0xd79195}, "pale_oak": {0xe4dad8, 0x574d4b, 0xf0e8e6},
	"bamboo": {0xc1ad50, 0x7f903a, 0xc1ad50}, "crimson": {0x653147, 0x5d1a1e, 0x89395a}, "warped": {0x2b6963, 0x3a3a4e, 0x3a9794},
}

// ores has the colour of each one's flecks.
var ores = map[string]uint32{
	"coal": 0x202020, "iron": 0xd0a888, "copper": 0xb08860, "gold": 0xf4ce40, "redstone": 0xe01010, "emerald": 0x28d060, "lapis": 0x2050b8,
	"diamond": 0x60e8e0, "quartz": 0xe8ded4,
}

var (
	corals  = map[string]uint32{"tube": 0x3157cf, "brain": 0xcf5b9f, "bubble": 0xa51aa2, "fire": 0xa4232f, "horn": 0xd8c742}
	patinas = map[string]uint32{"": 0xc06c50, "exposed": 0xa17e68, "weathered": 0x6c996e, "oxidized": 0x52a285}
)
