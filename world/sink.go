package world

// MaxStreamLevel is the coarsest level that is streamed: chunks 4,096 voxels wide.
const MaxStreamLevel = 6

// WindowChunks is the edge, in chunks of MaxStreamLevel, of the cube about the
// eye that is streamed: 65,536 voxels.
const WindowChunks = 16

// A Showing is what stands in one place of the streamed world.
type Showing struct {
	// Source is the chunk that was Put, of the place's level or coarser. It
	// means nothing unless Content is Voxels.
	Source  ChunkKey
	Content Content
	// Wanted says that there is better to be had: a ray that enters the place
	// should be reported to [Stream.Update].
	Wanted bool
}

// Content is the kind of a [Showing].
type Content uint8

// The kinds of content.
const (
	Nothing Content = iota // air
	Unknown                // not made yet; it stops rays, so that no light leaks in
	Voxels
)

// A Sink holds the chunks of a [Stream], as the GPU's mirror does. P is a chunk
// in the sink's own form. Only Prepare is called from other goroutines.
type Sink[P any] interface {
	Prepare(c *Chunk, t Materials) P
	// Put stores or replaces a chunk, and reports whether there was room. If
	// not, what it held before is still there.
	Put(key ChunkKey, p P) bool
	Drop(key ChunkKey)
	// Show says what stands in a place, in place of all that was shown within it.
	Show(place ChunkKey, s Showing)
	// Recentre moves the window's lowest corner, given in chunks of MaxStreamLevel.
	Recentre(corner Pos)
	// Busy reports that the sink has taken enough for this frame.
	Busy() bool
	// Fullness is the share of the sink's room in use, 0 to 1.
	Fullness() float64
}
