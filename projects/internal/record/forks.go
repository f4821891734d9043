package record

import (
	"cmp"
	"math/bits"

	"karst/scene"
)

// A step's objects are a tree of forks, each of which parts them by the next three bits of their ids, lowest
// first. Two steps share every branch in which nothing differs, so writing and reading follow the change.
const (
	forkBits = 3
	forkWays = 1 << forkBits
	maxForks = (64 + forkBits - 1) / forkBits // above one object
)

func wayOf(id scene.ID, depth int) int { return int(id >> (depth * forkBits) % forkWays) }

// An objectChange gives an id an object, or none.
type objectChange struct {
	id          scene.ID
	was, object *scene.Object
}

// objects returns the top of a set's tree, or nil if it is empty.
func (l *Ledger) objects(all scene.Objects, previous *step) *record {
	var changes []objectChange
	for was, is := range all.ChangedSince(previous.document.Objects) {
		changes = append(changes, objectChange{cmp.Or(is, was).ID, was, is})
	}
	return l.changedBranch(previous.part(objectsRef), changes, 0)
}

// changedBranch takes and returns a fork, an object or nil.
func (l *Ledger) changedBranch(old *record, changes []objectChange, depth int) *record {
	if len(changes) == 0 {
		return old
	}
	var below [forkWays]*record
	alone := len(changes) == 1
	switch {
	case old == nil:
	case old.Kind == kindObject:
		id := scene.ID(read(old.Row).fixed())
		below[wayOf(id, depth)], alone = old, alone && changes[0].id == id
	default:
		below, alone = spread(read(old.Row).byte(), old.refs), false
	}
	if alone && changes[0].object == nil {
		return nil
	} else if alone {
		return l.object(changes[0].object, changes[0].was)
	}
	var parted [forkWays][]objectChange
	for _, c := range changes {
		way := wayOf(c.id, depth)
		parted[way] = append(parted[way], c)
	}
	var w writer
	var taken byte
	for way := range below {
		if r := l.changedBranch(below[way], parted[way], depth+1); r != nil {
			taken |= 1 << way
			w.ref(r)
		}
	}
	switch {
	case len(w.refs) == 0:
		return nil
	case len(w.refs) == 1 && w.refs[0].Kind == kindObject:
		return w.refs[0]
	}
	w.bytes(taken)
	return l.put(kindFork, &w)
}

// spread gives each way of a fork its reference. There is one for each bit of taken.
func spread[T any](taken byte, refs []T) (ways [forkWays]T) {
	for way := range ways {
		if taken>>way&1 != 0 {
			ways[way], refs = refs[0], refs[1:]
		}
	}
	return ways
}

// A spot is a place in the tree: that of the ids that end in some bits.
type spot struct {
	depth int
	bits  scene.ID
}

func (s spot) holds(id scene.ID) bool { return id&(1<<(s.depth*forkBits)-1) == s.bits }

func (s spot) down(way int) spot {
	return spot{s.depth + 1, s.bits | scene.ID(way)<<(s.depth*forkBits)}
}

// A storedBranch is a fork, an object or nothing.
type storedBranch struct {
	ways   [forkWays]int64 // an object is on the way that it would take
	object *scene.Object
	isFork bool
}

// branchAt reads a branch. One that is lost, or that does not belong at the spot, is nothing.
func (l *loader) branchAt(id int64, at spot) (b storedBranch) {
	if id == 0 {
		return b
	}
	row := l.rows[id]
	if row.Kind != kindFork {
		var from reader
		if o := decode(l, &from, id, kindObject, l.object); !from.failed && at.holds(o.ID) {
			b.object, b.ways[wayOf(o.ID, at.depth)] = o, id
		}
		l.Objects = l.Objects || b.object == nil
		return b
	}
	// A fork has one spot, so that a few which refer to each other many times over cannot make a vast tree.
	first, found := l.forks[id]
	r := read(row)
	taken := r.byte()
	if found && first != at || at.depth >= maxForks || r.failed || len(r.body) > 0 || len(r.refs) != bits.OnesCount8(taken) {
		l.Objects = true
		return b
	}
	l.forks[id] = at
	return storedBranch{ways: spread(taken, r.refs), isFork: true}
}

// changeObjects does to a set what turns one branch into another.
func (l *loader) changeObjects(objects *scene.Objects, from, to int64, at spot) {
	if from == to {
		return
	}
	was, is := l.branchAt(from, at), l.branchAt(to, at)
	if was.isFork || is.isFork {
		for way := range forkWays {
			l.changeObjects(objects, was.ways[way], is.ways[way], at.down(way))
		}
		return
	}
	if was.object != nil && (is.object == nil || is.object.ID != was.object.ID) {
		*objects = objects.Without(was.object.ID)
	}
	if is.object != nil {
		*objects = objects.With(*is.object)
	}
}
