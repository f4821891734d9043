package editor

import (
	"slices"
	"strings"
	"testing"

	"karst/editor/internal/stage"
	"karst/scene"
	"karst/tools/tunnel"
	"karst/world"
)

// Every switch of the World, View, Render and Play menus is tried, so a new aid is covered without a word here.
func TestViewAidsDoNotCarryOverIntoAnotherWorld(t *testing.T) {
	r := rigOnSlab(t)
	d, err := r.Doc.Current().Put(scene.NewTunnel(tunnel.New(world.TunnelPoint{At: [3]float64{0, 0, -20}, Radius: 8})))
	if err != nil {
		t.Fatal(err)
	}
	r.Doc.Commit("Chamber", d)
	paths := [2]string{r.Save(), r.Save()}
	r.OpenFile(paths[0])
	var aids []string
	for _, a := range r.Actions.All() {
		// The panels and a workspace's frame guide are the window's layout.
		layout := strings.HasSuffix(a.Title, " workspace") || slices.Contains([]string{"view.hide-panels", "view.guide", "view.thirds", "view.timeline"}, a.ID)
		// Sound has preferences, a layer's switches are the document's, and a tool is no aid.
		layout = layout || slices.Contains([]string{"sound", "layer", "tool"}, strings.Split(a.ID, ".")[0])
		if a.Checked != nil && !layout && slices.Contains([]string{"World", "View", "Render", "Play"}, a.SheetGroup()) {
			aids = append(aids, a.ID)
		}
	}
	switchedOn := func() []string {
		return slices.DeleteFunc(slices.Clone(aids), func(id string) bool { return !r.Actions.Get(id).On() })
	}
	clean := switchedOn()
	var tried []string
	for _, id := range aids {
		if !r.Actions.Get(id).Can() {
			continue
		}
		if r.Do(id); slices.Equal(switchedOn(), clean) {
			continue
		}
		tried = append(tried, id)
		if r.OpenFile(paths[len(tried)%2]); !slices.Equal(switchedOn(), clean) || r.Stage.Cutaway != (stage.Cutaway{}) {
			t.Fatalf("after %s, another world has %v and not %v", id, switchedOn(), clean)
		}
	}
	for _, id := range []string{"view.xray", "view.cutaway", "tunnel.plan", "view.grid", "view.edges", "view.work-light", "view.person", "view.normals", "caves.show"} {
		if !slices.Contains(tried, id) {
			t.Errorf("%s was not tried, of %v", id, tried)
		}
	}
}
