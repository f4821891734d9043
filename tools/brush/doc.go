// Package brush sculpts and paints. Nothing in it changes a world: each call
// gives another, which the editor shows, commits or drops. When no finished
// voxel changed, that is the very world it was given.
//
// # Where it works
//
// Every call takes a [Target]: the view, the layer, a [Mirror] and [Masks].
//
//	target := brush.Target{View: view, Layer: brush.TopLayer} // or a layer's index
//	target.Masks.Clip = cutaway                              // the part that is shown; nil for all
//
// # Strokes
//
// Start from [Default]. [Op.Offers] and [Form.Offers] say which controls to show.
//
//	stroke, err := brush.NewStroke(target, b)       // the button goes down; err is fit to show
//	changed, err := stroke.To(ctx, cell, nil)       // each move; pick against stroke.Start()
//	changed, err = stroke.Hold(ctx, nil)            // about ten times a second while still, if b.Op.Builds()
//	stroke.Lift()                                   // the cursor left the surface
//	show(stroke.World())
//	history.Commit(stroke.Label(), stroke.World())  // the button comes up
//
// The cell is the picked voxel, or for [Add] the air before its face. Set
// Brush.Axis to the picked normal to stand a cylinder or cone on the surface, and
// change Brush.Seed between strokes for fresh rock. The eyedropper is [world.View.At].
//
// The operations of [CaveOps] are strokes too. They add their own materials to the world, unless [Cave.Beds] names others.
//
// # One-off edits
//
// [Line], [FillBox], [Flood] and [Face.Extrude] return a [Result] to commit.
// To preview a drag, call again with the same Target and show the newest result.
//
//	face, err := brush.FindFace(ctx, view, hit.Cell, hit.Normal, sameMaterial) // the button goes down
//	result, err := face.Extrude(ctx, target, n, nil)                          // each move
//
// # Dig as you fly
//
//	bore, err := brush.NewBore(target, brush.DefaultTunnel())
//	changed, err := bore.To(ctx, eye, direction, nil) // each frame while the button is down
//	history.Commit(bore.Label(), bore.World())
//
// An eye that moves along [Course] stays at [Tunnel.EyeHeight] above the floor.
//
// # Slow calls
//
// Calls use all cores and may run on any goroutine, one at a time for one stroke
// or bore; read World between calls. A call that fails or is cancelled leaves the
// stroke as it was, and may be made again. [Progress] may be nil.
package brush
