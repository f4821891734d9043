package record

import (
	"cmp"
	"math"
	"slices"

	"karst/scene"
	"karst/world"
)

// maxEdits is how many records of voxels may lie beneath one.
const maxEdits = 4096

// prefab takes the prefab that the same object had a step before, which may be nil, so that an edit costs what it changed.
func (l *Ledger) prefab(p, was *world.Prefab) *record {
	if r := l.known[p]; r != nil {
		return r
	}
	encode := func(w *writer, frame *world.Prefab) {
		var before world.Sculpt
		if was != nil {
			before = was.Frame(was.IndexAt(frame.From)).Voxels
		}
		w.text(frame.Name)
		w.text(l.link(w, frame.Source))
		w.number(frame.ID)
		w.pos(frame.Canvas.Min)
		w.pos(frame.Canvas.Max)
		w.signed(int64(frame.From))
		w.ref(l.voxels(frame.Voxels, before, cmp.Or(frame.ID, p.ID)))
	}
	var w writer
	if encode(&w, p); len(p.Later) > 0 {
		w.ref(list(l, kindFrames, p.Later, encode))
	}
	if p.Edited {
		w.flags(p.Edited)
	}
	return l.remember(p, l.put(kindPrefab, &w))
}

// voxels returns the record of a model's voxels: as changes to those before, until such changes outnumber its chunks.
func (l *Ledger) voxels(s, before world.Sculpt, model uint64) *record {
	if r := l.known[s]; r != nil {
		return r
	}
	var w writer
	if base := l.known[before]; base != nil && worthEditing(s, before, base) {
		w.ref(base)
	} else {
		before = world.Sculpt{}
	}
	r := l.put(kindVoxels, &w)
	r.parts = l.diff(kindPart, r.ID, model, before, s, nil)
	return l.remember(s, r)
}

func worthEditing(s, before world.Sculpt, base *record) bool {
	changes, edits := 0, 1
	for range s.ChangedSince(before) {
		changes++
	}
	for ; len(base.refs) > 0; base = base.refs[0] {
		changes, edits = changes+len(base.parts), edits+1
	}
	for range s.Chunks() {
		if changes--; changes < 0 {
			return edits <= maxEdits
		}
	}
	return false
}

type storedVoxels struct {
	sculpt world.Sculpt
	edits  int
	lost   bool // it lacks a chunk
}

// voxels returns those that are from's next reference, which is depth records down. They share what they can with near, which may be empty.
func (l *loader) voxels(from *reader, depth int, near world.Sculpt) storedVoxels {
	id := from.ref()
	return decode(l, from, id, kindVoxels, func(r *reader) (v storedVoxels) {
		if len(r.refs) > 0 && r.refs[0] < id && depth < maxEdits {
			v = l.voxels(r, depth+1, near)
			v.edits++
		}
		if v.edits > maxEdits {
			r.fail()
		}
		if v = l.withParts(v, id); v.edits == 0 {
			v.sculpt = sharing(v.sculpt, near)
		}
		return v
	})
}

func (l *loader) withParts(v storedVoxels, owner int64) storedVoxels {
	for _, part := range l.parts[owner] {
		var ok bool
		v.sculpt, ok, _ = l.patched(v.sculpt, part)
		v.lost = v.lost || !ok
	}
	return v
}

// prefab returns the one that is from's next reference.
func (l *loader) prefab(from *reader) *world.Prefab {
	id := from.ref()
	return decode(l, from, id, kindPrefab, func(r *reader) *world.Prefab {
		if l.old != nil {
			return l.holding(&world.Prefab{Name: r.text(), Source: l.source(r.text())}, l.withParts(storedVoxels{}, id))
		}
		p := l.frame(r)
		if len(r.refs) > 0 {
			p.Later = rising(l, l.frames.read(l, r, p.ID), p.From, func(frame *world.Prefab) int { return frame.From })
		}
		if len(r.body) > 0 {
			r.flags(&p.Edited)
		}
		return p
	})
}

func (l *loader) frame(r *reader) *world.Prefab {
	p := &world.Prefab{Name: r.text(), Source: l.source(r.text()), ID: r.number(math.MaxUint64), Canvas: world.Box{Min: r.pos(), Max: r.pos()}}
	p.From = l.frameNumber(r.signed())
	if !p.Canvas.Empty() && p.Canvas.Intersect(world.Everywhere) != p.Canvas {
		p.Canvas = world.Box{}
		l.Mended++
	}
	return l.holding(p, l.voxels(r, 0, world.Sculpt{}))
}

func (l *loader) holding(p *world.Prefab, v storedVoxels) *world.Prefab {
	if p.Voxels = v.sculpt; v.lost && !slices.Contains(l.Prefabs, p.Name) {
		l.Prefabs = append(l.Prefabs, p.Name)
	}
	return p
}

// frameNumber returns the nearest frame that an animation can have.
func (l *loader) frameNumber(n int64) int {
	frame := min(max(n, 0), scene.MaxFrames-1)
	if frame != n {
		l.Mended++
	}
	return int(frame)
}

// rising returns items without those whose frame is not after the one before.
func rising[T any](l *loader, items []T, after int, frameOf func(T) int) []T {
	var kept []T
	for i, item := range items {
		frame := frameOf(item)
		if frame <= after && kept == nil {
			kept = append([]T{}, items[:i]...)
			l.Mended++
		} else if frame > after && kept != nil {
			kept = append(kept, item)
		}
		after = max(after, frame)
	}
	if kept == nil {
		return items
	}
	return kept
}
