package animate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/tools/flight"
	"karst/tools/objects"
	"karst/world"
)

// CameraAt returns a camera of a document as it stands at a frame.
func CameraAt(d *scene.Document, o *scene.Object, frame int) world.Camera {
	return scene.CameraOf(d.Objects.PlaceOn(d.Globe(), o, frame)).On(d.Globe())
}

// Route gives a keyed camera the further keys that keep it in the air, smoothly. It passes its own keys at their frames as before.
// The notices tell of keys that no air joins.
func Route(ctx context.Context, d *scene.Document, store *world.Store, id scene.ID) (_ *scene.Document, notices []string, err error) {
	p, err := objects.Editable(d, id)
	if err != nil {
		return d, nil, err
	} else if p.Kind != scene.Camera || len(p.Keys) < 2 {
		return d, nil, fmt.Errorf("%s cannot be routed: that takes a camera with two keys of its pose or more", p.Label())
	}
	var cameras []world.Camera
	var frames []int
	var times []float64
	for _, k := range p.Keys {
		c := CameraAt(d, p.Object, k.Frame)
		c.Name = fmt.Sprintf("%s at frame %d", p.Name, k.Frame)
		cameras, frames, times = append(cameras, c), append(frames, k.Frame), append(times, float64(k.Frame-p.Keys[0].Frame))
	}
	view, o := world.View{World: d.World, Store: store}, *p.Object
	// A key that holds is a cut that the user has made, so each stretch between such is a flight of its own.
	for first, last := 0, 0; last < len(frames); last++ {
		if last+1 < len(frames) && p.Keys[last].Ease != scene.Hold {
			continue
		}
		if last > first {
			own := make([]float64, 0, last+1-first)
			for _, t := range times[first : last+1] {
				own = append(own, t-times[first])
			}
			f, err := flight.Route(ctx, view, cameras[first:last+1], flight.Options{Times: own})
			if err == nil {
				err = follow(ctx, view, d.Objects, &o, f, frames[first:last+1])
			}
			if err != nil {
				return d, nil, err
			}
			notices = append(notices, f.Notices()...)
		}
		first = last + 1
	}
	next, err := objects.Edit(d, []scene.ID{id}, func(edited *scene.Object) error {
		edited.Keys, edited.Pose = o.Keys, keyedPose(d, &o)
		return nil
	}).Do(ctx, nil)
	return next, notices, err
}

// Flying returns a camera whose keys follow a flight, from frame 0 to another.
func Flying(ctx context.Context, view world.View, f *flight.Flight, last int) (scene.Object, error) {
	o := scene.NewCamera(f.Cameras[0])
	if last < len(f.Cameras)-1 {
		return o, errors.New("the animation has fewer frames than the flight has cameras")
	}
	var frames []int
	lenses := map[string]bool{} // the properties in which the cameras differ
	for i, c := range f.Cameras {
		frame := min(int(math.Round(f.Share(i)*float64(last))), last-(len(f.Cameras)-1-i))
		if i > 0 {
			frame = max(frame, frames[i-1]+1)
		}
		frames = append(frames, frame)
		stop := scene.NewCamera(c)
		o.SetKey(scene.Key{Frame: frame, Pose: stop.Pose, Ease: scene.Smooth})
		for _, p := range o.Kind.Properties {
			if scene.Keyable(p) == nil {
				lenses[p.Key] = lenses[p.Key] || stop.Get(p.Key) != o.Get(p.Key)
				o.Tracks = o.Tracks.With(o.Tracks.Of(p.Key).With(scene.ValueKey{Frame: frame, Value: stop.Get(p.Key), Ease: scene.Smooth}))
			}
		}
	}
	for key, differs := range lenses {
		if !differs {
			o.Tracks = o.Tracks.With(scene.Track{Property: key})
		}
	}
	return o, follow(ctx, view, scene.Objects{}, &o, f, frames)
}

// follow adds keys to a camera that has one at each frame where a flight passes one of its own, until it keeps close to that flight and out of rock.
func follow(ctx context.Context, view world.View, all scene.Objects, o *scene.Object, f *flight.Flight, frames []int) error {
	const voxels, radians = 1.5, 0.06 // that it may stray by
	first, globe := frames[0], view.World.Globe()
	var wanted []world.Camera
	for leg, from := range frames[:len(frames)-1] {
		for frame := from; frame < frames[leg+1]; frame++ {
			c, _, _ := f.At(f.Share(leg) + (f.Share(leg+1)-f.Share(leg))*float64(frame-from)/float64(frames[leg+1]-from))
			wanted = append(wanted, c)
		}
		k, _ := o.KeyAt(from)
		if k.Ease = scene.Smooth; slices.Contains(f.Cuts, leg) {
			k.Ease = scene.Hold
			for frame := from; frame < frames[leg+1]; frame++ {
				wanted[frame-first] = f.Cameras[leg]
			}
		}
		o.SetKey(k)
	}
	ahead := func(c world.Camera) mgl64.Vec3 { return mgl64.Vec3(c.Target).Sub(c.Eye).Normalize() }
	for ctx.Err() == nil {
		// Each stretch between two keys gains one where it strays most.
		var due []int
		worst, most := 0, 1.0
		for i, want := range append(wanted, world.Camera{}) {
			if _, keyed := o.KeyAt(first + i); keyed {
				if most > 1 {
					due = append(due, worst)
				}
				most = 1
				continue
			}
			got := scene.CameraOf(all.PlaceOn(globe, o, first+i))
			slack := voxels
			if globe.Round() {
				slack = max(slack, radians*globe.Clearance(want.Eye))
			}
			stray := max(mgl64.Vec3(got.Eye).Sub(want.Eye).Len()/slack, ahead(got).Sub(ahead(want)).Len()/radians)
			if stray <= 1 && flight.InRock(view, got.Eye) {
				stray = 2
			}
			if stray > most {
				worst, most = i, stray
			}
		}
		if due == nil {
			return nil
		}
		for _, i := range due {
			pose := scene.NewCamera(wanted[i]).Pose
			if parent := all.Get(o.Parent); parent != nil {
				pose = pose.Under(all.PlaceAt(parent, first+i).InWorld)
			}
			o.SetKey(scene.Key{Frame: first + i, Pose: pose, Ease: scene.Smooth})
		}
	}
	return ctx.Err()
}
