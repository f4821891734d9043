package merge

import (
	"fmt"
	"maps"
	"slices"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/scene"
	"karst/world"
)

// Voxels merge twice over. Each layer's cells merge by themselves, which keeps every stroke in its layer and deals with what does
// not show. Then the world as it is seen has the last word, since the two sides may have changed one voxel from different layers.

func (s *strand) takesVoxels() bool { return !s.gone && !s.settled && s.merged.Plain() }

// changedBy reports whether a side's contents may differ from the base's in a chunk.
func (s *strand) changedBy(side int, chunk world.Pos) bool {
	old, now := s.of[base], s.of[side]
	switch key := (world.ChunkKey{Pos: chunk}); {
	case s.gone || s.settled || s.entangled[chunk]:
		return false
	case old.Generator != nil || now.Generator != nil:
		return old.Generator != nil || !now.Generator.Untouched(key)
	case old.ids.agrees(now.ids):
		return !old.Sculpt.SameChunk(chunk, now.Sculpt)
	}
	return !old.ids.patch(patchAt(old.Sculpt, chunk)).Equal(now.ids.patch(patchAt(now.Sculpt, chunk)))
}

// addChanges adds the chunks in which a side's contents may differ from the base's, within a box.
func (s *strand) addChanges(to chunkSet, side int, within world.Box) {
	switch old, now := s.of[base], s.of[side]; {
	case s.gone || s.settled:
	case now.Generator != nil:
		to.addLayer(now.Layer, within)
	case old.Generator != nil: // both sides have baked it
		to.add(differing(s.of[ours].Sculpt, s.of[ours].ids, s.of[theirs].Sculpt, s.of[theirs].ids))
	case s.merged.Holds != "" && old.ids.agrees(now.ids): // comparing would stamp them
		to.add(now.Sculpt.ChangedSince(old.Sculpt))
	default:
		to.add(differing(old.Sculpt, old.ids, now.Sculpt, now.ids))
	}
}

// theirChunks returns those that need a look: where theirs has changed a layer, or has a new generator over a change of ours.
func (m *merger) theirChunks() []world.Pos {
	all := chunkSet{}
	for _, s := range m.stack {
		if s.merged.Generator == nil {
			s.addChanges(all, theirs, world.Everywhere)
		} else if !s.gone && !s.settled && !s.merged.Hidden && s.of[theirs].there {
			extent, _ := world.Extent(s.merged.Generator)
			own := chunkSet{}
			for _, other := range m.stack {
				other.addChanges(own, ours, extent)
			}
			maps.DeleteFunc(own, func(chunk world.Pos, _ bool) bool { return !s.changedBy(theirs, chunk) })
			maps.Copy(all, own)
		}
	}
	return all.sorted()
}

// A mergedChunk is what becomes of one that theirs has changed.
type mergedChunk struct {
	patches  map[*strand]world.Patch
	shared   []*strand   // these take it as theirs has it
	shown    world.Patch // what must be seen, though the plain layers cannot give it
	disputes []dispute
}

// A dispute is the voxels of one brick that the sides changed in different ways.
type dispute struct {
	chunk  world.Pos
	brick  int
	voxels world.Mask
	sides  map[world.LayerID][2]cells // ours and theirs; those of layer 0 are what is seen
	counts [2]Counts
}

// seenDispute returns the dispute over some voxels that the versions show.
func seenDispute(seen [versions]*world.Brick, voxels world.Mask) dispute {
	d := dispute{voxels: voxels, sides: map[world.LayerID][2]cells{0: {opaque(seen[ours], voxels), opaque(seen[theirs], voxels)}}}
	_, d.counts[0] = classify(seen[base], seen[ours], voxels)
	_, d.counts[1] = classify(seen[base], seen[theirs], voxels)
	return d
}

// mergeVoxels returns the world, whose objects are stamped, with its plain layers merged.
func (m *merger) mergeVoxels(w *world.World, progress func(float64)) (*world.World, error) {
	for _, s := range m.stack {
		if i := w.LayerIndex(s.merged.ID); i >= 0 && s.merged.Holds != "" {
			s.merged = w.Layers[i]
		} else if s.merged.Holds != "" {
			s.merged.Sculpt = world.Sculpt{}
		}
		s.entangled = chunkSet{}
		for _, box := range s.zones {
			for _, l := range []world.Layer{s.of[base].Layer, s.of[ours].Layer, s.of[theirs].Layer, s.merged} {
				s.entangled.addLayer(l, box)
			}
		}
	}
	chunks := m.theirChunks()
	results := make([]mergedChunk, len(chunks))
	parallel.Each(m.ctx, len(chunks), progress, func(n int) { results[n] = m.mergeChunk(chunks[n]) })
	var shown world.Sculpt
	var disputes []dispute
	for n, r := range results {
		for s, p := range r.patches {
			s.merged.Sculpt = withPatch(s.merged.Sculpt, chunks[n], p)
		}
		for _, s := range r.shared {
			s.merged.Sculpt = s.merged.Sculpt.WithChunkOf(chunks[n], s.of[theirs].Sculpt)
		}
		shown, disputes = shown.With(chunks[n], r.shown), append(disputes, r.disputes...)
	}
	stack := slices.Clone(w.Layers)
	for _, s := range m.stack {
		if i := slices.IndexFunc(stack, func(l world.Layer) bool { return l.ID == s.merged.ID }); i >= 0 && s.takesVoxels() {
			if stack[i] = s.merged; s.emptied && s.merged.Sculpt.Empty() {
				stack = slices.Delete(stack, i, i+1)
			}
		}
	}
	m.voxelsClashed(disputes)
	return showing(m.ctx, w.WithLayers(stack), shown)
}

// A level is one layer of a chunk that both sides have changed.
type level struct {
	*strand
	patches [versions]world.Patch
	result  world.Patch // of one that takes no voxels
	out     patchBuilder

	// Of the brick in hand.
	cells    [versions]cells
	changed  [versions]world.Mask
	now      cells
	disputed world.Mask
}

func (m *merger) mergeChunk(chunk world.Pos) (r mergedChunk) {
	r.patches = map[*strand]world.Patch{}
	if !slices.ContainsFunc(m.stack, func(s *strand) bool { return s.changedBy(ours, chunk) }) {
		for _, s := range m.stack {
			if !s.takesVoxels() || !s.changedBy(theirs, chunk) {
				continue
			}
			if other := s.of[theirs]; other.ids.keeps() {
				r.shared = append(r.shared, s)
			} else {
				r.patches[s] = other.ids.patch(patchAt(other.Sculpt, chunk))
			}
		}
		return r
	}
	levels := m.levels(chunk)
	var shown patchBuilder
	for i := range world.ChunkBricks {
		show, d := mergeBrick(levels, i)
		if shown.set(i, show); !d.voxels.Empty() {
			d.chunk, d.brick = chunk, i
			r.disputes = append(r.disputes, d)
		}
	}
	for _, l := range levels {
		if l.takesVoxels() {
			r.patches[l.strand] = l.out.patch()
		}
	}
	r.shown = shown.patch()
	return r
}

// carves reports whether a layer holds tunnels or rivers.
func carves(l world.Layer) bool {
	return l.Holds != "" && l.Holds != scene.Prefab.Name && l.Holds != scene.Sculpting.Name
}

func (m *merger) levels(chunk world.Pos) (levels []*level) {
	r := newReader(chunk)
	for _, s := range m.stack {
		if s.gone || s.merged.IsWater() || s.merged.Hidden && !s.takesVoxels() {
			continue
		}
		l := &level{strand: s, result: r.patch(s.merged)}
		changed := [versions]bool{ours: s.changedBy(ours, chunk), theirs: s.changedBy(theirs, chunk)}
		// Two tunnels that cross are carved together, coats and all.
		crossed := carves(s.merged) && changed[ours] && changed[theirs]
		for v, c := range s.of {
			if l.patches[v] = l.result; (changed[ours] || changed[theirs]) && !crossed {
				l.patches[v] = c.ids.patch(r.patch(c.Layer))
			}
		}
		if l.out = editPatch(l.patches[ours]); l.patches != [versions]world.Patch{} || !l.result.Empty() {
			levels = append(levels, l)
		}
	}
	return levels
}

// mergeBrick sets one brick of each level. It returns what must be shown over them all, and what is disputed.
func mergeBrick(levels []*level, i int) (show cells, d dispute) {
	var changed [versions]world.Mask
	for _, l := range levels {
		for v, p := range l.patches {
			l.cells[v] = cellsAt(p, i)
			l.changed[v] = l.cells[base].differ(l.cells[v])
			changed[v].Or(&l.changed[v])
		}
	}
	if changed[theirs].Empty() {
		return show, d
	} else if changed[ours].Empty() {
		for _, l := range levels {
			if !l.changed[theirs].Empty() {
				l.out.set(i, l.cells[theirs])
			}
		}
		return show, d
	}
	var seen [versions]*world.Brick
	for _, l := range levels {
		seen = l.merge(i, seen)
	}
	byUs, byThem := differ(seen[base], seen[ours]), differ(seen[base], seen[theirs])
	byAny, theirsAlone := or(byUs, byThem), minus(byThem, byUs)
	clashing := and(and(byUs, byThem), differ(seen[ours], seen[theirs]))
	wanted := spliced(seen[ours], theirsAlone, seen[theirs])
	free := uncovered(levels, [versions]world.Mask{ours: minus(byUs, byThem), theirs: theirsAlone})

	// Where the cells do not give what one side saw, all the layers are as that side has them.
	redo := or(clashing, minus(differ(result(levels), wanted), free))
	for _, l := range levels {
		if !l.merged.Hidden {
			redo = or(redo, and(l.disputed, byAny))
		}
	}
	d = seenDispute(seen, clashing)
	for _, l := range levels {
		if !l.takesVoxels() {
			continue
		}
		if !l.merged.Hidden {
			l.now = l.now.spliced(minus(redo, theirsAlone), l.cells[ours]).spliced(and(redo, theirsAlone), l.cells[theirs])
			l.disputed = or(minus(l.disputed, byAny), and(clashing, l.cells[ours].differ(l.cells[theirs])))
		}
		if l.out.set(i, l.now); !l.disputed.Empty() {
			d.voxels, d.sides[l.merged.ID] = or(d.voxels, l.disputed), [2]cells{l.cells[ours].within(l.disputed), l.cells[theirs].within(l.disputed)}
		}
	}
	return opaque(wanted, minus(and(differ(result(levels), wanted), byAny), free)), d
}

// merge joins the level's cells, given what each version shows beneath it, and returns what each shows with it.
func (l *level) merge(i int, under [versions]*world.Brick) (with [versions]*world.Brick) {
	for v, c := range l.cells {
		with[v] = c.over(under[v])
	}
	if l.now, l.disputed = cellsAt(l.result, i), (world.Mask{}); l.takesVoxels() {
		take := minus(l.changed[theirs], l.changed[ours])
		if both := and(and(l.changed[ours], l.changed[theirs]), l.cells[ours].differ(l.cells[theirs])); !both.Empty() {
			// A change that did nothing where it was made, such as digging air, gives way.
			acts := func(v int) world.Mask { return and(both, differ(with[v], l.cells[base].over(under[v]))) }
			take = or(take, minus(acts(theirs), acts(ours)))
			l.disputed = and(and(acts(ours), acts(theirs)), differ(with[ours], with[theirs]))
		}
		l.now = l.cells[ours].spliced(take, l.cells[theirs])
	}
	if l.merged.Hidden {
		return under
	}
	return with
}

func result(levels []*level) (b *world.Brick) {
	for _, l := range levels {
		if !l.merged.Hidden {
			b = l.now.over(b)
		}
	}
	return b
}

// uncovered returns the voxels that one side alone has changed by taking away what lay on top, as by moving a prefab. What the other
// has done beneath now shows there.
func uncovered(levels []*level, alone [versions]world.Mask) (free world.Mask) {
	var above world.Mask
	for _, l := range slices.Backward(levels) {
		if l.merged.Hidden {
			continue
		}
		for _, v := range []int{ours, theirs} {
			lifted := minus(minus(l.changed[v], l.changed[ours+theirs-v]), l.cells[v].touched())
			free = or(free, minus(and(lifted, alone[v]), above))
		}
		above = or(above, or(l.changed[ours], l.changed[theirs]))
	}
	return free
}

// voxelsClashed notes a conflict for each place that has disputes. They are in order of their chunks.
func (m *merger) voxelsClashed(disputes []dispute) {
	names := map[world.LayerID]string{}
	for _, s := range m.stack {
		names[s.merged.ID] = s.merged.Name
	}
	for _, c := range voxelConflicts(disputes, names, m.piece().World) {
		m.conflict(c)
	}
}

// voxelConflicts returns one for each place. bare is the world of their parts, with no layers.
func voxelConflicts(disputes []dispute, names map[world.LayerID]string, bare *world.World) (all []scene.Conflict) {
	found := spots{}
	for _, d := range disputes {
		found.add(brickCorner(d.chunk, d.brick), d.voxels, Counts{Repainted: int64(d.voxels.Count())})
	}
	places, placeOf := found.places()
	type key struct {
		layer world.LayerID
		chunk world.Pos
	}
	builders, counts := make([]map[key]*[2]patchBuilder, len(places)), make([][2]Counts, len(places))
	for _, d := range disputes {
		n := placeOf[brickCorner(d.chunk, d.brick).Shr(spotShift)]
		if builders[n] == nil {
			builders[n] = map[key]*[2]patchBuilder{}
		}
		for id, sides := range d.sides {
			k := key{id, d.chunk}
			if builders[n][k] == nil {
				builders[n][k] = new([2]patchBuilder)
			}
			builders[n][k][0].set(d.brick, sides[0])
			builders[n][k][1].set(d.brick, sides[1])
		}
		counts[n] = [2]Counts{counts[n][0].plus(d.counts[0]), counts[n][1].plus(d.counts[1])}
	}
	for n, place := range places {
		side := func(v int) scene.Version {
			sculpts, text := map[world.LayerID]world.Sculpt{}, counts[n][v].String()
			for k, b := range builders[n] {
				sculpts[k.layer] = sculpts[k.layer].With(k.chunk, b[v].patch())
			}
			var stack []world.Layer
			for _, id := range slices.Sorted(maps.Keys(sculpts)) {
				stack = append(stack, world.Layer{ID: id, Name: names[id], Sculpt: sculpts[id]})
			}
			if counts[n][v].Total() == 0 {
				text = fmt.Sprintf("changed in layer %.60q, where they do not show", stack[len(stack)-1].Name)
			}
			return scene.Version{Text: text, Part: &scene.Document{World: bare.WithLayers(stack)}}
		}
		all = append(all, scene.Conflict{About: scene.AboutVoxels, Title: words.Counted(place.Total(), "voxel"), Box: place.Box, Mine: side(0), Theirs: side(1)})
	}
	return all
}
