package offline

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
	"karst/tools/animate"
	"karst/tools/flight"
	"karst/world"
)

// A Key is a view that a film passes through.
type Key struct {
	Camera world.Camera
	Look   look.Look
}

// on returns the film with its cameras in a world.
func (f Film) on(w *world.World) Film {
	f.Keys = slices.Clone(f.Keys)
	for i := range f.Keys {
		f.Keys[i].Camera.Globe = w.Globe()
	}
	return f
}

// turned returns a view after a share of a turn about the vertical through its target, anticlockwise from above.
func (f Film) turned(k Key, share float64) Key {
	c := &k.Camera
	turn := mgl64.Rotate3DZ(2 * math.Pi * share)
	if axes := c.Globe.Compass(c.Target); c.Globe.Round() {
		turn = axes.Mul3(turn).Mul3(axes.Transpose())
	}
	c.Eye = turn.Mul3x1(mgl64.Vec3(c.Eye).Sub(c.Target)).Add(c.Target)
	if sky, sun := &k.Look.Sky, &k.Look.Sun; f.TurnsLight {
		// A heading runs anticlockwise, and a bearing clockwise.
		sky.Heading, sun.Azimuth = math.Remainder(sky.Heading+360*share, 360), math.Mod(sun.Azimuth+360*(1-share), 360)
	}
	return k
}

func (f Film) cameras() (cameras []world.Camera) {
	for _, key := range f.Keys {
		cameras = append(cameras, key.Camera)
	}
	return cameras
}

// along returns the view at a share of the way through two keys or more.
func (f Film) along(share float64) Key {
	way := f.route
	if way == nil {
		way = flight.Direct(f.cameras())
	}
	c, leg, done := way.At(share)
	return Key{c, look.Settings.Blend(f.Keys[leg].Look, f.Keys[leg+1].Look, done)}
}

// Route has a path through cameras keep to the air of a picture's world. Without it, a path takes no heed of rock.
// The notices tell of cameras that no air joins, and of a keyed camera that goes into rock.
func (f *Film) Route(ctx context.Context, p Picture, store *world.Store) (notices []string, err error) {
	view := world.View{World: p.World, Store: store}
	if len(f.Keys) == 1 {
		return f.buried(ctx, view, p.Cut), ctx.Err()
	}
	if f.route, err = flight.Route(ctx, view, f.cameras(), flight.Options{Cut: p.Cut}); err != nil {
		return nil, err
	}
	return f.route.Notices(), nil
}

// buried tells of a followed camera whose keys take it into rock. They are the user's own, so they stay as they are.
func (f Film) buried(ctx context.Context, view world.View, cut world.Box) []string {
	a := f.Animation
	if !a.movesCamera() || a.Orbits {
		return nil
	}
	o, frames := a.Objects.Get(a.Camera), 0
	for frame := f.First; frame <= f.Last && ctx.Err() == nil; frame++ {
		at, _ := a.timeOf(frame, f.Rate)
		if c := animate.CameraAt(a.Document, o, at); !c.Orthographic && !cut.Contains(world.PosAt(c.Eye)) && flight.InRock(view, c.Eye) {
			frames++
		}
	}
	if frames == 0 {
		return nil
	}
	return []string{fmt.Sprintf("the keys of %s take it into rock for %d of the frames; route it through the air, in its Inspector or with karst key --route", o.Label(), frames)}
}
