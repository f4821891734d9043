// Package ancestor finds in two undo histories the last document that they share, which is the base of a merge.
//
// Steps have random ids, and a merge notes those that it brought in. The next base is found from them, or else by comparing the steps.
package ancestor

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/zeebo/xxh3"

	"karst/scene"
	"karst/tools/merge"
)

// mostTried is how many ways of laying one history along the other are checked by comparing whole documents.
const mostTried = 16

// common returns the index in each history of the last step that both have, or -1. Either may have forgotten its
// oldest steps, or may start from a copy of one of the other's. The steps are compared by their contents.
func common(ctx context.Context, ours, theirs []scene.Step) (inOurs, inTheirs int, err error) {
	a, b := outlines(ours), outlines(theirs)
	// A history that is shared begins with the first step of one of the two, which the other has somewhere.
	var runs []run
	for i := range a {
		runs = appendRun(runs, a, b, i, 0)
	}
	for j := 1; j < len(b); j++ {
		runs = appendRun(runs, a, b, 0, j)
	}
	slices.SortFunc(runs, func(p, q run) int { return cmp.Or(q.length-p.length, q.ours+q.theirs-p.ours-p.theirs) })
	for _, r := range runs[:min(len(runs), mostTried)] {
		differs := func(n int) bool { return !same(ctx, ours[r.ours+n].Document, theirs[r.theirs+n].Document) }
		if !differs(r.length - 1) {
			return r.ours + r.length - 1, r.theirs + r.length - 1, nil
		} else if r.length > 1 && !differs(0) {
			last := sort.Search(r.length-1, differs) - 1
			return r.ours + last, r.theirs + last, ctx.Err()
		}
	}
	return -1, -1, ctx.Err()
}

func same(ctx context.Context, a, b *scene.Document) bool {
	if a.Same(b) {
		return true
	}
	d, err := merge.DiffVariants(ctx, a, b, nil)
	return err == nil && d.Empty()
}

// An outline is what is quick to tell of a step. Those of equal steps are equal.
type outline struct {
	label   string
	summary summary
}

type summary struct {
	voxels                               uint64
	layers, materials, objects, variants int
}

func outlines(steps []scene.Step) []outline {
	all := make([]outline, len(steps))
	for i, s := range steps {
		sum := summary{0, len(s.World.Layers), len(s.World.Materials), s.Objects.Len(), len(s.Variants)}
		for _, l := range s.World.Layers {
			if l.Plain() {
				f := l.Sculpt.Fingerprint()
				sum.voxels = xxh3.HashSeed(f[:], sum.voxels)
			}
		}
		all[i] = outline{s.Label, sum}
	}
	return all
}

// A run is steps that look alike, from an index of each history on.
type run struct{ ours, theirs, length int }

// appendRun lets the first labels differ, as a copy with no history has one of its own.
func appendRun(runs []run, a, b []outline, i, j int) []run {
	if len(b) == 0 || len(a) == 0 || a[i].summary != b[j].summary {
		return runs
	}
	n := 1
	for i+n < len(a) && j+n < len(b) && a[i+n] == b[j+n] {
		n++
	}
	return append(runs, run{i, j, n})
}

// OfVariant returns the history of one variant of the last step, each document alone. It goes back through the variants that it was made from.
func OfVariant(ctx context.Context, steps []scene.Step, id scene.ID) (line []scene.Step) {
	for i, s := range slices.Backward(steps) {
		v, there := s.Variant(id)
		if !there && len(line) > 0 { // the next step made it, as a copy of another
			all := s.AllVariants()
			born := line[len(line)-1].Document
			// The current one is the likeliest.
			slices.SortStableFunc(all, func(a, b scene.Variant) int { return isCurrent(b, s) - isCurrent(a, s) })
			if n := slices.IndexFunc(all, func(v scene.Variant) bool { return same(ctx, v.Document, born) }); n >= 0 {
				v, id, there = all[n], all[n].ID, true
			}
		}
		if !there {
			break
		}
		// Only steps that were made in it, or that changed it from outside, belong to it.
		if len(line) > 0 && (movesOnly(s, steps[i+1]) || v.Document.Same(line[len(line)-1].Document)) {
			line = line[:len(line)-1]
		}
		if s.Descent.ID != 0 {
			s.Descent.ID ^= id // one step may change several variants, and a merge of one brings in only that
		}
		line = append(line, scene.Step{Label: s.Label, Document: v.Document, Descent: s.Descent})
	}
	slices.Reverse(line)
	return line
}

func isCurrent(v scene.Variant, s scene.Step) int {
	if v.ID == s.VariantID() {
		return 1
	}
	return 0
}

// movesOnly reports whether a step only made, switched, renamed or deleted a variant.
func movesOnly(before, after scene.Step) bool {
	return before.VariantID() != after.VariantID() || !slices.EqualFunc(before.Variants, after.Variants, func(a, b scene.Variant) bool { return a.ID == b.ID && a.Name == b.Name })
}
