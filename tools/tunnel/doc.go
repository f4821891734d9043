// Package tunnel lays and edits passages along splines. A tunnel is an object of the kind [scene.Tunnel],
// and here its points are always in the world.
//
// A point is the middle of the passage. [OnFloor] gives the one that puts the floor at a clicked place.
//
// To edit, draw each of [All], and find what is under the cursor with [PointNear] or [CurveNear].
// Then change the tunnel and its points, and pass that to [Carve].
//
// Only the rock near the stretches that changed is carved again, so moving a point or changing its radius
// can be done on every frame. A change to the whole of a long tunnel costs in step with its length.
package tunnel
