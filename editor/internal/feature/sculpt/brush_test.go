package sculpt

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"

	"karst/render"
	"karst/tools/brush"
	"karst/tools/selection"
	"karst/viewport"
	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

func boxOf(x0, y0, z0, x1, y1, z1 int32) world.Box {
	return world.Box{Min: world.Pos{x0, y0, z0}, Max: world.Pos{x1, y1, z1}}
}

// census counts the voxels of each material in a box.
func (r *bench) census(box world.Box) map[world.MaterialID]int {
	counts, view := map[world.MaterialID]int{}, r.Doc.View()
	for p := range box.Positions {
		counts[view.At(p)]++
	}
	return counts
}

// expect checks every voxel of a box against a formula.
func (r *bench) expect(what string, box world.Box, want func(p world.Pos) world.MaterialID) {
	r.T.Helper()
	view := r.Doc.View()
	for p := range box.Positions {
		if got := view.At(p); got != want(p) {
			r.T.Fatalf("%s: voxel %v is %d, want %d", what, p, got, want(p))
		}
	}
}

// onSlab returns a material where something holds, and else what the slab has.
func onSlab(id world.MaterialID, holds func(p world.Pos) bool) func(world.Pos) world.MaterialID {
	return func(p world.Pos) world.MaterialID {
		switch {
		case holds(p):
			return id
		case p[2] < 0:
			return 1
		}
		return world.Air
	}
}

func squared(p world.Pos) int32 { return p[0]*p[0] + p[1]*p[1] + p[2]*p[2] }

var slabMiddle = boxOf(-30, -30, -16, 30, 30, 16)

func TestEveryShapeAddsItsFormula(t *testing.T) {
	r := rigOnSlab(t)
	r.Selection.Material = 2
	r.Play("key T")
	cube := boxOf(-7, -7, -7, 8, 8, 8)
	for _, inside := range []func(p world.Pos) bool{
		func(p world.Pos) bool { return squared(p) <= 56 },
		cube.Contains,
		func(p world.Pos) bool { return cube.Contains(p) && p[0]*p[0]+p[1]*p[1] <= 56 },
		func(p world.Pos) bool { return cube.Contains(p) && 4*(p[0]*p[0]+p[1]*p[1]) <= (8-p[2])*(8-p[2]) },
	} {
		r.Play("click %s", r.At(0.5, 0.5, 0))
		r.expect(string(r.brush.Add.Shape), slabMiddle, onSlab(2, inside))
		r.Play("key Ctrl+Z\nkey Shift+U")
	}
	r.Play("click %s", r.At(0.5, 0.5, 0))
	if all, sphere := r.census(slabMiddle)[2], 4*math.Pi/3*7.5*7.5*7.5; all != r.census(cube)[2] || all < 300 || float64(all) > 0.9*sphere {
		t.Fatalf("a rock has %d voxels, and its sphere %.0f", all, sphere)
	}
}

func TestSurfaceBrushesMoveTheSurfaceTheRightWay(t *testing.T) {
	spike := boxOf(19, -1, 0, 22, 2, 4)
	r := rigOn(t, rig.Slab().Apply(0, world.Edit{Shape: spike, Material: 1}), [3]float64{0, -130, 150}, [3]float64{})
	r.brush.Radius = 12
	above, below := boxOf(-15, -15, 0, 10, 15, 10), boxOf(-15, -15, -10, 10, 15, 0)
	for key, want := range map[string][2]bool{"5": {true, true}, "7": {true, false}, "8": {false, true}} {
		r.Play("key %s\nclick %s", key, r.At(-2.5, 0.5, 0))
		if got := [2]bool{r.census(above)[1] > 0, r.census(below)[world.Air] > 0}; got != want || r.Steps() != 1 {
			t.Fatalf("%s: raised and sunk are %v in %d steps", r.brush.title(), got, r.Steps())
		}
		r.Play("key Ctrl+Z")
	}
	for _, key := range []string{"4", "6"} {
		r.Play("key %s\nmove %s\ndown\nmove %s\nwait 50\nup", key, r.At(-5, 0.5, 0), r.At(20.5, -3.5, 0))
		if left := r.census(spike)[1]; left > 9 || r.census(below)[world.Air] > 0 || r.Steps() != 1 {
			t.Fatalf("%s left %d voxels of the spike in %d steps", r.brush.title(), left, r.Steps())
		}
		r.Play("key Ctrl+Z")
	}
	r.Play("key 8\nclick %s Shift+left", r.At(-2.5, 0.5, 0))
	clicked := r.census(above)[1]
	if r.Play("key Ctrl+Z\nkey 7\nmove %s\ndown\nwait 40\nup", r.At(-2.5, 0.5, 0)); clicked == 0 || r.census(above)[1] < 2*clicked {
		t.Fatalf("a click swelled %d voxels, and holding still %d", clicked, r.census(above)[1])
	}
}

func TestLineBoxAndVoxel(t *testing.T) {
	r := rigOnSlab(t)
	r.brush.Radius, r.Selection.Material = 1, 2
	r.Play("key T\nkey U\nmove %s\ndown\nmove %s\nmove %s\nup", r.At(-20.5, 5.5, 0), r.At(0, -20, 0), r.At(20.5, 5.5, 0))
	r.expect("line", slabMiddle, onSlab(2, boxOf(-21, 5, 0, 21, 6, 1).Contains))
	r.Play("key Ctrl+Z\nkey U\nmove %s\ndown\nmove %s\nkey ]\nup", r.At(-10.5, -5.5, 0), r.At(12.5, 9.5, 0))
	r.expect("box", slabMiddle, onSlab(2, boxOf(-11, -6, 0, 13, 10, 9).Contains))
	r.Play("key Ctrl+Z\nkey R\ndrag %s %s", r.At(-10.5, -5.5, 0), r.At(12.5, 9.5, 0))
	r.expect("pit", slabMiddle, onSlab(world.Air, boxOf(-11, -6, -9, 13, 10, 0).Contains))
	r.brush.BoxCorners = true
	r.Play("key G\ndrag %s %s", r.At(-20.5, 20.5, 0), r.At(0.5, 7.5, -9))
	if painted := r.census(slabMiddle)[2]; painted != 22*14*10-12*3*9 {
		t.Fatalf("a box between two corners painted %d voxels", painted)
	}
	r.brush.Radius = 20
	r.Play("key Ctrl+Z\nkey Ctrl+Z\nkey U\nkey T\nclick %s", r.At(3.5, 4.5, 0))
	r.expect("voxel", slabMiddle, onSlab(2, boxOf(3, 4, 0, 4, 5, 1).Contains))
	if r.Steps() != 1 {
		t.Fatalf("%d steps", r.Steps())
	}
}

func TestExtrudeFloodReplaceAndEyedropper(t *testing.T) {
	plinth, pit := boxOf(-20, -10, 0, -5, 10, 3), boxOf(5, -15, -6, 25, 15, 0)
	w := rig.Slab().Apply(0, world.Edit{Shape: plinth, Material: 2}).Apply(0, world.Edit{Op: world.Erase, Shape: pit})
	r := rigOn(t, w, [3]float64{0, -130, 150}, [3]float64{})
	left, right := boxOf(-30, -30, -16, 0, 30, 16), boxOf(0, -30, -16, 30, 30, 16)
	r.Play("key 9\ndrag %s %s", r.At(-12, 0, 3), r.At(-12, 0, 9))
	r.expect("pull", left, onSlab(2, boxOf(-20, -10, 0, -5, 10, 9).Contains))
	r.Play("click %s Shift+left", r.At(-12, 0, 9))
	plinth.Max[2] = 8
	r.expect("push", left, onSlab(2, plinth.Contains))

	r.Selection.Material = 5
	r.Play("key 0\nclick %s", r.At(-12, 0, 8))
	r.expect("flood", left, onSlab(5, plinth.Contains))
	r.Play("click %s Shift+left", r.At(15, 15, -2.5))
	r.expect("pool", right, func(p world.Pos) world.MaterialID {
		if pit.Contains(p) && p[2] > -3 {
			return world.Air
		}
		return onSlab(5, pit.Contains)(p)
	})

	r.Selection.Material, r.brush.Radius = 6, 22
	r.Play("key Shift+G\nclick %s", r.At(-12, 0, 8))
	r.expect("replace", left, onSlab(6, plinth.Contains))
	if r.Play("key I\nclick %s", r.At(60, 60, 0)); r.Selection.Material != 1 || r.brush.title() != "Replace" || r.Steps() != 5 {
		t.Fatalf("material %d with %s, after %d steps", r.Selection.Material, r.brush.title(), r.Steps())
	}
}

func TestTheMirrorFollowsItsKeysAndItsKnob(t *testing.T) {
	r := rigOnSlab(t)
	r.brush.Radius = 1
	r.Play("key 1\nkey 2\nclick %s", r.At(20.5, 12.5, 0))
	r.expect("about the middle", slabMiddle, onSlab(world.Air, func(p world.Pos) bool {
		return (p[0] == 20 || p[0] == -21) && (p[1] == 12 || p[1] == -13) && p[2] == -1
	}))
	r.Play("key Ctrl+Z\nkey 2\ndrag %s %s\nclick %s", r.At(0, 0, -20), r.At(10, -20, 0), r.At(20.5, 12.5, 0))
	r.expect("about the knob", slabMiddle, onSlab(world.Air, func(p world.Pos) bool { return p == world.Pos{20, 12, -1} || p == world.Pos{-1, 12, -1} }))
	if r.Play("move %s\nkey Shift+1", r.At(-30, 40, 0)); r.brush.mirror.Centre != [3]float64{-30, 40, 0} || r.Steps() != 1 {
		t.Fatalf("the centre is %v after %d steps", r.brush.mirror.Centre, r.Steps())
	}
}

func TestMasksAndTheCutawayLimitAStroke(t *testing.T) {
	stripe := boxOf(-100, 0, -40, 100, 5, 0)
	r := rigOn(t, rig.Slab().Apply(0, world.Edit{Shape: stripe, Material: 2}), [3]float64{0, -130, 150}, [3]float64{})
	r.Selection.Material, r.brush.Radius, r.brush.masks.low, r.brush.masks.high = 3, 12, -5, -3
	r.Selection.Voxels = rig.Must(selection.Of(boxOf(2, -50, -50, 50, 50, 50)))
	spot := r.At(0.5, 2.5, 0)
	r.Play("key G\nmove %s", spot)
	paints := func(what string, passes func(p world.Pos) bool) {
		t.Helper()
		r.Play("click %s", spot)
		r.expect(what, slabMiddle, func(p world.Pos) world.MaterialID {
			if p[2] < 0 && squared(p.Sub(world.Pos{0, 2, -1})) <= 12*11 && passes(p) {
				return 3
			}
			return onSlab(2, stripe.Contains)(p)
		})
		r.Play("key Ctrl+Z")
	}
	for id, passes := range map[string]func(p world.Pos) bool{
		"mask.material":  stripe.Contains,
		"mask.selection": func(p world.Pos) bool { return p[0] >= 2 },
		"mask.surface":   func(p world.Pos) bool { return p[2] >= -2 },
		"mask.height":    func(p world.Pos) bool { return p[2] >= -5 && p[2] <= -3 },
	} {
		r.Do(id)
		paints(id, passes)
		r.Do(id)
	}
	r.Stage.Cutaway = stage.Cutaway{Kind: stage.BoxCut, Box: boxOf(3, -50, -50, 50, 50, 50)}
	paints("cutaway", func(p world.Pos) bool { return p[0] < 3 })
	r.Stage.Cutaway, r.brush.masks.slopes = stage.Cutaway{}, brush.Walls
	r.Do("mask.slope")
	if r.Play("click %s", spot); r.Steps() != 0 {
		t.Fatal("a brush for walls painted the floor")
	}
	r.brush.masks.slopes, r.brush.NoiseSize = brush.Floors, 4
	r.Do("mask.noise")
	if r.Play("click %s", spot); r.census(boxOf(-8, -6, -1, 8, 10, 0))[3]/64 > 2 || r.census(slabMiddle)[3] < 200 {
		t.Fatalf("patches of half cover painted %v", r.census(boxOf(-8, -6, -1, 8, 10, 0)))
	}
}

// rigInRoom looks along Y from inside a room in solid rock, whose floor is at Z = 0.
func rigInRoom(t *testing.T, eye, target [3]float64) *bench {
	rock := worldtest.Blank(8).Apply(0, world.Edit{Shape: boxOf(-128, -64, -128, 128, 256, 128), Material: 1})
	return rigOn(t, rock.Apply(0, world.Edit{Op: world.Erase, Shape: boxOf(-30, -40, 0, 30, 20, 30)}), eye, target)
}

func TestCoats(t *testing.T) {
	r := rigInRoom(t, [3]float64{0, -35, 15}, [3]float64{0, 20, 15})
	r.Selection.Material, r.brush.Radius, r.brush.MixClump = 2, 32, 1
	paint := func(kind int) {
		r.Play("key G")
		r.e.chooseCoat(kind)
		r.Play("click %s", r.At(6.5, 20, 15.5))
	}
	paint(slopeCoat)
	if got := [3]world.MaterialID{r.Voxel(0, 5, -1), r.Voxel(0, 20, 15), r.Voxel(0, 5, 30)}; got != [3]world.MaterialID{3, 2, 4} {
		t.Fatalf("floor, wall and ceiling are %v", got)
	}
	paint(mixCoat)
	if counts := r.census(boxOf(-5, 20, 5, 15, 30, 25)); counts[2]+counts[3] != 4000 || math.Abs(float64(counts[2])/4000-0.7) > 0.03 {
		t.Fatalf("a mix of 70 to 30 gave %v", counts)
	}
	paint(gradientCoat)
	for _, z := range []int32{0, 10, 20, 30} {
		if share := float64(r.census(boxOf(-10, 20, z, 20, 35, z+1))[3]) / 450; math.Abs(share-float64(z)/30) > 0.08 {
			t.Fatalf("at height %d the gradient is %.2f of the way", z, share)
		}
	}
}

func TestDiggingMakesALevelTunnelAndUndoLeadsOut(t *testing.T) {
	r := rigInRoom(t, [3]float64{0, -10, 24}, [3]float64{0, 40, 17})
	before, start := r.Hash(), r.Stage.Rig.Camera()
	r.brush.DigSpeed = 120
	r.Play("key Y\nmove 640 300\ndown\nwait 50\nup")
	eye := r.Stage.Rig.Camera().Eye
	if r.Steps() != 1 || r.Stage.Rig.Mode != viewport.Fly || eye[1] < 85 || r.Stage.Pointer.Gesture != stage.NoGesture {
		t.Fatalf("%d steps, with the eye at %v", r.Steps(), eye)
	}
	r.expect("the way", boxOf(-5, 20, -3, 5, 85, 18), onSlab(0, func(world.Pos) bool { return false }))
	if wall := r.census(boxOf(17, 30, 11, 18, 85, 12)); wall[1] == 0 || wall[world.Air] == 0 {
		t.Fatalf("the wall is not rough: %v", wall)
	}
	r.Play("move 640 300\ndown\nmove 640 900\nwait 25\nup")
	if low := r.Stage.Rig.Camera().Eye; low[2] > eye[2]-40 || r.Doc.View().At(world.PosAt(low)) != world.Air {
		t.Fatalf("looking down led from %v to %v", eye, low)
	}
	if r.Play("key Ctrl+Z\nkey Ctrl+Z"); r.Hash() != before || r.Stage.Rig.Camera() != start {
		t.Fatalf("undo left the camera at %v", r.Stage.Rig.Camera().Eye)
	}
}

func TestADigCanBeginInSolidRock(t *testing.T) {
	r := rigInRoom(t, [3]float64{0, 100, 50}, [3]float64{0, 150, 50})
	if r.Play("key Y\nclick 640 300"); r.Steps() != 1 || r.Voxel(0, 100, 50) != world.Air || r.Voxel(0, 100, 33) != world.Air || r.Voxel(0, 100, 32) != 1 {
		t.Fatal("the dig did not free the eye, 17 voxels above a floor")
	}
}

func TestErasingCanKeepTheFloor(t *testing.T) {
	r := rigInRoom(t, [3]float64{0, -35, 15}, [3]float64{0, 20, 15})
	r.brush.Radius = 20
	r.Play("key Shift+R\nclick %s", r.At(0.5, 20, 5.5))
	r.expect("the niche", boxOf(-25, 20, -20, 25, 45, 30), func(p world.Pos) world.MaterialID {
		if p[2] >= 0 && squared(p.Sub(world.Pos{0, 20, 5})) <= 20*19 {
			return world.Air
		}
		return 1
	})
}

func TestBrushesKeepToTheActiveLayerAndItsLock(t *testing.T) {
	r := rigOnSlab(t)
	bottom := r.Doc.World().Layers[0]
	added, id := layers.Add(r.Doc.World(), bottom.ID)
	r.Doc.CommitWorld("New layer", added)
	r.Selection.ChooseLayer(id)
	r.Play("click %s", r.At(0.5, 0.5, 0))
	if w := r.Doc.World(); w.Layers[0].Sculpt != bottom.Sculpt || r.Voxel(0, 0, -1) != world.Air {
		t.Fatal("the stroke did not go to the new layer")
	}
	r.Doc.CommitWorld("Lock", rig.Must(layers.SetLocked(r.Doc.World(), r.Doc.World().Layers[1].ID, true)))
	locked := r.Doc.World()
	for _, key := range []string{"T", "4", "9", "0", "Y"} {
		if r.Play("key %s\ndrag %s %s", key, r.At(30, 0, 0), r.At(50, 20, 0)); r.Doc.ShownWorld() != locked {
			t.Fatalf("%s changed a locked layer", r.brush.title())
		}
	}
}

func TestASmallDabIsInTheFrameOfItsPress(t *testing.T) {
	r := rigOnSlab(t)
	for _, f := range rig.Playback("move %s\ndown", r.At(0.5, 0.5, 0)) {
		r.Frames(f.Events)
	}
	if r.Doc.ViewOf(r.Doc.ShownWorld()).At(world.Pos{2: -1}) != world.Air || r.Steps() != 0 {
		t.Fatal("the dab is not on show as a proposal")
	}
}

// gated is a selection that holds up whoever reads it until it is opened.
type gated struct {
	world.Box
	open chan struct{}
}

func (g gated) Covers(b world.Box) world.Coverage {
	<-g.open
	return g.Box.Covers(b)
}

func TestASlowDabLeavesTheWindowLive(t *testing.T) {
	r := rigOnSlab(t)
	r.Jobs.Patient, r.brush.Radius = false, 30
	before := r.Doc.World()
	frames := func(format string, args ...any) {
		for _, f := range rig.Playback(format, args...) {
			r.Frames(f.Events)
		}
	}
	// heldUp presses, and goes on with a script while the dab cannot finish.
	heldUp := func(script string) (open func()) {
		gate := gated{world.Everywhere, make(chan struct{})}
		frames("move %s", r.At(-50.5, 0.5, 0))
		r.Stage.Handle(rig.Playback("move %s\ndown", r.At(-50.5, 0.5, 0))[1].Events, 0, nil)
		r.e.tool.stroke.target.Masks.Selection = gate
		frames("move %s\nup\n%s", r.At(-50.5, 0.5, 0), script)
		return func() { close(gate.open); r.Settle() }
	}
	open := heldUp("wheel 1\nkey O\nkey O")
	if len(r.Jobs.All()) != 1 || r.Dialogs.Blocked() || r.Stage.Rig.Distance() > 190 {
		t.Errorf("%d jobs, and the camera is %g away", len(r.Jobs.All()), r.Stage.Rig.Distance())
	}
	frames("key Esc")
	if open(); r.Doc.ShownWorld() != before || r.Steps() != 0 {
		t.Fatal("Esc did not cancel the dab")
	}
	if heldUp("key Ctrl+Z")(); r.Doc.ShownWorld() != before || len(r.Doc.History.Steps()) != 1 {
		t.Fatal("undo did not drop the dab")
	}
	var saved *world.World
	r.Actions.Add(shell.Action{ID: "file.save", Keys: shell.Keys("Ctrl+S"), Run: func() { saved = r.Doc.World() }})
	heldUp("click " + r.At(50.5, 0.5, 0) + "\nkey Ctrl+S")()
	if r.Steps() != 2 || r.Voxel(-51, 0, -25) != world.Air || r.Voxel(50, 0, -25) != world.Air || saved != r.Doc.World() {
		t.Fatalf("%d steps: a second dab and a save should have waited their turn", r.Steps())
	}
}

func TestBrushSettingsPersist(t *testing.T) {
	r := rigOnSlab(t)
	r.Play("key ]\nkey Shift+U\nkey Y\nkey [")
	r.End()
	r = benchIn(t, r.Dir)
	r.OpenSlab()
	if b := r.e.settings; b.Radius != 9 || b.Erase.Shape != "box" || b.Add.Shape != "sphere" || b.DigRadius != 18 {
		t.Fatalf("got %+v", b)
	}
	r.End()
	wild := "[brush]\nradius = 9000\n[brush.erase]\nshape = 'teapot'\nhardness = nan\nstance = 'UP'\n"
	if err := os.WriteFile(filepath.Join(r.Dir, "config", shell.PreferencesFile), []byte(wild), 0o600); err != nil {
		t.Fatal(err)
	}
	if b := benchIn(t, r.Dir).e.settings; b.Radius != 256 || b.Erase.Shape != "sphere" || b.Erase.Hardness != 1 || b.Erase.Stance != upwards || b.Erase.Roughness != 0.7 {
		t.Fatalf("got %+v", b)
	}
}

func TestTheCursorKeepsTheFloor(t *testing.T) {
	r := rigInRoom(t, [3]float64{-20, 0, 16}, [3]float64{30, 0, 16})
	r.Play("key Shift+R\nmove %s", r.At(30, 0, 3))
	r.Picture("cursor-floor")
	if c := r.e.tool.cursor(); !c.Clipped || c.Lowest != 0 || c.Highest < 100 {
		t.Errorf("the cursor is %+v", c)
	}
	if r.Play("key T"); r.e.tool.cursor().Clipped {
		t.Error("Add has no floor to keep")
	}
}

func TestExtrudeShowsItsFaceOnHover(t *testing.T) {
	block := boxOf(-20, -20, 0, 20, 20, 10)
	r := rigOn(t, rig.Slab().Apply(0, world.Edit{Shape: block, Material: 2}), [3]float64{0, -130, 150}, [3]float64{})
	for pixel, face := range map[string]world.Box{r.At(0, 0, 10): boxOf(-20, -20, 9, 20, 20, 10), r.At(0, -20, 5): boxOf(-20, -20, 0, 20, -19, 10)} {
		r.Play("key 9\nmove %s", pixel)
		r.Picture("extrude-hover")
		var shown render.Scene
		r.Stage.Tool().Preview(&shown)
		for p := range block.Grow(2).Positions {
			if tinted := shown.Overlay.Marks[0].Patch(world.ChunkAt(p, 0)).Solid.At(p) != world.Air; tinted != face.Contains(p) {
				t.Fatalf("over the face %v, voxel %v has tinted = %v", face, p, tinted)
			}
		}
	}
}
