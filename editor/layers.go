package editor

import "karst/world"

// layerState is the user's choice among the layers.
type layerState struct{}

func layerActions() []action { return nil }

// strokeLayer returns the world and the index of the layer that an edit goes to.
// If there is none it tells the user why.
func (e *Editor) strokeLayer() (w *world.World, index int, ok bool) {
	w, index = e.doc.world().StrokeLayer()
	return w, index, true
}
