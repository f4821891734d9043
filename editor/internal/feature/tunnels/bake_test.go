package tunnels_test

import (
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/feature/layers"
	"karst/editor/internal/feature/tunnels"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/scene"
)

func TestBakingTunnelsKeepsTheRock(t *testing.T) {
	r := rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		return []feature.Feature{tunnels.New(env, objects), layers.New(env)}
	})}).OpenSlab()
	r.Play("key N\nclick %s", r.At(30, 0, 0))
	r.Play("key Shift+PageDown")
	dug, layer := r.Hash(), r.Selection.LayerID()
	for done, id := range []string{"tunnel.bake", "layer.bake"} {
		r.Selection.ChooseLayer(layer)
		if r.Do(id); r.Hash() != dug || r.Doc.Current().Objects.Count(scene.Tunnel) != 1-done {
			t.Fatalf("%s changed the rock, or left the tunnel", id)
		}
	}
	if r.Play("key Ctrl+Z\nkey Ctrl+Z"); r.Doc.Current().Objects.Count(scene.Tunnel) != 2 {
		t.Fatal("undo did not bring the tunnels back")
	}
}
