package merge

import (
	"fmt"
	"maps"
	"slices"

	"karst/scene"
	"karst/world"
)

// contents is a layer as one version has it. The zero contents is a layer that the version lacks.
type contents struct {
	world.Layer
	ids   numbering
	there bool
}

// A strand is one layer through all the versions.
type strand struct {
	of     [versions]contents
	merged world.Layer // a plain one has our voxels, until they are merged
	// gone leaves it out of the result, and out of every version where their voxels are compared.
	gone bool
	// emptied says that a side has deleted it and kept its voxels in another. It stays only for what the other side has put in it.
	emptied bool
	// settled says that every version is taken to have the merged contents, so that what it does to voxels is no change of theirs.
	// zones are the boxes where that holds, and entangled their chunks.
	settled   bool
	zones     []world.Box
	entangled chunkSet
}

// any returns the layer as we have it, or else as another version does.
func (s *strand) any() contents {
	for _, v := range []int{ours, theirs} {
		if s.of[v].there {
			return s.of[v]
		}
	}
	return s.of[base]
}

// strands matches the versions' layers, and returns each version's stack.
func (m *merger) strands() (stacks [versions][]*strand) {
	for i, v := range m.of {
		stacks[i] = make([]*strand, len(v.World.Layers))
		if i != base {
			for old, j := range matchLayers(m.of[base].Document, v.Document) {
				if j != none {
					stacks[i][j] = stacks[base][old]
				}
			}
		}
		for j, l := range v.World.Layers {
			if stacks[i][j] == nil {
				stacks[i][j] = new(strand)
			}
			stacks[i][j].of[i] = contents{l, v.ids, true}
		}
	}
	// Two new layers of one name and sort, over the same layer, are one, as they would be had the sides taken turns.
	common := func(s *strand) bool { return s.of[base].there && s.of[ours].there && s.of[theirs].there }
	from := 0
	for j, s := range stacks[theirs] {
		if common(s) {
			from = slices.Index(stacks[ours], s) + 1
		}
		for i := from; !s.of[base].there && m.handed == nil && i < len(stacks[ours]) && !common(stacks[ours][i]); i++ {
			if own := stacks[ours][i]; !own.of[base].there && !own.of[theirs].there && twins(own.of[ours], s.of[theirs], m.baseless()) {
				own.of[theirs], stacks[theirs][j], from = s.of[theirs], own, i+1
				break
			}
		}
	}
	return stacks
}

func (m *merger) baseless() bool { return len(m.of[base].World.Layers) == 0 && m.handed == nil }

func twins(own, other contents, baseless bool) bool {
	if own.Name != other.Name || own.Holds != other.Holds || own.Hidden != other.Hidden || (own.Generator == nil) != (other.Generator == nil) {
		return false
	}
	return own.Generator == nil || baseless || sameVoxels(other.Generator, other.ids, own.Generator)
}

// lower orders new layers that the two sides put at one place, whichever side is ours.
func lower(a, b *strand) bool {
	key := func(s *strand) string {
		l, rank := s.any(), 3
		var generator world.Fingerprint
		switch {
		case l.Generator != nil:
			generator, rank = withoutRoles(l.Generator), 0
		case l.Holds == scene.Prefab.Name:
			rank = 2
		case l.Holds != "":
			rank = 1
		}
		return fmt.Sprint(rank, l.Name, generator, sample(l.Sculpt))
	}
	return key(a) < key(b)
}

// mergeLayers makes the stack, and merges all that a layer has but its voxels.
func (m *merger) mergeLayers() error {
	stacks := m.strands()
	mine, yours, clashed := mergeOrder(stacks[base], stacks[ours], stacks[theirs], func(a, b *strand) bool { return m.handed == nil && lower(a, b) })
	m.stack = mine
	m.numberLayers()
	for _, s := range m.stack {
		var err error
		switch {
		case s.of[ours].there && s.of[theirs].there:
			err = m.mergeLayer(s)
		case s.of[base].there:
			err = m.deleteLayer(s)
		case s.of[theirs].there:
			s.merged, err = s.layerOf(theirs, s.of[theirs].Holds != "" && isEmpty(m.of[theirs].Objects.InLayer(s.of[theirs].ID)))
		}
		if err != nil {
			return fmt.Errorf("layer %q: %w", s.any().Name, err)
		}
		// A generator's settings are properties, unless it is new and has a place of its own that is not vast.
		s.settled = s.settled || s.merged.Generator != nil && (s.of[base].there || s.merged.Endless() || exceeds(s.merged, world.Everywhere) || s.of[ours].there && s.of[theirs].there)
	}
	m.nameLayers()
	if clashed {
		m.conflict(scene.Conflict{
			About: scene.AboutLayer, Title: "the order of the layers", Path: []string{orderKey},
			Mine: scene.Version{Text: "reordered", Part: m.piece(outline(mine, nil)...)}, Theirs: scene.Version{Text: "reordered", Part: m.piece(outline(yours, nil)...)},
		})
	}
	return nil
}

// numberLayers gives each strand its id, and has the rest of it begin as ours.
func (m *merger) numberLayers() {
	taken, last := map[world.LayerID]bool{0: true}, world.LayerID(0)
	for _, s := range m.stack {
		taken[s.of[ours].ID], last = true, max(last, s.any().ID)
	}
	for i := range m.of {
		m.of[i].layers = map[world.LayerID]world.LayerID{}
	}
	for _, s := range m.stack {
		if s.merged = s.any().Layer; !s.of[ours].there {
			if s.merged.Sculpt = (world.Sculpt{}); taken[s.merged.ID] {
				last++
				s.merged.ID = last
			}
			taken[s.merged.ID] = true
		}
		for i, l := range s.of {
			if l.there {
				m.of[i].layers[l.ID] = s.merged.ID
			}
		}
	}
}

// nameLayers numbers the names that theirs brings and another layer has.
func (m *merger) nameLayers() {
	taken := map[string]bool{}
	keepsOurs := func(s *strand) bool { return s.of[ours].there && s.of[ours].Name == s.merged.Name }
	for _, s := range m.stack {
		taken[s.merged.Name] = taken[s.merged.Name] || !s.gone && keepsOurs(s)
	}
	for _, s := range m.stack {
		if wish := s.merged.Name; !s.gone && !keepsOurs(s) && wish != "" {
			for n := 2; taken[s.merged.Name]; n++ {
				s.merged.Name = fmt.Sprint(wish, " ", n)
			}
			taken[s.merged.Name] = true
		}
	}
}

// layerOf returns the layer as a version has it, in the result's ids.
func (s *strand) layerOf(v int, withVoxels bool) (l world.Layer, err error) {
	from := s.of[v]
	l = from.Layer
	if l.ID, l.Sculpt = s.merged.ID, (world.Sculpt{}); withVoxels {
		l.Sculpt = from.ids.sculpt(from.Sculpt)
	}
	if l.Generator != nil {
		l.Generator, err = generatorOf(from.ids.spec(l.Generator), l.Generator)
	}
	return l, err
}

// outline returns the ids and the names of a stack, with one layer whole if it is given.
func outline(stack []*strand, whole *world.Layer) (all []world.Layer) {
	for _, s := range stack {
		if whole != nil && whole.ID == s.merged.ID {
			all = append(all, *whole)
		} else {
			all = append(all, world.Layer{ID: s.merged.ID, Name: s.merged.Name})
		}
	}
	return all
}

func sameContents(a, b contents) bool {
	return same(layerParts(a.Layer, a.ids)[generatorKey], layerParts(b.Layer, b.ids)[generatorKey]) && isEmpty(differing(a.Sculpt, a.ids, b.Sculpt, b.ids))
}

func (m *merger) aboutLayer(s *strand) scene.Conflict {
	c := scene.Conflict{About: scene.AboutLayer, Layer: s.merged.ID, Title: fmt.Sprintf("layer %.60q", s.any().Name)}
	if g := s.any().Generator; g != nil {
		c.Box, _ = world.Extent(g)
	}
	return c
}

// mergeLayer merges one that both sides have.
func (m *merger) mergeLayer(s *strand) error {
	var all [versions]parts
	for i, l := range s.of {
		all[i] = layerParts(l.Layer, l.ids)
	}
	if !s.of[base].there {
		all[base] = maps.Clone(all[ours])
		delete(all[base], generatorKey)
	}
	own, other := s.of[ours], s.of[theirs]
	// A layer that was baked on one side, or given another sort of generator, has nothing left to merge by property.
	sort := func(l contents) string {
		if l.Generator == nil {
			return ""
		}
		return fmt.Sprint(l.Generator.Spec().Name, " ", l.Generator.Spec().Version)
	}
	if sort(own) != sort(other) && (own.Generator == nil || other.Generator == nil || !same(all[base][generatorKey], all[ours][generatorKey]) && !same(all[base][generatorKey], all[theirs][generatorKey])) {
		return m.mergeLayerWhole(s, all)
	}
	var found clashes
	mine, yours := found.merge(nil, all[base], all[ours], all[theirs])
	var sides [2]world.Layer
	for i, p := range []parts{mine.(parts), yours.(parts)} {
		sides[i] = withFields(s.merged, p)
		if spec, has := p[generatorKey].(world.GeneratorSpec); has {
			var err error
			if sides[i].Generator, err = generatorOf(spec, sides[0].Generator, own.Generator, other.Generator); err != nil {
				return m.mergeLayerWhole(s, all)
			}
		}
	}
	if s.merged = sides[0]; s.merged.IsWater() && s.merged.Locked && sameContents(s.of[base], own) { // it is not worked out again
		s.merged.Sculpt = other.ids.sculpt(other.Sculpt)
	}
	if m.baseless() && s.merged.Plain() { // what both have is taken to have been there before
		s.of[base] = own
		for chunk := range differing(own.Sculpt, own.ids, other.Sculpt, other.ids) {
			p := other.ids.patch(patchAt(other.Sculpt, chunk))
			s.of[base].Sculpt = s.of[base].Sculpt.With(chunk, eachBrick(patchAt(own.Sculpt, chunk), func(i int, c cells) cells {
				return c.spliced(c.differ(cellsAt(p, i)), cells{})
			}))
		}
	}
	m.layerClashed(s, found, sides)
	return nil
}

func (m *merger) layerClashed(s *strand, found clashes, sides [2]world.Layer) {
	c := m.aboutLayer(s)
	sides[0].Sculpt, sides[1].Sculpt = world.Sculpt{}, world.Sculpt{}
	c.Mine.Part, c.Theirs.Part = m.piece(sides[0]), m.piece(sides[1])
	m.clashed(found, c)
}

// mergeLayerWhole takes the generator or the voxels of one side.
func (m *merger) mergeLayerWhole(s *strand, all [versions]parts) error {
	for _, p := range all {
		delete(p, generatorKey)
	}
	var found clashes
	mine, yours := found.merge(nil, all[base], all[ours], all[theirs])
	s.merged, s.settled = withFields(s.merged, mine.(parts)), true
	m.layerClashed(s, found, [2]world.Layer{s.merged, withFields(s.merged, yours.(parts))})
	if sameContents(s.of[base], s.of[theirs]) {
		return nil
	}
	other, err := s.layerOf(theirs, true)
	if err != nil || sameContents(s.of[base], s.of[ours]) {
		s.merged.Generator, s.merged.Sculpt = other.Generator, other.Sculpt
		return err
	}
	side := func(l world.Layer) scene.Version {
		if l.Generator == nil {
			return scene.Version{Text: "baked", Part: m.piece(l)}
		}
		return scene.Version{Text: described(l.Generator.Spec()), Part: m.piece(l)}
	}
	c := m.aboutLayer(s)
	c.Title, c.Path, c.Mine, c.Theirs = c.Title+": "+generatorKey, []string{generatorKey}, side(s.merged), side(other)
	m.conflict(c)
	return nil
}

// viewKeys are those of the properties that only say how a thing is being looked at. Changing one does not stand against deleting it.
var viewKeys = []string{"hidden", "locked", "isolated", "solo", "solo_toggled"}

func sameButForView(a, b parts) bool {
	for _, key := range viewKeys {
		delete(a, key)
		delete(b, key)
	}
	return same(a, b)
}

// deleteLayer deals with one that the base has, and a side lacks. A layer of objects goes with the last of them.
func (m *merger) deleteLayer(s *strand) error {
	old, keeper := s.of[base], ours
	if !s.of[ours].there {
		keeper = theirs
	}
	kept := s.of[keeper]
	if old.Holds != "" {
		return nil
	}
	if old.Plain() && kept.Generator == nil && (s.of[ours].there || m.absorbs(ours, old)) && (s.of[theirs].there || m.absorbs(theirs, old)) {
		s.emptied = true
		return nil
	}
	if s.gone = true; !kept.there || sameContents(old, kept) && sameButForView(layerParts(old.Layer, old.ids), layerParts(kept.Layer, kept.ids)) {
		return nil
	}
	whole, err := s.layerOf(keeper, true)
	c := m.aboutLayer(s)
	for chunk := range differing(old.Sculpt, old.ids, kept.Sculpt, kept.ids) {
		c.Box = c.Box.Union(world.ChunkKey{Pos: chunk}.Box())
	}
	c.Mine, c.Theirs = scene.Version{Text: deletedText, Part: m.piece()}, scene.Version{Text: editedText, Part: m.piece(outline(m.stack, &whole)...)}
	if keeper == ours {
		c.Mine, c.Theirs = c.Theirs, c.Mine
		s.gone, s.of[theirs] = false, old
	}
	m.conflict(c)
	return err
}

// absorbs reports whether a side that lacks a plain layer of the base still shows most of what that did, as after merging it down.
func (m *merger) absorbs(side int, l contents) bool {
	old, now := m.of[base], m.of[side]
	without := slices.DeleteFunc(slices.Clone(old.World.Layers), func(other world.Layer) bool { return other == l.Layer })
	did, does := 0, 0
	for _, chunk := range sample(l.Sculpt) {
		r := newReader(chunk)
		with, bare, later := old.ids.chunk(r.seen(old.World.Layers)), old.ids.chunk(r.seen(without)), now.ids.chunk(r.seen(now.World.Layers))
		for i := range world.ChunkBricks {
			effect := differ(with.Brick(i), bare.Brick(i))
			left := minus(effect, differ(with.Brick(i), later.Brick(i)))
			did, does = did+effect.Count(), does+left.Count()
		}
	}
	return l.Sculpt.Empty() || 2*does > did
}

// world returns that of the merged layers, with our voxels. A layer of objects that we lack is there if it is to have some.
func (m *merger) world(objects scene.Objects) *world.World {
	var stack []world.Layer
	for _, s := range m.stack {
		unused := s.merged.Holds != "" && !s.of[ours].there && s.merged.Sculpt.Empty() && isEmpty(objects.InLayer(s.merged.ID))
		if !s.gone && !unused {
			stack = append(stack, s.merged)
		}
	}
	return m.piece(stack...).World
}
