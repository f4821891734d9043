package wind

import (
	"cmp"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/crash"
	"karst/render/internal/mirror"
	"karst/world"
)

// A piece is a chunk that sways, or that something sways into. Its form depends on the world alone, so it outlasts a reset of the stream.
type piece struct {
	form  // without its words
	at    world.Pos
	block mirror.Block

	held     bool   // the mirror has the chunk, and there is a material in it that sways
	claims   uint32 // the neighbours that are wanted for its sake
	claimed  int    // by so many, itself included
	current  bool   // the form is that of the world
	outdated bool   // the chunk's own voxels have changed, so its form must not be shown meanwhile
	making   bool
	edits    int // to its own voxels
	covers   bool
	seen     bool // the eye may see it change

	blown  uint64 // the number of the air that its bricks are in; 0 if they are yet to be written
	credit float64
}

type made struct {
	form
	of    *piece
	edits int
}

// A Field keeps the pieces of a world in a mirror. It is for one goroutine.
type Field struct {
	mirror *mirror.Mirror
	wake   func()

	view   world.View
	sways  []world.Sway
	pieces map[world.Pos]*piece
	eye    world.Pos // its chunk
	asked  float64   // voxels of reach
	reach  float64   // and those that there is room for
	bytes  int64

	review  bool // something has happened that may change which pieces are wanted
	waiting []*piece
	making  int
	ready   []made
	done    chan made
	workers chan struct{}
	closed  atomic.Bool

	covering []*piece
	air      Air
	airs     uint64
	behind   bool // some pieces are not in the last air
}

// NewField starts to follow a mirror. wake is called on any goroutine when Update has more to do, and may be nil.
func NewField(m *mirror.Mirror, workers int, wake func()) *Field {
	const jobsAWorker = 16 // so that none runs dry between frames
	workers = cmp.Or(workers, max(runtime.GOMAXPROCS(0)-1, 1))
	return &Field{mirror: m, wake: wake, pieces: map[world.Pos]*piece{}, workers: make(chan struct{}, workers), done: make(chan made, workers*jobsAWorker)}
}

// Close waits for the workers, and leaves the mirror's chunks at rest.
func (f *Field) Close() {
	f.closed.Store(true)
	f.Wait()
	f.mirror.Watch(nil)
	for _, p := range f.pieces {
		f.free(p)
	}
}

// Busy reports whether Update has more to do.
func (f *Field) Busy() bool { return f.review || f.behind || f.making+len(f.waiting)+len(f.ready) > 0 }

// Wait blocks until the workers have done what they were given.
func (f *Field) Wait() {
	for ; f.making > 0; f.making-- {
		f.ready = append(f.ready, <-f.done)
	}
}

// Stats is what a field holds.
type Stats struct {
	Chunks, Bricks int
	Voxels         int // that move, roughly
	Bytes          int64
	Reach          float64 // voxels; less than was asked for if memory is short
}

// Stats returns the figures as of the last Update.
func (f *Field) Stats() Stats {
	s := Stats{Chunks: len(f.covering), Bytes: f.bytes, Reach: f.reach}
	for _, p := range f.covering {
		s.Bricks, s.Voxels = s.Bricks+int(p.job.BrickCount), s.Voxels+int(p.job.PacketCount)*(packetWords-1)
	}
	return s
}

// Update brings the pieces towards a world, between the stream's update and the mirror's Sync. watched says that the eye's rays
// have lately been given chunks. It reports whether the eye may see a difference; those that only light reaches are not worth starting again for.
func (f *Field) Update(view world.View, eye world.Pos, reach float64, watched bool) (differs bool) {
	if view.World != f.view.World {
		f.follow(view)
		watched = true
	}
	if at := world.ChunkAt(eye, 0).Pos; at != f.eye || reach != f.asked {
		if reach != f.asked {
			f.asked, f.reach = reach, reach
		}
		f.eye, f.review, watched = at, true, true
	}
	differs = f.receive()
	if f.review {
		f.review = false
		f.claim(watched)
		differs = f.choose() || differs
	}
	f.dispatch()
	return differs
}

func (f *Field) pieceAt(at world.Pos) *piece {
	if f.pieces[at] == nil {
		f.pieces[at] = &piece{at: at}
	}
	return f.pieces[at]
}

// notice is the mirror's watcher. A chunk that the store has let go of is taken to sway.
func (f *Field) notice(at world.Pos, held bool, c *world.Chunk) {
	sways := held && c == nil
	for _, b := range c.Bricks {
		if sways = mayMove(b, f.sways); sways {
			break
		}
	}
	if sways || f.pieces[at] != nil {
		p := f.pieceAt(at)
		p.held, p.covers, f.review = sways, false, true
	}
}

// follow outdates the pieces that another world may differ in.
func (f *Field) follow(view world.View) {
	old, w := f.view.World, view.World
	f.view, f.review = view, true
	everywhere, more := old == nil, false
	if everywhere || !slices.Equal(old.Materials, w.Materials) {
		sways := make([]world.Sway, len(w.Materials))
		for id, m := range w.Materials {
			sways[id] = m.Sways()
			everywhere = everywhere || id < len(f.sways) && (sways[id] != f.sways[id] || m.Clear() != old.Materials[id].Clear())
			more = more || id >= len(f.sways) && sways[id] != world.NoSway
		}
		f.sways = sways
	}
	if !everywhere {
		everywhere = f.followEdits(old)
	}
	if everywhere {
		for _, p := range f.pieces {
			p.outdate(true)
		}
		f.reach = f.asked
	}
	// The stream has had its turn, and the chunks that it put were judged by the last materials.
	if everywhere || more {
		f.mirror.Watch(f.notice)
	}
}

func (f *Field) followEdits(old *world.World) (everywhere bool) {
	changed, everywhere := f.view.World.ChangedSince(old)
	if everywhere {
		return true
	}
	var all world.Box
	for at := range changed {
		all = all.Union(world.Cube(at, 1))
		for near := range world.Cube(at.Offset(-1), 3).Positions {
			if p := f.pieces[near]; p != nil {
				p.outdate(near == at)
			}
		}
	}
	for _, p := range f.pieces {
		if (p.cloth || p.making) && !all.Empty() && all.Grow(shelterReach/world.ChunkSize+1).Contains(p.at) {
			p.outdate(false)
		}
	}
	return false
}

func (p *piece) outdate(own bool) {
	p.current, p.seen = false, true
	if own {
		p.outdated, p.edits = true, p.edits+1
	}
}

// distance is in voxels, between the middles of chunks.
func (f *Field) distance(p *piece) float64 {
	return mgl64.Vec3(p.at.Sub(f.eye).Point()).Len() * world.ChunkSize
}

// claim wants the chunks within reach that sway, and those that they sway into.
func (f *Field) claim(watched bool) {
	const itself = 1 << 13
	for _, p := range f.pieces {
		var claims uint32
		if p.held && f.distance(p) <= f.reach {
			claims = p.spills | itself
		}
		for n := int32(0); n < 27 && claims != p.claims; n++ {
			if change := int(claims>>n&1) - int(p.claims>>n&1); change != 0 {
				near := f.pieceAt(p.at.Add(world.Pos{n%3 - 1, n/3%3 - 1, n/9 - 1}))
				near.claimed, near.seen = near.claimed+change, near.seen || watched || p.seen
			}
		}
		p.claims = claims
	}
}

// keptBeyond is the voxels past the reach to which forms are kept, for an eye that goes to and fro.
const keptBeyond = 2 * world.ChunkSize

// choose shows the pieces that are wanted, lists those that are to be made, and lets go of the rest.
func (f *Field) choose() (differs bool) {
	f.waiting, f.covering = f.waiting[:0], f.covering[:0]
	for at, p := range f.pieces {
		wanted, covered := p.claimed > 0, p.covers
		if !wanted && (!p.current || f.distance(p) > f.reach+keptBeyond) && !p.making {
			f.free(p)
			if p.current = false; !p.held {
				delete(f.pieces, at)
			}
		}
		switch covers := wanted && !p.outdated && p.block != (mirror.Block{}); {
		case covers && !p.covers:
			f.mirror.Cover(at, p.block, p.air)
			p.covers = true
		case !covers && p.covers:
			f.mirror.Uncover(at)
			p.covers = false
		}
		differs = differs || p.seen && p.covers != covered
		if p.covers {
			f.covering = append(f.covering, p)
		}
		switch {
		case p.making:
		case wanted && !p.current:
			f.waiting = append(f.waiting, p)
		default:
			p.seen = false
		}
	}
	slices.SortFunc(f.waiting, func(a, b *piece) int { return cmp.Compare(f.distance(b), f.distance(a)) })
	return differs
}

func (f *Field) free(p *piece) {
	if p.covers {
		f.mirror.Uncover(p.at)
	}
	f.mirror.Free(p.block)
	f.bytes -= p.block.Bytes()
	p.block, p.covers, p.blown = mirror.Block{}, false, 0
}

// dispatch gives the workers the nearest pieces.
func (f *Field) dispatch() {
	for len(f.waiting) > 0 && f.making+len(f.ready) < cap(f.done) {
		p := f.waiting[len(f.waiting)-1]
		f.waiting, f.making = f.waiting[:len(f.waiting)-1], f.making+1
		p.making, p.current = true, true
		view, sways, result := f.view, f.sways, made{of: p, edits: p.edits}
		crash.Go(func() {
			f.workers <- struct{}{}
			if !f.closed.Load() {
				result.form = newForm(view, sways, p.at)
			}
			<-f.workers
			f.done <- result
			if f.wake != nil {
				f.wake()
			}
		})
	}
}

// mostShare is that of the pool which pieces may take. Past it the reach falls by steps of lessReach.
const mostShare, lessReach = 0.4, 0.85

// receive stores the forms that are ready, as far as the frame's uploads allow.
func (f *Field) receive() (differs bool) {
	for ; len(f.done) > 0; f.making-- {
		f.ready = append(f.ready, <-f.done)
	}
	shrunk := false
	for len(f.ready) > 0 && !f.mirror.Crowded() {
		m, p := f.ready[0], f.ready[0].of
		f.ready[0], f.ready = made{}, f.ready[1:]
		if p.making, f.review = false, true; m.edits != p.edits {
			continue
		}
		differs = differs || p.seen && p.covers
		f.free(p)
		words := m.words
		p.form, p.words, p.outdated = m.form, nil, false
		if words == nil {
			continue
		}
		if float64(f.bytes+4*int64(len(words))) <= mostShare*float64(f.mirror.Stats().BudgetBytes) {
			p.block = f.mirror.Store(words)
		}
		f.bytes += p.block.Bytes()
		if p.block == (mirror.Block{}) {
			// With no reach left nothing is wanted, so this always ends.
			if p.current = false; !shrunk {
				f.reach, shrunk = lessReach*f.reach-1, true
			}
		}
	}
	return differs
}
