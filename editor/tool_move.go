package editor

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/tools"
	"karst/world"
	"karst/world/layers"
)

// moveTool chooses a placed prefab, and moves, turns and scales it with a gizmo.
type moveTool struct {
	idleTool
	e     *Editor
	ref   tools.Ref
	gizmo gizmo
	err   error
}

func (t *moveTool) placement() (world.Placement, bool) {
	w := t.e.doc.shown()
	if i, err := layers.Unlocked(w, t.ref.Layer); err != nil || w.Layers[i].Hidden {
		return world.Placement{}, false
	}
	return tools.Lookup(w, t.ref)
}

func (t *moveTool) bounds() (world.Box, bool) {
	p, ok := t.placement()
	if !ok {
		return world.Box{}, false
	}
	return tools.PlacementBounds(p), true
}

func (t *moveTool) drafting() bool { return t.gizmo.dragging }

func (t *moveTool) forgetIfGone() {
	if _, ok := t.placement(); !ok {
		t.ref = tools.Ref{}
	}
}

// propose shows the chosen prefab in another pose.
func (t *moveTool) propose(verb string, p world.Placement) {
	if now, _ := t.placement(); p == now {
		return
	}
	var w *world.World
	if w, t.err = tools.Move(t.e.doc.shown(), t.ref, p); t.err == nil {
		t.e.doc.propose(verb+" "+p.Prefab.Name, w)
	}
}

func (t *moveTool) press(at imgui.Vec2) {
	t.ref, t.err = tools.Ref{}, nil
	if pick, ok := t.e.scene.pick(t.e.view(), at); ok {
		if ref, ok := tools.Pick(t.e.doc.world(), pick.Hit); ok {
			if _, err := layers.Unlocked(t.e.doc.world(), ref.Layer); !t.e.failed(err) {
				t.ref = ref
			}
		}
	}
}

func (t *moveTool) cancel() bool {
	had := t.ref != tools.Ref{}
	if t.gizmo.abort() {
		t.e.doc.draft = nil
	} else {
		t.ref = tools.Ref{}
	}
	return had
}

// end applies something after which the chosen prefab is no longer one.
func (t *moveTool) end(verb string, apply func(*world.World, tools.Ref) (*world.World, error)) {
	p, _ := t.placement()
	if w, err := apply(t.e.doc.world(), t.ref); !t.e.failed(err) {
		t.e.doc.commit(verb+" "+p.Prefab.Name, w)
		t.ref = tools.Ref{}
	}
}

func (t *moveTool) bake()   { t.end("Bake", tools.Bake) }
func (t *moveTool) remove() { t.end("Remove", tools.Remove) }

func (t *moveTool) overlay() {
	p, ok := t.placement()
	if !ok {
		t.gizmo.dragging = false
		return
	}
	t.e.drawBox(tools.PlacementBounds(p), kit.ColorAccent)
	if p = t.gizmo.show(t.e, p); t.gizmo.dragging {
		t.propose(gizmoHandles[t.gizmo.handles].label, p)
	}
}

func (t *moveTool) options() {
	p, ok := t.placement()
	if !ok {
		kit.Hint("Click a placed prefab to move, turn or scale it. It stays movable, and follows its file, until it is baked.")
		return
	}
	kit.ValueRow("Prefab", p.Prefab.Name)
	kit.Tooltip(kit.Tip{Title: "Linked to", Help: p.Prefab.Source})
	t.gizmo.chooser()
	kit.Int3Row("Position", (*[3]int32)(&p.At), -world.Limit/2, world.Limit/2)
	poseRows(&p)
	modeRows(&p.Mode, &p.ClearInside)
	t.propose("Change", p)
	t.e.poseButtons()
	if t.err != nil {
		kit.Wrapped(sentence(t.err.Error()), kit.Small, kit.ColorDanger)
	}
	t.e.actionButton("prefab.bake", nil, kit.Secondary)
	t.e.actionButton("prefab.remove", nil, kit.Secondary)
}

func (*moveTool) hints() [][2]string {
	return [][2]string{{"Click", "Choose a prefab"}, {"Shift", "No snapping"}, {", .", "Turn"}, {"Delete", "Remove"}}
}
