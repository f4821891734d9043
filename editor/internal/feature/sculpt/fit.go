package sculpt

import (
	"slices"

	"karst/scene"
	"karst/tools/workpiece"
)

// A fitting is what the brush's radius was last suited to.
type fitting struct {
	editing scene.ID
	opened  int // the radius for the document as a whole; 0 for the one in the preferences
}

// radiusFor returns a brush that is about a tenth as wide as the middling one of some models, in voxels.
func radiusFor(models ...*scene.Object) int {
	const most = 8
	var lengths []int32
	for _, o := range models {
		size := o.Prefab.Frame(o.ModelFrame).Voxels.Bounds().Size()
		lengths = append(lengths, max(size[0], size[1], size[2]))
	}
	slices.Sort(lengths)
	return min(max(int(lengths[len(lengths)/2])/20, 1), most)
}

// fitToDocument suits the radius to a document that has just been opened.
func (e *sculpt) fitToDocument() {
	e.fitted, e.settings.modelRadius = fitting{}, 0
	if d := e.Doc.Current(); workpiece.Rockless(d) {
		e.settings.modelRadius = radiusFor(slices.Collect(d.Objects.OfKind(scene.Prefab))...)
	}
}

// fitToObject suits it to one that has been entered, and brings the other back afterwards.
func (e *sculpt) fitToObject() {
	f, id := &e.fitted, e.Selection.Editing
	if id == f.editing {
		return
	}
	if f.editing == 0 {
		f.opened = e.settings.modelRadius
	}
	f.editing, e.settings.modelRadius = id, f.opened
	if o := e.Doc.Current().Objects.Get(id); o != nil {
		e.settings.modelRadius = radiusFor(o)
		if e.brush.mirror.placed {
			e.centreMirror()
		}
	}
}
