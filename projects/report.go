package projects

import (
	"fmt"
	"strings"

	"karst/procgen/script"
	"karst/projects/internal/record"
	"karst/scene/property"
	"karst/world"
)

// A Report is what was found in reading a project.
type Report struct {
	// Notes are whole sentences for the user. There are none if all was well.
	// They may hold names from the file, quoted.
	Notes []string
	// Damaged is whether anything was not as it was written, even if nothing is lost.
	Damaged bool
	// FirstFormat is whether release 1.0 saved it. That cannot open what a save now writes.
	FirstFormat bool
	// LostChunks are the edited chunks of the current world that could not be read.
	LostChunks []LostChunk
	// Missing are the files that the current step's looks name, and that are neither carried nor found.
	// Notes has a sentence for each.
	Missing []property.File

	Kept        int // kept chunks that are current and whole
	StaleKept   int // refused: the world has changed since they were made
	DamagedKept int // refused: they fail their checksum, or are gone
}

// A LostChunk is a place where a layer shows an earlier step's voxels, or no edits.
type LostChunk struct {
	Layer string
	Box   world.Box
}

// maxListed is the most chunks that notes name one by one.
const maxListed = 5

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func (r *Report) noteLosses(lost record.Losses) {
	for i, c := range lost.Chunks {
		box := world.ChunkKey{Pos: c.Chunk}.Box()
		r.LostChunks = append(r.LostChunks, LostChunk{c.Layer, box})
		if i < maxListed {
			r.note("The latest edits to layer %q in the chunk %v are lost.", c.Layer, box)
		}
	}
	if more := len(lost.Chunks) - maxListed; more > 0 {
		r.note("The same goes for %s.", count(more, "more chunk"))
	}
	for _, name := range lost.Prefabs {
		r.note("Part of the prefab %q is lost, and its copies may lack that part too.", name)
	}
	for _, name := range lost.Variants {
		r.note("Part or all of the variant %q is lost, from the current step or from others.", name)
	}
	for _, path := range lost.Files {
		r.note("The project's copy of %q is lost.", baseName(path))
	}
	for _, loss := range []struct {
		happened bool
		sentence string
	}{
		{lost.PastChunks > 0, "The undo history has lost " + count(lost.PastChunks, "chunk") + "."},
		{lost.Steps > 0, "The undo history has lost " + count(lost.Steps, "step") + "."},
		{lost.Current, "The current step is lost, so the nearest one is shown."},
		{lost.Malformed > 0, "Karst left out " + count(lost.Malformed, "record") + " that made no sense."},
		{lost.Objects, "Some objects are lost, from the current step or from others. Any voxels that they made are still there."},
		{lost.Mended > 0, "Karst mended " + count(lost.Mended, "fault") + " in the objects, and left out any that it could not mend."},
		{lost.Baked, "Some placed prefabs or tunnels cannot be objects, so they are kept as voxels alone."},
		{lost.Looks, "The looks are lost, with the budget, from the current step or from others."},
		{lost.VariantList, "The list of variants is lost, from the current step or from others. Such a step has that of the step before."},
		{lost.Conflicts, "A conflict of a merge, or what a region needs to be taken back, is lost, from the current step or from others."},
		{lost.Thumbnail, "The thumbnail is lost."},
		{len(lost.Settings) > 0, fmt.Sprintf("This Karst cannot use the saved value of %q, so the default stands.", strings.Join(lost.Settings, ", "))},
	} {
		if loss.happened {
			r.Notes = append(r.Notes, loss.sentence)
		}
	}
}

// noteScripts runs a world's scripts, so that whoever opens it need not wait for them later.
func (r *Report) noteScripts(w *world.World) {
	for _, l := range w.Layers {
		if g, ok := l.Generator.(*script.Generator); ok && g.Err() != nil {
			r.note("Layer %q is empty, because its script fails: %v", l.Name, g.Err())
		}
	}
}

func (r *Report) noteKept() {
	if r.StaleKept > 0 {
		r.note("Karst will rebuild %s that had gone out of date; no edit is lost.", count(r.StaleKept, "kept chunk"))
	}
	if r.DamagedKept > 0 {
		r.note("Karst will rebuild %s that had been damaged; no edit is lost.", count(r.DamagedKept, "kept chunk"))
	}
}
