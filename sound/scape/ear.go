package scape

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/sound/acoustics"
	"karst/sound/mix"
	"karst/world"
)

// A source is a place that a voice is heard from. A voice may have many, as a stream has.
type source struct {
	voice *mix.Voice
	key   sourceKey
	at    mgl64.Vec3
	gain  float64 // within near
	near  float64 // voxels; beyond, its amplitude halves as the distance doubles
	reach float64 // voxels
	path  acoustics.Path
}

// A sourceKey tells a source from one update to the next.
type sourceKey struct {
	object uint64
	cell   world.Pos
}

// fade returns the share of a sound that is left at a distance, as it nears its reach.
func fade(voxels, reach float64) float64 {
	left := mgl64.Clamp(2*(1-voxels/reach), 0, 1)
	return left * left * (3 - 2*left)
}

// inTheOpen returns the amplitude that a source would have with nothing in the way.
func (s source) inTheOpen(eye mgl64.Vec3) float64 {
	voxels := s.at.Sub(eye).Len()
	return s.gain * fade(voxels, s.reach) * min(s.near/voxels, 1)
}

// loudest returns up to some of the sources, by how loud they could be.
func loudest(all []source, eye mgl64.Vec3, most int) []source {
	all = slices.DeleteFunc(all, func(s source) bool { return !(s.inTheOpen(eye) > 0) })
	slices.SortStableFunc(all, func(a, b source) int { return cmp.Compare(b.inTheOpen(eye), a.inTheOpen(eye)) })
	return all[:min(len(all), most)]
}

// An ear asks package acoustics no more than it must. While nothing moves or is edited, that is nothing.
type ear struct {
	view   world.View
	at     mgl64.Vec3
	moment int // it rises with each move or edit
	space  *acoustics.Space
	room   acoustics.Room
	paths  map[sourceKey]tracedPath
}

type tracedPath struct {
	acoustics.Path
	to     mgl64.Vec3
	moment int
}

func (e *ear) moveTo(ctx context.Context, v world.View, at mgl64.Vec3) {
	const unheard = 0.05 // voxels: turning the head moves the eye by less
	if v == e.view && at.Sub(e.at).Len() < unheard {
		return
	}
	e.view, e.at, e.space = v, at, e.space.Next(v, at, acoustics.Options{})
	e.moment++
	e.room, _ = e.space.Room(ctx) // inside the rock there is none
}

// searches is how many ways round the rock are looked for in an update. Other sources keep theirs until it is their turn.
const searches = 6

// trace gives each source its path, beginning with those that have waited longest. One that has had none yet is silent.
func (e *ear) trace(ctx context.Context, sources []source) {
	order := make([]*source, len(sources))
	for i := range sources {
		order[i] = &sources[i]
	}
	slices.SortStableFunc(order, func(a, b *source) int { return cmp.Compare(e.paths[a.key].moment, e.paths[b.key].moment) })
	paths, left := make(map[sourceKey]tracedPath, len(sources)), searches
	for _, s := range order {
		p, known := e.paths[s.key]
		if (p.moment != e.moment || p.to != s.at) && (left > 0 || known && !p.Blocked) {
			if p, known = (tracedPath{e.space.Path(ctx, s.at), s.at, e.moment}), true; p.Blocked {
				left--
			}
		}
		if s.path = p.Path; known {
			paths[s.key] = p
		}
	}
	e.paths = paths
}

// A blend is the sum of the ways by which one voice arrives, in energy.
type blend struct {
	direct, late mix.Bands
	from         mgl64.Vec3
	weight       float64 // of from
}

// add takes the metres of a voxel.
func (b *blend) add(s source, metres float64) {
	for _, a := range []acoustics.Arrival{s.path.Straight, s.path.Round} {
		voxels := a.Metres / metres
		gain, falloff := s.gain*fade(voxels, s.reach), min(s.near/max(voxels, 1e-9), 1)
		weight := 0.0
		for band, kept := range a.Gain {
			direct := gain * kept * falloff
			if a == s.path.Round {
				kept = math.Pow(kept, 0.7) // the ringing comes round a corner better than the sound itself
			}
			// The ringing fills the room, and so falls off half as fast.
			late := 0.7 * gain * kept * math.Sqrt(falloff)
			b.direct[band], b.late[band], weight = b.direct[band]+direct*direct, b.late[band]+late*late, weight+direct*direct
		}
		// What is at the listener's own head has no direction, and does not leap from ear to ear.
		b.from, b.weight = b.from.Add(a.From.Mul(weight*min(a.Metres/0.5, 1))), b.weight+weight
	}
}

func (b blend) path() (p mix.Path) {
	const most = 4 // the amplitude of an object at its loudest; a great fall is no louder
	for band := range b.direct {
		p.Direct[band], p.Late[band] = min(math.Sqrt(b.direct[band]), most), min(math.Sqrt(b.late[band]), most)
	}
	p.Early, p.From = p.Direct, b.from.Mul(1/max(b.weight, 1e-30))
	p.Width = 1 - 0.8*p.From.Len()
	return p
}

// voicesOf returns those that can be heard.
func voicesOf(sources []source, metres float64) (voices []mix.Placed) {
	blends := map[*mix.Voice]*blend{}
	for _, s := range sources {
		if blends[s.voice] == nil {
			blends[s.voice], voices = new(blend), append(voices, mix.Placed{Voice: s.voice})
		}
		blends[s.voice].add(s, metres)
	}
	for i, v := range voices {
		voices[i].Path = blends[v.Voice].path()
	}
	return slices.DeleteFunc(voices, func(v mix.Placed) bool { return blends[v.Voice].weight == 0 })
}
