package generators

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen"
	"karst/scene"
	"karst/world"
)

// Round reports whether a generator makes a planet.
func Round(g world.Generator) bool { return globeOf(g).Round() }

func globeOf(g world.Generator) world.Globe {
	if rounded, ok := g.(world.Rounded); ok {
		return rounded.Globe()
	}
	return world.Globe{}
}

func middle(b world.Box) world.Pos { return b.Min.Add(b.Max).Shr(1) }

// site returns the middle of a region or, if that is all of an asteroid, the ground at its top.
func site(region world.Box, g world.Globe) world.Pos {
	if g.Round() && region.Covers(world.Cube(world.PosAt(g.Centre), 1).Grow(int32(g.Radius))) == world.All {
		return world.PosAt(g.Above(mgl64.Vec3{0, 0, 1}, 0))
	}
	return middle(region)
}

// followGround returns a document with a world whose planet has been reshaped. The home region and the cameras that were the
// template's become the new template's. Any others, and the spawns, stay over the same latitude and longitude. With an error it returns d.
func followGround(ctx context.Context, d *scene.Document, w *world.World, was, now world.Generator) (*scene.Document, error) {
	from, to := globeOf(was), globeOf(now)
	carry := func(at [3]float64) [3]float64 {
		return procgen.Regrounded(world.Camera{Eye: at, Target: at}, from, to).Eye
	}
	// stand puts a point just over the surface, unless that has not moved.
	stand := func(at [3]float64) [3]float64 {
		if carry(at) == at {
			return at
		}
		return to.Above(from.Up(at), 1)
	}
	if at := middle(w.Home); w.Home == procgen.HomeOf(was) {
		w.Home = procgen.HomeOf(now)
	} else {
		w.Home = w.Home.Moved(world.PosAt(stand(at.Middle())).Sub(at)).Intersect(world.Everywhere)
	}
	objects, oldViews, newViews := d.Objects, procgen.Cameras(was), procgen.Cameras(now)
	for _, o := range slices.Concat(slices.Collect(objects.OfKind(scene.Camera)), slices.Collect(objects.OfKind(scene.Spawn))) {
		if slices.ContainsFunc(slices.Collect(d.Objects.Above(o)), func(up *scene.Object) bool { return up.Kind == scene.Camera || up.Kind == scene.Spawn }) {
			continue // it goes along with that
		}
		moved, parent, shift := *o, d.Objects.PoseOf(o.Parent), carry
		if o.Kind == scene.Spawn {
			shift = stand
		}
		old, view := named(oldViews, o.Name), named(newViews, o.Name)
		if o.Kind == scene.Camera && old != nil && view != nil && old.Eye == o.Pose.At && len(o.Keys) == 0 && parent == scene.PoseAt([3]float64{}) {
			moved.Pose.At = view.Eye
			scene.Camera.Aim(&moved, mgl64.Vec3(view.Target).Sub(view.Eye))
		} else {
			moved.Repose(func(p scene.Pose) scene.Pose {
				if at := parent.Point(p.At); shift(at) != at {
					p.At = scene.PoseAt(shift(at)).Under(parent).At
				}
				return p
			})
		}
		objects = objects.With(moved)
	}
	next, err := d.WithWorld(w).WithObjects(ctx, objects, nil)
	if err != nil {
		return d, err
	}
	return next, nil
}

func named(cameras []world.Camera, name string) *world.Camera {
	if i := slices.IndexFunc(cameras, func(c world.Camera) bool { return c.Name == name }); i >= 0 {
		return &cameras[i]
	}
	return nil
}
