package world

import (
	"slices"
	"unsafe"
)

// DefaultHistoryBytes is the memory that undo may use unless told otherwise.
const DefaultHistoryBytes = 256 << 20

// A Step is the world after something was done.
type Step struct {
	Label string
	World *World
	Note  string // what a step changed beside the world, in its maker's own terms; see [History.CommitNote]
	Bytes int64  // the memory it costs to be able to go back from here
}

// History is the steps that undo and redo move through. The first is where it
// starts and cannot be undone. It is not safe for concurrent use.
type History struct {
	steps  []Step
	at     int
	bytes  int64
	budget int64
}

// NewHistory starts at w. A budget of zero is [DefaultHistoryBytes].
func NewHistory(label string, w *World, budgetBytes int64) *History {
	if budgetBytes <= 0 {
		budgetBytes = DefaultHistoryBytes
	}
	return &History{steps: []Step{{Label: label, World: w}}, budget: budgetBytes}
}

// World returns the world at the current step.
func (h *History) World() *World { return h.steps[h.at].World }

// Steps returns all steps, oldest first. Later calls never change the result,
// so another goroutine may keep it.
func (h *History) Steps() []Step { return slices.Clip(h.steps) }

// At returns the index of the current step.
func (h *History) At() int { return h.at }

// Bytes returns the memory the steps cost.
func (h *History) Bytes() int64 { return h.bytes }

// Commit makes w the next step, drops those that had been undone, and forgets
// the oldest if over budget. The newest can always be undone, whatever it costs.
func (h *History) Commit(label string, w *World) {
	if w != h.World() {
		h.CommitNote(label, w, "")
	}
}

// CommitNote is [History.Commit] for a step with a note, which counts even if w is the current world.
func (h *History) CommitNote(label string, w *World, note string) {
	h.dropUndone()
	step := Step{label, w, note, h.World().bytesBeyond(w) + int64(len(note))}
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

// bytesBeyond estimates the memory that only w keeps alive once next replaces it.
func (w *World) bytesBeyond(next *World) int64 {
	n := int64(unsafe.Sizeof(*w)) + tableBytesBeyond(w.Layers, next.Layers) + tableBytesBeyond(w.Materials, next.Materials) + tableBytesBeyond(w.Lamps, next.Lamps)
	var places map[LayerID]int // in next, once a layer is found to have moved
	for i, l := range w.Layers {
		var successor Layer
		if i < len(next.Layers) && next.Layers[i].ID == l.ID {
			successor = next.Layers[i]
		} else {
			if places == nil {
				places = next.layerPlaces()
			}
			if place, stays := places[l.ID]; stays {
				successor = next.Layers[place]
			}
		}
		n += l.Sculpt.bytesBeyond(successor.Sculpt) + tableBytesBeyond(l.Placements, successor.Placements)
		n += tunnelBytesBeyond(l.Tunnels, successor.Tunnels) + fileBytesBeyond(l.Generator, successor.Generator)
	}
	return n
}

func (w *World) layerPlaces() map[LayerID]int {
	places := make(map[LayerID]int, len(w.Layers))
	for i, l := range slices.Backward(w.Layers) {
		places[l.ID] = i
	}
	return places
}

// tableBytesBeyond returns the size of a table, unless its successor lies in the same array.
func tableBytesBeyond[Table ~[]Item, Item any](table, successor Table) int64 {
	if len(table) == 0 || unsafe.SliceData(table) == unsafe.SliceData(successor) {
		return 0
	}
	return int64(len(table)) * int64(unsafe.Sizeof(table[0]))
}

// fileBytesBeyond returns the size of the files that g carries and its successor does not. Either may be nil.
func fileBytesBeyond(g, successor Generator) (n int64) {
	if g == nil || g == successor {
		return 0
	}
	var kept map[string]File
	if successor != nil {
		kept = successor.Spec().Files
	}
	for key, file := range g.Spec().Files {
		if file.Data != kept[key].Data {
			n += int64(len(file.Data))
		}
	}
	return n
}
