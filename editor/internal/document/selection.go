package document

import (
	"slices"

	"karst/scene"
	"karst/tools/selection"
	"karst/tools/workpiece"
	"karst/world"
)

// Selection is what the user has chosen in the open document. None of it is saved or undone.
type Selection struct {
	Voxels   selection.Set
	Material world.MaterialID
	// Editing is the object that is being edited in place, and LastEdited the one whose model was last changed.
	Editing, LastEdited scene.ID
	// Clip pastes what was last copied, where it came from or under the cursor. It outlives its document.
	Clip func(inPlace bool)

	doc     *Open
	layer   world.LayerID
	objects []scene.ID
	chosen  map[scene.ID]bool
	there   struct { // those of objects that one set has
		in  scene.Objects
		ids []scene.ID
	}
}

// NewSelection returns an empty one.
func NewSelection(doc *Open) *Selection { return &Selection{doc: doc, Material: 1} }

// Reset forgets what belonged to the last document.
func (s *Selection) Reset() { *s = Selection{doc: s.doc, Material: 1, Clip: s.Clip} }

// Shape returns the selected voxels, or nil if there are none.
func (s *Selection) Shape() world.Shape {
	if s.Voxels.Empty() {
		return nil
	}
	return s.Voxels
}

// Objects returns the chosen objects, the last chosen last. One that undo took away is chosen again when redo brings it back.
func (s *Selection) Objects() []scene.ID {
	if now := s.doc.Shown().Objects; s.there.in != now || s.there.ids == nil {
		s.there.in = now
		s.there.ids = slices.DeleteFunc(append([]scene.ID{}, s.objects...), func(id scene.ID) bool { return now.Get(id) == nil })
	}
	return s.there.ids
}

// Object returns the chosen object, if just one is, and it is of a kind. Nil is any kind.
func (s *Selection) Object(k *scene.Kind) (scene.Placed, bool) {
	if ids := s.Objects(); len(ids) == 1 {
		if p, _ := s.doc.Shown().Objects.Lookup(ids[0]); k == nil || p.Kind == k {
			return p, true
		}
	}
	return scene.Placed{}, false
}

// Has reports whether an object is chosen.
func (s *Selection) Has(id scene.ID) bool { return s.chosen[id] }

// Choose makes some objects, or none, the chosen ones.
func (s *Selection) Choose(ids ...scene.ID) {
	s.objects, s.chosen, s.there.ids = nil, make(map[scene.ID]bool, len(ids)), nil
	for _, id := range ids {
		if !s.chosen[id] {
			s.objects, s.chosen[id] = append(s.objects, id), true
		}
	}
}

// Toggled returns the chosen objects with one more, or without it if it is among them.
func (s *Selection) Toggled(id scene.ID) []scene.ID {
	ids := slices.Clone(s.Objects())
	if s.Has(id) {
		return slices.DeleteFunc(ids, func(other scene.ID) bool { return other == id })
	}
	return append(ids, id)
}

// Layer returns the chosen layer of the world on show. If none is chosen, or it is
// gone, that is the top visible one. The index is -1 in a world with no layers.
func (s *Selection) Layer() (index int, l world.Layer) {
	w := s.doc.ShownWorld()
	if i := w.LayerIndex(s.layer); i >= 0 {
		return i, w.Layers[i]
	}
	for i, l := range slices.Backward(w.Layers) {
		if !l.Hidden || i == 0 {
			return i, l
		}
	}
	return -1, world.Layer{}
}

// LayerID returns the id of [Selection.Layer].
func (s *Selection) LayerID() world.LayerID {
	_, l := s.Layer()
	return l.ID
}

// Choice returns what the user has said about where edits go.
func (s *Selection) Choice() workpiece.Choice {
	return workpiece.Choice{Layer: s.LayerID(), Object: s.Editing}
}

// ChooseLayer makes a layer the one that edits go to.
func (s *Selection) ChooseLayer(id world.LayerID) { s.layer = id }
