// Package tunnel carves passages along splines that stay editable. Each function
// returns another world, for the caller to show, commit or drop. With an error,
// which can be shown as it is, or with nothing to do, it returns the one it was given.
//
// # Drawing one
//
//	w, ref, err := tunnel.Add(w, tunnel.New(world.TunnelPoint{At: at, Radius: 20})) // the first click
//	active = ref.Layer
//	w, err = tunnel.Append(w, ref, world.TunnelPoint{At: next, Radius: 20})         // each further click
//
// A point is the middle of the passage. [OnFloor] gives the one that puts the floor
// at a clicked place.
//
// # Editing one
//
//	for ref, t := range tunnel.All(w) { draw(tunnel.Sample(t, 4), t.Points) }
//
//	ref, i, ok := tunnel.PointNear(w, ray, slack)      // a handle under the cursor
//	w, err = tunnel.MovePoint(w, ref, i, to)           // each move of a drag; commit on release
//
//	ref, spot, ok := tunnel.CurveNear(w, ray, slack)   // else the curve under the cursor
//	w, err = tunnel.Insert(w, ref, spot.Before, spot.TunnelPoint)
//
// [SetRadius], [SetProfile], [SetRoughness] and [SetSeed] are for the options panel,
// with [RemovePoint], [Remove] and [Bake]. [Set] changes anything at once, and
// [Carve] does so with progress and cancellation.
//
// Only the rock near the stretches that changed is carved again, so moving a point
// or changing its radius can be done on every frame. A change to the whole of a long
// tunnel costs in step with its length. Walls depend on position and seed alone: a
// point moved away and back leaves the same voxels. All functions are safe for concurrent use.
package tunnel
