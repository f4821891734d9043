package timeline

import (
	"slices"

	"karst/scene"
	"karst/tools/animate"
)

// index is what the timeline lists of one document.
type index struct {
	objects scene.Objects
	look    scene.Tracks
	known   bool
	lanes   []animate.Lane // that of an object's pose has its model's frames too
	marks   []int          // the frames at which any has a key or begins a model, rising
}

func (e *timeline) listed() *index {
	t, d := &e.index, e.Doc.Shown()
	same := t.known && t.look.Equal(d.LookTracks)
	// A drag among thousands of objects must not walk them all.
	for was, is := range d.Objects.ChangedSince(t.objects) {
		moves := was != nil && was.Animated() || is != nil && is.Animated()
		if same = same && (!moves || was != nil && is != nil && was.Prefab == is.Prefab && slices.Equal(was.Keys, is.Keys) && was.Tracks.Equal(is.Tracks)); !same {
			break
		}
	}
	if t.objects, t.look, t.known = d.Objects, d.LookTracks, true; same {
		return t
	}
	t.lanes = animate.LanesOf(d, 0)
	for o := range d.Objects.Animated() {
		if len(o.Keys) == 0 && hasModels(o) {
			t.lanes = append(t.lanes, animate.Lane{Object: o.ID})
		}
		t.lanes = append(t.lanes, animate.LanesOf(d, o.ID)...)
	}
	t.marks = marksOf(d, t.lanes)
	return t
}

func hasModels(o *scene.Object) bool { return o != nil && o.Prefab != nil && len(o.Prefab.Later) > 0 }

// marksOf returns the frames at which any of some lanes has a key or begins a model, rising.
func marksOf(d *scene.Document, lanes []animate.Lane) (frames []int) {
	for _, l := range lanes {
		for _, m := range l.Marks(d) {
			frames = append(frames, m.Frame)
		}
		if o := d.Objects.Get(l.Object); l.Property == "" && hasModels(o) {
			for _, model := range o.Prefab.Frames() {
				frames = append(frames, model.From)
			}
		}
	}
	slices.Sort(frames)
	return slices.Compact(frames)
}

// used returns how many frames there are up to the last mark.
func (t *index) used() int {
	if len(t.marks) == 0 {
		return 1
	}
	return t.marks[len(t.marks)-1] + 1
}

// length is [scene.Document.Frames], without its walk.
func (e *timeline) length() int {
	if length := e.Doc.Shown().Animation.Length; length > 0 {
		return length
	}
	return e.listed().used()
}

// focused returns the lane that was last clicked, while it has keys and its object, or for the look none, is all that is chosen.
func (e *timeline) focused() (animate.Lane, bool) {
	l, ids := e.hand.lane, e.Selection.Objects()
	return l, (l.Object == 0 && len(ids) == 0 || len(ids) == 1 && ids[0] == l.Object) && slices.Contains(e.listed().lanes, l)
}

// targets returns the lanes that the commands act on: the one in focus, or else those of the chosen objects.
func (e *timeline) targets() []animate.Lane {
	if l, is := e.focused(); is {
		return []animate.Lane{l}
	}
	return slices.DeleteFunc(slices.Clone(e.listed().lanes), func(l animate.Lane) bool { return !e.Selection.Has(l.Object) })
}

// around returns the nearest marks before and after the playhead, or none. They are the targets', if those have any.
func (e *timeline) around() (before, after int) {
	marks := marksOf(e.Doc.Shown(), e.targets())
	if len(marks) == 0 {
		marks = e.listed().marks
	}
	before, after = none, none
	i, exact := slices.BinarySearch(marks, e.frame())
	if i > 0 {
		before = marks[i-1]
	}
	if exact {
		i++
	}
	if i < len(marks) {
		after = marks[i]
	}
	return before, after
}
