package script

import (
	"fmt"
	"reflect"
	"slices"

	"karst/procgen/script/internal/lang"
	"karst/scene"
)

// key takes away the keys that the last run made and makes those of this one. If they are the same,
// what the user has made of them stays, and only an object that has come back gets them again.
func (u *update) key() error {
	same := reflect.DeepEqual(u.from.Keyframes, u.to.Keyframes)
	tracks := u.doc.LookTracks
	for _, k := range u.from.Keyframes {
		switch o, err := u.keyed(u.from, k.Name); {
		case same || err != nil:
		case o == nil:
			tracks = withoutKeys(tracks, k)
		case !u.locked(o.ID):
			bare := *o
			if bare.Tracks = withoutKeys(o.Tracks, k); k.KeysPose() {
				bare.Keys = slices.DeleteFunc(slices.Clone(o.Keys), func(key scene.Key) bool { return key.Frame == k.Frame })
			}
			u.objects = u.objects.With(bare)
		}
	}
	for _, k := range u.to.Keyframes {
		o, err := u.keyed(u.to, k.Name)
		switch {
		case same && (o == nil || u.doc.Objects.Get(o.ID) != nil):
			continue
		case err != nil:
		case o == nil:
			tracks, err = k.OnLook(&scene.Settings{Look: u.doc.Look, LookTracks: tracks})
		case !u.locked(o.ID):
			var keyed scene.Object
			keyed, err = k.OnObject(u.objects, *o)
			u.objects = u.objects.With(keyed)
		}
		if err != nil {
			return fmt.Errorf("the keyframe of %.60q at frame %d: %w", k.Name, k.Frame, err)
		}
	}
	u.doc = u.doc.WithSettings(func(s *scene.Settings) { s.LookTracks = tracks })
	return nil
}

// keyed returns the object that a run's keyframe names, or nil for the look.
func (u *update) keyed(run *lang.Result, name string) (*scene.Object, error) {
	for own := range run.Objects.Named(name) {
		if o := u.objects.Get(u.id(own.ID)); o != nil {
			return o, nil
		}
		return nil, fmt.Errorf("the %s has gone", own.Label())
	}
	if name == scene.LookName {
		return nil, nil
	}
	return u.objects.Find(name)
}

func withoutKeys(tracks scene.Tracks, k lang.Keyframe) scene.Tracks {
	drop := func(property string) {
		t := tracks.Of(property)
		t.Keys = slices.DeleteFunc(slices.Clone(t.Keys), func(key scene.ValueKey) bool { return key.Frame == k.Frame })
		tracks = tracks.With(t)
	}
	for _, given := range k.Values {
		drop(given.Property)
	}
	if k.Target != nil {
		drop("distance") // aiming a camera keys that too
	}
	return tracks
}
