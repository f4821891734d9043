package tunnel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"karst/tools/layers"
	"karst/world"
)

// The limits of a tunnel.
const (
	MinRadius = 3   // voxels
	MaxRadius = 256 // voxels
	maxPoints = 1024
	// maxVolume bounds the voxels that carving one tunnel examines: about 20 km
	// at a radius of 25 voxels of 10 cm, or 300 m at the largest radius.
	maxVolume = 1 << 30
)

// DefaultRoughness is that of a tunnel from [New].
const DefaultRoughness = 0.6

var (
	// ErrNoTunnel is returned for a [Ref] that names nothing in the world.
	ErrNoTunnel = errors.New("that tunnel no longer exists; select it again")
	// ErrTooLarge is wrapped by the error for a tunnel of over 1,024 points, or too long for its radius.
	ErrTooLarge = errors.New("the tunnel is too large")
)

// A Ref names a tunnel. It lasts through every change but the removal or baking
// of a tunnel in the same layer, or a merge of that layer. The zero Ref names nothing.
type Ref struct {
	Layer world.LayerID
	Index int // into the layer's Tunnels
}

// New returns a rough, arched tunnel through some points. One point is a chamber.
func New(points ...world.TunnelPoint) world.Tunnel {
	return world.Tunnel{Points: points, Profile: world.Arch, Roughness: DefaultRoughness, Seed: 1}
}

// OnFloor returns the point at which a level tunnel has its floor at a given place.
func OnFloor(floor [3]float64, radius float64, profile world.Profile) world.TunnelPoint {
	_, _, depth := Extent(profile)
	floor[2] += depth * radius
	return world.TunnelPoint{At: floor, Radius: radius}
}

// Extent returns how far a profile's smooth walls are from the curve, in radii: to each side, up and down.
func Extent(profile world.Profile) (side, up, down float64) {
	s := sections[min(int(profile), len(sections)-1)]
	return s.width, s.height, cmp.Or(s.floor, s.height)
}

// All yields the tunnels that can be edited: those of layers neither hidden nor locked.
func All(w *world.World) iter.Seq2[Ref, world.Tunnel] {
	return func(yield func(Ref, world.Tunnel) bool) {
		for _, l := range w.Layers {
			for i, t := range l.Tunnels {
				if !l.Hidden && !l.Locked && len(t.Points) > 0 && !yield(Ref{l.ID, i}, t) {
					return
				}
			}
		}
	}
}

// Lookup returns the tunnel that r names, if there is one. The caller must not change its points.
func Lookup(w *world.World, r Ref) (world.Tunnel, bool) {
	i := w.LayerIndex(r.Layer)
	if i < 0 || r.Index < 0 || r.Index >= len(w.Layers[i].Tunnels) {
		return world.Tunnel{}, false
	}
	return w.Layers[i].Tunnels[r.Index], true
}

// editable returns the index of the layer that holds r, unless it is gone or locked.
func editable(w *world.World, r Ref) (int, error) {
	if _, ok := Lookup(w, r); !ok {
		return 0, ErrNoTunnel
	}
	return layers.Unlocked(w, r.Layer)
}

func (k work) add(w *world.World, t world.Tunnel) (*world.World, Ref, error) {
	next, top := w, len(w.Layers)-1
	for top >= 0 && (w.Layers[top].Hidden || w.Layers[top].Plain() && w.Layers[top].Sculpt.Empty()) {
		top--
	}
	if top < 0 || len(w.Layers[top].Tunnels) == 0 || w.Layers[top].Locked {
		next, _ = layers.Insert(w, 0, world.Layer{Name: "Tunnels"})
		top = len(w.Layers)
	}
	l := next.Layers[top]
	t.Points = slices.Clone(t.Points)
	carved, err := k.splice(l, len(l.Tunnels), len(l.Tunnels), t)
	if err != nil {
		return w, Ref{}, err
	}
	return next.WithLayer(top, carved), Ref{l.ID, len(l.Tunnels)}, nil
}

func (k work) set(w *world.World, r Ref, t world.Tunnel) (*world.World, error) {
	i, err := editable(w, r)
	if err != nil {
		return w, err
	}
	old := w.Layers[i].Tunnels[r.Index]
	if old.Profile == t.Profile && old.Roughness == t.Roughness && old.Seed == t.Seed && slices.Equal(old.Points, t.Points) {
		return w, nil
	}
	t.Points = slices.Clone(t.Points)
	l, err := k.splice(w.Layers[i], r.Index, r.Index+1, t)
	if err != nil {
		return w, err
	}
	return w.WithLayer(i, l), nil
}

// Carve adds, changes or removes a tunnel, and returns its Ref. progress, which may be nil, is
// told the share done, from any goroutine but one call at a time.
//
// With the zero Ref it carves t through all that is there: rock, strokes and prefabs. t joins the top
// layer that shows anything if that is an unlocked layer of tunnels, and else starts a layer
// "Tunnels" on top. Later strokes and prefabs go above, and so can build in it.
//
// With another Ref, t replaces that tunnel and may differ in anything. The rock closes where the
// tunnel no longer is. If t has no points the tunnel is removed, with its layer if it was the last there.
func Carve(ctx context.Context, w *world.World, r Ref, t world.Tunnel, progress func(done float64)) (*world.World, Ref, error) {
	k := work{ctx, progress}
	switch {
	case r == Ref{}:
		return k.add(w, t)
	case len(t.Points) == 0:
		next, err := k.remove(w, r)
		return next, Ref{}, err
	}
	next, err := k.set(w, r, t)
	return next, r, err
}

func (k work) remove(w *world.World, r Ref) (*world.World, error) {
	i, err := editable(w, r)
	if err != nil {
		return w, err
	}
	if len(w.Layers[i].Tunnels) == 1 {
		return layers.Delete(w, r.Layer)
	}
	l, err := k.splice(w.Layers[i], r.Index, r.Index+1)
	if err != nil {
		return w, err
	}
	return w.WithLayer(i, l), nil
}

// Bake turns one tunnel into plain voxels, and the world looks the same. The only
// tunnel of a layer is baked where it is; another goes to a new layer just above.
// progress is as for [Carve].
func Bake(ctx context.Context, w *world.World, r Ref, progress func(done float64)) (*world.World, error) {
	i, err := editable(w, r)
	if err != nil {
		return w, err
	}
	l := w.Layers[i]
	if len(l.Tunnels) == 1 {
		l.Tunnels = nil
		return w.WithLayer(i, l), nil
	}
	k := work{ctx, progress}
	baked, err := k.half(0).splice(world.Layer{Name: "Baked tunnel", Hidden: l.Hidden, SoloToggled: l.SoloToggled}, 0, 0, l.Tunnels[r.Index])
	if err != nil {
		return w, err
	}
	rest, err := k.half(0.5).remove(w, r)
	if err != nil {
		return w, err
	}
	baked.Tunnels = nil
	next, _ := layers.Insert(rest, r.Layer, baked)
	return next, nil
}

// check refuses a tunnel that cannot be carved, before any work is spent on it.
func check(t world.Tunnel) error {
	switch {
	case len(t.Points) == 0:
		return errors.New("a tunnel needs a point")
	case len(t.Points) > maxPoints:
		return fmt.Errorf("%w: it has over %d points; start another", ErrTooLarge, maxPoints)
	case int(t.Profile) >= len(sections):
		return fmt.Errorf("%v is not round, arch, canyon or flat floor", t.Profile)
	case !(t.Roughness >= 0 && t.Roughness <= 1):
		return fmt.Errorf("the roughness is %g, and must be from 0 to 1", t.Roughness)
	}
	volume := 0.0
	for i, p := range t.Points {
		if !(p.Radius >= MinRadius && p.Radius <= MaxRadius) {
			return fmt.Errorf("the radius is %g voxels, and must be from %d to %d", p.Radius, MinRadius, MaxRadius)
		}
		if !(vec(p.At).Len() < world.Limit/2) {
			return fmt.Errorf("the point %v is past the edge of the world; move it nearer the origin", p.At)
		}
		before := t.Points[max(i-1, 0)]
		girth := 1.2*(p.Radius+before.Radius)/2 + blockSize/2
		volume += 3.5 * girth * girth * vec(p.At).Sub(before.At).Len()
	}
	if volume > maxVolume {
		return fmt.Errorf("%w: it is too long for its radius; make it shorter or narrower, or start another", ErrTooLarge)
	}
	return nil
}
