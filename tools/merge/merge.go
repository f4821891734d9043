package merge

import (
	"context"
	"errors"

	"karst/scene"
	"karst/world"
)

// Merge returns ours with what theirs has changed since base. Where the two differ it has ours, and a new conflict among its Conflicts.
// It merges every variant, and ours stays the current one.
func Merge(ctx context.Context, base, ours, theirs *scene.Document, progress func(done float64)) (*scene.Document, error) {
	return ours, errors.ErrUnsupported
}

// A Side is a way to resolve a conflict.
type Side int

// The sides.
const (
	Mine Side = iota
	Theirs
	AsItIs // whatever the document has there now
)

// Resolve returns the document with one side of some conflicts, which are then gone. With no ids it resolves all.
// A result that is shown and not committed is the preview of that side.
func Resolve(ctx context.Context, d *scene.Document, side Side, ids ...scene.ID) (*scene.Document, error) {
	return d, errors.ErrUnsupported
}

// BringRegion returns into with a part of the world as from has it: its voxels, and the objects that stand there.
func BringRegion(ctx context.Context, into, from *scene.Document, region world.Shape, progress func(done float64)) (*scene.Document, error) {
	return into, errors.ErrUnsupported
}

// BringObjects returns into with some objects, and all that is under them, as from has them. One that from lacks is removed.
func BringObjects(ctx context.Context, into, from *scene.Document, ids []scene.ID) (*scene.Document, error) {
	return into, errors.ErrUnsupported
}
