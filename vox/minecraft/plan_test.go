package minecraft

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"karst/scene"
	"karst/vox"
	"karst/vox/minecraft/blocks"
	"karst/world"
)

// layered is a world of boxes, each of a material that is named for its block, over those before it.
func layered(parts ...part) *scene.Document {
	w := world.New().Push(world.Layer{Name: "All"})
	for _, p := range parts {
		table, id, _ := w.Materials.Append(world.Material{Name: p.name, Block: "minecraft:" + p.name})
		w = w.WithMaterials(table).Apply(0, world.Edit{Shape: p.box, Material: id})
	}
	return scene.New(w)
}

type part struct {
	name string
	box  world.Box
}

func TestEnlargingAndShrinkingUndoEachOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, times := drawBuild(t), rapid.Int32Range(2, 3).Draw(t, "times")
		x := export(opened(b.schem(2)), ExportOptions{Scale: float64(times)})
		want := buildOf(world.Pos{b.size[0] * times, b.size[1] * times, b.size[2] * times}, func(p world.Pos) string {
			return b.at(world.Pos{p[0] / times, p[1] / times, p[2] / times})
		})
		if _, got := readBack(x); !reflect.DeepEqual(got, want) {
			t.Fatal("it is not enlarged block by block")
		}
		if _, got := readBack(export(must(must(decode(x.Data)).Document(t.Context())), ExportOptions{Scale: 1 / float64(times)})); !reflect.DeepEqual(got, b) {
			t.Fatal("it does not shrink to what it was")
		}
	})
}

func TestShrinkingKeepsLawnsAndThinWalls(t *testing.T) {
	for shift := range int32(10) {
		d := layered(
			part{"stone", world.Box{Max: world.Pos{200, 50, 25 + shift}}},
			part{"moss_block", world.Box{Min: world.Pos{0, 0, 24 + shift}, Max: world.Pos{200, 50, 25 + shift}}},
			part{"bricks", world.Box{Min: world.Pos{120 + shift, 0, 25 + shift}, Max: world.Pos{122 + shift, 50, 80}}},
			part{"glowstone", world.Cube(world.Pos{30, 30, 60}, 2)},
		)
		x := export(d, ExportOptions{Scale: 0.1})
		_, b := readBack(x)
		var column, across []string
		for y := range b.size[1] {
			column = append(column, blocks.Short(b.at(world.Pos{5, y, 2})))
		}
		for x := range b.size[0] {
			across = append(across, blocks.Short(b.at(world.Pos{x, 5, 2})))
		}
		if b.size != (world.Pos{20, 8, 5}) || strings.Join(column, " ") != "stone stone moss_block air air air air air" ||
			strings.Join(across, " ") != strings.Repeat("air ", 12)+"bricks"+strings.Repeat(" air", 7) {
			t.Errorf("moved by %d it is %v, with the column %q and the row %q", shift, b.size, column, across)
		}
		says(t, x.Losses, `too little of any block to be kept: "glowstone"`)
	}
}

func TestAnExportComesBackInItsPlace(t *testing.T) {
	box := world.Box{Min: world.Pos{-70, 60, -3}, Max: world.Pos{-55, 131, 9}}
	ball := world.Sphere{Centre: world.Pos{-60, 64, 0}, Radius: 5}
	for _, within := range []world.Shape{nil, ball} {
		d := layered(part{"stone", box})
		flat, _, err := vox.Flatten(t.Context(), world.NewView(d.World), vox.ExportOptions{Within: within})
		want := must(world.NewView(d.World.WithLayer(0, world.Layer{Sculpt: must(flat, err)})).Summarise(t.Context(), world.Everywhere))
		back := must(decode(export(d, ExportOptions{Voxels: vox.ExportOptions{Within: within}}).Data))
		if got := must(world.NewView(back.World).Summarise(t.Context(), world.Everywhere)); got.Voxels != want.Voxels || got.Bounds != want.Bounds {
			t.Errorf("%d voxels in %v came back as %d in %v", want.Voxels, want.Bounds, got.Voxels, got.Bounds)
		}
	}
}

func TestATableAndItsLosses(t *testing.T) {
	at := func(x int32) world.Box { return world.Cube(world.Pos{x, 0, 0}, 1) }
	table := must(blocks.ParseTable([]byte("stone = 'Stoen'\nsand = 'air'\nclay = 'birch leaves'\nmarble = 'calcite'")))
	x := export(layered(part{"stone", at(0)}, part{"sand", at(1)}, part{"clay", at(2)}, part{"gravel", at(3)}), ExportOptions{Table: table})
	if _, b := readBack(x); strings.Join(b.states, " ") != "minecraft:stoen minecraft:air minecraft:birch_leaves[persistent=true] minecraft:gravel" {
		t.Errorf("the blocks are %q", b.states)
	}
	says(t, x.Losses, `lacks: "stoen"`, `as was chosen: "sand"`, `"marble" on line 4`)
}

func TestTooLargeAnExportIsRefused(t *testing.T) {
	d := layered(part{"stone", world.Cube(world.Pos{}, 1)}, part{"clay", world.Cube(world.Pos{5000, 5000, 0}, 1)})
	_, err := Plan(t.Context(), d, world.NewStore(world.StoreOptions{}), ExportOptions{})
	if _, over := errors.AsType[*vox.LimitError](err); !over || !strings.Contains(err.Error(), "smaller region or scale") {
		t.Errorf("the error is %v", err)
	}
	says(t, export(layered(part{"stone", world.Box{Max: world.Pos{1, 1, 400}}}), ExportOptions{}).Losses, "400 blocks high")
}
