package scene

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/classes"
	"karst/scene/property"
	"karst/world"
)

// Kinds lists every kind of object. It must not be changed.
var Kinds = []*Kind{
	Group,
	Prefab,
	Array,
	Tunnel,
	Spring,
	River,
	Light,
	Fog,
	Sound,
	Camera,
	Spawn,
	Marker,
	Volume,
	Path,
	Room,
	Sculpting,
	Note,
}

// A Kind declares a sort of object. That feeds the outliner, the inspector, picking, the gizmo,
// the commands, scripts and saving.
type Kind struct {
	Name, Title, Help string
	Properties        property.List
	TakesAnyKey       bool // besides those of its properties
	TakesClass        bool // and with one, any key
	Turns, Scales     bool // its pose's turn, and its scale and mirrors, have an effect
	Unlisted          bool // only another command makes one, so no menu offers it
	Most              int  // in one document; zero is [MaxObjects]

	// Each of these may be nil.

	// Start gives a new object what its properties cannot.
	Start func(*Object)
	// Aim finishes [Object.AimAt]. along leads from the object to its target.
	Aim func(o *Object, along mgl64.Vec3)
	// Check refuses what the ranges of the properties cannot.
	Check func(Placed) error
	// Outline is drawn, and can be clicked.
	Outline func(Placed) []Line
	// Bounds is for a kind that is more than its origin and its outline.
	Bounds func(Placed) world.Box
	// Stamp is for a kind that is made of voxels.
	Stamp *Stamp
}

// A Stamp is how the objects of a kind become the voxels of a layer.
type Stamp struct {
	LayerName string // of a layer that is made for them
	Digs      bool   // they are the room that other objects stand in, so isolating those leaves them
	// Check refuses what only stamping can tell, and so may be slow. It may be nil.
	Check func(Placed) error
	// Again returns a layer's sculpt after a change to its objects.
	Again func(context.Context, world.Sculpt, Restamping) (world.Sculpt, error)
	// Touches reports whether an object sets or clears a voxel.
	Touches func(Placed, world.Pos) bool
}

// A Restamping is a change to the objects that show in one layer.
type Restamping struct {
	// Changed holds each as it was and as it is, in order. The Object is nil on a side where it does not show.
	Changed  [][2]Placed
	All      iter.Seq[Placed]   // as they are, in order
	Progress func(done float64) // may be nil

	layer  world.LayerID
	before Objects // those that the sculpt was stamped from
}

// restampingAs returns the objects of a restamping as what carves them.
func restampingAs[T any](r Restamping, of func(Placed) T) (all []T, changed [][2]T) {
	for p := range r.All {
		all = append(all, of(p))
	}
	for _, pair := range r.Changed {
		changed = append(changed, [2]T{of(pair[0]), of(pair[1])})
	}
	return all, changed
}

// KindNamed returns the kind with a name, in any case.
func KindNamed(name string) (*Kind, error) {
	var names []string
	for _, k := range Kinds {
		if strings.EqualFold(k.Name, name) {
			return k, nil
		}
		names = append(names, k.Name)
	}
	return nil, fmt.Errorf("there is no kind of object called %.60q; the kinds are %s", name, strings.Join(names, ", "))
}

// New returns an object of the kind at a place, with a new id and the defaults.
func (k *Kind) New(at [3]float64) Object {
	o := Object{ID: NewID(), Kind: k, Name: k.Title, Pose: PoseAt(at), Values: k.Properties.Defaults()}
	if k.Start != nil {
		k.Start(&o)
	}
	return o
}

// Declares reports whether the kind has a property with a key.
func (k *Kind) Declares(key string) bool {
	return slices.ContainsFunc(k.Properties, func(p property.Property) bool { return p.Key == key })
}

// The limits of a document and of one object, far above what a level needs.
const (
	MaxObjects = 1 << 20
	MaxDepth   = 256 // objects above one
	maxKeys    = 1024
	maxText    = 1 << 16 // bytes of a name, a key or a text
)

func freeProperty(key string, v property.Value) property.Property {
	return classes.NewField(key, v).Property
}

func checkFreeKey(key string) error {
	if key == "" || len(key) > maxText || strings.TrimSpace(key) != key || strings.ContainsFunc(key, func(r rune) bool { return r == '=' || unicode.IsControl(r) }) {
		return fmt.Errorf("%.60q cannot be a key: one is some text on one line, with no = and no space at either end", key)
	}
	return nil
}

// Check says why a document cannot hold the object, if it cannot.
func (p Placed) Check() error {
	if err := p.CheckUnstamped(); err != nil || p.Kind.Stamp == nil || p.Kind.Stamp.Check == nil {
		return err
	}
	return p.named(p.Kind.Stamp.Check(p))
}

// CheckUnstamped is the part of [Placed.Check] that is always quick.
func (p Placed) CheckUnstamped() error { return p.named(p.check()) }

func (p Placed) named(err error) error {
	if err != nil {
		return fmt.Errorf("%s %.60q: %w", p.Kind.Name, p.Name, err)
	}
	return nil
}

func (p Placed) check() error {
	if len(p.Name) > maxText || p.Values.Len() > maxKeys {
		return fmt.Errorf("an object has at most %d keys, and a name of %d bytes", maxKeys, maxText)
	}
	if err := cmp.Or(p.InWorld.Check(), p.checkAnimation(), CheckForeign(p.Foreign)); err != nil {
		return err
	}
	for _, declared := range p.Kind.Properties {
		if err := declared.Check(p.Get(declared.Key)); err != nil {
			return err
		}
	}
	for key, v := range p.Values.All() {
		if p.Kind.Declares(key) {
			continue
		}
		if !p.IsEntity() {
			return fmt.Errorf("it has no property %.60q", key)
		}
		if err := checkFreeKey(key); err != nil {
			return err
		}
		if err := freeProperty(key, v).Check(v); err != nil {
			return err
		}
		if len(v.String()) > maxText {
			return fmt.Errorf("%s is over %d bytes long", key, maxText)
		}
	}
	if p.Kind.Check != nil {
		return p.Kind.Check(p)
	}
	return nil
}
