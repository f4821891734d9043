package animate

import (
	"context"
	"fmt"
	"slices"

	"karst/scene"
	"karst/scene/property"
	"karst/tools/objects"
)

// A Lane is one row of keys: those of an object's pose, of one of its properties, or of one of the look's settings.
type Lane struct {
	Object   scene.ID // 0 is the look
	Property string   // "" is the pose
}

// A Mark is a key without what it holds.
type Mark struct {
	Frame int
	Ease  scene.Ease
}

// LanesOf returns those that have keys, of an object or, for 0, of the look.
func LanesOf(d *scene.Document, id scene.ID) (lanes []Lane) {
	if o := d.Objects.Get(id); o != nil && len(o.Keys) > 0 {
		lanes = append(lanes, Lane{Object: id})
	}
	for _, t := range tracksOf(d, id) {
		lanes = append(lanes, Lane{id, t.Property})
	}
	return lanes
}

func tracksOf(d *scene.Document, id scene.ID) scene.Tracks {
	if o := d.Objects.Get(id); o != nil {
		return o.Tracks
	} else if id != 0 {
		return nil
	}
	return d.LookTracks
}

// Track returns the lane's keys, unless it is of a pose.
func (l Lane) Track(d *scene.Document) scene.Track { return tracksOf(d, l.Object).Of(l.Property) }

// Declared returns the property that the lane is of.
func (l Lane) Declared(d *scene.Document) (property.Property, error) {
	if o := d.Objects.Get(l.Object); o != nil {
		return o.Property(l.Property)
	}
	return scene.LookProperty(l.Property)
}

// Marks returns the lane's keys, by rising frame.
func (l Lane) Marks(d *scene.Document) (marks []Mark) {
	if o := d.Objects.Get(l.Object); o != nil && l.Property == "" {
		for _, k := range o.Keys {
			marks = append(marks, Mark{k.Frame, k.Ease})
		}
	}
	for _, k := range l.Track(d).Keys {
		marks = append(marks, Mark{k.Frame, k.Ease})
	}
	return marks
}

// Has reports whether the lane has a key from one frame to another.
func (l Lane) Has(d *scene.Document, first, last int) bool {
	return slices.ContainsFunc(l.Marks(d), func(m Mark) bool { return m.Frame >= first && m.Frame <= last })
}

// Key gives lanes a key with the pose or the value that each has.
func Key(ctx context.Context, d *scene.Document, lanes []Lane) (*scene.Document, error) {
	frame := d.Objects.Frame()
	return rekey(ctx, d, lanes, frame, func(o *scene.Object) { o.KeyPose(frame, o.Pose) },
		func(t scene.Track, now property.Value) scene.Track { return t.Keyed(frame, now) })
}

// DeleteKeys takes away the keys of lanes from one frame to another. What is left with none stays as it is.
func DeleteKeys(ctx context.Context, d *scene.Document, lanes []Lane, first, last int) (*scene.Document, error) {
	return remark(ctx, d, lanes, 0, func(m *Mark) bool { return m.Frame < first || m.Frame > last })
}

// MoveKeys takes the keys of lanes at one frame to another, in place of any that are there.
func MoveKeys(ctx context.Context, d *scene.Document, lanes []Lane, from, to int) (*scene.Document, error) {
	lanes = slices.DeleteFunc(slices.Clone(lanes), func(l Lane) bool { return from == to || !l.Has(d, from, from) })
	return remark(ctx, d, lanes, to, func(m *Mark) bool {
		stays := m.Frame != to
		if m.Frame == from {
			m.Frame = to
		}
		return stays
	})
}

// SetEase changes how the keys of lanes, from one frame to another, lead to the next.
func SetEase(ctx context.Context, d *scene.Document, lanes []Lane, first, last int, ease scene.Ease) (*scene.Document, error) {
	return remark(ctx, d, lanes, 0, func(m *Mark) bool {
		if m.Frame >= first && m.Frame <= last {
			m.Ease = ease
		}
		return true
	})
}

// remark lets change alter each key of some lanes, and say whether it stays.
func remark(ctx context.Context, d *scene.Document, lanes []Lane, reach int, change func(*Mark) (stays bool)) (*scene.Document, error) {
	return rekey(ctx, d, lanes, reach, func(o *scene.Object) {
		o.Keys = remarked(o.Keys, func(k *scene.Key) (*int, *scene.Ease) { return &k.Frame, &k.Ease }, change)
	}, func(t scene.Track, _ property.Value) scene.Track {
		t.Keys = remarked(t.Keys, func(k *scene.ValueKey) (*int, *scene.Ease) { return &k.Frame, &k.Ease }, change)
		return t
	})
}

func remarked[K any](keys []K, parts func(*K) (*int, *scene.Ease), change func(*Mark) bool) (kept []K) {
	for _, k := range keys {
		frame, ease := parts(&k)
		m := Mark{*frame, *ease}
		if change(&m) {
			*frame, *ease = m.Frame, m.Ease
			kept = append(kept, k)
		}
	}
	slices.SortFunc(kept, func(a, b K) int {
		first, _ := parts(&a)
		second, _ := parts(&b)
		return *first - *second
	})
	return kept
}

// rekey changes the keys of lanes, with one function for poses and one for tracks, and has the animation reach a frame.
func rekey(ctx context.Context, d *scene.Document, lanes []Lane, reach int, pose func(*scene.Object), track func(scene.Track, property.Value) scene.Track) (*scene.Document, error) {
	if err := checkFrame(reach); err != nil || len(lanes) == 0 {
		return d, err
	}
	var ids []scene.ID
	of := map[scene.ID][]Lane{}
	for _, l := range lanes {
		if l.Object != 0 && of[l.Object] == nil {
			ids = append(ids, l.Object)
		}
		if l.Property != "" {
			if p, err := l.Declared(d); err != nil {
				return d, err
			} else if err := scene.Keyable(p); err != nil {
				return d, err
			}
		}
		of[l.Object] = append(of[l.Object], l)
	}
	next := d.WithSettings(func(s *scene.Settings) {
		for _, l := range of[0] {
			s.LookTracks = s.LookTracks.With(track(s.LookTracks.Of(l.Property), s.Look.Get(l.Property)))
		}
	})
	next, err := objects.Edit(next, ids, func(o *scene.Object) error {
		for _, l := range of[o.ID] {
			if l.Property == "" {
				pose(o)
			} else {
				o.Tracks = o.Tracks.With(track(o.Tracks.Of(l.Property), o.Get(l.Property)))
			}
		}
		o.Pose = keyedPose(d, o) // so that a lock on what would move with it is seen
		return nil
	}).Do(ctx, nil)
	if err != nil {
		return d, err
	}
	return reaching(next, reach), nil
}

func checkFrame(frame int) error {
	if frame < 0 || frame >= scene.MaxFrames {
		return fmt.Errorf("a frame is from 0 to %d, not %d", scene.MaxFrames-1, frame)
	}
	return nil
}
