package editor

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/rig"
	"karst/projects"
	"karst/render"
	"karst/scene"
	"karst/tools/selection"
	"karst/world"
)

// boxed returns a document with a cube of a material, or of air, in its top layer.
func boxed(d *scene.Document, corner world.Pos, edge int32, m world.MaterialID) *scene.Document {
	w, layer := d.World.StrokeLayer()
	edit := world.Edit{Shape: world.Cube(corner, edge), Material: m}
	if m == world.Air {
		edit.Op = world.Erase
	}
	return d.WithWorld(w.Apply(layer, edit))
}

func (r *editorRig) box(corner world.Pos, edge int32, m world.MaterialID) {
	r.Doc.Commit("Box", boxed(r.Doc.Current(), corner, edge, m))
	r.Settle()
}

func (r *editorRig) writeAs(name string, state projects.State) string {
	path := filepath.Join(r.Dir, name)
	rig.Must(0, projects.Write(r.T.Context(), path, state, nil))
	return path
}

// wantTints compares the marks in the picture, voxel by voxel, with how the document differs from another world.
func (r *editorRig) wantTints(other *world.World) {
	r.T.Helper()
	overlay := r.Stage.Picture.Last.Overlay
	was, is, marks := world.NewView(other), r.Doc.View(), world.NewView(world.New().Push(world.Layer{Sculpt: overlay.Marks[1]}))
	tinted := 0
	for key := range (world.Box{Min: world.Pos{-2, -2, -1}, Max: world.Pos{2, 2, 1}}).Positions {
		key := world.ChunkKey{Pos: key}
		a, b, m := was.Chunk(key), is.Chunk(key), marks.Chunk(key)
		if m == nil && a.Equal(b) {
			continue
		}
		for p := range world.Cube(world.Pos{}, world.ChunkSize).Positions {
			want := render.Blue
			switch old, now := a.At(p), b.At(p); {
			case old == now:
				want, tinted = 0, tinted-1
			case old == world.Air:
				want = render.Green
			case now == world.Air:
				want = render.Red
			}
			if tinted++; m.At(p) != want {
				r.T.Fatalf("%v has the mark %d, want %d", key.Corner().Add(p), m.At(p), want)
			}
		}
	}
	if tinted == 0 || !overlay.Ghosts {
		r.T.Fatal("nothing is tinted")
	}
}

// wantInSight requires the eye to be in air, with a point in the picture and no rock before that.
func (r *editorRig) wantInSight(point mgl64.Vec3, slack float64) {
	r.T.Helper()
	eye := r.Stage.Lens().Eye
	at, ahead := r.Stage.PixelOf(point)
	hit, hidden := r.Doc.View().Cast(world.NewRay(eye, point.Sub(eye)), float32(point.Sub(eye).Len()-slack))
	if !ahead || !r.Stage.Contains(at) || hidden {
		r.T.Fatalf("from %v, %v is at %v, and hidden is %v by %v", eye, point, at, hidden, hit.Cell)
	}
}

func (r *editorRig) newVariant(name string) {
	r.T.Helper()
	r.OneStep("New variant "+name, "key Shift+Alt+V\nwait 4\ntype %s\nwait 2\nkey Enter", name)
}

func TestVariantsAreMadeSwitchedAndUndone(t *testing.T) {
	r := rigOnSlab(t)
	plain := r.Hash()
	r.Play("key Shift+Alt+V\nwait 4\ntype main\nwait 2\nkey Enter")
	if r.Picture("variant-name"); r.Steps() != 0 || len(r.Dialogs.All()) != 1 {
		t.Fatal("a name that is taken was not refused")
	}
	r.Play("key Esc")
	r.newVariant("Pit")
	r.Play("click %s", r.At(0, 0, 0))
	dug := r.Hash()
	r.Picture("variants")
	if r.OneStep("Switch to Main", "click %s", r.Control("Main", 0.5)); r.Hash() != plain || dug == plain {
		t.Fatal("Main has the stroke")
	}
	r.Play("click %s", r.At(50, 0, 0))
	main := r.Hash()
	if r.OneStep("Switch to Pit", "key Alt+V"); r.Hash() != dug {
		t.Fatal("Pit is not as it was left")
	}
	r.Doc.RecordAll()
	if got := rig.Must(r.recovered().Document().FindVariant("Main")); rig.Summarise(got.Document.World).Hash != main {
		t.Fatal("the journal lacks the variant that was left")
	}
	r.Do("variant.rename")
	r.OneStep("Rename the variant Pit", "wait 3\ntype Hole\nwait 2\nkey Enter")
	if r.OneStep("Delete the variant Hole", "click %s", r.Control("Delete the variant", 0.5)); r.Hash() != main || len(r.Doc.Current().Variants) != 0 {
		t.Fatal("deleting should leave Main alone")
	}
	r.Play("key Ctrl+Z")
	r.Doc.ClearHistory()
	if r.Reopen(); r.Hash() != dug || r.Doc.Current().VariantName() != "Hole" {
		t.Fatal("undo, and a save with no history, should have both")
	}
	if r.Play("key Alt+V"); r.Hash() != main {
		t.Fatal("Main was lost with the history")
	}
}

func TestASelectionGoesFromOneVariantToAnother(t *testing.T) {
	r := rigOnSlab(t)
	r.newVariant("Pits")
	r.box(world.Pos{-60, 0, -10}, 10, world.Air)
	r.box(world.Pos{40, 0, -10}, 10, world.Air)
	lamp := scene.Light.New([3]float64{0, 0, 20})
	r.Doc.Commit("Light", rig.Must(r.Doc.Current().Put(lamp)))
	r.Do("tool.move")
	r.Selection.Choose(lamp.ID)
	r.Play("click %s right", r.Control("Main", 0.5))
	r.Picture("variant-menu")
	r.OneStep("Send to Main", "click %s", r.Control("Send the selection to it", 0.5))
	r.Play("key Esc\nkey Alt+V")
	r.Selection.Voxels = rig.Must(selection.Of(world.Cube(world.Pos{-70, -10, -20}, 30)))
	r.Play("click %s right", r.Control("Pits", 0.5))
	d := r.OneStep("Bring from Pits", "click %s", r.Control("Bring the selection from it", 0.5))
	if d.VariantName() != "Main" || r.Voxel(-55, 5, -5) != world.Air || r.Voxel(45, 5, -5) == world.Air || d.Objects.Get(lamp.ID) == nil {
		t.Fatal("Main should have the first pit and the light, and not the second pit")
	}
}

func TestTheTintsFollowEditsAndTheListGoesToEachPlace(t *testing.T) {
	r := rigOnSlab(t)
	start := r.Doc.World()
	r.box(world.Pos{-80, -10, 0}, 20, 3)
	r.box(world.Pos{50, 40, -35}, 16, world.Air) // sealed in the slab
	r.box(world.Pos{0, -70, -30}, 6, 2)          // paint that no air touches
	lamp := scene.Light.New([3]float64{0, 60, 20})
	r.Doc.Commit("Light", rig.Must(r.Doc.Current().Put(lamp)))
	if r.Reveal("History"); r.Stage.Picture.Last.Overlay.Ghosts {
		t.Fatal("there are tints before anything is compared")
	}
	r.Play("wheel 0\nmove %s\nwheel 9\nwait 3", r.Control("Light", 0.5))
	r.Play("move %s\nwait 2", r.Control("Start", 0.5))
	r.clickOn("Compare with this step")
	r.Picture("compare")
	r.wantTints(start)

	r.clickOn("8,000 added")
	r.wantInSight(mgl64.Vec3{-70, 0, 10}, 18)
	r.Play("key Alt+Down")
	r.Picture("compare-cavity")
	if eye := world.PosAt(r.Stage.Lens().Eye); !world.Cube(world.Pos{50, 40, -35}, 16).Contains(eye) {
		t.Fatalf("the sealed hole is looked at from %v", eye)
	}
	r.Play("key Alt+Down")
	r.Picture("compare-buried")
	if at, ahead := r.Stage.PixelOf(mgl64.Vec3{3, -67, -27}); r.Stage.EyeInRock() || !ahead || !r.Stage.Contains(at) || !strings.Contains(r.Notices.Last, "inside rock") {
		t.Fatalf("the buried paint is looked at from %v, with the word %q", r.Stage.Lens().Eye, r.Notices.Last)
	}
	r.Do("compare.next")
	r.wantInSight(lamp.Pose.At, 0)
	r.Picture("compare-object")
	if d := r.OneStep("Bring from Step 0, Start", "click %s", r.Control("Take the other version's", 0.5)); d.Objects.Len() != 0 {
		t.Fatal("the light should have gone")
	}

	r.Stage.LookFrom(world.Camera{Eye: [3]float64{0, -130, 150}, FOV: 50})
	r.Do("tool.erase")
	r.Play("click %s", r.At(-70, 0, 20))
	r.wantTints(start)
	r.Play("key Ctrl+Z\nkey Ctrl+Z\nkey Ctrl+Z\nkey Ctrl+Z")
	r.wantTints(start)

	if r.Play("key Alt+X"); r.Stage.Picture.Last.World != start {
		t.Fatal("the other version is not what shows")
	}
	if r.Play("click %s", r.At(0, 0, 0)); r.Stage.Picture.Last.World != r.Doc.World() {
		t.Fatal("a stroke should bring the document back")
	}
	r.clickOn("Stop comparing")
	if overlay := r.Stage.Picture.Last.Overlay; overlay.Ghosts || !overlay.Marks[1].Empty() || r.Panels.InFront("Compare") {
		t.Fatal("something is left of the comparison")
	}
}

func TestComparingWithAVariantFollowsASwitch(t *testing.T) {
	r := rigOnSlab(t)
	plain := r.Doc.World()
	r.newVariant("Tower")
	r.box(world.Pos{}, 12, 2)
	tower := r.Doc.World()
	r.clickOn("Compare with Main")
	r.wantTints(plain)
	r.Play("key Alt+V")
	r.wantTints(tower)
	if r.Do("variant.delete"); r.Actions.Get("compare.stop").Can() {
		t.Fatal("the only variant is being compared with itself")
	}
}

// colourAt returns the window's pixel that shows a point.
func (r *editorRig) colourAt(window *image.RGBA, point mgl64.Vec3) (red, green, blue int) {
	at, _ := r.Stage.PixelOf(point)
	c := window.RGBAAt(int(at.X), int(at.Y))
	return int(c.R), int(c.G), int(c.B)
}

func TestWhatIsGoneAndWhatIsBuriedShowAndTheWipeHasBothWorlds(t *testing.T) {
	r := drawnRig(t)
	r.Stage.Picture.Shrink = rig.FairLook
	plain := r.Doc.Current()
	r.Host.Paths = []string{r.writeAs("other.karst", projects.NewState(boxed(plain, world.Pos{-60, -30, 20}, 30, 5)))}
	r.box(world.Pos{25, -30, -34}, 28, 2)
	r.Play("move 0 0")
	gone, buried, same := mgl64.Vec3{-45, -15, 35}, mgl64.Vec3{39, -16, -20}, mgl64.Vec3{0, -50, 0}
	before := r.see().window
	r.Do("compare.file")
	change := func(window *image.RGBA, point mgl64.Vec3) int {
		r0, g0, b0 := r.colourAt(before, point)
		r1, g1, b1 := r.colourAt(window, point)
		return max(r1-r0, r0-r1) + max(g1-g0, g0-g1) + max(b1-b0, b0-b1)
	}
	tinted := r.see().window
	hue := func(point mgl64.Vec3) int {
		red, _, blue := r.colourAt(tinted, point)
		return red - blue
	}
	if redder, bluer := hue(gone)-hue(same), hue(same)-hue(buried); redder < 30 || bluer < 15 {
		t.Errorf("what is gone is %d redder than the rest, and what is buried %d bluer", redder, bluer)
	}
	r.Picture("compare-ghosts")
	r.Play("key Alt+W")
	r.Picture("compare-wipe")
	wiped := r.see().window
	if left, right := change(wiped, gone), change(wiped, buried); left < 20 || right > 6 {
		t.Errorf("the left of the wipe differs by %d, and the right by %d", left, right)
	}
	if r.Do("look.wipe"); r.Actions.Get("compare.wipe").On() || !r.Actions.Get("look.wipe").On() {
		t.Error("there should be one wipe at a time")
	}
}

// forked gives the document a step, and returns a file that goes on from there. Both then fill two cubes differently, and dig a pit of their own.
func (r *editorRig) forked() (theirs string) {
	r.box(world.Pos{0, 60, 0}, 8, 4)
	state := r.Doc.State()
	for i, corner := range []world.Pos{{-60, 0, 0}, {40, 0, 0}} {
		state = state.WithStep("Theirs", boxed(state.Document(), corner, 12, 5))
		r.box(corner.Add(world.Pos{int32(2 * i)}), 12, 6)
	}
	r.box(world.Pos{-30, -60, -10}, 10, world.Air)
	return r.writeAs("theirs.karst", state.WithStep("Theirs", boxed(state.Document(), world.Pos{20, -60, -10}, 10, world.Air)))
}

func TestAMergeFindsItsBaseAndItsConflictsAreSettled(t *testing.T) {
	r := rigOnSlab(t)
	r.Host.Paths = []string{r.forked()}
	before := r.Hash()
	r.Do("file.merge")
	r.Picture("merge")
	d := r.OneStep("Merge theirs.karst", "key Enter")
	r.Picture("conflict")
	if len(d.Conflicts) != 2 || r.Voxel(25, -55, -5) != world.Air || r.Voxel(-25, -55, -5) != world.Air || r.Voxel(-55, 5, 5) != 6 {
		t.Fatalf("there are %d conflicts, or a pit is missing, or mine does not show", len(d.Conflicts))
	}
	if r.Play("key Ctrl+Z"); r.Hash() != before || len(r.Doc.Current().Conflicts) != 0 {
		t.Fatal("one undo should take the merge back")
	}
	r.Play("key Ctrl+Y")

	r.Reopen()
	r.Picture("conflicts-on-opening")
	if asked := r.Dialogs.All(); len(asked) != 1 || !strings.Contains(asked[0].Title, "2 conflicts") {
		t.Fatal("opening did not tell of the conflicts")
	}
	r.Play("key Enter")
	first := r.Doc.Current().Conflicts[0]
	middle := world.PosAt(mgl64.Vec3(first.Box.Min.Add(first.Box.Max).Point()).Mul(0.5))
	r.wantInSight(middle.Point(), 11)
	shown := func() world.MaterialID { return r.Doc.ViewOf(r.Stage.Picture.Last.World).At(middle) }
	if r.clickOn("Theirs"); shown() != 5 || r.Doc.View().At(middle) != 6 {
		t.Fatalf("with Theirs the material %d shows", shown())
	}
	r.Picture("conflict-theirs")
	if r.clickOn("Mine"); shown() != 6 {
		t.Fatalf("with Mine the material %d shows", shown())
	}
	if d = r.OneStep("Take theirs: "+first.Title, "click %s", r.Control("Take theirs", 0.5)); len(d.Conflicts) != 1 || shown() != 5 {
		t.Fatal("theirs was not taken")
	}
	second := d.Conflicts[0]
	if d = r.OneStep("Keep mine: "+second.Title, "click %s", r.Control("Keep mine", 0.5)); len(d.Conflicts) != 0 || r.Doc.View().At(second.Box.Min) != 6 {
		t.Fatal("mine was not kept")
	}
	r.Play("key Ctrl+Z\nkey Ctrl+Z")
	r.Reveal("Compare")
	if r.OneStep("Take theirs: 2 conflicts", "click %s", r.Control("Take all of theirs", 0.5)); r.Voxel(-55, 5, 5) != 5 || r.Voxel(45, 5, 5) != 5 {
		t.Fatal("not all of theirs were taken")
	}
}

func TestASecondMergeBeginsWhereTheFirstEnded(t *testing.T) {
	r := rigOnSlab(t)
	theirs := r.Doc.State()
	send := func(corner world.Pos, m world.MaterialID) {
		theirs = theirs.WithStep("Theirs", boxed(theirs.Document(), corner, 8, m))
		r.Host.Paths = []string{r.writeAs("theirs.karst", theirs)}
		r.Do("file.merge")
		if d := r.OneStep("Merge theirs.karst", "key Enter"); len(d.Conflicts) > 0 || r.Doc.View().At(corner) != m {
			t.Fatalf("their cube of %d is of %d, with %d conflicts", m, r.Doc.View().At(corner), len(d.Conflicts))
		}
	}
	r.box(world.Pos{-60, 0, 0}, 8, 2)
	send(world.Pos{40, 0, 0}, 3)
	r.Reopen()
	send(world.Pos{40, 0, 0}, 4)
	r.box(world.Pos{40, 0, 0}, 8, world.Air)
	if send(world.Pos{0, 40, 0}, 5); r.Voxel(44, 4, 4) != world.Air || r.Voxel(-56, 4, 4) != 2 {
		t.Fatal("the cube that was taken away has come back, or mine has gone")
	}
}

func TestAMergeWithNoSharedHistoryAsksForItsBase(t *testing.T) {
	r := rigOnSlab(t)
	base := r.Doc.Current()
	r.box(world.Pos{-60, 0, 0}, 8, 2)
	r.Doc.ClearHistory()
	theirs, common := projects.NewState(boxed(base, world.Pos{40, 0, 0}, 8, 3)), projects.NewState(base)
	r.Host.Paths = []string{r.writeAs("unrelated.karst", theirs)}
	if r.Do("file.merge"); !r.Dialogs.All()[0].Blocked() || !strings.Contains(r.Dialogs.All()[0].Notice().Text, "not a version of this project") {
		t.Fatal("an unrelated project is not refused")
	}
	r.Play("key Esc")
	theirs.Family, common.Family = r.Doc.State().Family, r.Doc.State().Family
	r.Host.Paths = []string{r.writeAs("theirs.karst", theirs), r.writeAs("base.karst", common)}
	r.Do("file.merge")
	r.Picture("merge-no-base")
	if r.Play("key Enter"); r.Steps() != 0 {
		t.Fatal("it merged with no base")
	}
	r.clickOn("Base")
	r.clickOn("A file…")
	if r.OneStep("Merge theirs.karst", "wait 3\nkey Enter"); r.Voxel(-55, 5, 5) != 2 || r.Voxel(45, 5, 5) != 3 {
		t.Fatal("a cube is missing")
	}
}

func TestAVariantIsMergedFromWhereItParted(t *testing.T) {
	r := rigOnSlab(t)
	r.box(world.Pos{0, 60, 0}, 8, 4)
	r.newVariant("East")
	r.box(world.Pos{40, 0, 0}, 8, 3)
	r.box(world.Pos{0, 60, 0}, 8, world.Air)
	r.Play("key Alt+V")
	r.box(world.Pos{-60, 0, 0}, 8, 2)
	r.Play("click %s right", r.Control("East", 0.5))
	r.clickOn("Merge it into this one…")
	d := r.OneStep("Merge East", "wait 3\nkey Enter")
	if got := []world.MaterialID{r.Voxel(-55, 5, 5), r.Voxel(45, 5, 5), r.Voxel(5, 65, 5)}; !slices.Equal(got, []world.MaterialID{2, 3, 0}) || len(d.Variants) != 2 || d.VariantID() != 0 {
		t.Fatalf("the cubes are %v, in the variants %v", got, d.Variants)
	}
	r.Play("key Alt+V")
	r.box(world.Pos{40, 0, 0}, 8, 5)
	r.Play("key Alt+V")
	r.comparing.MergeVariant(d.Variants[1].ID)
	if d = r.OneStep("Merge East", "wait 3\nkey Enter"); len(d.Conflicts) > 0 || r.Voxel(45, 5, 5) != 5 {
		t.Fatal("the second merge did not begin where the first ended")
	}
}

func TestNotesKeepTheirViewsAndAreGoneThroughInTurn(t *testing.T) {
	t.Setenv("KARST_AUTHOR", "A reviewer")
	r := rigOnSlab(t)
	var views []world.Camera
	for i, text := range []string{"Too flat here. Break the floor up with a ledge or two, so that the player has some cover.", "Needs a light", "Dead end?"} {
		x := float64(50*i - 50)
		r.Stage.LookFrom(world.Camera{Eye: [3]float64{x / 2, -130, 90}, Target: [3]float64{x / 4}, FOV: 50})
		d := r.OneStep("Add a note", "move %s\nkey Alt+M\nwait 4\ntype %s\nwait 2\nkey Enter", r.At(x, 0, 0), text)
		o := rig.Must(d.Objects.Find(fmt.Sprint("Note ", i+1)))
		if views = append(views, r.Stage.Camera()); o.Get("text").String() != text || o.Get("author").String() != "A reviewer" || mgl64.Vec3(o.Pose.At).Sub(mgl64.Vec3{x}).Len() > 2 {
			t.Fatalf("the note is %+v", o)
		}
	}
	wantView := func(i int) {
		t.Helper()
		if c := r.Stage.Camera(); mgl64.Vec3(c.Eye).Sub(views[i].Eye).Len()+mgl64.Vec3(c.Target).Sub(views[i].Target).Len() > 1e-3 {
			t.Fatalf("the view is %v, want that of note %d, %v", c, i+1, views[i])
		}
	}
	r.Reopen()
	r.Play("key Alt+]")
	r.Picture("notes")
	wantView(0)
	if d := r.OneStep("Tick off Note 3", "click %s", r.Control("Done", 0.5)); !rig.Must(d.Objects.Find("Note 3")).Get("done").On() {
		t.Fatal("it is not done")
	}
	r.Play("key Alt+]")
	wantView(1)
	r.Play("key Alt+]")
	wantView(0)
	r.clickOn("Dead end?")
	wantView(2)
	r.clickOn("Edit the note…")
	r.Picture("note-edit")
	if d := r.OneStep("Edit Note 3", "wait 3\ntype It is\nwait 2\nkey Enter"); rig.Must(d.Objects.Find("Note 3")).Get("text").String() != "It is" {
		t.Fatal("the text is not the new one")
	}
	r.box(world.PosAt(views[2].Eye).Offset(-5), 10, 1)
	r.Do("note.go")
	r.wantInSight(mgl64.Vec3{50, 0, 1}, 0)
	if d := r.OneStep("Delete Note 3", "click %s", r.Control("Delete the note", 0.5)); d.Objects.Len() != 2 {
		t.Fatal("it is still there")
	}
}
