package world

import (
	"cmp"
	"slices"
	"time"
)

// DefaultDetail is the distance to which a generated world is shown in full, in
// voxels: 100 m. Each doubling of the distance takes one level off.
const DefaultDetail = 1000

// fullDetail is a distance beyond the window: a world with no generator is shown in full, if it fits.
const fullDetail = 2 * WindowChunks * ChunkSize << MaxStreamLevel

// leastDetail is where pressure stops lowering detail, in voxels.
const leastDetail = 16

// StreamOptions configures a [Stream]. The zero value works.
type StreamOptions struct {
	Workers int    // zero: by the number of cores
	Wake    func() // called from a worker when Update has something to do
}

// A Stream keeps a [Sink] filled with the part of a world that rays reach, at a
// level of detail that falls with distance from the eye.
//
// It is a lazily split octree of places. A place is split, or its chunk made,
// only when a ray wants it, so buried rock is never generated. Until then a
// coarser chunk stands in for it. A Stream is for one goroutine.
type Stream[P any] struct {
	sink      Sink[P]
	loader    *loader[P]
	world     *World      // on show
	preview   *preview[P] // of the next, if its generators differ
	eye       Pos
	shells    int // in use
	allShells int // that the world on show takes
	windows   windows
	roots     [8]*place // of all space
	changes   Changes

	detail, wantedDetail float64 // voxels
	sweep                []*place
	sweptFrom            Pos
	resweep              bool
	resident, merging    int
	refused, starved     bool
}

// Changes is what one [Stream.Update] did to the sink.
type Changes struct {
	Edited   Box // around the chunks that edits replaced
	Streamed int // chunks that arrived for any other reason
}

// NewStream starts the workers of a stream. Close stops them.
func NewStream[P any](store *Store, sink Sink[P], o StreamOptions) *Stream[P] {
	s := &Stream[P]{sink: sink, loader: newLoader(store, sink, o)}
	s.plantRoots()
	return s
}

func (s *Stream[P]) plantRoots() {
	for i := range s.roots {
		s.roots[i] = &place{key: rootKey(i, topLevel), untouched: true}
	}
}

// Close stops the workers and waits for them.
func (s *Stream[P]) Close() { s.loader.close() }

// Reset empties the sink, for a world that is not an edit of the last.
func (s *Stream[P]) Reset() {
	for _, root := range s.roots {
		s.discard(root)
	}
	s.plantRoots()
	s.dropPreview()
	s.world, s.windows, s.shells, s.detail, s.wantedDetail, s.starved = nil, windows{}, 0, 0, 0, false
}

// Pace bounds the time that one [Stream.Update] takes.
type Pace struct {
	Edits time.Duration // for edited chunks, which are made at once, nearest first; the rest go to workers
	Other time.Duration // for everything else; what does not fit waits for the next call
	// AllCores lets the workers have every core until the next call. Otherwise they leave some for a moving picture.
	AllCores bool
}

// Update brings the sink towards world w as seen from eye. wanted is where rays
// entered a place and found it wanting. It returns those it had no time for.
func (s *Stream[P]) Update(w *World, eye Pos, wanted []ChunkKey, pace Pace) (Changes, []ChunkKey) {
	s.eye, s.changes = eye, Changes{}
	defer s.loader.dispatch(pace.AllCores)
	s.advance(w, pace.Edits)
	start := time.Now()
	// Each of the three takes at least one step, and may use what those before it left.
	within := func(tenths time.Duration) bool { return time.Since(start) < pace.Other/10*tenths }
	for more := true; more && !s.sink.Busy(); more = within(5) {
		j := s.loader.finished()
		if j == nil {
			break
		}
		s.deliver(j)
	}
	if s.preview != nil {
		if s.preview.waiting > 0 {
			return s.changes, wanted[:0] // the picture they were for is about to go
		}
		old := s.world
		s.endPreview()
		s.follow(old, pace.Edits, true)
		s.allShells = s.world.Shells()
		s.advance(w, pace.Edits)
	}
	s.want(ChunkAt(eye, 0))
	for more := true; more && len(wanted) > 0; more = within(8) {
		s.want(wanted[len(wanted)-1])
		wanted = wanted[:len(wanted)-1]
	}
	for s.recut() && within(10) {
	}
	return s.changes, wanted
}

// advance makes w the world on show, unless it must wait for a preview.
func (s *Stream[P]) advance(w *World, patience time.Duration) {
	old := s.world
	if s.preview == nil && !s.beginPreview(w) {
		s.world = w
	}
	if old == nil || old != s.world && !sameGenerators(old, s.world) {
		s.allShells = s.world.Shells()
	}
	s.aimDetail()
	s.fitShells()
	s.recentre()
	if old != nil && old != s.world {
		s.follow(old, patience, false)
	}
}

func (s *Stream[P]) want(key ChunkKey) {
	n := s.descend(key)
	// Two levels too coarse is a sixty-fourth of the work, and gives a first picture.
	if n != nil && n.job == nil && n.needsLoad() && (!s.tooCoarse(n.key.Level-2, n.key, 1) || key == n.key && n.children != nil) {
		s.enqueue(n, false)
	}
}

// Wait blocks until the workers have finished a batch of chunks, or all that they were given.
func (s *Stream[P]) Wait() { s.loader.wait() }

// StreamStats is the state of a [Stream].
type StreamStats struct {
	Resident, Queued int
	Detail           float64 // voxels of full detail
	Reduced          bool    // the sink's budget has lowered Detail
	Starved          bool    // and there is no room even at the least detail
	Outdated         bool    // the sink shows other generators than the world has, until their preview is ready
	Settled          bool    // Update has nothing left to do
}

// Stats returns the state as of the last call.
func (s *Stream[P]) Stats() StreamStats {
	queued := s.loader.outstanding()
	return StreamStats{
		Resident: s.resident, Queued: queued, Detail: s.detail, Reduced: s.detail < s.wantedDetail, Starved: s.starved,
		Outdated: s.preview != nil, Settled: queued == 0 && s.preview == nil && len(s.sweep) == 0 && !s.resweep && !s.refused,
	}
}

func (s *Stream[P]) aimDetail() {
	wanted := float64(fullDetail)
	if s.world.Generated() {
		wanted = DefaultDetail
	}
	if wanted != s.wantedDetail {
		s.detail, s.wantedDetail, s.resweep = wanted, wanted, true
	}
}

// fewChunks is how many changed chunks are made even where no ray has been:
// a stroke may open rock that was buried, and must show in the next frame.
const fewChunks = 256

// follow reloads what differs between old and the current world. If previewed, the generators have been seen to.
func (s *Stream[P]) follow(old *World, patience time.Duration, previewed bool) {
	start := time.Now()
	changed, everywhere := s.world.ChangedSince(old)
	if everywhere = everywhere && !previewed; everywhere || !sameGlow(old.Materials, s.world.Materials) {
		for _, root := range s.roots {
			s.refreshAll(root)
		}
		if everywhere {
			return
		}
	}
	chunks := slices.Collect(changed)
	var reload []*place
	seen := map[*place]bool{}
	for _, chunk := range chunks {
		if n := s.invalidate(ChunkKey{Pos: chunk}, len(chunks) <= fewChunks); n != nil && !seen[n] {
			seen[n], reload = true, append(reload, n)
		}
	}
	slices.SortFunc(reload, func(a, b *place) int { return cmp.Compare(s.distance(a.key), s.distance(b.key)) })
	for _, n := range reload {
		switch {
		case n.dead || !n.needsLoad():
		case n.key.Level == 0 && time.Since(start) < patience:
			j := s.newJob(n, true)
			s.loader.run(j)
			s.deliver(j)
		default:
			s.enqueue(n, true)
		}
	}
}

// sameGlow reports whether the same materials emit and the same are clear, since sinks
// list the faces of the one and mark the bricks of the other. Materials that only one table has come with edits of their own.
func sameGlow(a, b Materials) bool {
	for i := range min(len(a), len(b)) {
		if a[i].Glows() != b[i].Glows() || a[i].Clear() != b[i].Clear() {
			return false
		}
	}
	return true
}

func (s *Stream[P]) newJob(n *place, edit bool) *job[P] {
	if n.job != nil {
		n.job.superseded.Store(true)
	}
	n.issued++
	n.job = &ticket{serial: n.issued}
	// Near and coarse come first: they cover the most of the picture.
	urgency := s.distance(n.key) / float64(int(1)<<n.key.Level)
	if edit {
		urgency = -1 / (1 + urgency)
	}
	return &job[P]{ticket: n.job, place: n, key: n.key, world: s.world, edit: edit, urgency: urgency}
}

func (s *Stream[P]) enqueue(n *place, edit bool) { s.loader.add(s.newJob(n, edit)) }

// deliver hands a finished job to the sink. One that a later edit has outdated
// is still shown if it is the newest so far, or a long stroke would show nothing.
func (s *Stream[P]) deliver(j *job[P]) {
	n := j.place
	if n == nil {
		if p := s.preview; p != nil && p.jobs[j.key] == j {
			p.waiting--
		}
		return
	}
	current := n.job == j.ticket
	if current {
		n.job = nil
		s.endMerge(n)
	}
	if n.dead || n.untouched || !j.made || j.serial < n.delivered {
		return
	}
	stored := j.air || s.sink.Put(n.key, j.parcel)
	if !stored || j.air {
		s.unload(n)
	}
	s.refused = s.refused || !stored
	if stored {
		if !j.air && !n.held {
			s.resident++
		}
		n.loaded, n.held, n.stale, n.delivered = true, !j.air, !current, j.serial
	}
	if j.edit {
		s.changes.Edited = s.changes.Edited.Union(n.key.Box())
	} else {
		s.changes.Streamed++
	}
	if n.children != nil && current && !s.staysSplit(n) {
		s.collapse(n)
	}
	s.present(n)
}
