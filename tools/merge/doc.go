// Package merge compares and merges versions of a document.
//
// [Diff] says what differs between two. [Merge] joins two that come from one base, and leaves in the result a
// [scene.Conflict] for each thing that they changed in different ways, which [Resolve] settles. [BringRegion] and
// [BringObjects] copy a part of one version into another.
//
// Objects go by their ids. Layers and materials have numbers that two sides give to different things, so they
// are matched by their contents. The cost follows the chunks and the objects that the documents do not share.
//
// Each function that changes a document returns the one that it was given if it fails, or if there is nothing to do.
// progress may be nil. It is told the share done, from any goroutine but one call at a time.
//
// # How it works
//
// A thing is taken apart into its properties by reflection, and one walk compares, merges and resolves them all. A new field
// merges with no code, and fields_test.go fails if it does not.
//
// Our layers and materials keep their numbers, so only the chunks that theirs changed are read. Voxels merge in each layer, and then as the
// stack shows them, which has the last word. For that comparison all three versions get the merged generators, order and visibility,
// so those never conflict with strokes.
//
// A conflict holds a small document for each side, with its own materials, so it outlasts any later edit.
package merge
