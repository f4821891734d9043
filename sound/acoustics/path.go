package acoustics

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// An Arrival is one way by which a sound gets to the listener.
type Arrival struct {
	Metres float64
	From   mgl64.Vec3 // where it seems to come from; zero if the source is at the listener
	// Gain is the share of its amplitude that walls, corners, leaves and the air leave. It is yet to be divided by the distance.
	Gain Bands
}

// Heard returns the amplitude at the listener, as a multiple of that a metre from the source.
func (a Arrival) Heard() Bands { return a.Gain.Scaled(1 / max(a.Metres, 1)) }

// A Path is how a sound gets from a source to the listener. It may come both ways at once.
type Path struct {
	Straight Arrival // through whatever is between
	Round    Arrival // by the shortest way through open air. It is zero if nothing is between, or there is no way
	Blocked  bool    // a wall is between
	// Thickness is the metres of wall on the straight line, up to where those have silenced it.
	Thickness float64
}

// Silent reports whether nothing arrives.
func (p Path) Silent() bool { return p.Straight.Gain == Bands{} && p.Round.Gain == Bands{} }

// Loudest returns the arrival that is heard best.
func (p Path) Loudest() Arrival {
	if p.Round.Heard()[Mid] > p.Straight.Heard()[Mid] {
		return p.Round
	}
	return p.Straight
}

const (
	// silence is the gain, -54 dB, at which a wall lets nothing through. That takes 20 cm of rock.
	silence = 1.0 / 501
	// waterline is the gain, -30 dB, of a sound that passes between air and water.
	waterline = 0.033
	// embedded is the voxels by which a source may be inside a wall, as one that was put on a floor is, and still sound in the open.
	embedded = 2
	// deepestShadow is the most that corners take from the energy, 20 dB, since walls bring sound round them too.
	deepestShadow = 100
	// doorway is the width, in metres, below which an opening lets through only its share of the sound.
	doorway = 0.5
)

// Path returns how a sound gets to the listener. Nothing does if the listener is buried, or ctx ends.
func (s *Space) Path(ctx context.Context, source mgl64.Vec3) Path {
	along := source.Sub(s.at)
	if ctx.Err() != nil || s.check(s.at) != nil || !(along.Len() < farthest) {
		return Path{Straight: Arrival{Metres: along.Len() * s.metres}, Blocked: true}
	}
	source, free := s.freed(source)
	p := s.straight(source)
	if !p.Blocked || !free {
		return p
	}
	if way := s.wayTo(ctx, source); way != nil {
		p.Round = s.round(way, p.Straight.Metres)
	}
	return p
}

// freed returns a source, or the middle of the nearest open voxel if it is just inside a wall.
func (s *Space) freed(source mgl64.Vec3) (_ mgl64.Vec3, free bool) {
	cell := world.PosAt(source)
	if !s.exact.solid(cell) {
		return source, true
	}
	if id, _ := s.exact.look(cell[0], cell[1], cell[2]); s.submerged && id == world.Air {
		return source, false
	}
	best, least := source, math.Inf(1)
	for p := range world.Cube(cell, 1).Grow(embedded).Positions {
		if d := source.Sub(p.Middle()).Len(); d < least && !s.exact.solid(p) {
			best, least, free = p.Middle(), d, true
		}
	}
	return best, free
}

// straight follows the line to a source. Walls let sound through by the mass law: 6 dB less for twice the mass or twice the pitch.
func (s *Space) straight(source mgl64.Vec3) (p Path) {
	along := source.Sub(s.at)
	length := along.Len()
	if p.Straight = (Arrival{Metres: length * s.metres, Gain: whole}); length < graze {
		return p
	}
	p.Straight.From = along.Mul(1 / length)
	var w walk
	w.start(s.at, p.Straight.From, world.PosAt(s.at))
	energy, mass, wet, was := s.kept(p.Straight.Metres), 0.0, s.submerged, porous // leaves about the listener's head take nothing
	for w.gone < length-graze {
		id, shift := s.exact.look(w.cell[0], w.cell[1], w.cell[2])
		f, entered := s.surface(id), w.gone
		w.leave(shift)
		p.Blocked = p.Blocked || f.manner == wall
		switch {
		case f.density > 0:
			thickness := (min(w.gone, length) - entered) * s.metres
			if p.Thickness, mass = p.Thickness+thickness, mass+thickness*f.density; throughMass(mass, Low) < silence {
				p.Straight.Gain = Bands{}
				return p
			}
		case f.manner == porous && was != porous:
			energy = energy.Times(f.absorbed.rest())
		case f.manner != porous && f.liquid != wet:
			energy, wet = energy.Scaled(waterline*waterline), f.liquid
		}
		was = f.manner
	}
	p.Straight.Gain = energy.root().Times(Bands{throughMass(mass, Low), throughMass(mass, Mid), throughMass(mass, High)})
	return p
}

// throughMass returns the gain of a wall of some kilograms a square metre: a loss of 20 log₁₀(mass × hertz) − 47 dB, once that is large.
func throughMass(mass float64, band int) float64 {
	return 1 / math.Hypot(1, mass*world.SoundBands[band]/224)
}

// round returns the arrival by a way from the listener to a source. Corners take more of a higher sound and for a longer detour, as Maekawa found of screens.
func (s *Space) round(way []mgl64.Vec3, straight float64) Arrival {
	a := Arrival{From: way[1].Sub(way[0]).Normalize()}
	for i := 1; i < len(way); i++ {
		a.Metres += way[i].Sub(way[i-1]).Len() * s.metres
	}
	energy := s.kept(a.Metres).Scaled(s.narrowest(way))
	for band, hertz := range world.SoundBands {
		fresnel := 2 * max(a.Metres-straight, 0) * hertz / s.speed
		// The limit rises by 5 dB from band to band, so that what is far round a corner still sounds dull.
		limit := deepestShadow * math.Pow(hertz/world.SoundBands[Mid], 0.83)
		energy[band] /= 1 + 1/(1/(20*fresnel)+1/limit)
	}
	a.Gain = energy.root()
	return a
}

// narrowest returns the least section along a way, as a share of a doorway's.
func (s *Space) narrowest(way []mgl64.Vec3) float64 {
	least, wide := 1.0, doorway/s.metres
	for i := 1; i < len(way) && wide > 1; i++ {
		along := way[i].Sub(way[i-1])
		for gone, length := 0.5, along.Len(); gone < length; gone++ {
			at, section, widest := way[i-1].Add(along.Mul(gone/length)), 1.0, 0.0
			for axis := range 3 {
				var dir mgl64.Vec3
				dir[axis] = 1
				width := s.exact.clearance(at, dir, wide)
				if width < wide {
					width += s.exact.clearance(at, dir.Mul(-1), wide-width)
				}
				share := max(width, 1) / wide
				section, widest = section*share, max(widest, share)
			}
			least = min(least, section/widest)
		}
	}
	return least
}
