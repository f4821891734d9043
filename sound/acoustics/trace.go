package acoustics

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

const (
	// wavelength is that of the middle band in air, in metres. Sound does not see a step that is lower.
	wavelength = AirSpeed / 1000
	// longestTread is the voxels after which a ray that meets a step is taken to have left the slope that it was on.
	longestTread = 8
	// nearest is the metres within which a wall gets no louder. It keeps one ray from outweighing the rest.
	nearest = 0.5
	// A ray is followed for about as many reflections as lose 25 dB, within these.
	fewestBounces, mostBounces = 10, 32
	// LongestRing is the greatest reverberation time, in seconds. Only walls that absorb next to nothing reach it.
	LongestRing = 60
)

// A tally is what rays have met since their first reflections, after which they no longer tell where they began.
type tally struct {
	voxels     float64 // gone
	met, lost  float64 // reflections, and rays that left for good
	absorbed   Bands   // the sum over the reflections
	sky, above float64 // rays that began upwards: those that met no wall, and all
}

// freePath returns the mean voxels from one reflection to the next, which in a closed room is 4V/S.
func (t *tally) freePath() float64 { return t.voxels / max(t.met, 1) }

// absorption returns the mean share that a reflection takes. An opening takes all.
func (t *tally) absorption() Bands {
	if t.met == 0 {
		return whole
	}
	return t.absorbed.plus(whole.Scaled(t.lost)).Scaled(1 / (t.met + t.lost))
}

// ringing returns the seconds in which sound dies away by 60 dB, at the rate at which the rays lost it.
func (s *Space) ringing(t *tally) (rt60 Bands) {
	for band, share := range t.absorption() {
		if share < 1 && t.voxels > 0 {
			rate := s.speed * (s.loss[band] - math.Log1p(-share)/(t.freePath()*s.metres))
			rt60[band] = min(6*math.Ln10/rate, LongestRing)
		}
	}
	return rt60
}

// A tracer follows rays from a point.
type tracer struct {
	*Space
	tally
	grid    *grid
	from    mgl64.Vec3
	up      mgl64.Vec3
	horizon float64 // voxels. Rays go for the same time, and not for as many bounces, or those that graze would count for too much
	bounces int     // the most, for a ray in a crack
	// hear, if not nil, is told of energy that walls scatter to the listener, as a multiple of that at a metre from the source.
	hear   func(metres float64, energy Bands)
	random rand.PCG
}

// newTracer sends a few rays, to learn how far the rest must go.
func (s *Space) newTracer(g *grid, from mgl64.Vec3) *tracer {
	const pilots, pilotBounces = 24, 6
	t := &tracer{Space: s, grid: g, from: from, up: s.view.World.Globe().Up(from), horizon: math.Inf(1), bounces: pilotBounces}
	for i := range pilots {
		t.follow(i, pilots)
	}
	bounces := min(max(math.Abs(2.5*math.Ln10/math.Log1p(-t.absorption()[Mid])), fewestBounces), mostBounces)
	if t.met > 0 {
		t.horizon = bounces * t.freePath()
	}
	t.bounces, t.tally = 4*int(bounces), tally{}
	return t
}

func (t *tracer) run(ctx context.Context, rays int) error {
	for i := 0; i < rays && ctx.Err() == nil; i++ {
		t.follow(i, rays)
	}
	return ctx.Err()
}

// spread returns one of some directions that lie evenly over the sphere, on a Fibonacci spiral.
func spread(i, of int) mgl64.Vec3 {
	z := 1 - (2*float64(i)+1)/float64(of)
	sin, cos := math.Sincos(2*math.Pi*math.Phi*float64(i) + 0.3) // turned, so that none lies in a plane of the grid
	r := math.Sqrt(1 - z*z)
	return mgl64.Vec3{r * cos, r * sin, z}
}

func (t *tracer) uniform() float64 { return float64(t.random.Uint64()>>11) / (1 << 53) }

// scatter returns a direction by Lambert's law, about one way along an axis.
func (t *tracer) scatter(axis int, sign float64) (dir mgl64.Vec3) {
	for {
		u, v := 2*t.uniform()-1, 2*t.uniform()-1
		if left := 1 - u*u - v*v; left > 0 {
			dir[axis], dir[(axis+1)%3], dir[(axis+2)%3] = sign*math.Sqrt(left), u, v
			return dir
		}
	}
}

// A face is where a ray met a wall.
type face struct{ cell, normal world.Pos }

// isStepAt reports whether a face is a step of one voxel up from another.
func (t *tracer) isStepAt(f, foot face) bool {
	d := f.cell.Sub(foot.cell)
	return d[0]*foot.normal[0]+d[1]*foot.normal[1]+d[2]*foot.normal[2] == 1 && !t.grid.solid(f.cell.Add(foot.normal))
}

// sameSlope reports whether two faces are of one stepped surface. A slope has up to 1.7 times its true area in faces, and would absorb as much more.
func (t *tracer) sameSlope(a, b face, apart float64) bool {
	return apart < longestTread && t.metres < wavelength && a.normal.Add(b.normal) != world.Pos{} && (t.isStepAt(a, b) || t.isStepAt(b, a))
}

func (t *tracer) follow(ray, of int) {
	t.random.Seed(uint64(ray)*0x9e37_79b9_7f4a_7c15, 0x6b61_7273_7465_6368)
	var w walk
	w.start(t.from, spread(ray, of), world.PosAt(t.from))
	skyward := w.dir.Dot(t.up) > 0
	if skyward {
		t.above++
	}
	var last face
	energy, gone, met := whole, 0.0, 0
	for range t.bounces {
		f := t.grid.shoot(&w, porous)
		if f == nil {
			if skyward && last == (face{}) {
				t.sky++
			}
			t.lost += float64(min(met, 1))
			return
		}
		here, at := face{w.cell, w.normal()}, w.point()
		if gone += w.gone; met > 0 {
			t.voxels += w.gone
		}
		if f.manner == porous || last == (face{}) || !t.sameSlope(here, last, w.gone) {
			if met++; met > 1 {
				t.met, t.absorbed = t.met+1, t.absorbed.plus(f.absorbed)
			}
			if energy = energy.Times(f.absorbed.rest()); t.hear != nil {
				t.rain(at, here.normal, f, energy.Scaled(1/float64(of)), gone, met)
			}
			if met > 1 && gone > t.horizon {
				return
			}
		}
		dir, cell, sign := w.dir, here.cell, float64(here.normal[w.axis])
		if f.manner == wall {
			dir[w.axis], cell, last = -dir[w.axis], cell.Add(here.normal), here
		}
		if t.uniform() < f.scattered[Mid] {
			if f.manner == porous && t.uniform() < 0.5 {
				sign = -sign
			}
			dir = t.scatter(w.axis, sign)
		}
		w.start(at, dir, cell)
	}
}

// rain tells the listener of a reflection, if that is in sight. The mirrored part of a first reflection is an [Echo], and is left out.
func (t *tracer) rain(at mgl64.Vec3, normal world.Pos, f *surface, energy Bands, gone float64, order int) {
	const early, stride = 3, 3 // later reflections are so many that one in three will do
	switch {
	case order == 1 || f.manner == porous:
		energy = energy.Times(f.scattered)
	case order > early && order%stride != 0:
		return
	case order > early:
		energy = energy.Scaled(stride)
	}
	back := t.at.Sub(at)
	away, facing := back.Len(), back.Dot(normal.Point())
	if facing <= 0 || !t.grid.sees(t.at, at) {
		return
	}
	// The source gives 4π, and Lambert's law divides that by π.
	r, metres := max(away*t.metres, nearest), (gone+away)*t.metres
	t.hear(metres, energy.Times(t.kept(metres)).Scaled(4*facing/away/(r*r)))
}
