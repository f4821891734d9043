package editor

import (
	"context"
	"fmt"
	"slices"

	"karst/editor/internal/kit"
	"karst/world"
	"karst/world/layers"
)

// layerState is the user's choice among the layers, and what the panel is doing with them.
type layerState struct {
	active   world.LayerID
	renaming world.LayerID
	name     string // as typed so far
	focus    bool   // the name's field has yet to take the keyboard
	dragged  world.LayerID
	shown    world.LayerID // the last that the list scrolled to
}

// activeLayer returns the chosen layer of the world on show. If none is chosen, or it is
// gone, that is the top visible one. The index is -1 in a world with no layers.
func (e *Editor) activeLayer() (index int, l world.Layer) {
	w := e.doc.shown()
	if i := w.LayerIndex(e.layers.active); i >= 0 {
		return i, w.Layers[i]
	}
	for i, l := range slices.Backward(w.Layers) {
		if !l.Hidden || i == 0 {
			return i, l
		}
	}
	return -1, world.Layer{}
}

func (e *Editor) chooseLayer(id world.LayerID) { e.layers.active = id }

func (e *Editor) activeLayerID() world.LayerID {
	_, l := e.activeLayer()
	return l.ID
}

// strokeLayer returns the world and the index of the layer that an edit goes to, which
// becomes the active one. If there is none, or it is not the one chosen, it tells the user why.
func (e *Editor) strokeLayer() (w *world.World, index int, ok bool) {
	target, err := layers.StrokeTarget(e.doc.world(), e.activeLayerID())
	if err != nil {
		e.kit.Toast(kit.Warning, sentence(err.Error()))
		e.panels.reveal = layersPanel
		return e.doc.world(), 0, false
	}
	if p := &e.pointer; target.Note != "" {
		e.kit.Toast(kit.Info, sentence(target.Note))
	} else if p.using && p.hovered {
		if above, covered := layers.Covering(target.World, target.Layer, p.hover.Cell); covered {
			e.kit.Toast(kit.Info, fmt.Sprintf("Layer %q lies over %q here, and may hide this edit.", above.Name, target.World.Layers[target.Index].Name))
		}
	}
	e.chooseLayer(target.Layer)
	return target.World, target.Index, true
}

// A layerChange returns a changed world, and the layer to choose in it.
type layerChange func(w *world.World, id world.LayerID) (*world.World, world.LayerID, error)

// changeLayer makes one step of a change to the active layer. format names the step, given the layer's name.
func (e *Editor) changeLayer(format string, change layerChange) {
	_, l := e.activeLayer()
	if w, id, err := change(e.doc.world(), l.ID); !e.failed(err) {
		e.doc.commit(fmt.Sprintf(format, l.Name), w)
		e.chooseLayer(id)
	}
}

func (e *Editor) addLayer() {
	w, id := layers.Add(e.doc.world(), e.activeLayerID())
	e.doc.commit("New layer", w)
	e.chooseLayer(id)
	e.panels.reveal = layersPanel
}

func (e *Editor) deleteLayer() {
	e.changeLayer("Delete %s", func(w *world.World, id world.LayerID) (*world.World, world.LayerID, error) {
		beneath := w.Layers[max(w.LayerIndex(id)-1, 0)].ID
		w, err := layers.Delete(w, id)
		return w, beneath, err
	})
}

func (e *Editor) moveLayer(to int) {
	e.changeLayer("Reorder %s", func(w *world.World, id world.LayerID) (*world.World, world.LayerID, error) {
		w, err := layers.Move(w, id, to)
		return w, id, err
	})
}

// flipLayer makes one step of a switch on any layer, and leaves the active one as it is.
func (e *Editor) flipLayer(l world.Layer, on bool, verbs [2]string, set func(*world.World, world.LayerID, bool) (*world.World, error)) {
	e.doc.settle()
	e.chooseLayer(e.activeLayerID())
	verb := verbs[0]
	if on {
		verb = verbs[1]
	}
	if w, err := set(e.doc.world(), l.ID, !on); !e.failed(err) {
		e.doc.commit(verb+" "+l.Name, w)
	}
}

func (e *Editor) toggleHidden(l world.Layer) {
	e.flipLayer(l, l.Hidden, [2]string{"Hide", "Show"}, layers.SetHidden)
}

func (e *Editor) toggleLocked(l world.Layer) {
	e.flipLayer(l, l.Locked, [2]string{"Lock", "Unlock"}, layers.SetLocked)
}

func (e *Editor) toggleSolo(l world.Layer) {
	e.flipLayer(l, l.Solo, [2]string{"Solo", "End solo of"}, func(w *world.World, id world.LayerID, on bool) (*world.World, error) {
		if !on {
			return layers.EndSolo(w), nil
		}
		return layers.Solo(w, id)
	})
}

func (e *Editor) beginRename() {
	_, l := e.activeLayer()
	e.layers.renaming, e.layers.name, e.layers.focus, e.layers.shown = l.ID, l.Name, true, 0
	e.panels.reveal = layersPanel
}

// bakeLayer turns the active layer into plain voxels: a generator within the selection's box, or else its own, or else the home region.
func (e *Editor) bakeLayer() {
	w := e.doc.world()
	_, l := e.activeLayer()
	region, where := w.Home, "the home region"
	if l.Generator != nil && !l.Endless() {
		region, _ = world.Extent(l.Generator)
	}
	if !e.selection.Empty() {
		region, where = e.selection.Bounds(), "the selection's box"
	}
	bake := func(ctx context.Context, report func(float64)) func() {
		next, id, err := layers.Bake(ctx, w, l.ID, region, report)
		return func() {
			if ctx.Err() != nil || e.failed(err) {
				return
			}
			e.doc.commit("Bake "+l.Name, next)
			if e.chooseLayer(id); id != l.ID {
				e.kit.Toast(kit.Success, fmt.Sprintf("Baked %s, %s voxels. The generator still makes the world outside it.", where, dimensions(region.Size())))
			}
		}
	}
	if l.Generator == nil {
		bake(context.Background(), nil)()
		return
	}
	e.startJob("Baking "+l.Name, bake).modal = true
}
