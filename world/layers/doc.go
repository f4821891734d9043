// Package layers changes a world's stack of layers. Each function returns another
// world, for the caller to commit as one step of history. With an error, which can
// be shown as it is, or with nothing to do, it returns the world it was given.
//
// # The layer panel
//
// Layers are named by id, and listed bottom first in World.Layers. The editor keeps
// the id of the active one; functions that make a layer return its id.
//
//	w, active = layers.Add(w, active)
//	w, err = layers.Rename(w, id, "Vault")
//	w, err = layers.Move(w, id, index)
//	w, err = layers.SetHidden(w, id, true)
//	w, err = layers.SetLocked(w, id, true)
//	w, err = layers.Solo(w, id) // and layers.EndSolo(w); Layer.Solo marks the row
//	w, active, err = layers.Duplicate(w, id)
//	w, err = layers.Delete(w, id)
//	w, active, err = layers.MergeDown(w, id)
//	w, active, err = layers.Bake(ctx, w, id, region, progress)
//
// A lock guards a layer's contents: it cannot be edited, merged, baked or deleted,
// but it can be renamed, hidden, moved and duplicated.
//
// # Where a stroke goes
//
// Before a stroke or an operation on a selection, ask [StrokeTarget]:
//
//	target, err := layers.StrokeTarget(w, active) // err: show it and do nothing
//	next := target.World.Apply(target.Index, edit)
//	history.Commit(label, next)
//	active = target.Layer // and show target.Note, if there is one
//
// After adding a tunnel or a prefab, make its layer the active one, so that the
// next stroke goes above it. [Covering] names a layer that may hide a stroke.
package layers
