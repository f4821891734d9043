package acoustics

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// An Echo is a sound that one wall has mirrored.
type Echo struct {
	Delay float64    // seconds after the sound was made
	From  mgl64.Vec3 // where it seems to come from
	Gain  Bands      // its amplitude, as a multiple of that a metre from the source
}

// MaxEchoes is the most that a [Room] has.
const MaxEchoes = 12

const (
	soundings = 128 // rays that look for walls which face the listener; they are 18° apart
	// sameWay is the cosine of the angle, 28°, within which two echoes are one.
	sameWay = 0.88
)

// A sounding is the first wall in a direction.
type sounding struct {
	dir  mgl64.Vec3
	away float64 // voxels; infinite if there is none
	wall *surface
	face
}

func (s *Space) sound(g *grid, from, dir mgl64.Vec3) sounding {
	var w walk
	w.start(from, dir, world.PosAt(from))
	if f := g.shoot(&w, wall); f != nil {
		return sounding{dir, w.gone, f, face{w.cell, w.normal()}}
	}
	return sounding{dir: dir, away: math.Inf(1)}
}

// ring returns some directions that lie evenly about one, at an angle with some tangent.
func ring(dir mgl64.Vec3, tangent float64, count int) []mgl64.Vec3 {
	u := dir.Cross(mgl64.Vec3{0.48, 0.6, 0.64})
	if u.Len() < 0.1 {
		u = dir.Cross(mgl64.Vec3{1, 0, 0})
	}
	u = u.Normalize()
	all, v := make([]mgl64.Vec3, count), dir.Cross(u)
	for i := range all {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
		all[i] = dir.Add(u.Mul(tangent * cos)).Add(v.Mul(tangent * sin)).Normalize()
	}
	return all
}

// echoes finds the walls that send the listener's own sound back. Those are where the distance is less than all about,
// and along the axes, where a flat wall may be too small in view to be found so.
func (s *Space) echoes() (all []Echo) {
	var around [soundings]sounding
	for i := range around {
		around[i] = s.sound(s.rays, s.at, spread(i, soundings))
	}
	var found []sounding
	for _, step := range world.Faces {
		found = append(found, s.sound(s.rays, s.at, step.Point()))
	}
	for _, each := range around {
		if each.wall != nil && !slices.ContainsFunc(around[:], func(o sounding) bool { return o.away < each.away && o.dir.Dot(each.dir) > sameWay }) {
			found = append(found, s.nearestAbout(each))
		}
	}
	slices.SortStableFunc(found, func(a, b sounding) int { return cmp.Compare(a.away, b.away) })
	for _, each := range found {
		if each.wall != nil && !slices.ContainsFunc(all, func(e Echo) bool { return e.From.Dot(each.dir) > sameWay }) {
			all = append(all, s.echoOf(each.wall, each.dir, 2*each.away, s.flatness(each)))
		}
	}
	return loudest(all)
}

// nearestAbout climbs to the nearest point of the wall that a sounding met.
func (s *Space) nearestAbout(best sounding) sounding {
	for _, tangent := range [...]float64{0.16, 0.08, 0.04} {
		for _, dir := range ring(best.dir, tangent, 5) {
			if next := s.sound(s.rays, s.at, dir); next.away < best.away {
				best = next
			}
		}
	}
	return best
}

// flatness returns the share of the first Fresnel zone about a sounding that answers in step with it. A pillar or a slope has little.
func (s *Space) flatness(to sounding) float64 {
	const probes = 8
	wave, share := wavelength/s.metres, 1.0
	for _, dir := range ring(to.dir, math.Sqrt(wave/2/max(to.away, wave)), probes) {
		if depth := s.sound(s.rays, s.at, dir).away * dir.Dot(to.dir); math.Abs(depth-to.away) <= wave/2 {
			share++
		}
	}
	return share / (probes + 1)
}

func (s *Space) echoOf(f *surface, from mgl64.Vec3, voxels, share float64) Echo {
	metres := voxels * s.metres
	return Echo{metres / s.speed, from, f.absorbed.rest().Times(f.scattered.rest()).Times(s.kept(metres)).root().Scaled(share / max(metres, 1))}
}

// loudest returns the first echo that can be heard and the loudest of the rest, earliest first.
func loudest(all []Echo) []Echo {
	byDelay := func(a, b Echo) int { return cmp.Compare(a.Delay, b.Delay) }
	all = slices.DeleteFunc(all, func(e Echo) bool { return e.Gain.most() == 0 })
	if slices.SortStableFunc(all, byDelay); len(all) > MaxEchoes {
		slices.SortStableFunc(all[1:], func(a, b Echo) int { return cmp.Compare(b.Gain[Mid], a.Gain[Mid]) })
		all = all[:MaxEchoes]
		slices.SortStableFunc(all, byDelay)
	}
	return all
}

// echoesFrom finds the walls that mirror a source to the listener, by its image in the plane of each face that it sees.
func (s *Space) echoesFrom(g *grid, source mgl64.Vec3) (all []Echo) {
	const rays = 2048
	tried := map[face]bool{}
	for i := range rays {
		met := s.sound(g, source, spread(i, rays))
		if met.wall == nil {
			continue
		}
		var plane world.Pos
		for axis, n := range met.normal {
			plane[axis] = n * n * (met.cell[axis] + max(n, 0))
		}
		if tried[face{plane, met.normal}] {
			continue
		}
		tried[face{plane, met.normal}] = true
		normal := mgl64.Vec3(met.normal.Point())
		height := func(p mgl64.Vec3) float64 { return p.Sub(plane.Point()).Dot(normal) }
		if height(s.at) <= 0 {
			continue
		}
		image := source.Sub(normal.Mul(2 * height(source))).Sub(s.at)
		seen := s.sound(g, s.at, image.Normalize())
		if at := s.at.Add(seen.dir.Mul(seen.away)); seen.wall != nil && seen.normal == met.normal && math.Abs(height(at)) < graze && g.sees(source, at) {
			all = append(all, s.echoOf(seen.wall, seen.dir, image.Len(), 1))
		}
	}
	return loudest(all)
}
