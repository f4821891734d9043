package offline

import (
	"cmp"
	"context"
	"math"
	"slices"

	"karst/render"
	"karst/scene"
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

// frameAt returns the frame of the animation that one of a film's shows.
func (a *Animation) frameAt(frame int, rate float64) int {
	const rounding = 1e-9
	return (a.From + int(float64(frame-1)*a.pace(rate)+rounding)) % a.Frames()
}

// posed returns a film and its picture as they are when the animation stands at a frame.
func (f Film) posed(ctx context.Context, p Picture, frame int) (Film, Picture, error) {
	a := f.Animation
	d, err := cmp.Or(a.last, a.Document).AtFrame(ctx, a.frameAt(frame, f.Rate))
	if err != nil {
		return f, p, err
	}
	a.last, p.Document = d, d
	p.World, p.Lights, f.Keys = d.World, render.NewLights(d.Lamps()...), slices.Clone(f.Keys)
	for i := range f.Keys {
		bare := f.Keys[i].Look
		_ = bare.Fog.SetVolumes(nil) // none is always allowed
		if own := a.WithFog(bare); slices.Equal(own.Fog.Volumes(), f.Keys[i].Look.Fog.Volumes()) {
			f.Keys[i].Look = d.WithFog(bare)
		}
	}
	if camera, found := d.Objects.Lookup(a.Camera); found {
		c := scene.CameraOf(camera)
		f.Keys[0].Camera.Eye, f.Keys[0].Camera.Target = c.Eye, c.Target
	}
	return f, p, nil
}
