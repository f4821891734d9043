// Package world holds voxels: bricks, chunks, layers, materials, shapes, edits,
// a ray walk and streaming.
//
// Space is right-handed with Z up, in int32 voxel coordinates. Nothing that
// has been published changes: an edit returns a new [World] that shares all it
// did not touch, so any goroutine may read any World without a lock, and two
// equal pointers are two equal sets of voxels.
package world
