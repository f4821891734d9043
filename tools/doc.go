// Package tools turns gestures into new documents and worlds. Nothing in it changes either:
// each call returns another, which the caller shows, commits or drops. It places and scatters
// prefabs; objects, brushes, selections and tunnels are in the packages beneath it.
//
// A [world.Placement] is mirrored, scaled and turned about its prefab's origin, which is the
// lowest corner of voxel 0,0,0, and that point is moved to At. A Scale of zero counts as 1.
// A ghost is a real placement in a document that is never committed:
//
//	ghost := tools.SnapToSurface(held, hit, true) // hit is picked in base, without the ghost
//	scratch, err := objects.Add(base, scene.NewPrefab(ghost)).Do(ctx, nil)
//
// Turned and scaled voxels are cached, so a placement that only moves is not
// resampled. All functions are safe for concurrent use.
package tools
