package scape

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/sound/synth"
	"karst/tools/reach"
	"karst/world"
)

// feet work out when a foot comes down, from how the eye moves.
type feet struct {
	eye     mgl64.Vec3
	gait    reach.Gait
	follows bool

	gone, since float64 // the metres and the seconds since the last step
	going       bool
	dropping    float64 // the fastest of this flight, in metres a second
	jumped      bool    // its push has been heard
	side        float64 // 1 for the right foot, and -1 for the left
}

// A tread is a foot, or a hand, that is heard.
type tread struct {
	effort float64 // see [synth.Footfall]
	lands  bool
	side   float64
}

// advance returns the tread of the last seconds, if there was one.
func (f *feet) advance(l *Listener, seconds float64) (tread, bool) {
	metres := l.View.World.VoxelMetres
	moved, was := l.Eye.Sub(f.eye).Mul(metres), *f
	const fastest = 60 // metres a second; anything faster was put there
	if !l.Walks || !f.follows || moved.Len() > float64(l.Body.Height)*metres+fastest*seconds {
		*f = feet{eye: l.Eye, gait: l.Gait, follows: l.Walks, side: 1}
		return tread{}, false
	}
	if seconds < 1e-3 { // which is too short to tell a speed by
		return tread{}, false
	}
	f.eye, f.gait = l.Eye, l.Gait
	up := l.View.World.Globe().Up(l.Eye)
	rise := moved.Dot(up)
	if l.Gait != reach.Swimming && l.Gait != reach.Climbing {
		moved = moved.Sub(up.Mul(rise))
	}
	f.gone, f.since = f.gone+moved.Len(), f.since+seconds
	const heardFrom = 2 // metres a second, which is a drop of 20 cm
	switch {
	case l.Gait == reach.Falling:
		f.dropping, f.jumped = max(f.dropping, -rise/seconds), f.jumped || rise/seconds > heardFrom
		return tread{effort: 0.7}, f.jumped && !was.jumped
	case was.gait == reach.Falling:
		if f.dropping, f.jumped = 0, false; was.dropping > heardFrom {
			f.gone, f.since = 0, 0
			return tread{effort: min(0.6+0.25*was.dropping, 3), lands: true}, true
		}
	}
	return f.stride(l, moved.Len()/seconds)
}

// stride takes the speed of the moment, in metres a second.
func (f *feet) stride(l *Listener, speed float64) (tread, bool) {
	const quickest = 0.2 // seconds from one step to the next
	usual, size := reach.Speed(l.Body, l.Gait, false), float64(l.Body.Height)*l.View.World.VoxelMetres/1.8
	length := 0.55*size + 0.25*speed // which makes 2.3 steps a second at the usual walk, and 3 at a run
	switch l.Gait {
	case reach.Swimming:
		length = 1.8 * size
	case reach.Climbing:
		length = 0.6 * size
	}
	moving, effort := speed > usual/10, 0.0
	switch {
	case moving && !f.going: // the first step is a short one
		f.gone, f.since = 0.55*length, quickest/2
	case !moving && f.going && f.gone > 0.4*length: // and the other foot is brought up at the end
		effort = 0.4
	case moving && f.gone >= length && f.since >= quickest:
		share := speed / usual
		if effort = mgl64.Clamp(min(share, math.Pow(share, 0.55)), 0.35, 1.8); l.Gait == reach.Crouching {
			effort *= 0.45
		}
	}
	if f.going = moving; effort == 0 {
		return tread{}, false
	}
	f.gone, f.since, f.side = math.Mod(f.gone, length), 0, -f.side
	return tread{effort: effort, side: f.side}, true
}

// sound makes the tread on whatever is under the listener.
func (t tread) sound(l *Listener, seed uint64) *synth.Shot {
	f := underfoot(l)
	f.Effort, f.Both = t.effort, t.lands
	switch {
	case t.lands && (l.Gait == reach.Swimming || f.Water > 0.25):
		return synth.Splash(t.effort, seed)
	case l.Gait == reach.Swimming:
		return synth.Stroke(seed)
	case l.Gait == reach.Climbing:
		f = synth.Footfall{Floor: synth.Wood, Effort: 0.6 * t.effort}
	}
	return synth.Step(f, seed)
}

// underfoot returns the highest floor under the middle and the corners of the body, and what lies on it.
func underfoot(l *Listener) (f synth.Footfall) {
	w, globe := l.View.World, l.View.World.Globe()
	compass, half := globe.Compass(l.Eye), float64(l.Body.Width)/2-0.25
	depth := 1.5 * float64(l.Body.Height) // voxels under the eye
	for _, corner := range [...]mgl64.Vec3{{}, {half, half}, {-half, half}, {half, -half}, {-half, -half}} {
		var here synth.Footfall
		for down := 0.0; down < depth; down++ {
			id := l.View.At(world.PosAt(compass.Mul3x1(corner.Sub(mgl64.Vec3{2: down})).Add(l.Eye)))
			switch m := w.Materials.At(id); {
			case id == world.Air:
			case m.Collides():
				here.Floor = floorOf(m)
				f, depth = here, down
			case m.Liquid() && !m.Current.Falling:
				here.Water += w.VoxelMetres
			case m.MadeOf() == world.OfGrass:
				here.Plants = true
			}
		}
	}
	return f
}

// floorOf goes by a material's substance, and among the loose and the soft ones by its name.
func floorOf(m world.Material) synth.Floor {
	substance := m.MadeOf()
	loose := substance == world.OfDirt || substance == world.OfRock
	switch {
	case loose && named(m, "gravel", "scree", "rubble", "shingle", "pebble"):
		return synth.Gravel
	case loose && named(m, "sand", "dune", "beach"):
		return synth.Sand
	case loose && named(m, "snow"):
		return synth.Snow
	case substance == world.OfGrass && named(m, "cloth", "wool", "carpet", "rug", "moss"):
		return synth.Cloth
	}
	return map[world.Substance]synth.Floor{
		world.OfGlass: synth.Glass, world.OfGrass: synth.Grass, world.OfDirt: synth.Earth, world.OfWood: synth.Wood, world.OfPlastic: synth.Plastic, world.Unphysical: synth.Cloth,
		world.OfConcrete: synth.Masonry, world.OfBrick: synth.Masonry, world.OfPlaster: synth.Masonry, world.OfHardMasonry: synth.Masonry,
		world.OfWeakMetal: synth.SheetMetal, world.OfHeavyMetal: synth.SolidMetal, world.OfHardMetal: synth.SolidMetal,
	}[substance] // and the rest is rock
}
