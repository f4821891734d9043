package scene

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A Key is an object's pose, within its parent, at one frame.
type Key struct {
	Frame int
	Pose  Pose
}

func findKey(keys []Key, frame int) (int, bool) {
	return slices.BinarySearchFunc(keys, frame, func(k Key, frame int) int { return cmp.Compare(k.Frame, frame) })
}

// PoseAt returns where the object's keys have it at a frame. As in MagicaVoxel, the position glides
// from key to key, and the rest changes at each.
func (o *Object) PoseAt(frame int) Pose {
	i, exact := findKey(o.Keys, frame)
	switch {
	case len(o.Keys) == 0:
		return o.Pose
	case exact || i == 0:
		return o.Keys[i].Pose
	case i == len(o.Keys):
		return o.Keys[i-1].Pose
	}
	from, to := o.Keys[i-1], o.Keys[i]
	share := float64(frame-from.Frame) / float64(to.Frame-from.Frame)
	from.Pose.At = tidied(mgl64.Vec3(to.Pose.At).Sub(from.Pose.At).Mul(share).Add(from.Pose.At))
	return from.Pose
}

// SetKey gives the object a key, in place of any at that frame.
func (o *Object) SetKey(k Key) {
	i, exact := findKey(o.Keys, k.Frame)
	rest := o.Keys[i:]
	if exact {
		rest = rest[1:]
	}
	o.Keys = slices.Concat(o.Keys[:i], []Key{k}, rest)
}

// Repose changes the pose at every frame, as when the object goes under another parent.
func (o *Object) Repose(change func(Pose) Pose) {
	o.Pose, o.Keys = change(o.Pose), slices.Clone(o.Keys)
	for i := range o.Keys {
		o.Keys[i].Pose = change(o.Keys[i].Pose)
	}
}

// Animated reports whether the object has keys, or a model with several frames.
func (o *Object) Animated() bool {
	return len(o.Keys) > 0 || o.Prefab != nil && len(o.Prefab.Later) > 0
}

// animated returns a changed object as it is at the set's frame. A pose that was changed by itself becomes a key there.
func (s Objects) animated(was *Object, o Object, frameWas int) Object {
	if was != nil && len(o.Keys) > 0 && frameWas == s.frame && o.Pose != was.Pose && slices.Equal(o.Keys, was.Keys) {
		o.SetKey(Key{s.frame, o.Pose})
	}
	return o.at(s.frame)
}

func (o Object) at(frame int) Object {
	o.Pose, o.ModelFrame = o.PoseAt(frame), 0
	if o.Prefab != nil {
		o.ModelFrame = o.Prefab.IndexAt(frame)
	}
	return o
}

// Frame returns the frame of the animation that the objects stand at.
func (s Objects) Frame() int { return s.frame }

// AtFrame returns the set as it stands at another frame. Like [Objects.With], it stamps nothing.
func (s Objects) AtFrame(frame int) Objects {
	s.frame = frame
	for o := range s.All() {
		if o.Animated() {
			s = s.With(o.at(frame))
		}
	}
	return s
}

// Frames returns the length of the animation, which is 1 if nothing moves.
func (s Objects) Frames() int {
	last := 0
	for o := range s.All() {
		if n := len(o.Keys); n > 0 {
			last = max(last, o.Keys[n-1].Frame)
		}
		if o.Prefab != nil && len(o.Prefab.Later) > 0 {
			last = max(last, o.Prefab.Later[len(o.Prefab.Later)-1].From)
		}
	}
	return last + 1
}

// AtFrame returns the document as it stands at a frame of its animation.
func (d *Document) AtFrame(ctx context.Context, frame int) (*Document, error) {
	if frame == d.Objects.frame {
		return d, nil
	}
	return d.WithObjects(ctx, d.Objects.AtFrame(frame), nil)
}
