// Package selection chooses voxels, and deletes, fills, copies and moves them.
// Nothing in it changes a world or a set: each call returns another, and with an
// error it returns the one it was given. Errors can be shown as they are.
//
// # Selecting
//
// The editor holds one [Set], and tints [Set.Sculpt]. Every way to select gives
// a shape, which [Set.Combine] joins to the set by the user's [Mode]:
//
//	sel, err = sel.Combine(selection.Replace, box)          // each move of a dragged box
//	sel, err = atPress.Combine(selection.Subtract, box)     // the same, with a modifier key
//	sel, err = sel.Combine(selection.Add, brush.Dab(cell))  // each move of a brush
//
//	found, err := selection.ByMaterial(ctx, view, region, id, progress)
//	found, cut, err := selection.Connected(ctx, view, cell, within, sameMaterial, progress)
//	sel, err = sel.Combine(mode, found)
//
//	sel, err = sel.Grow(ctx, 1, progress) // or Shrink
//
// A box or a brush selects air as well as rock. [Solid] keeps the rock alone.
//
// # Changing the world
//
// [Delete], [Fill] and [Hollow] read the finished world and write to one
// sculpt layer. Get it from karst/world/layers, and commit the result:
//
//	target, err := layers.StrokeTarget(w, active)
//	view := world.View{World: target.World, Store: store}
//	next, err := selection.Hollow(ctx, view, target.Layer, sel, 3, progress)
//	history.Commit("Hollow", next)
//
// Layers above that one stay as they are. With an active id of 0 there are none.
//
// # Moving, pasting and duplicating
//
// [Lift], [Duplicate] and [Paste] each give a [Floating] piece. The editor keeps
// its pose, a [world.Placement] whose At is the piece's middle, and changes it
// from a gizmo, typed numbers or tools.Turned:
//
//	clip, err := selection.Copy(ctx, view, sel, progress) // keep it; it pastes into any world
//	piece, err := selection.Paste(target.World, target.Layer, clip)
//	pose := piece.Pose()
//
//	next, sel, err := piece.Commit(ctx, pose) // whenever the pose changes; show it, and keep it on Enter
//	box := piece.Bounds(pose)                 // to outline
//
// Pick against [Floating.Base] to put the piece under the cursor. A piece belongs
// to the world it was made from: commit or drop it before any other edit.
//
// Whatever takes a context can be slow, and belongs off the UI thread if the set
// is large. A [Progress] may be nil. All functions are safe for concurrent use.
package selection
