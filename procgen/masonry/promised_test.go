package masonry_test

// This file is a program written against the manual of release 1.0.0. Add to it, but never change it to make it build.

import (
	"testing"

	"karst/internal/doctest"
	"karst/procgen/masonry"
	"karst/world"
)

func TestTheManualShowsThePromisedGo(t *testing.T) {
	doctest.CheckGo(t, "../../docs/generators.md", "promised_test.go")
}

func TestThePromisedGoRuns(t *testing.T) {
	ctx, w, i := t.Context(), world.New().Push(world.Layer{Name: "Bridge"}), 0
	run := func() error {
		piece := masonry.Bridge{From: world.Pos{0, 0, 40}, To: world.Pos{180, 70, 52}, Depth: 90}
		bridge, table, err := masonry.Build(piece, masonry.Style{Stone: masonry.Granite, Weathering: 50}, w.Materials)
		if err != nil {
			return err // it names the measure that is wrong
		}
		layer := w.Layers[i]
		if layer.Sculpt, err = bridge.Onto(ctx, layer.Sculpt, nil); err != nil {
			return err
		}
		w = w.WithMaterials(table).WithLayer(i, layer)

		if key := world.ChunkAt(piece.From, 0); bridge.Untouched(key) || bridge.Generate(key).Solid == nil {
			t.Errorf("the bridge generates nothing in %v, where it begins", key)
		}
		return nil
	}
	if err := run(); err != nil {
		t.Fatal(err)
	}
	// Half way along, the deck is half way between the heights of the ends.
	view := world.NewView(w)
	if under, over := view.At(world.Pos{90, 35, 44}), view.At(world.Pos{90, 35, 55}); under == world.Air || over != world.Air {
		t.Errorf("the middle of the bridge has material %d under its deck and %d over it", under, over)
	}
}
