package editor

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/exchange"
	"karst/projects"
	"karst/render"
	"karst/scene"
	"karst/tools/reach"
	"karst/world"
)

// A designer follows docs/guide/first-cave.md, with nothing but input events. With -v the test prints them.
type designer struct {
	*editorRig
	script []string
}

func (d *designer) does(format string, args ...any) {
	d.T.Helper()
	d.script = append(d.script, fmt.Sprintf(format, args...))
	d.Play(format, args...)
}

// clicks does so at places of the plan.
func (d *designer) clicks(places ...[2]float64) {
	for _, p := range places {
		d.does("click %s", d.At(p[0], p[1], 0))
	}
}

func (d *designer) commands(name string) {
	d.does("key Ctrl+P\nwait 3\ntype %s\nwait 2\nkey Enter", name)
}

// picksPrefab searches the library, and clicks what comes first.
func (d *designer) picksPrefab(name string) {
	d.does("key P")
	panel := imgui.InternalFindWindowByName(shell.PrefabsPanel)
	x, top := panel.Pos().X+50, panel.Pos().Y+panel.TitleBarHeight()+panel.WindowPadding().Y
	d.does("click %.0f %.0f\nwait 2\nkey Ctrl+A\ntype %s\nwait 2\nclick %.0[1]f %.0[4]f", x, top+10, name, top+70)
}

// floorAt returns the air over the highest floor at a place of the plan.
func (d *designer) floorAt(p [2]float64) world.Pos {
	down := [3]float64{2: -1}
	roof, _ := d.Doc.View().See(world.NewRay([3]float64{p[0], p[1], 300}, down), 900, world.Sight{XRay: true})
	floor, _ := d.Doc.View().Cast(world.NewRay(stage.MiddleOf(roof.Cell), down), 900)
	return floor.Cell.Add(world.Pos{2: 1})
}

func (d *designer) wantFloor(feet world.Pos, want render.Mark) {
	d.T.Helper()
	tints := world.New().Push(world.Layer{Sculpt: d.Stage.Picture.Last.Overlay.Marks[1]})
	got := world.NewView(tints).At(feet.Sub(world.Pos{2: 1}))
	if answer := rig.Must(reach.Reachable(d.T.Context(), d.Doc.View(), reach.Person, d.spawn(), feet, world.Box{})); got != want || !answer.Reachable {
		d.T.Errorf("the floor at %v has the tint %v, not %v, and reach says %+v", feet, got, want, answer)
	}
}

func TestTheFirstCave(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "cave.karst")
	if err := projects.Write(t.Context(), path, rig.Must(exchange.FromTemplate("rock", 1)), nil); err != nil {
		t.Fatal(err)
	}
	d := &designer{editorRig: newRig(t, dir, path)}
	type at = [2]float64
	start, chambers, shaft, crypt := at{10, 0}, []at{{230, 20}, {55, 230}, {-190, 165}}, at{-190, -90}, at{120, -200}

	// Three chambers on a winding passage, a shaft, and a fourth chamber below.
	d.does("key Shift+N")
	d.clicks(start, at{85, 25}, at{135, -20}, chambers[0])
	d.does("key Shift+C")
	d.clicks(at{270, 115}, at{210, 180}, at{135, 200}, chambers[1])
	d.does("key ]\nkey Shift+C")
	d.does("key [")
	d.clicks(at{-40, 200}, at{-110, 230}, chambers[2])
	d.does("key Shift+C")
	d.clicks(at{-215, 65}, at{-170, -10}, shaft)
	d.does("key Shift+PageDown")
	d.clicks(at{-110, -175}, at{-5, -195}, crypt)
	d.does("key Shift+C")
	d.does("key Enter\nkey F6")
	d.Picture("first-cave-one-way")
	d.wantFloor(d.floorAt(crypt), render.Blue)

	// A ramp makes the way back.
	d.clicks(at{-110, -175})
	d.does("key Enter")
	d.clicks(start)
	d.Picture("first-cave-plan")
	for _, chamber := range append(chambers, crypt) {
		d.wantFloor(d.floorAt(chamber), render.Green)
	}

	// One coat of paint over it all.
	d.does("key F6\nkey G")
	d.commands("floor, wall")
	d.commands("surface mask")
	d.does("%s", strings.Repeat("key ]\n", 16))
	d.does("move %s\ndown", d.At(start[0], start[1], 0))
	for _, p := range append(chambers, shaft, at{-110, -175}, crypt) {
		d.does("move %s", d.At(p[0], p[1], 0))
	}
	d.does("up")
	if floor := d.floorAt(chambers[1]); d.Doc.World().Materials.At(d.Voxel(floor[0], floor[1], floor[2]-1)).Name != "Silt" {
		t.Error("the floor was not painted")
	}

	// Crystals light the chambers, and the vault has its lanterns.
	d.does("key N")
	for i, chamber := range chambers {
		if i > 0 {
			d.does("key Shift+N")
		}
		d.clicks(chamber)
		d.does("key Shift+V")
		d.picksPrefab("crystal")
		lens, floor := d.Stage.Lens(), stage.MiddleOf(d.floorAt(chamber))
		for _, aside := range []float64{-38, 34} {
			p := floor.Add(lens.Right.Mul(aside)).Add(lens.Forward.Mul(12))
			d.does("click %s Shift+left", d.At(p[0], p[1], p[2]))
		}
		if i == 0 {
			d.litPicture("first-cave-chamber")
		}
	}
	d.does("key Shift+N")
	d.clicks(crypt)
	d.does("key Shift+V")
	d.picksPrefab("vault")
	inVault := d.floorAt(at{crypt[0] + 25, crypt[1]})
	d.does("move %s\nkey .\nclick\nkey Esc", d.At(float64(inVault[0]), float64(inVault[1]), float64(inVault[2])))
	d.litPicture("first-cave-vault")
	if len(d.placed()) != 7 {
		t.Fatalf("%d prefabs were placed", len(d.placed()))
	}
	inVault = d.placed()[6].Feet().Add(world.Pos{2: 1})
	d.does("key F6")
	d.wantFloor(inVault, render.Green)

	d.does("key F6")
	d.makesItAGame(at{-150, -132}, at{-62, -186}, at{-5, -195}, at{35, -197}, at{62, -198})

	d.does("key Shift+F9")
	d.does("drag 700 400 590 400 right\ndown W")
	for range 70 {
		d.Update(nil, time.Second/20)
	}
	if d.does("up W"); d.Stage.Lens().Eye[0] < 60 {
		t.Errorf("the walk from the spawn ended at %v", d.Stage.Lens().Eye)
	}

	// The export has the whole cave, which is far larger than the home region.
	d.does("key Ctrl+S")
	d.does("key Ctrl+E")
	d.does("click %s", d.Control("Drop voxels nobody can see", 0.5)) // the solid rock would be hundreds of megabytes
	d.Picture("first-cave-export")
	d.does("key Enter")
	exported := world.NewView(rig.ReadVox(filepath.Join(dir, "cave.vox")))
	if answer := rig.Must(reach.Reachable(t.Context(), exported, scene.DefaultBody, inVault, d.spawn(), world.Box{})); !answer.Reachable {
		t.Errorf("in the export, the way back from the vault is %+v", answer)
	}
	// So has a mesh: it spans the same voxels.
	d.does("key Ctrl+E")
	d.does("click %s", d.Control("glTF", 0.5))
	size := exported.World.Region().Size()
	if want := fmt.Sprintf("%.1f × %.1f × %.1f m", float64(size[0])/10, float64(size[1])/10, float64(size[2])/10); d.export.Plan.Extent != want || size[0] < 420 {
		t.Errorf("the mesh spans %s, and the .vox %s", d.export.Plan.Extent, want)
	}
	d.exportsForGodot(filepath.Join(dir, "cave.glb"))
	t.Log("\n" + strings.Join(d.script, "\n"))
}

func (d *designer) spawn() world.Pos {
	spawn, _ := d.Doc.Current().Spawn()
	return spawn.Feet()
}

func (d *designer) litPicture(name string) {
	d.Stage.View = render.Lit
	d.Picture(name)
	d.Stage.View = render.Draft
}
