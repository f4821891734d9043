package scene

import (
	"math/bits"
	"slices"
	"unsafe"

	"karst/render/look"
	"karst/scene/property"
	"karst/world"
)

// DefaultHistoryBytes is the memory that undo may use unless told otherwise.
const DefaultHistoryBytes = 256 << 20

// A Step is the document after something was done.
type Step struct {
	Label string
	*Document
	Bytes   int64 // the memory it costs to be able to go back from here
	Descent Descent
}

// A Descent tells a step from those of other copies of the project, so that a merge can begin where the last one ended.
type Descent struct {
	ID     ID    // random; 0 if the step has none, as in a project of Karst 1.0.0
	merged *[]ID // a pointer, so that steps can be compared
}

// Merging returns the descent of a step that has brought in some steps of another history.
func (d Descent) Merging(steps []ID) Descent {
	if len(steps) > 0 {
		d.merged = &steps
	}
	return d
}

// Merged returns the steps that it has brought in. The caller must not change the list.
func (d Descent) Merged() []ID {
	if d.merged == nil {
		return nil
	}
	return *d.merged
}

// History is the steps that undo and redo move through. The first is where it
// starts and cannot be undone. It is not safe for concurrent use.
type History struct {
	steps  []Step
	at     int
	bytes  int64
	budget int64
}

// NewHistory starts at d. A budget of zero is [DefaultHistoryBytes].
func NewHistory(label string, d *Document, budgetBytes int64) *History {
	return HistoryFrom(Step{Label: label, Document: d, Descent: Descent{ID: NewID()}}, budgetBytes)
}

// HistoryFrom is [NewHistory] for a step that has been made before.
func HistoryFrom(first Step, budgetBytes int64) *History {
	if budgetBytes <= 0 {
		budgetBytes = DefaultHistoryBytes
	}
	first.Bytes = 0
	return &History{steps: []Step{first}, budget: budgetBytes}
}

// Document returns the document at the current step.
func (h *History) Document() *Document { return h.steps[h.at].Document }

// Steps returns all steps, oldest first. Later calls never change the result,
// so another goroutine may keep it.
func (h *History) Steps() []Step { return slices.Clip(h.steps) }

// At returns the index of the current step.
func (h *History) At() int { return h.at }

// Bytes returns the memory the steps cost.
func (h *History) Bytes() int64 { return h.bytes }

// Commit makes d the next step, unless it is the current one. It drops those that had been undone, and forgets
// the oldest if over budget. The newest can always be undone, whatever it costs.
func (h *History) Commit(label string, d *Document) {
	h.Replay(Step{Label: label, Document: d, Descent: Descent{ID: NewID()}})
}

// Replay is [History.Commit] for a step that has been made before.
func (h *History) Replay(step Step) {
	if step.Document == h.Document() {
		return
	}
	h.dropUndone()
	step.Bytes = h.Document().BytesBeyond(step.Document)
	h.steps, h.bytes = append(h.steps, step), h.bytes+step.Bytes
	if h.bytes > h.budget {
		// Forgetting copies the list, so make room for many commits at once.
		first := 0
		for ; h.bytes > h.budget-h.budget/16 && first < len(h.steps)-2; first++ {
			h.bytes -= h.steps[first+1].Bytes
		}
		h.steps = slices.Clone(h.steps[first:])
		h.steps[0].Bytes = 0
	}
	h.at = len(h.steps) - 1
}

// Amend replaces the current step's document with what follows from it. Steps that have been undone stay.
func (h *History) Amend(d *Document) {
	h.steps = slices.Clone(h.steps)
	h.steps[h.at].Document = d
	for i := max(h.at, 1); i < min(h.at+2, len(h.steps)); i++ {
		bytes := h.steps[i-1].BytesBeyond(h.steps[i].Document)
		h.bytes, h.steps[i].Bytes = h.bytes+bytes-h.steps[i].Bytes, bytes
	}
}

// NoteMerged records that the current step has brought in some steps of another history.
func (h *History) NoteMerged(steps []ID) {
	h.steps = slices.Clone(h.steps)
	h.steps[h.at].Descent = h.steps[h.at].Descent.Merging(steps)
}

func (h *History) dropUndone() {
	if undone := h.steps[h.at+1:]; len(undone) > 0 {
		for _, s := range undone {
			h.bytes -= s.Bytes
		}
		h.steps = slices.Clip(h.steps[:h.at+1])
	}
}

// Retract is [History.Undo] for a step that was never meant: it leaves nothing to redo.
func (h *History) Retract() {
	if h.Undo() {
		h.dropUndone()
	}
}

// Jump moves to the step with the given index, and reports whether there is one.
func (h *History) Jump(index int) bool {
	if index < 0 || index >= len(h.steps) {
		return false
	}
	h.at = index
	return true
}

// Undo moves one step back, and reports whether it could.
func (h *History) Undo() bool { return h.Jump(h.at - 1) }

// Redo moves one step forward, and reports whether it could.
func (h *History) Redo() bool { return h.Jump(h.at + 1) }

// BytesBeyond estimates the memory that only d keeps alive once next replaces it.
func (d *Document) BytesBeyond(next *Document) (n int64) {
	if slices.Equal(d.Variants, next.Variants) {
		return d.bytesBeyond(next)
	}
	for _, v := range d.AllVariants() {
		if successor, stays := next.Variant(v.ID); !stays {
			n += v.Document.bytesBeyond(next)
		} else if successor.Document != v.Document {
			n += v.Document.bytesBeyond(successor.Document)
		}
	}
	return n
}

// bytesBeyond is [Document.BytesBeyond] for the current variants alone.
func (d *Document) bytesBeyond(next *Document) int64 {
	n := int64(unsafe.Sizeof(*d)) + d.World.BytesBeyond(next.World)
	changes, edited, dropped := 0, map[*world.Prefab]bool{}, map[*string]bool{}
	for was, is := range next.Objects.ChangedSince(d.Objects) {
		changes++
		if was != nil && is != nil && was.Prefab != nil && was.Prefab != is.Prefab && !edited[was.Prefab] {
			edited[was.Prefab], n = true, n+was.Prefab.BytesBeyond(is.Prefab)
		}
		if was != nil {
			n += int64(unsafe.Sizeof(*was)) + int64(len(was.Points))*int64(unsafe.Sizeof(world.TunnelPoint{})) + int64(len(was.Keys))*int64(unsafe.Sizeof(Key{}))
			if is == nil {
				is = new(Object)
			}
			n += was.Tracks.bytesBeyond(is.Tracks)
			if file := was.Get(SoundFile.Key).File().Contents; file != nil && file != is.Get(SoundFile.Key).File().Contents && !dropped[file] {
				dropped[file], n = true, n+int64(len(*file))
			}
		}
	}
	// Each change copies a path in every tree, and at most the whole of it.
	nodes := min(changes*bits.Len(uint(d.Objects.Len())), d.Objects.Len())
	n += int64(nodes*len(orders)) * int64(unsafe.Sizeof(node{}))
	if d.Settings == next.Settings {
		return n
	}
	n += int64(1+len(d.Looks))*int64(unsafe.Sizeof(look.Look{})) + d.LookTracks.bytesBeyond(next.LookTracks)
	kept := append(next.Files(), next.Classes.Files()...)
	for _, f := range append(d.Files(), d.Classes.Files()...) {
		if f.Contents != nil && !slices.ContainsFunc(kept, func(k property.File) bool { return k.Contents == f.Contents }) {
			n += int64(len(*f.Contents))
		}
	}
	return n
}

func (s Tracks) bytesBeyond(next Tracks) (n int64) {
	for _, t := range s {
		if !t.Equal(next.Of(t.Property)) {
			n += int64(len(t.Keys)) * int64(unsafe.Sizeof(ValueKey{}))
		}
	}
	return n
}
