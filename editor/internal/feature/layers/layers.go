// Package layers is the panel of layers, and the commands that add, reorder, merge and bake them.
package layers

import (
	"context"
	"fmt"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

type stack struct {
	feature.Env
	state
}

// state is what the panel is doing with the layers of one document.
type state struct {
	renaming world.LayerID
	name     string // as typed so far
	focus    bool   // the name's field has yet to take the keyboard
	dragged  world.LayerID
	shown    world.LayerID // the last that the list scrolled to

	counted scene.Objects
	counts  map[world.LayerID]int // of those, in each layer
}

// New returns the feature.
func New(env feature.Env) feature.Feature { return (&stack{Env: env}).feature() }

func (e *stack) feature() feature.Feature {
	return feature.Feature{
		Actions: e.actions(),
		Panels: []shell.Panel{{Title: shell.LayersPanel, Place: shell.RightBottom, Rank: 2, Icon: icons.MapsLayers,
			Help: "The layers that the world is made of.", Body: e.panel}},
		Reset: func() { e.state = state{} },
	}
}

// A layerChange returns a changed document, and the layer to choose in it.
type layerChange func(d *scene.Document, id world.LayerID) (*scene.Document, world.LayerID, error)

// changeLayer makes one step of a change to the active layer. format names the step, given the layer's name.
func (e *stack) changeLayer(format string, change layerChange) {
	e.Doc.Settle()
	_, l := e.Selection.Layer()
	if d, id, err := change(e.Doc.Current(), l.ID); !e.Notices.Failed(err) {
		e.Doc.Commit(fmt.Sprintf(format, l.Name), d)
		e.Selection.ChooseLayer(id)
	}
}

func (e *stack) addLayer() {
	w, id := layers.Add(e.Doc.World(), e.Selection.LayerID())
	e.Doc.CommitWorld("New layer", w)
	e.Selection.ChooseLayer(id)
	e.Panels.Reveal(shell.LayersPanel)
}

// changeStack makes one step of a change to the world's layers, unless it fails, and reports whether it did.
func (e *stack) changeStack(label string, change func(*world.World) (*world.World, error)) bool {
	e.Doc.Settle()
	e.Selection.ChooseLayer(e.Selection.LayerID()) // so that the active one stays, wherever it comes to lie
	w, err := change(e.Doc.World())
	if !e.Notices.Failed(err) {
		e.Doc.CommitWorld(label, w)
	}
	return err == nil
}

func (e *stack) deleteLayer() {
	i, l := e.Selection.Layer()
	beneath := e.Doc.ShownWorld().Layers[max(i-1, 0)].ID
	if l.IsWater() {
		e.changeLayer("Delete %s", func(d *scene.Document, id world.LayerID) (*scene.Document, world.LayerID, error) {
			w, err := layers.Delete(d.World, id)
			if err == nil {
				d, err = d.WithWorld(w).DriedUp(context.Background())
			}
			return d, beneath, err
		})
	} else if e.changeStack("Delete "+l.Name, func(w *world.World) (*world.World, error) { return layers.Delete(w, l.ID) }) {
		e.Selection.ChooseLayer(beneath)
	}
}

func (e *stack) moveLayer(to int) {
	_, l := e.Selection.Layer()
	e.changeStack("Reorder "+l.Name, func(w *world.World) (*world.World, error) { return layers.Move(w, l.ID, to) })
}

// flipLayer makes one step of a switch on any layer, and leaves the active one as it is.
func (e *stack) flipLayer(l world.Layer, on bool, verbs [2]string, set func(*world.World, world.LayerID, bool) (*world.World, error)) {
	verb := verbs[0]
	if on {
		verb = verbs[1]
	}
	e.changeStack(verb+" "+l.Name, func(w *world.World) (*world.World, error) { return set(w, l.ID, !on) })
}

func (e *stack) toggleHidden(l world.Layer) {
	e.flipLayer(l, l.Hidden, [2]string{"Hide", "Show"}, layers.SetHidden)
}

func (e *stack) toggleLocked(l world.Layer) {
	e.flipLayer(l, l.Locked, [2]string{"Lock", "Unlock"}, layers.SetLocked)
}

func (e *stack) toggleSolo(l world.Layer) {
	e.flipLayer(l, l.Solo, [2]string{"Solo", "End solo of"}, func(w *world.World, id world.LayerID, on bool) (*world.World, error) {
		if !on {
			return layers.EndSolo(w), nil
		}
		return layers.Solo(w, id)
	})
}

func (e *stack) beginRename() {
	_, l := e.Selection.Layer()
	e.renaming, e.name, e.focus, e.shown = l.ID, l.Name, true, 0
	e.Panels.Reveal(shell.LayersPanel)
}

// bakeLayer turns the active layer into plain voxels: a generator within the selection's box, or else its own, or else the home region.
func (e *stack) bakeLayer() {
	w := e.Doc.World()
	_, l := e.Selection.Layer()
	region, where := w.Home, "the home region"
	if l.Generator != nil && !l.Endless() {
		region, _ = world.Extent(l.Generator)
	}
	if !e.Selection.Voxels.Empty() {
		region, where = e.Selection.Voxels.Bounds(), "the selection's box"
	}
	d, id := e.Doc.Current(), l.ID
	feature.Perform(e.Env, "Baking "+l.Name, func(ctx context.Context, report func(float64)) (*scene.Document, error) {
		baked, err := d.WithBlocksTurned(ctx, l.ID)
		if err != nil {
			return nil, err
		}
		if baked, id, err = layers.Bake(ctx, baked, l.ID, region, report); err == nil && l.IsWater() {
			return d.WithWorld(baked).DriedUp(ctx)
		}
		return d.WithWorld(baked), err
	}, func(baked *scene.Document) {
		e.Doc.CommitVoxels("Bake "+l.Name, d, baked)
		e.Selection.ChooseLayer(id)
		if id != l.ID {
			e.Notices.Toast(kit.Success, fmt.Sprintf("Baked %s, %s voxels. The generator still makes the world outside it.", where, words.Dimensions(region.Size())))
		}
	})
}
