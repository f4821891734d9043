package tools

import (
	"errors"
	"slices"

	"karst/tools/internal/stamp"
	"karst/tools/layers"
	"karst/world"
)

// The limits of one placement.
const (
	MinScale = stamp.MinScale // 1/16
	MaxScale = stamp.MaxScale // 16
	// MaxPlacedEdge is the longest side, 4,096 voxels, both before and after scaling.
	MaxPlacedEdge = stamp.MaxEdge
)

var (
	// ErrTooLarge is wrapped by the error for a placement over [MaxPlacedEdge], or one that
	// needs more blocks of 8x8x8 voxels than a solid cube of 512 has.
	ErrTooLarge = stamp.ErrTooLarge
	// ErrNoPlacement is returned for a [Ref] that names nothing in the world.
	ErrNoPlacement = errors.New("that prefab is no longer placed; select it again")
)

// A Ref names a placement. It lasts through [Place], [Move] and [Relink], but
// not through a [Remove] or [Bake] in the same layer. The zero Ref names nothing.
type Ref struct {
	Layer world.LayerID
	Index int // into the layer's Placements
}

// layer returns the index of the layer that holds r.
func (r Ref) layer(w *world.World) (int, error) {
	i := w.LayerIndex(r.Layer)
	if i < 0 || r.Index < 0 || r.Index >= len(w.Layers[i].Placements) {
		return 0, ErrNoPlacement
	}
	return i, nil
}

// editable returns the index of the layer that holds r, unless that is locked.
func (r Ref) editable(w *world.World) (int, error) {
	if _, err := r.layer(w); err != nil {
		return 0, err
	}
	return layers.Unlocked(w, r.Layer)
}

// Lookup returns the placement that r names, if there is one.
func Lookup(w *world.World, r Ref) (world.Placement, bool) {
	i, err := r.layer(w)
	if err != nil {
		return world.Placement{}, false
	}
	return w.Layers[i].Placements[r.Index], true
}

// Place adds placements to the top layer if it is a visible, unlocked layer of
// placements, and otherwise to a new layer "Prefabs" on top. The Ref is that of
// the first; the rest follow it. Their prefabs must use w's material ids.
//
// Like every function here that returns a world, it returns w itself with an
// error, and when there is nothing to do.
func Place(w *world.World, placements ...world.Placement) (*world.World, Ref, error) {
	if len(placements) == 0 {
		return w, Ref{}, nil
	}
	next, top := w, len(w.Layers)-1
	if top < 0 || w.Layers[top].Hidden || w.Layers[top].Locked || len(w.Layers[top].Placements) == 0 {
		next, top = w.Push(world.Layer{Name: "Prefabs"}), top+1
	}
	l := next.Layers[top]
	for _, p := range placements {
		var err error
		if l.Sculpt, err = stampOver(l.Sculpt, p); err != nil {
			return w, Ref{}, err
		}
	}
	first := Ref{l.ID, len(l.Placements)}
	l.Placements = slices.Concat(l.Placements, placements)
	return next.WithLayer(top, l), first, nil
}

// Move replaces a placement by another, which may differ in anything, even its
// prefab. Only the bricks it left and reached are stamped again.
func Move(w *world.World, r Ref, to world.Placement) (*world.World, error) {
	i, err := r.editable(w)
	if err != nil {
		return w, err
	}
	from := w.Layers[i].Placements[r.Index]
	if from == to {
		return w, nil
	}
	placements := slices.Clone(w.Layers[i].Placements)
	placements[r.Index] = to
	l, err := restamp(w.Layers[i], placements, from, to)
	if err != nil {
		return w, err
	}
	return w.WithLayer(i, l), nil
}

// Remove takes a placement away, and its layer too if it was the last there.
func Remove(w *world.World, r Ref) (*world.World, error) {
	i, err := r.editable(w)
	if err != nil {
		return w, err
	}
	if len(w.Layers[i].Placements) == 1 {
		return layers.Delete(w, r.Layer)
	}
	l, err := without(w.Layers[i], r.Index, r.Index+1)
	if err != nil {
		return w, err
	}
	return w.WithLayer(i, l), nil
}

// without returns the layer less the placements from one index up to another.
func without(l world.Layer, from, to int) (world.Layer, error) {
	return restamp(l, slices.Concat(l.Placements[:from], l.Placements[to:]), l.Placements[from:to]...)
}

// Relink makes every placement whose prefab has the same Source as fresh use
// fresh, in hidden and locked layers too. A prefab without a Source is linked to nothing.
func Relink(w *world.World, fresh *world.Prefab) (*world.World, error) {
	if fresh == nil || fresh.Source == "" {
		return w, nil
	}
	next := w
	for i, l := range w.Layers {
		placements := slices.Clone(l.Placements)
		var changed []world.Placement
		for j, p := range l.Placements {
			if p.Prefab != fresh && p.Prefab != nil && p.Prefab.Source == fresh.Source {
				placements[j].Prefab = fresh
				changed = append(changed, p, placements[j])
			}
		}
		if len(changed) == 0 {
			continue
		}
		l, err := restamp(l, placements, changed...)
		if err != nil {
			return w, err
		}
		next = next.WithLayer(i, l)
	}
	return next, nil
}

// PlacementBounds returns the smallest box around the voxels a placement adds
// or clears. It is empty for one that [Place] would refuse.
func PlacementBounds(p world.Placement) world.Box {
	st, err := stamp.New(p)
	if err != nil {
		return world.Box{}
	}
	return st.Bounds()
}

// placementAt returns the placement that has the last word on a voxel: it adds
// or clears it, and no visible layer above does. Paint does not take it away.
func placementAt(w *world.World, voxel world.Pos) (Ref, bool) {
	key := world.ChunkAt(voxel, 0)
	for _, l := range slices.Backward(w.Layers) {
		if l.Hidden {
			continue
		}
		patch := l.Sculpt.Patch(key)
		if l.Generator != nil && !l.Generator.Untouched(key) {
			if !slices.ContainsFunc(w.Layers[:w.LayerIndex(l.ID)], func(l world.Layer) bool { return len(l.Placements) > 0 }) {
				break // nothing below could own it, so do not generate
			}
			patch = l.Generator.Generate(key)
		}
		if patch.Solid.At(voxel) == world.Air && patch.Carved.At(voxel) == world.Air {
			continue
		}
		for i, p := range slices.Backward(l.Placements) {
			if stamp.Reach(p).Contains(voxel) {
				if st, err := stamp.New(p); err == nil && st.Touches(voxel) {
					return Ref{l.ID, i}, true
				}
			}
		}
		break
	}
	return Ref{}, false
}

// Pick returns the placement that a click on a surface means: the one that owns
// the voxel, or else the one that dug out the air before it, as a carving does.
func Pick(w *world.World, hit world.Hit) (Ref, bool) {
	if r, ok := placementAt(w, hit.Cell); ok {
		return r, true
	}
	return placementAt(w, hit.Cell.Add(hit.Normal))
}
