// Package objects is what a user does to objects of any kind: add, edit, move, group, copy and remove them.
//
// Each gesture returns a [Plan] at once, and [Plan.Do] takes the time to stamp its voxels. A lock guards an object's
// pose, properties and existence, as does one above it or on its layer. It can still be renamed, hidden and copied.
package objects

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"karst/scene"
	"karst/world/layers"
)

// Why an object cannot be changed.
var (
	ErrGone   = errors.New("that object no longer exists")
	ErrLocked = errors.New("is locked; unlock it first")
)

// A Plan is a change of objects that the voxels have yet to follow.
type Plan struct {
	Made []scene.ID // the new objects that are not inside other new ones

	original, from *scene.Document // from may have more materials and looks
	to             scene.Objects
	err            error
}

func planOn(d *scene.Document) Plan { return Plan{original: d, from: d, to: d.Objects} }

func (p Plan) failing(err error) Plan { return Plan{original: p.original, err: err} }

// Err returns why the gesture is refused, if that is known without stamping.
func (p Plan) Err() error { return p.err }

// Objects returns the objects as they will be, so that handles can move ahead of the voxels.
func (p Plan) Objects() scene.Objects {
	if p.err != nil {
		return p.original.Objects
	}
	return p.to.KeyedSince(p.from.Objects)
}

// Do returns the changed document. With an error, which can be shown as it is, or with nothing
// to do, it returns the one that the plan began from. progress is as for [scene.Document.WithObjects].
func (p Plan) Do(ctx context.Context, progress func(done float64)) (*scene.Document, error) {
	if p.err != nil {
		return p.original, p.err
	}
	next, err := p.from.WithObjects(ctx, p.to, progress)
	if err != nil {
		return p.original, err
	}
	return next, nil
}

// Editable returns an object, unless it is gone or a lock guards it.
func Editable(d *scene.Document, id scene.ID) (scene.Placed, error) {
	p, exists := d.Objects.Lookup(id)
	switch {
	case !exists:
		return p, ErrGone
	case p.Locked:
		return p, fmt.Errorf("%s %w", p.Label(), ErrLocked)
	case p.Guarded:
		return p, fmt.Errorf("%s is in something that %w", p.Label(), ErrLocked)
	case p.Layer != 0:
		_, err := layers.Unlocked(d.World, p.Layer)
		return p, err
	}
	return p, nil
}

// editableWhole is [Editable] for a change that all under an object follows.
func editableWhole(d *scene.Document, id scene.ID) (scene.Placed, error) {
	p, err := Editable(d, id)
	if err != nil {
		return p, err
	}
	for o := range d.Objects.Below(id) {
		if _, err := Editable(d, o.ID); err != nil {
			return p, err
		}
	}
	return p, nil
}

// InSight reports whether an object shows, and its layer too if it has one.
func InSight(d *scene.Document, p scene.Placed) bool {
	i := d.World.LayerIndex(p.Layer)
	return p.Shown && (p.Layer == 0 || i >= 0 && !d.World.Layers[i].Hidden)
}

// Tops returns those of some objects that are not under another of them, each once and in order.
func Tops(s scene.Objects, ids []scene.ID) (tops []*scene.Object) {
	among := map[scene.ID]bool{}
	for _, id := range ids {
		among[id] = true
	}
next:
	for id := range among {
		o := s.Get(id)
		if o == nil {
			continue
		}
		for up := range s.Above(o) {
			if among[up.ID] {
				continue next
			}
		}
		tops = append(tops, o)
	}
	slices.SortFunc(tops, scene.InOrder)
	return tops
}
