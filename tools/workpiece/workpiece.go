// Package workpiece decides which voxels a brush or a selection changes: the rock, or the model of one object.
//
// Either way a tool gets a world and a plain layer in it, in the coordinates that the user sees, and knows no difference:
//
//	piece, err := workpiece.For(d, workpiece.Choice{Layer: active}, workpiece.At(hit))
//	edited := piece.View.World.Apply(piece.Layer, edit) // or any brush
//	next, err := piece.Result(ctx, edited)              // after each dab; it costs what changed since the last
package workpiece

import (
	"context"
	"math"
	"slices"
	"sync"

	"karst/scene"
	"karst/tools/objects"
	"karst/world"
)

// A Piece is what one gesture works on. It is safe for concurrent use.
type Piece struct {
	From  *scene.Document
	View  world.View // what the tool reads. The rock's has no Store, so that the caller can give it its own
	Layer int        // the index in that of the layer that the tool writes

	// Object is the copy whose model is edited. For the rock, its Object is nil.
	Object scene.Placed
	// Note says why an edit of the rock does not go to the chosen layer, if it does not.
	Note string
	// Aside says that the rock's layer is for this gesture only, and should not become the chosen one.
	Aside bool

	mu     sync.Mutex
	finish func(context.Context, *world.World) (*scene.Document, error)
}

// LayerID returns the id of the layer that the tool writes.
func (p *Piece) LayerID() world.LayerID { return p.View.World.Layers[p.Layer].ID }

// Result returns the document that an edit of the piece's world makes: From, if it changes nothing. The error can be shown as it is.
func (p *Piece) Result(ctx context.Context, edited *world.World) (*scene.Document, error) {
	if edited == p.View.World {
		return p.From, nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.finish(ctx, edited)
}

// A Choice is what the user has said about where edits go.
type Choice struct {
	Layer  world.LayerID // the active one
	Object scene.ID      // the one that is being edited in place, if any
}

// An Aim is where a gesture begins. The zero Aim is nowhere.
type Aim struct {
	Around world.Box
	hit    *world.Hit
}

// At is the aim of a press on a surface, or on the ground.
func At(hit world.Hit) Aim { return Aim{world.Cube(hit.Cell, 1), &hit} }

// Around is the aim of a gesture in a box.
func Around(box world.Box) Aim { return Aim{Around: box} }

// Rockless reports whether a document is made of models alone, as one that is opened from a .vox is.
func Rockless(d *scene.Document) bool {
	stack := d.World.Layers
	if blankBase(d.World) {
		stack = stack[1:]
	}
	return d.Objects.Count(scene.Prefab) > 0 && !slices.ContainsFunc(stack, func(l world.Layer) bool {
		unused := l.Foreign != "" && l.Plain() && l.Sculpt.Empty() // a file's layer that none of its objects is in
		return !holdsModels(l) && !l.IsWater() && !unused
	})
}

// blankBase reports whether the bottom layer has yet to be drawn in, as the empty template's. One that is added later lies higher.
func blankBase(w *world.World) bool {
	return len(w.Layers) > 0 && w.Layers[0].Foreign == "" && w.Layers[0].Plain() && w.Layers[0].Sculpt.Empty()
}

func holdsModels(l world.Layer) bool { return l.Holds == scene.Prefab.Name }

// For returns what a gesture changes: the object that is being edited in place, or else the rock. Where there is no rock,
// it is the object that is aimed at, or else the nearest; but a world that began empty gets its first rock from a gesture that
// is clear of them. The error can be shown as it is.
func For(d *scene.Document, c Choice, aim Aim) (*Piece, error) {
	switch {
	case c.Object != 0:
		return Model(d, c.Object)
	case !Rockless(d):
		return Rock(d, c.Layer, aim)
	}
	p, found := aimedAt(d, aim)
	switch {
	case blankBase(d.World) && (!found || !aim.meets(d, p)):
		return Rock(d, c.Layer, aim)
	case !found:
		return nil, errAllGuarded
	case !IsSquare(p):
		return nil, notSquare(p)
	}
	return Model(d, p.ID)
}

// meets reports whether a press is on any object, or a box reaches into p's.
func (a Aim) meets(d *scene.Document, p scene.Placed) bool {
	if a.hit == nil {
		return reachOf(p).Overlaps(a.Around)
	}
	_, owned := objects.Owner(d, a.hit.Cell)
	return owned
}

func aimedAt(d *scene.Document, aim Aim) (best scene.Placed, found bool) {
	if aim.hit != nil {
		if p, owned := objects.Owner(d, aim.hit.Cell); owned {
			return p, true
		}
	}
	var least [2]float64
	for p := range editable(d) {
		box := reachOf(p)
		shared := volume(box.Intersect(aim.Around))
		// The nearest wins, and of several that touch, the one that is most like the aim's box.
		rank := [2]float64{gap(box, aim.Around), -shared / max(volume(box)+volume(aim.Around)-shared, 1)}
		if !found || slices.Compare(rank[:], least[:]) <= 0 {
			best, least, found = p, rank, true
		}
	}
	return best, found
}

func editable(d *scene.Document) func(func(scene.Placed) bool) {
	return func(yield func(scene.Placed) bool) {
		for o := range d.Objects.OfKind(scene.Prefab) {
			if p, err := objects.Editable(d, o.ID); err == nil && objects.InSight(d, p) && !yield(p) {
				return
			}
		}
	}
}

func volume(b world.Box) float64 {
	size := b.Size()
	return float64(size[0]) * float64(size[1]) * float64(size[2])
}

// gap returns the distance between two boxes, in voxels.
func gap(a, b world.Box) float64 {
	sum := 0.0
	for axis := range a.Min {
		apart := float64(max(a.Min[axis]-b.Max[axis], b.Min[axis]-a.Max[axis], 0))
		sum += apart * apart
	}
	return math.Sqrt(sum)
}

// EachWithin makes one edit to every model that reaches into a box, for a document that is [Rockless].
// Locked objects are left alone, and so are those that are not square to the grid.
func EachWithin(ctx context.Context, d *scene.Document, box world.Box, edit func(*Piece) (*world.World, error)) (*scene.Document, error) {
	next := d
	for p := range editable(d) {
		if !reachOf(p).Overlaps(box) || !IsSquare(p) {
			continue
		}
		piece, err := Model(next, p.ID)
		if err != nil {
			return d, err
		}
		edited, err := edit(piece)
		if err == nil {
			next, err = piece.Result(ctx, edited)
		}
		if err != nil {
			return d, err
		}
	}
	return next, nil
}
