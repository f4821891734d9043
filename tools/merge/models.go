package merge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"karst/scene"
	"karst/world"
)

// A modelRef is a prefab as some objects have it. Copies of a model are linked, and each sculpting is by itself.
type modelRef struct {
	*world.Prefab
	owner scene.ID
}

func refOf(o *scene.Object) modelRef {
	if o.Kind.PlacesModel() {
		return modelRef{Prefab: o.Prefab}
	}
	return modelRef{o.Prefab, o.ID}
}

// A modelName is what tells a model from others, short of its voxels.
type modelName struct {
	id           uint64
	source, name string
}

func nameOfModel(p *world.Prefab) modelName {
	switch {
	case p.ID != 0:
		return modelName{id: p.ID}
	case p.Source != "":
		return modelName{source: p.Source}
	}
	return modelName{name: p.Name}
}

// A lineage is one model of the base through all the versions.
type lineage struct {
	of     [versions]*world.Prefab // nil on a side that has no copy left
	edited [versions]bool
	copies []scene.ID
	merged *world.Prefab
}

// models gives each version's prefabs their places in the result.
type models struct {
	*merger
	lineages [versions]map[modelRef]*lineage
	named    [versions]map[modelName][]*world.Prefab
	adopted  map[*world.Prefab]*world.Prefab // those that are new in theirs
	alike    map[modelPair]bool
}

type modelPair struct {
	old, now *world.Prefab
	side     int
}

// followModels costs the number of objects, so it is for a merge in which theirs has touched a model or a copy of one.
func (m *merger) followModels() *models {
	all := &models{merger: m, adopted: map[*world.Prefab]*world.Prefab{}, alike: map[modelPair]bool{}}
	for v := range m.of {
		all.lineages[v], all.named[v] = map[modelRef]*lineage{}, modelsByName(m.of[v].Objects)
	}
	var inOrder []*lineage
	for o := range m.of[base].Objects.All() {
		if o.Prefab == nil {
			continue
		}
		l := all.lineages[base][refOf(o)]
		if l == nil {
			l = &lineage{of: [versions]*world.Prefab{base: o.Prefab}}
			all.lineages[base][refOf(o)], inOrder = l, append(inOrder, l)
		}
		l.copies = append(l.copies, o.ID)
	}
	for _, l := range inOrder {
		all.follow(l, ours)
		all.follow(l, theirs)
	}
	return all
}

func modelsByName(s scene.Objects) map[modelName][]*world.Prefab {
	named, seen := map[modelName][]*world.Prefab{}, map[*world.Prefab]bool{}
	for o := range s.WithModels() {
		if name := nameOfModel(o.Prefab); !seen[o.Prefab] {
			named[name], seen[o.Prefab] = append(named[name], o.Prefab), true
		}
	}
	return named
}

// follow finds what a side has made of a model: it goes by the copies, and else by the name.
func (all *models) follow(l *lineage, side int) {
	old, ref := l.of[base], refOf(all.of[base].Objects.Get(l.copies[0]))
	unedited := func(p *world.Prefab) bool {
		pair := modelPair{old, p, side}
		if _, known := all.alike[pair]; !known {
			all.alike[pair] = sameModel(old, all.of[base].ids, p, all.of[side].ids)
		}
		return all.alike[pair]
	}
	var heirs []*world.Prefab
	for _, id := range l.copies {
		if o := all.of[side].Objects.Get(id); o != nil && o.Prefab != nil && nameOfModel(o.Prefab) == nameOfModel(old) && !slices.Contains(heirs, o.Prefab) {
			heirs = append(heirs, o.Prefab)
		}
	}
	if heirs == nil && ref.owner == 0 {
		heirs = slices.DeleteFunc(slices.Clone(all.named[side][nameOfModel(old)]), func(p *world.Prefab) bool { return old.ID == 0 && !unedited(p) })
	}
	if len(heirs) > 0 {
		i := slices.IndexFunc(heirs, unedited)
		l.of[side], l.edited[side] = heirs[max(i, 0)], i < 0
		ref.Prefab = l.of[side]
		all.lineages[side][ref] = l
	}
}

// lineageOf returns nil for an object with no model, or with one that the base lacks.
func (all *models) lineageOf(v int, o *scene.Object) *lineage {
	if all == nil || o == nil || o.Prefab == nil {
		return nil
	}
	return all.lineages[v][refOf(o)]
}

// prefabOf returns the model that an object of a version has in the result.
func (all *models) prefabOf(v int, o *scene.Object) *world.Prefab {
	switch l := all.lineageOf(v, o); {
	case l != nil:
		if l.merged == nil {
			l.merged = all.mergeLineage(l)
		}
		return l.merged
	case all == nil || o.Prefab == nil || v == ours:
		return o.Prefab
	}
	if all.adopted[o.Prefab] == nil {
		own := all.named[ours][nameOfModel(o.Prefab)]
		if mine := all.of[ours].Objects.Get(o.ID); mine != nil && mine.Prefab != nil {
			own = append([]*world.Prefab{mine.Prefab}, own...)
		}
		if i := slices.IndexFunc(own, func(p *world.Prefab) bool {
			l := all.lineages[ours][modelRef{Prefab: p}]
			return (l == nil || !l.edited[theirs]) && sameModel(p, all.of[ours].ids, o.Prefab, all.of[v].ids)
		}); i >= 0 {
			all.adopted[o.Prefab] = own[i]
		} else {
			all.adopted[o.Prefab] = o.Prefab.WithEachModel(all.of[v].ids.sculpt)
		}
	}
	return all.adopted[o.Prefab]
}

func (all *models) mergeLineage(l *lineage) *world.Prefab {
	in := func(v int) *world.Prefab { return l.of[v].WithEachModel(all.of[v].ids.sculpt) }
	switch {
	case !l.edited[theirs] && l.of[ours] != nil:
		return l.of[ours]
	case !l.edited[theirs]:
		return in(base)
	case !l.edited[ours]:
		return in(theirs)
	}
	mine, yours, disputed, clashed := mergeModel(in(base), l.of[ours], in(theirs))
	if !clashed {
		return mine
	}
	c := scene.Conflict{About: scene.AboutModel, Title: fmt.Sprintf("model %.60q", mine.Name)}
	// Any copy that we have stands for it, and the base's if we have none of those.
	placed := all.of[base].Objects.Place(all.of[base].Objects.Get(l.copies[0]))
	for o := range all.of[ours].Objects.All() {
		if all.lineageOf(ours, o) == l {
			placed = all.of[ours].Objects.Place(o)
			break
		}
	}
	if c.Object, c.Box = placed.ID, placed.Bounds(); !placed.Kind.PlacesModel() {
		c.Title = placed.Label()
	}
	if !disputed.Empty() && len(placed.Points) == 0 {
		c.Box = placed.Map().Around(disputed)
	}
	side := func(p *world.Prefab) scene.Version {
		o, d := *placed.Object, all.piece()
		o.Prefab, o.Parent = p, 0
		d.Objects = d.Objects.With(o)
		return scene.Version{Text: editedText, Part: d}
	}
	c.Mine, c.Theirs = side(mine), side(yours)
	all.conflict(c)
	return mine
}

// mergeModel is [clashes.merge] for prefabs in one table of materials. disputed is the box about the voxels that clash.
func mergeModel(old, own, other *world.Prefab) (mine, yours *world.Prefab, disputed world.Box, clashed bool) {
	// Frames go by their places in the list or, if a side has added or removed one, by where they begin.
	var frames [versions]map[int]*world.Prefab
	keys := map[int]bool{}
	for v, p := range []*world.Prefab{old, own, other} {
		frames[v] = map[int]*world.Prefab{}
		for key, frame := range p.Frames() {
			if len(own.Later) != len(old.Later) || len(other.Later) != len(old.Later) {
				key = frame.From
			}
			alone := *frame
			alone.Later = nil
			frames[v][key], keys[key] = &alone, true
		}
	}
	var lists [2][]*world.Prefab
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		b, o, t := frames[base][key], frames[ours][key], frames[theirs][key]
		switch {
		case sameModel(b, nil, t, nil) || sameModel(o, nil, t, nil):
			t = o
		case sameModel(b, nil, o, nil):
			o = t
		case b == nil || o == nil || t == nil:
			clashed = true
		default:
			var found clashes
			canvas := o.Canvas.Union(t.Canvas)
			x, y := found.merge(nil, modelParts(b), modelParts(o), modelParts(t))
			voxels, box := mergeSculpts(b.Voxels, o.Voxels, t.Voxels)
			o, t = new(withFields(*o, x.(parts))), new(withFields(*o, y.(parts)))
			o.Voxels, t.Voxels, disputed = voxels[0], voxels[1], disputed.Union(box)
			for _, c := range found {
				if c.path[0] == "canvas" { // each made room for what it added
					o.Canvas, t.Canvas = canvas, canvas
				} else {
					clashed = true
				}
			}
		}
		lists[0], lists[1] = append(lists[0], o), append(lists[1], t)
	}
	join := func(list []*world.Prefab, or *world.Prefab) *world.Prefab {
		if list = slices.DeleteFunc(list, func(p *world.Prefab) bool { return p == nil }); len(list) == 0 {
			clashed = true
			return or
		}
		slices.SortStableFunc(list, func(a, b *world.Prefab) int { return cmp.Compare(a.From, b.From) })
		first := *list[0]
		if first.Later = list[1:]; len(slices.CompactFunc(slices.Clone(list), func(a, b *world.Prefab) bool { return a.From == b.From })) < len(list) {
			clashed = true
			return or
		}
		return &first
	}
	mine, yours = join(lists[0], own), join(lists[1], other)
	return mine, yours, disputed, clashed || !disputed.Empty()
}

// mergeSculpts returns the cells of both sides twice, as [clashes.merge] does, and the box about those that clash.
func mergeSculpts(old, own, other world.Sculpt) (merged [2]world.Sculpt, disputed world.Box) {
	merged = [2]world.Sculpt{own, own}
	for chunk := range other.DiffersFrom(old) {
		if own.SameChunk(chunk, old) {
			merged = [2]world.Sculpt{merged[0].WithChunkOf(chunk, other), merged[1].WithChunkOf(chunk, other)}
			continue
		}
		was, is := patchAt(old, chunk), patchAt(other, chunk)
		for side := range merged {
			merged[side] = withPatch(merged[side], chunk, eachBrick(patchAt(own, chunk), func(i int, o cells) cells {
				b, t := cellsAt(was, i), cellsAt(is, i)
				take := b.differ(t)
				if both := and(and(take, b.differ(o)), o.differ(t)); side == 0 && !both.Empty() {
					take, disputed = minus(take, both), disputed.Union(both.Bounds().Moved(brickCorner(chunk, i)))
				}
				return o.spliced(take, t)
			}))
		}
	}
	return merged, disputed
}
