package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"karst/scene/course"
	"karst/scene/property"
	"karst/world"
)

// A ValueKey is a property's value at one frame.
type ValueKey struct {
	Frame int
	Value property.Value
	Ease  Ease
}

// A Track animates one property. It has at least one key, and they are by rising frame.
type Track struct {
	Property string // its key
	Keys     []ValueKey
}

// Tracks are those of one object or of the look, in the order of their properties' keys. They never change: the methods return copies.
type Tracks []Track

// Keyable says why a property cannot have a track, if it cannot.
func Keyable(p property.Property) error {
	switch {
	case p.Material || p.Type == property.FileType || p.Type == property.TextType || p.Type == property.LinkType:
		return fmt.Errorf("%s cannot be keyed: only numbers, colours, switches and choices can, and no name, file, link or material", p.Key)
	case strings.HasPrefix(p.Key, "quality."):
		return fmt.Errorf("%s cannot be keyed: the quality belongs to the machine, and not to the picture", p.Key)
	}
	return nil
}

func (t Track) find(frame int) (int, bool) {
	return slices.BinarySearchFunc(t.Keys, frame, func(k ValueKey, frame int) int { return cmp.Compare(k.Frame, frame) })
}

// KeyAt returns the track's key at a frame, if it has one.
func (t Track) KeyAt(frame int) (ValueKey, bool) {
	if i, exact := t.find(frame); exact {
		return t.Keys[i], true
	}
	return ValueKey{}, false
}

// At returns the value at a frame. A property that fades does so as it blends, and any other changes at the key itself.
func (t Track) At(p property.Property, frame int) property.Value { return t.past(p, frame, 0) }

// past is [Track.At] for a part of the way from a frame to the next.
func (t Track) past(p property.Property, frame int, part float64) property.Value {
	i, _ := t.find(frame + 1)
	from := t.Keys[max(i-1, 0)]
	if i == 0 || i == len(t.Keys) || from.Ease == Hold || !p.Fades(from.Value, t.Keys[i].Value) || from.Frame == frame && part == 0 {
		return from.Value
	}
	to := t.Keys[i]
	share := (float64(frame-from.Frame) + part) / float64(to.Frame-from.Frame)
	if from.Ease == Smooth && p.Type == property.NumberType {
		share = smoothShare(t.stepFrom(p, i-2), t.stepFrom(p, i-1), t.stepFrom(p, i), share)
	} else if from.Ease == Smooth {
		share = course.Eased(share, 0, 0)
	}
	p.Wraps = wraps(p, from.Value, to.Value)
	return p.Clamp(p.Blend(from.Value, to.Value, share))
}

// wraps reports whether a bearing goes the short way round between two keys. Keys at its two ends mean a whole turn.
func wraps(p property.Property, from, to property.Value) bool {
	return p.Wraps && math.Abs(to.Number()-from.Number()) < p.Max-p.Min
}

func (t Track) stepFrom(p property.Property, i int) step {
	if i < 0 || i+1 >= len(t.Keys) || t.Keys[i].Ease == Hold {
		return step{}
	}
	from, to := t.Keys[i], t.Keys[i+1]
	rise := to.Value.Number() - from.Value.Number()
	if wraps(p, from.Value, to.Value) {
		rise = math.Remainder(rise, p.Max-p.Min)
	}
	return step{rise, float64(to.Frame - from.Frame)}
}

// With returns the track with a key, in place of any at its frame.
func (t Track) With(k ValueKey) Track {
	i, exact := t.find(k.Frame)
	rest := t.Keys[i:]
	if exact {
		rest = rest[1:]
	}
	return Track{t.Property, slices.Concat(t.Keys[:i], []ValueKey{k}, rest)}
}

// Keyed is [Track.With] for a key that takes the ease of the stretch that it falls in.
func (t Track) Keyed(frame int, v property.Value) Track {
	k := ValueKey{Frame: frame, Value: v}
	if after, _ := t.find(frame + 1); len(t.Keys) > 0 {
		k.Ease = t.Keys[max(after-1, 0)].Ease
	}
	return t.With(k)
}

// Equal reports whether two tracks are the same.
func (t Track) Equal(o Track) bool {
	return t.Property == o.Property && len(t.Keys) == len(o.Keys) && (len(t.Keys) == 0 || &t.Keys[0] == &o.Keys[0] || slices.Equal(t.Keys, o.Keys))
}

// Check says why a property cannot have the track, if it cannot.
func (t Track) Check(p property.Property) error {
	if err := Keyable(p); err != nil {
		return err
	}
	if len(t.Keys) == 0 {
		return fmt.Errorf("the track of %s has no keys", p.Key)
	}
	last := -1
	for _, k := range t.Keys {
		if k.Frame <= last || k.Frame >= MaxFrames || k.Ease > Hold {
			return fmt.Errorf("the keys of %s must be at rising frames from 0 to %d", p.Key, MaxFrames-1)
		}
		if err := p.Check(k.Value); err != nil {
			return fmt.Errorf("at frame %d: %w", k.Frame, err)
		}
		last = k.Frame
	}
	return nil
}

func (s Tracks) find(key string) (int, bool) {
	return slices.BinarySearchFunc(s, key, func(t Track, key string) int { return strings.Compare(t.Property, key) })
}

// Of returns the track of a property. One that is not animated has no keys.
func (s Tracks) Of(key string) Track {
	if i, found := s.find(key); found {
		return s[i]
	}
	return Track{Property: key}
}

// With returns the tracks with one in place of its property's. One with no keys is taken away.
func (s Tracks) With(t Track) Tracks {
	i, found := s.find(t.Property)
	rest := s[i:]
	if found {
		rest = rest[1:]
	}
	if len(t.Keys) == 0 {
		return slices.Concat(s[:i], rest)
	}
	return slices.Concat(s[:i], Tracks{t}, rest)
}

// Equal reports whether two sets of tracks are the same.
func (s Tracks) Equal(o Tracks) bool { return slices.EqualFunc(s, o, Track.Equal) }

// Last returns the frame of the last key, or 0.
func (s Tracks) Last() (frame int) {
	for _, t := range s {
		frame = max(frame, t.Keys[len(t.Keys)-1].Frame)
	}
	return frame
}

func (s Tracks) check(find func(key string) (property.Property, error)) error {
	for i, t := range s {
		p, err := find(t.Property)
		if err != nil {
			return err
		}
		if i > 0 && s[i-1].Property >= t.Property {
			return fmt.Errorf("the track of %s is out of order", t.Property)
		}
		if err := t.Check(p); err != nil {
			return err
		}
	}
	return nil
}

// keying returns the tracks with a key at a frame for each value that was changed while its track was not.
func (s Tracks) keying(frame int, was Tracks, values func(key string) (before, now property.Value)) Tracks {
	for _, t := range s {
		if before, now := values(t.Property); now != before && t.Equal(was.Of(t.Property)) {
			s = s.With(t.Keyed(frame, now))
		}
	}
	return s
}

// Property returns one that the object's kind declares, or a key that was added to it freely.
func (o *Object) Property(key string) (property.Property, error) {
	if v, has := o.Values.Lookup(key); has && !o.Kind.Declares(key) {
		return freeProperty(key, v), nil
	}
	return o.Kind.Properties.Find(key)
}

// dropStaleTracks takes away those of free keys that have gone, or that now hold another type.
func (o *Object) dropStaleTracks() {
	for _, t := range o.Tracks {
		if v, has := o.Values.Lookup(t.Property); len(t.Keys) > 0 && !o.Kind.Declares(t.Property) && (!has || v.Type() != t.Keys[0].Value.Type()) {
			o.Tracks = o.Tracks.With(Track{Property: t.Property})
		}
	}
}

// valuesPast returns the object's values as its tracks have them a part of the way from a frame to the next.
func (o *Object) valuesPast(frame int, part float64) property.Values {
	values := o.Values
	for _, t := range o.Tracks {
		if p, err := o.Property(t.Property); err == nil && len(t.Keys) > 0 { // checking the object tells of any other
			values = values.With(t.Property, t.past(p, frame, part))
		}
	}
	return values
}

// PlaceAt is [Objects.Place] for an object as it stands at another frame of a flat world. Its cost follows the object's depth alone.
func (s Objects) PlaceAt(o *Object, frame int) Placed { return s.PlaceOn(world.Globe{}, o, frame) }

// PlaceOn is [Objects.PlaceAt] for a world of any shape.
func (s Objects) PlaceOn(g world.Globe, o *Object, frame int) Placed {
	p := s.Place(new(s.at(g, *o, frame)))
	p.InWorld = p.Pose
	for up := range s.Above(o) {
		p.InWorld = up.PoseAt(frame).Times(p.InWorld)
	}
	return p
}
