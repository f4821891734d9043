package offline

import (
	"cmp"
	"context"
	"math"
	"slices"

	"karst/render"
	"karst/scene"
	"karst/world"
)

// An Animation is what a film plays of a document. It loops.
type Animation struct {
	*scene.Document
	From   int      // the frame of it that the film begins with
	Camera scene.ID // the one that the film's single key goes along with; 0 is none
	Orbits bool     // that key also goes round as a turntable's does

	last *scene.Document // as it was last posed, so that a frame is stamped once and the next from it
}

// pace returns the frames of the animation to each of a film's. A film with no rate takes them one for one.
func (a *Animation) pace(rate float64) float64 {
	if rate == 0 {
		return 1
	}
	return a.Animation.PerSecond() / rate
}

// Length returns the frames of a film, at a rate, that plays the animation a whole number of times and is at least so long.
func (a *Animation) Length(rate float64, least int) int {
	once := float64(a.Frames()) / a.pace(rate)
	return int(min(math.Round(once*math.Ceil(float64(least)/once)), MaxFrames))
}

// timeOf returns the frame of the animation that one of a film's shows, and the part of the way to the next that it is.
func (a *Animation) timeOf(frame int, rate float64) (at int, part float64) {
	const steps = 1e6 // of a frame, so that rounding cannot fall just short of one
	whole, part := math.Modf(math.Round(float64(frame-1)*a.pace(rate)*steps) / steps)
	at, frames := a.From+int(whole), a.Frames()
	if at %= frames; at == frames-1 {
		part = 0 // a loop does not fade back to its start
	}
	return at, part
}

// keysHour reports whether there is an animation, and its keys say what the time is.
func (a *Animation) keysHour() bool { return a != nil && len(a.LookTracks.Of("sky.hour").Keys) > 0 }

// movesCamera reports whether there is an animation, and its keys move the camera that is followed.
func (a *Animation) movesCamera() bool {
	if a == nil || a.Objects.Get(a.Camera) == nil {
		return false
	}
	o := a.Objects.Get(a.Camera)
	return slices.ContainsFunc(append(slices.Collect(a.Objects.Above(o)), o), func(o *scene.Object) bool { return len(o.Keys) > 1 })
}

// followed returns the camera as it is now, but for the parts of its lens that a view has changed from what they were.
func (a *Animation) followed(view world.Camera, now scene.Placed) world.Camera {
	was, given, o := a.Objects.Get(a.Camera), scene.NewCamera(view), *now.Object
	for _, p := range scene.Camera.Properties {
		if v := given.Get(p.Key); p.Key != "distance" && v != was.Get(p.Key) {
			o.Values = o.Values.With(p.Key, v)
		}
	}
	now.Object = &o
	return scene.CameraOf(now).On(view.Globe)
}

// posed returns a film and its picture as they are when the animation stands at a frame.
func (f Film) posed(ctx context.Context, p Picture, frame int) (Film, Picture, error) {
	a := f.Animation
	at, part := a.timeOf(frame, f.Rate)
	d, err := cmp.Or(a.last, a.Document).AtFrame(ctx, at)
	if err != nil {
		return f, p, err
	}
	a.last, p.Document, d = d, d, d.Past(part)
	p.World, p.Lights, f.Keys = d.World, render.NewLights(d.Lamps()...), slices.Clone(f.Keys)
	for i := range f.Keys {
		bare := f.Keys[i].Look
		_ = bare.Fog.SetVolumes(nil) // none is always allowed
		if own := a.WithFog(bare); slices.Equal(own.Fog.Volumes(), f.Keys[i].Look.Fog.Volumes()) {
			f.Keys[i].Look = d.WithFog(bare)
		}
		f.Keys[i].Look = d.Keyed(f.Keys[i].Look)
	}
	if camera, found := d.Objects.Lookup(a.Camera); found {
		f.Keys[0].Camera = a.followed(f.Keys[0].Camera, camera)
	}
	return f, p, nil
}
