package editor

import (
	"context"
	"strings"
	"testing"

	"karst/procgen/masonry"
	"karst/render"
	"karst/world"
)

// builtOnSlab returns the hash of the slab with one piece on it, made without the editor.
func builtOnSlab(p masonry.Piece, s masonry.Style) string {
	w := slab()
	structure, table, err := masonry.Build(p, s, w.Materials)
	if err != nil {
		panic(err)
	}
	l := w.Layers[0]
	l.Sculpt = must(structure.Onto(context.Background(), l.Sculpt, nil))
	return summarise(w.WithMaterials(table).WithLayer(0, l)).Hash
}

func TestEachPieceIsPreviewedAndBuiltInOneStep(t *testing.T) {
	r := rigOn(t, slab(), [3]float64{60, -260, 210}, [3]float64{0, 0, 40})
	tool, before := r.toolbox.build, r.hash()
	from, to := r.at(-60.5, -20.5, 0), r.at(50.5, 30.5, 0)
	r.play("key Shift+B")
	for kind, name := range pieceNames {
		if tool.pieces.kind != pieceKind(kind) {
			t.Fatalf("the piece is %s, not %s", pieceNames[tool.pieces.kind], name)
		}
		want := builtOnSlab(tool.pieces.piece(world.Pos{-61, -21, 0}, world.Pos{50, 30, 0}), tool.style)
		if r.play("move %s", from); tool.pieces.kind != towerPiece {
			r.play("click %s", from)
		}
		r.play("move %s", to)
		scene := render.Scene{World: r.doc.world()}
		if r.tool.preview(&scene); summarise(scene.World).Hash != want || r.hash() != before {
			t.Fatalf("%s: the preview is not the piece, or is already in the world", name)
		}
		r.picture("build-" + name)
		if r.play("click %s", to); r.hash() != want || r.steps() != 1 {
			t.Fatalf("%s: the world is not the piece on the slab, after %d steps", name, r.steps())
		}
		if r.play("key Ctrl+Z\nkey Ctrl+Shift+B"); r.hash() != before {
			t.Fatalf("%s: undo left something", name)
		}
	}
}

func TestBuildingSnapsAndRefusesWithoutLoss(t *testing.T) {
	r := rigOnSlab(t)
	tool, from := r.toolbox.build, r.at(-60.5, 0.5, 0)
	r.play("key Shift+B\nclick %s\nkey Esc\nclick %s\nclick %s", r.at(0, 50, 0), from, r.at(-58.5, 0.5, 0))
	if err := tool.ghost.err; r.steps() != 0 || !tool.anchored || err == nil || !strings.Contains(err.Error(), "apart") {
		t.Fatalf("a wall 2 long gave %d steps and %v", r.steps(), err)
	}
	r.play("click %s Shift+left", r.at(40.5, 14.5, 0))
	if r.steps() != 1 || r.voxel(40, -5, 30) == world.Air || r.voxel(40, 14, 30) != world.Air {
		t.Fatal("Shift did not keep the wall along X")
	}
	r.toggleLocked(r.doc.world().Layers[0])
	before := r.hash()
	if r.play("click %s\nclick %s", r.at(-50, -50, 0), r.at(50, -50, 0)); r.hash() != before || r.steps() != 2 {
		t.Fatal("a locked layer was built on")
	}
	if r.play("key Esc\nkey Esc"); r.tool != r.toolbox.brush {
		t.Fatal("Esc did not put the tool down")
	}
}
