// Package tunnel carves passages along splines that stay editable. [Carve] and [Bake]
// return another world, for the caller to show, commit or drop. With an error, which can
// be shown as it is, or with nothing to do, they return the one they were given.
//
// A point is the middle of the passage. [OnFloor] gives the one that puts the floor
// at a clicked place.
//
// To edit, draw each of [All] by [Sample], and find what is under the cursor with [PointNear]
// or [CurveNear]. Then change a copy of the tunnel and its points, and pass that to [Carve].
//
// Only the rock near the stretches that changed is carved again, so moving a point
// or changing its radius can be done on every frame. A change to the whole of a long
// tunnel costs in step with its length. Walls depend on position and seed alone: a
// point moved away and back leaves the same voxels. All functions are safe for concurrent use.
package tunnel
