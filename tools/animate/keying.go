package animate

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"karst/scene"
	"karst/scene/property"
	"karst/tools/objects"
	"karst/world"
)

// A Keying is keys as a command or a script gives them, at any frame. The parts of a pose are in the world,
// and those that are nil stay as they are at that frame.
type Keying struct {
	Frame            int
	Pose             bool // key it even if no part of it is given
	At, Turn, Target *[3]float64
	Scale            *float64
	Values           []Given
	Ease             *scene.Ease // nil is that of the stretch that a key falls in

	globe world.Globe // of the document that it is applied to
}

// A Given is a property with a value as people type it. With none, it is keyed as it is at the frame.
type Given struct{ Property, Text string }

// KeysPose reports whether it makes a key of the pose.
func (k Keying) KeysPose() bool {
	return k.Pose || cmp.Or(k.At, k.Turn, k.Target) != nil || k.Scale != nil
}

// Apply gives the keys to an object of a document or, for 0, to its look.
func (k Keying) Apply(ctx context.Context, d *scene.Document, id scene.ID) (next *scene.Document, err error) {
	if id == 0 {
		var tracks scene.Tracks
		tracks, err = k.OnLook(d.Settings)
		next = d.WithSettings(func(s *scene.Settings) { s.LookTracks = tracks })
	} else {
		next, err = objects.Edit(d, []scene.ID{id}, func(o *scene.Object) (err error) {
			k.globe = d.Globe()
			*o, err = k.OnObject(d.Objects, *o)
			o.Pose = keyedPose(d, o) // so that a lock on what would move with it is seen
			return err
		}).Do(ctx, nil)
	}
	if err != nil {
		return d, err
	}
	return reaching(next, k.Frame), nil
}

// keyedPose returns where an object's keys have it at a document's frame.
func keyedPose(d *scene.Document, o *scene.Object) scene.Pose {
	return d.Objects.PlaceOn(d.Globe(), o, d.Objects.Frame()).Pose
}

// OnObject returns an object of a set with the keys. It stamps nothing.
func (k Keying) OnObject(all scene.Objects, o scene.Object) (_ scene.Object, err error) {
	if err := checkFrame(k.Frame); err != nil {
		return o, err
	}
	then := all.PlaceOn(k.globe, &o, k.Frame)
	if k.KeysPose() {
		aimed, err := k.posed(then)
		if err != nil {
			return o, err
		}
		pose := aimed.Pose
		if pose == then.InWorld {
			pose = then.Pose // to the last bit
		} else if parent := all.Get(o.Parent); parent != nil {
			pose = pose.Under(all.PlaceAt(parent, k.Frame).InWorld)
		}
		if o.KeyPose(k.Frame, pose); k.Ease != nil {
			o.SetKey(scene.Key{Frame: k.Frame, Pose: pose, Ease: *k.Ease})
		}
		if k.Target != nil && o.Kind == scene.Camera { // how far it looks goes with where
			if t := o.Tracks.Of("distance"); len(t.Keys) == 0 { // at its other keys it looks as far as it did
				for _, other := range o.Keys {
					t.Keys = append(t.Keys, scene.ValueKey{Frame: other.Frame, Value: o.Get("distance"), Ease: other.Ease})
				}
				o.Tracks = o.Tracks.With(t)
			}
			o.Tracks = k.keyed(o.Tracks, "distance", aimed.Get("distance"))
		} else if k.Target != nil && o.Kind == scene.Light && len(o.Tracks.Of("type").Keys) == 0 {
			o.Values = o.Values.With("type", aimed.Get("type"))
		}
	}
	o.Tracks, err = k.onTracks(o.Tracks, o.Property, then.Get)
	return o, err
}

// posed returns an object with the pose that is given, in the world.
func (k Keying) posed(p scene.Placed) (scene.Object, error) {
	o := *p.Object
	o.Pose = p.InWorld
	if k.Scale != nil && !o.Kind.Scales {
		return o, fmt.Errorf("a %s cannot be scaled", o.Kind.Name)
	}
	o.Pose.At, o.Pose.Turn, o.Pose.Scale = *cmp.Or(k.At, &o.Pose.At), *cmp.Or(k.Turn, &o.Pose.Turn), *cmp.Or(k.Scale, &o.Pose.Scale)
	if k.Target != nil {
		if err := o.AimAt(*k.Target); err != nil {
			return o, err
		}
	}
	return o, o.Pose.Check()
}

// OnLook returns the tracks of a document's look with the keys.
func (k Keying) OnLook(s *scene.Settings) (scene.Tracks, error) {
	if k.KeysPose() {
		return nil, errors.New("the look has no pose; key its settings, such as sky.hour")
	}
	if err := checkFrame(k.Frame); err != nil {
		return nil, err
	}
	then := s.LookAt(s.Look, k.Frame)
	return k.onTracks(s.LookTracks, scene.LookProperty, then.Get)
}

func (k Keying) onTracks(tracks scene.Tracks, find func(key string) (property.Property, error), then func(key string) property.Value) (scene.Tracks, error) {
	for _, given := range k.Values {
		p, err := find(given.Property)
		if err = cmp.Or(err, scene.Keyable(p)); err != nil {
			return nil, err
		}
		v := then(p.Key)
		if given.Text != "" {
			if v, err = p.Parse(given.Text); err != nil {
				return nil, err
			}
		}
		tracks = k.keyed(tracks, p.Key, v)
	}
	return tracks, nil
}

func (k Keying) keyed(tracks scene.Tracks, key string, v property.Value) scene.Tracks {
	if k.Ease == nil {
		return tracks.With(tracks.Of(key).Keyed(k.Frame, v))
	}
	return tracks.With(tracks.Of(key).With(scene.ValueKey{Frame: k.Frame, Value: v, Ease: *k.Ease}))
}
