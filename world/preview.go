package world

import "slices"

// previewDetail is the share of a stream's detail that a preview has: three levels coarser, and about a twentieth of the chunks.
const previewDetail = 1.0 / 8

// previewUrgency is ahead of every other job.
const previewUrgency = -2

// A preview is a coarse version of a world whose generators differ from those on
// show. The old picture stays until all of it is made, so the view never has holes.
// Worlds that come meanwhile are skipped, so a drag shows as fast as the workers can go.
type preview[P any] struct {
	world   *World
	region  Box                  // where the generators may differ
	jobs    map[ChunkKey]*job[P] // the places in view, and their ancestors
	split   map[ChunkKey]bool
	waiting int
}

// generators returns those of the visible layers, bottom first.
func (w *World) generators() (list []Generator) {
	for _, l := range w.Layers {
		if !l.Hidden && l.Generator != nil {
			list = append(list, l.Generator)
		}
	}
	return list
}

func sameGenerators(a, b *World) bool { return slices.Equal(a.generators(), b.generators()) }

// regenerated returns a box around what the generators of two worlds may make differently.
func regenerated(a, b *World) (region Box) {
	now, then := a.generators(), b.generators()
	// With none new or gone, layers were reordered, and any generator may meet its neighbours differently.
	changed := slices.DeleteFunc(slices.Concat(now, then), func(g Generator) bool { return slices.Contains(now, g) && slices.Contains(then, g) })
	if len(changed) == 0 || !slices.Equal(without(now, changed), without(then, changed)) {
		return Everywhere
	}
	for _, g := range changed {
		within, bounded := Extent(g)
		if !bounded {
			return Everywhere
		}
		region = region.Union(within)
	}
	return region
}

func without(all, some []Generator) []Generator {
	return slices.DeleteFunc(slices.Clone(all), func(g Generator) bool { return slices.Contains(some, g) })
}

// beginPreview starts one if w has other generators than the world on show, and reports whether it did.
func (s *Stream[P]) beginPreview(w *World) bool {
	old := s.world
	// The old picture cannot stay if it has materials that the new world lacks.
	if old == nil || old == w || !old.Generated() || !w.Generated() || len(w.Materials) < len(old.Materials) {
		return false
	}
	if _, everywhere := w.ChangedSince(old); !everywhere {
		return false
	}
	s.preview = &preview[P]{world: w, region: regenerated(w, old), jobs: map[ChunkKey]*job[P]{}, split: map[ChunkKey]bool{}}
	for _, root := range s.roots {
		s.plan(root.key, root)
	}
	return true
}

// inView reports whether rays may have been in a place. They cross open air without a report.
func (n *place) inView() bool {
	if n.children != nil {
		for i := range n.children {
			if n.children[i].inView() {
				return true
			}
		}
		return false
	}
	return n.untouched || n.loaded || n.job != nil
}

// plan orders the preview's chunks within key. shown is the place on show there, or the leaf around it.
func (s *Stream[P]) plan(key ChunkKey, shown *place) {
	p := s.preview
	shows := key.Level <= Shell(s.shells-1).Top()
	if !p.region.Overlaps(key.Box()) || !s.windows.reach().Overlaps(key.Box()) || !shown.inView() || shows && !p.world.touches(key) {
		return
	}
	if shows {
		j := &job[P]{ticket: new(ticket), key: key, world: p.world, edit: true, urgency: previewUrgency}
		p.jobs[key] = j
		p.waiting++
		s.loader.add(j)
	}

	// A place much larger than the change is split, so that the rest of it keeps its detail.
	size := p.region.Size()
	large := ChunkSize<<key.Level > max(size[0], size[1], size[2]) && s.tooCoarse(key.Level, key, 1)
	if p.split[key] = (shown.children != nil || shown.untouched) && (large || s.tooCoarse(key.Level, key, previewDetail) || s.windows.tooWide(key)); p.split[key] {
		for i := range 8 {
			within := shown
			if shown.children != nil {
				within = &shown.children[i]
			}
			s.plan(key.Child(i), within)
		}
	}
}

// endPreview puts a finished preview on show, all in one frame.
func (s *Stream[P]) endPreview() {
	p := s.preview
	s.preview, s.world, s.resweep = nil, p.world, true
	// Clearing first leaves the sink room for what comes.
	for _, root := range s.roots {
		s.clear(root, p)
	}
	for _, root := range s.roots {
		if p.region.Overlaps(root.key.Box()) {
			s.install(root, p)
			s.present(root)
		}
	}
}

func (s *Stream[P]) clear(n *place, p *preview[P]) {
	if !p.region.Overlaps(n.key.Box()) {
		return
	}
	s.cancel(n)
	s.unload(n)
	n.issued++
	n.delivered = n.issued // a chunk of the old world that is still on its way must not be shown
	if !p.split[n.key] {
		s.collapse(n)
	}
	if n.children != nil {
		for i := range n.children {
			s.clear(&n.children[i], p)
		}
	}
}

func (s *Stream[P]) install(n *place, p *preview[P]) {
	if !p.region.Overlaps(n.key.Box()) {
		return
	}
	n.untouched = s.untouched(n.key)
	if j := p.jobs[n.key]; j != nil {
		if j.air || s.sink.Put(n.key, j.parcel) {
			if n.loaded, n.held = true, !j.air; n.held {
				s.resident++
			}
		} else {
			s.refused = true
		}
	}
	if !p.split[n.key] {
		s.changes.Edited = s.changes.Edited.Union(n.key.Box().Intersect(s.windows.reach()))
		if !n.untouched && s.windows.tooWide(n.key) {
			s.split(n)
		}
		return
	}
	if n.children == nil {
		n.children = new([8]place)
		for i := range n.children {
			n.children[i] = place{key: n.key.Child(i), parent: n, untouched: s.untouched(n.key.Child(i))}
		}
	}
	for i := range n.children {
		s.install(&n.children[i], p)
	}
}

func (s *Stream[P]) dropPreview() {
	if s.preview != nil {
		for _, j := range s.preview.jobs {
			j.superseded.Store(true)
		}
		s.preview = nil
	}
}
