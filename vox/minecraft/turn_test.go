package minecraft

import (
	"slices"
	"strings"
	"testing"

	"karst/scene"
	"karst/tools/objects"
	"karst/tools/selection"
	"karst/tools/toolstest"
	"karst/tools/workpiece"
	"karst/world"
)

// placedBlock is a document of one copy of one block.
func placedBlock(state string, pose world.Placement) (*scene.Document, scene.ID) {
	one := layered(part{state, world.Cube(world.Pos{}, 1)}).World
	pose.Prefab = &world.Prefab{Name: "block", Voxels: one.Layers[0].Sculpt}
	d, ids, err := toolstest.Place(scene.New(world.New().WithMaterials(one.Materials).Push(world.Layer{})), pose)
	return d, must(ids, err)[0]
}

func statesIn(d *scene.Document) []string {
	_, b := readBack(export(d, ExportOptions{}))
	var states []string
	for _, state := range b.states {
		if state != "minecraft:air" {
			states = append(states, strings.TrimPrefix(state, "minecraft:"))
		}
	}
	return states
}

func TestStatesTurnWithTheirCopies(t *testing.T) {
	// A quarter turn about Z takes east to north, and one about Y takes up to east.
	left, half, tipped := world.Placement{Turn: [3]float64{2: 90}}, world.Placement{Turn: [3]float64{2: 180}}, world.Placement{Turn: [3]float64{1: 90}}
	mirrorX, mirrorZ := world.Placement{Mirror: [3]bool{true}}, world.Placement{Mirror: [3]bool{2: true}}
	for _, c := range []struct {
		from string
		pose world.Placement
		want string
	}{
		{"oak_stairs[facing=east,half=bottom,shape=inner_left]", left, "oak_stairs[facing=north,half=bottom,shape=inner_left]"},
		{"oak_stairs[facing=east,half=bottom,shape=inner_left]", mirrorX, "oak_stairs[facing=west,half=bottom,shape=inner_right]"},
		{"oak_stairs[facing=east,half=bottom,shape=inner_left]", mirrorZ, "oak_stairs[facing=east,half=top,shape=inner_left]"},
		{"oak_stairs[facing=east,half=bottom]", tipped, "oak_stairs[facing=east,half=bottom]"},
		{"oak_stairs[facing=east]", world.Placement{Turn: [3]float64{2: 80}}, "oak_stairs[facing=north]"},
		{"oak_log[axis=x]", left, "oak_log[axis=z]"}, {"oak_log[axis=y]", left, "oak_log[axis=y]"}, {"oak_log[axis=y]", tipped, "oak_log[axis=x]"},
		{"piston[facing=east]", tipped, "piston[facing=down]"}, {"hopper[facing=down]", mirrorZ, "hopper[facing=down]"},
		{"oak_door[facing=north,half=lower,hinge=left]", mirrorX, "oak_door[facing=north,half=lower,hinge=right]"},
		{"chest[facing=north,type=left]", half, "chest[facing=south,type=left]"}, {"stone_slab[type=top]", mirrorZ, "stone_slab[type=bottom]"},
		{"oak_sign[rotation=1]", left, "oak_sign[rotation=13]"}, {"oak_sign[rotation=3]", mirrorX, "oak_sign[rotation=13]"},
		{"rail[shape=south_east]", left, "rail[shape=north_east]"}, {"rail[shape=east_west]", left, "rail[shape=north_south]"},
		{"rail[shape=north_south]", half, "rail[shape=north_south]"}, {"rail[shape=ascending_east]", mirrorX, "rail[shape=ascending_west]"},
		{"cobblestone_wall[east=low,north=none,south=tall,up=true,west=none]", left, "cobblestone_wall[east=tall,north=low,south=none,up=true,west=none]"},
		{"jigsaw[orientation=east_up]", left, "jigsaw[orientation=north_up]"},
	} {
		d, _ := placedBlock(c.from, c.pose)
		if got := slices.Compact(statesIn(d)); len(got) != 1 || got[0] != c.want {
			t.Errorf("%s, turned by %v and mirrored on %v, is %v and not %s", c.from, c.pose.Turn, c.pose.Mirror, got, c.want)
		}
	}
}

func TestStatesTurnOnceHoweverACopyBecomesVoxels(t *testing.T) {
	const from, want = "furnace[facing=east]", "furnace[facing=north]"
	left := [3]float64{2: 90}
	d, id := placedBlock(from, world.Placement{Turn: left})
	second, _, err := toolstest.Place(d, world.Placement{Prefab: d.Objects.Get(id).Prefab, At: world.Pos{3}, Turn: left})
	loose := layered(part{from, world.Cube(world.Pos{}, 1)})
	piece := must(selection.Lift(t.Context(), world.NewView(loose.World), loose.World.Layers[0].ID, must(selection.Of(world.Cube(world.Pos{}, 1))), world.Air, nil))
	pose := piece.Pose()
	pose.Turn = left
	landed, _, landing := piece.Commit(t.Context(), pose)
	for how, d := range map[string]*scene.Document{
		"baked alone": must(objects.Bake(t.Context(), d, id, nil)), "baked beside another": must(objects.Bake(t.Context(), must(second, err), id, nil)),
		"merged": must(workpiece.Merge(t.Context(), d, id)), "selected and turned": loose.WithWorld(must(landed, landing)),
	} {
		if got := slices.Compact(statesIn(d)); len(got) != 1 || got[0] != want {
			t.Errorf("%s, it is %v", how, got)
		}
	}
}
