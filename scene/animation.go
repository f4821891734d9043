package scene

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/property"
	"karst/scene/stamp"
	"karst/world"
)

// The limits of an animation, and its usual rate.
const (
	MaxFrames   = 100_000
	MinRate     = 0.1 // frames a second
	MaxRate     = 240
	DefaultRate = 12
)

// Animation is how a document's frames are played. Frames count from 0.
type Animation struct {
	Rate   float64 // frames a second; zero is [DefaultRate]
	Length int     // frames; zero is up to the last key or model frame
}

// PerSecond returns the rate that it plays at.
func (a Animation) PerSecond() float64 { return cmp.Or(a.Rate, DefaultRate) }

// Check says why it cannot be played, if it cannot.
func (a Animation) Check() error {
	if rate := a.PerSecond(); !(rate >= MinRate && rate <= MaxRate) || a.Length < 0 || a.Length > MaxFrames {
		return fmt.Errorf("an animation has at most %d frames, and from %g to %d a second", MaxFrames, MinRate, MaxRate)
	}
	return nil
}

// A Key is an object's pose, within its parent, at one frame.
type Key struct {
	Frame int
	Pose  Pose
	Ease  Ease
}

func findKey(keys []Key, frame int) (int, bool) {
	return slices.BinarySearchFunc(keys, frame, func(k Key, frame int) int { return cmp.Compare(k.Frame, frame) })
}

// PoseAt returns where the object's keys have it at a frame. As in MagicaVoxel, the position glides
// from key to key, and the rest changes at each. What has no voxels to keep on the grid, such as a camera, also turns and grows smoothly.
func (o *Object) PoseAt(frame int) Pose { return o.posePast(frame, 0) }

// posePast is [Object.PoseAt] for a part of the way from a frame to the next.
func (o *Object) posePast(frame int, part float64) Pose {
	i, _ := findKey(o.Keys, frame+1)
	switch {
	case len(o.Keys) == 0:
		return o.Pose
	case i == 0:
		return o.Keys[0].Pose
	case i == len(o.Keys) || o.Keys[i-1].Ease == Hold || o.Keys[i-1].Frame == frame && part == 0:
		return o.Keys[i-1].Pose
	}
	from, to := o.Keys[i-1], o.Keys[i]
	share := (float64(frame-from.Frame) + part) / float64(to.Frame-from.Frame)
	way := mgl64.Vec3(to.Pose.At).Sub(from.Pose.At).Mul(share)
	var curved Pose
	if from.Ease == Smooth {
		curved = smoothPose(o.Keys, i-1, share)
		way = mgl64.Vec3(curved.At).Sub(from.Pose.At)
	}
	if o.Kind == Prefab || o.Kind == Group { // by whole voxels, so that the parts of a group keep together
		way = mgl64.Vec3{math.Round(way[0]), math.Round(way[1]), math.Round(way[2])}
	}
	from.Pose.At = tidied(way.Add(from.Pose.At))
	switch {
	case o.Kind.Stamp != nil || o.Kind == Group || from.Pose.Mirror != to.Pose.Mirror:
	case from.Ease == Smooth:
		from.Pose.Turn, from.Pose.Scale = curved.Turn, curved.Scale
	default:
		from.Pose.Turn = turnBetween(from.Pose.Turn, to.Pose.Turn, share)
		from.Pose.Scale += (to.Pose.Scale - from.Pose.Scale) * share
	}
	return from.Pose
}

// turnBetween returns a share of the shortest way from one turn to another.
func turnBetween(from, to [3]float64, share float64) [3]float64 {
	if from == to {
		return from
	}
	quaternion := func(turn [3]float64) mgl64.Quat {
		return mgl64.AnglesToQuat(mgl64.DegToRad(turn[2]), mgl64.DegToRad(turn[1]), mgl64.DegToRad(turn[0]), mgl64.ZYX)
	}
	a, b := quaternion(from), quaternion(to)
	if a.Dot(b) < 0 {
		b = b.Scale(-1)
	}
	m := mgl64.QuatSlerp(a, b, share).Mat4().Mat3()
	return stamp.Matrix{m.Row(0), m.Row(1), m.Row(2)}.Degrees()
}

// KeyAt returns the object's key at a frame, if it has one.
func (o *Object) KeyAt(frame int) (Key, bool) {
	if i, exact := findKey(o.Keys, frame); exact {
		return o.Keys[i], true
	}
	return Key{}, false
}

// follow takes a parent's pose into the object's own, at every frame. It gains the keys that this needs.
func (o *Object) follow(parent *Object) {
	if len(parent.Keys) == 0 {
		o.Repose(parent.Pose.Times)
		return
	}
	own := *o
	keyAt := func(frame int) Key { return Key{Frame: frame, Pose: parent.PoseAt(frame).Times(own.PoseAt(frame))} }
	var frames []int
	for _, k := range slices.Concat(parent.Keys, own.Keys) {
		frames = append(frames, k.Frame)
	}
	slices.Sort(frames)
	o.Pose, o.Keys = parent.Pose.Times(o.Pose), []Key{keyAt(frames[0])}
	for _, frame := range slices.Compact(frames)[1:] {
		o.keyUpTo(frame, frame-1, keyAt) // a turn comes at the key itself
	}
}

// keyUpTo appends a key at a frame. If the object would stray from where keyAt has it on the way, it first gets one at split, and so on by halves.
func (o *Object) keyUpTo(frame, split int, keyAt func(int) Key) {
	const tolerance = 1e-6
	last, next := o.Keys[len(o.Keys)-1], keyAt(frame)
	glide := Object{Kind: o.Kind, Keys: []Key{last, next}}
	for between := frame - 1; between > last.Frame; between-- {
		got, want := glide.PoseAt(between), keyAt(between).Pose
		for _, probe := range []mgl64.Vec3{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			if got.Point(probe).Sub(want.Point(probe)).Len() > tolerance {
				o.keyUpTo(split, (last.Frame+split)/2, keyAt)
				o.keyUpTo(frame, (split+frame)/2, keyAt)
				return
			}
		}
	}
	o.Keys = append(o.Keys, next)
}

func (o *Object) checkAnimation() error {
	last := -1
	for _, k := range o.Keys {
		if k.Frame <= last || k.Frame >= MaxFrames || k.Ease > Hold {
			return fmt.Errorf("its keys must be at rising frames from 0 to %d", MaxFrames-1)
		}
		if err := k.Pose.CheckWithin(); err != nil {
			return fmt.Errorf("at frame %d: %w", k.Frame, err)
		}
		last = k.Frame
	}
	if err := o.Tracks.check(o.Property); err != nil || o.Prefab == nil {
		return err
	}
	last = -1
	for i := range 1 + len(o.Prefab.Later) {
		model := o.Prefab.Frame(i)
		if model.From <= last || model.From >= MaxFrames || i > 0 && len(model.Later) > 0 {
			return fmt.Errorf("its models must begin at rising frames from 0 to %d", MaxFrames-1)
		}
		last = model.From
	}
	return nil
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

// KeyPose is [Object.SetKey] for a key that takes the ease of the stretch that it falls in.
func (o *Object) KeyPose(frame int, pose Pose) {
	k := Key{Frame: frame, Pose: pose}
	if after, _ := findKey(o.Keys, frame+1); len(o.Keys) > 0 {
		k.Ease = o.Keys[max(after-1, 0)].Ease
	}
	o.SetKey(k)
}

// Repose changes the pose at every frame, as when the object goes under another parent.
func (o *Object) Repose(change func(Pose) Pose) {
	o.Pose, o.Keys = change(o.Pose), slices.Clone(o.Keys)
	for i := range o.Keys {
		o.Keys[i].Pose = change(o.Keys[i].Pose)
	}
}

// Animated reports whether the object has keys or tracks, or a model with several frames.
func (o *Object) Animated() bool {
	return len(o.Keys) > 0 || len(o.Tracks) > 0 || o.Prefab != nil && len(o.Prefab.Later) > 0
}

// animated returns a changed object as it is at the set's frame. A pose or a value that was changed by itself becomes a key there.
func (s Objects) animated(g world.Globe, was *Object, o Object, frameWas int) Object {
	o.dropStaleTracks()
	if was != nil && frameWas == s.frame {
		o.keyChanges(was, s.frame)
	}
	return s.at(g, o, s.frame)
}

func (o *Object) keyChanges(was *Object, frame int) {
	if len(o.Keys) > 0 && o.Pose != was.Pose && slices.Equal(o.Keys, was.Keys) {
		o.KeyPose(frame, o.Pose)
	}
	o.Tracks = o.Tracks.keying(frame, was.Tracks, func(key string) (before, now property.Value) { return was.Get(key), o.Get(key) })
}

// KeyedSince returns the set with the keys that [Document.WithObjects] would make of its changes since the set that it was made from.
// They then hold in a document whose own keys have changed meanwhile, as they do in the course of a drag.
func (s Objects) KeyedSince(from Objects) Objects {
	keyed := s
	for was, is := range s.ChangedSince(from) {
		if was != nil && is != nil && is.Animated() && s.frame == from.frame {
			o := *is
			o.dropStaleTracks()
			o.keyChanges(was, s.frame)
			keyed = keyed.With(o)
		}
	}
	return keyed
}

func (o Object) at(frame int) Object {
	o.Pose, o.Values, o.ModelFrame = o.PoseAt(frame), o.valuesPast(frame, 0), 0
	if o.Prefab != nil {
		o.ModelFrame = o.Prefab.IndexAt(frame)
	}
	return o
}

// Frame returns the frame of the animation that the objects stand at.
func (s Objects) Frame() int { return s.frame }

// Numbered returns the set with another frame's number, for a reader whose objects stand there already.
func (s Objects) Numbered(frame int) Objects {
	s.frame = frame
	return s
}

// AtFrame returns the set as it stands at another frame of a flat world. Like [Objects.With], it stamps nothing.
func (s Objects) AtFrame(frame int) Objects { return s.atFrameOn(world.Globe{}, frame) }

func (s Objects) atFrameOn(g world.Globe, frame int) Objects {
	s.frame = frame
	for o := range s.Animated() {
		s = s.With(s.at(g, *o, frame))
	}
	return s
}

// Frames returns how many frames there are up to the last key or model frame, which is 1 if nothing moves.
func (s Objects) Frames() int {
	last := 0
	for o := range s.Animated() {
		last = max(last, o.Tracks.Last())
		if n := len(o.Keys); n > 0 {
			last = max(last, o.Keys[n-1].Frame)
		}
		if o.Prefab != nil && len(o.Prefab.Later) > 0 {
			last = max(last, o.Prefab.Later[len(o.Prefab.Later)-1].From)
		}
	}
	return last + 1
}

// Frames returns the length of the animation.
func (d *Document) Frames() int {
	if d.Animation.Length > 0 {
		return d.Animation.Length
	}
	return max(d.Objects.Frames(), d.LookTracks.Last()+1)
}

// Sweep returns the world's region, grown to hold its models all through the animation. A long or crowded one is sampled.
func (d *Document) Sweep() world.Box {
	const mostFrames, mostPoses = 32, 20_000
	box, frames := d.World.Region(), min(d.Frames(), d.Objects.Frames())
	samples := min(frames, mostFrames, mostPoses/max(d.Objects.Len(), 1))
	for i := 0; samples > 1 && i < samples; i++ {
		all := d.Objects.AtFrame(i * (frames - 1) / (samples - 1))
		for o := range all.OfKind(Prefab) {
			p, _ := all.Lookup(o.ID)
			if layer := d.World.LayerIndex(o.Layer); p.Shown && layer >= 0 && !d.World.Layers[layer].Hidden {
				box = box.Union(p.Bounds())
			}
		}
	}
	return box
}

// AtFrame returns the document as it stands at a frame of its animation, with the water that it has there.
func (d *Document) AtFrame(ctx context.Context, frame int) (*Document, error) {
	if frame < 0 || frame >= MaxFrames {
		return d, fmt.Errorf("a frame is from 0 to %d, not %d", MaxFrames-1, frame)
	}
	if frame == d.Objects.frame {
		return d, nil
	}
	next, err := d.WithObjects(ctx, d.Objects.atFrameOn(d.Globe(), frame), nil)
	if err == nil {
		next, err = next.WithWater(ctx, nil, nil)
	}
	if err != nil {
		return d, err
	}
	return next, nil
}

// Past returns the document a part of the way to its next frame, for a film that has more frames than it does. Cameras,
// lights, fog and the look move on, and voxels stay. It is for a picture, and must not be edited.
func (d *Document) Past(part float64) *Document {
	if part == 0 {
		return d
	}
	all, settings := d.Objects, *d.Settings
	for was := range d.Objects.Animated() {
		if o := *was; o.Kind == Camera || o.Kind == Light || o.Kind == Fog {
			o.Pose, o.Values = all.flown(d.Globe(), &o, all.frame, part), o.valuesPast(all.frame, part)
			all = all.With(o)
		}
	}
	settings.Look = d.lookPast(d.Look, all.frame, part)
	return &Document{d.World, all, &settings}
}
