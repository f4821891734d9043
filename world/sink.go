package world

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
	// Show says what stands in a place of a shell, in place of all that was shown within it.
	// The place is no finer than the shell's base. One above its top has no voxels, and may reach out of the window.
	Show(shell Shell, place ChunkKey, s Showing)
	// Recentre moves a window's lowest corner, given in chunks of its top level. What comes into it is air until shown.
	Recentre(shell Shell, corner Pos)
	// Busy reports that the sink has taken enough for this frame.
	Busy() bool
	// Fullness is the share of the sink's room in use, 0 to 1.
	Fullness() float64
}
