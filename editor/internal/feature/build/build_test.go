package build

import (
	"context"
	"strings"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/scene"

	"karst/procgen/masonry"
	"karst/render"
	"karst/world"
	"karst/world/layers"
)

func newRig(t *testing.T) *rig.Rig {
	return rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature { return []feature.Feature{New(env)} })})
}

func takeTool(r *rig.Rig) *buildTool {
	r.Play("key Shift+B")
	return r.Stage.Tool().(*buildTool)
}

// builtOnSlab returns the hash of the slab with one piece on it, made without the editor.
func builtOnSlab(p masonry.Piece, s masonry.Style) string {
	w := rig.Slab()
	structure, table, err := masonry.Build(p, s, w.Materials)
	if err != nil {
		panic(err)
	}
	l := w.Layers[0]
	l.Sculpt = rig.Must(structure.Onto(context.Background(), l.Sculpt, nil))
	return rig.Summarise(w.WithMaterials(table).WithLayer(0, l)).Hash
}

func TestEachPieceIsPreviewedAndBuiltInOneStep(t *testing.T) {
	r := newRig(t).Open(scene.New(rig.Slab()), [3]float64{60, -260, 210}, [3]float64{0, 0, 40})
	tool, before := takeTool(r), r.Hash()
	from, to := r.At(-60.5, -20.5, 0), r.At(50.5, 30.5, 0)
	for kind, name := range pieceNames {
		if tool.pieces.kind != pieceKind(kind) {
			t.Fatalf("the piece is %s, not %s", pieceNames[tool.pieces.kind], name)
		}
		want := builtOnSlab(tool.pieces.piece(world.Pos{-61, -21, 0}, world.Pos{50, 30, 0}), tool.pieces.style)
		if r.Play("move %s", from); tool.pieces.kind != towerPiece {
			r.Play("click %s", from)
		}
		r.Play("move %s", to)
		shown := render.Scene{World: r.Doc.World()}
		if r.Stage.Tool().Preview(&shown); rig.Summarise(shown.World).Hash != want || r.Hash() != before {
			t.Fatalf("%s: the preview is not the piece, or is already in the world", name)
		}
		r.Picture("build-" + name)
		if r.Play("click %s", to); r.Hash() != want || r.Steps() != 1 {
			t.Fatalf("%s: the world is not the piece on the slab, after %d steps", name, r.Steps())
		}
		if r.Play("key Ctrl+Z\nkey Ctrl+Shift+B"); r.Hash() != before {
			t.Fatalf("%s: undo left something", name)
		}
	}
}

func TestBuildingSnapsAndRefusesWithoutLoss(t *testing.T) {
	r := newRig(t).OpenSlab()
	tool, from := takeTool(r), r.At(-60.5, 0.5, 0)
	r.Play("click %s\nkey Esc\nclick %s\nclick %s", r.At(0, 50, 0), from, r.At(-58.5, 0.5, 0))
	if err := tool.ghost.err; r.Steps() != 0 || !tool.anchored || err == nil || !strings.Contains(err.Error(), "apart") {
		t.Fatalf("a wall 2 long gave %d steps and %v", r.Steps(), err)
	}
	r.Play("click %s Shift+left", r.At(40.5, 14.5, 0))
	if r.Steps() != 1 || r.Voxel(40, -5, 30) == world.Air || r.Voxel(40, 14, 30) != world.Air {
		t.Fatal("Shift did not keep the wall along X")
	}
	r.Doc.CommitWorld("Lock", rig.Must(layers.SetLocked(r.Doc.World(), r.Doc.World().Layers[0].ID, true)))
	before := r.Hash()
	if r.Play("click %s\nclick %s", r.At(-50, -50, 0), r.At(50, -50, 0)); r.Hash() != before || r.Steps() != 2 {
		t.Fatal("a locked layer was built on")
	}
	if r.Play("key Esc\nkey Esc"); r.Stage.Tool() == tool {
		t.Fatal("Esc did not put the tool down")
	}
}

func TestOnlySettingsThatActAreShown(t *testing.T) {
	o := defaultPieces
	o.kind = towerPiece
	if got := strings.Join(o.keys(), " "); got != "tower.radius tower.height tower.door tower.roofed stone roofing weathering seed" {
		t.Errorf("a hollow tower with a roof shows %s", got)
	}
	o.tower.Radius, o.tower.Roofed = 10, false
	if got := strings.Join(o.keys(), " "); got != "tower.radius tower.height tower.roofed stone weathering seed" {
		t.Errorf("a solid tower with no roof shows %s", got)
	}
}
