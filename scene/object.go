package scene

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

	"karst/scene/property"
	"karst/world"
)

// An ID names an object for good. It is random, so that two copies of a project never give one to different objects.
// Zero is none.
type ID uint64

// NewID returns one that no object has.
func NewID() ID { return ID(rand.Uint64() | 1) }

// DerivedID returns the one id that goes with a key, for objects that two programs must agree on without meeting.
func DerivedID(key string) ID { return ID(xxh3.HashString(key) | 1) }

// String returns the id as 16 hexadecimal digits.
func (id ID) String() string { return fmt.Sprintf("%016x", uint64(id)) }

// ParseID is the inverse of [ID.String].
func ParseID(text string) (ID, bool) {
	n, err := strconv.ParseUint(text, 16, 64)
	return ID(n), err == nil && len(text) == 16
}

// An Object is a thing in a document. Once a document has it, its points and keys must not be changed.
type Object struct {
	ID     ID
	Kind   *Kind
	Name   string
	Parent ID
	Pose   Pose // within its parent
	Values property.Values

	Hidden   bool // with all that is under it: it is left out of the picture and of exports
	Locked   bool // with all that is under it
	Isolated bool // while any object is, only those and what is under them show

	// Order lists objects, and stamps later ones over earlier ones. A document gives the next to an object with none.
	Order int64
	// Layer holds the voxels of an object that stamps. A document chooses one for an object with none.
	Layer world.LayerID

	Prefab *world.Prefab       // of a kind that places one
	Points []world.TunnelPoint // of a kind that runs through some, within its own pose

	// Keys animate the pose, by rising frame. While there are any, Pose is where they have it at the document's frame,
	// and a document that is given another pose keys it there.
	Keys []Key
	// Tracks do for Values what Keys do for Pose.
	Tracks Tracks
	// ModelFrame is which of the prefab's frames shows at the document's frame. A document sets it.
	ModelFrame int

	// Foreign is what the object's file said of it that Karst has no use for, so that it can be written back.
	// Its keys begin with the format, as "vox." does.
	Foreign property.Values
}

// Equal reports whether two objects are the same in everything.
func (o *Object) Equal(p *Object) bool {
	return o == p || o != nil && p != nil && o.ID == p.ID && o.Name == p.Name && o.Parent == p.Parent && o.Pose == p.Pose &&
		o.Hidden == p.Hidden && o.Locked == p.Locked && o.Isolated == p.Isolated && o.sameContents(p) &&
		slices.Equal(o.Keys, p.Keys) && o.Tracks.Equal(p.Tracks) && o.Foreign.Equal(p.Foreign)
}

// sameContents reports whether two objects would stamp the same, given one pose.
func (o *Object) sameContents(p *Object) bool {
	return o.Kind == p.Kind && o.Order == p.Order && o.Layer == p.Layer && o.Prefab == p.Prefab && o.ModelFrame == p.ModelFrame &&
		o.Values.Equal(p.Values) && slices.Equal(o.Points, p.Points)
}

// Get returns the value of a property.
func (o *Object) Get(key string) property.Value { return o.Values.Get(key) }

// Properties lists those that the object's kind declares, and then the keys that were added to it freely.
func (o *Object) Properties() property.List {
	all := slices.Clip(o.Kind.Properties)
	for key, v := range o.Values.All() {
		if !o.Kind.Declares(key) {
			all = append(all, freeProperty(key, v))
		}
	}
	return all
}

// Set changes a property, from text. If the kind takes any key, one that it does not declare
// gets the type that the text looks like, and an empty text takes it away.
func (o *Object) Set(key, text string) error {
	p, err := o.Kind.Properties.Find(key)
	switch {
	case err == nil:
		v, err := p.Parse(text)
		if err == nil {
			o.Values = o.Values.With(p.Key, v)
		}
		return err
	case !o.IsEntity() && (key != ClassKey || !o.Kind.TakesClass):
		return err
	case text == "":
		o.Values = o.Values.Without(key)
		return nil
	}
	if err := checkFreeKey(key); err != nil {
		return err
	}
	o.Values = o.Values.With(key, property.Guess(text))
	return nil
}

// Label names the object in a sentence, as in: light "Torch".
func (o *Object) Label() string { return fmt.Sprintf("%s %q", o.Kind.Name, o.Name) }

// A Placed is an object with what follows from those above it.
type Placed struct {
	*Object
	InWorld Pose
	Shown   bool // neither it nor any above it is hidden, and no other is isolated
	Guarded bool // it or one above it is locked
	// Globe is the shape of the world, which a camera's outline is upright on. [Document.EntityOf] sets it, and nil is flat.
	Globe *world.Globe
}

// Bounds returns the box that shows all of the object itself.
func (p Placed) Bounds() world.Box {
	if p.Kind.Bounds != nil {
		return p.Kind.Bounds(p)
	}
	box := world.Cube(world.PosAt(p.InWorld.At), 1)
	for _, line := range p.Outline() {
		box = box.Union(world.Cube(world.PosAt(line[0]), 1)).Union(world.Cube(world.PosAt(line[1]), 1))
	}
	return box
}

// Outline returns the lines that stand for the object, in the world.
func (p Placed) Outline() []Line {
	if p.Kind.Outline == nil {
		return nil
	}
	return p.Kind.Outline(p)
}
