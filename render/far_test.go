package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen"
	"karst/render"
	"karst/world"
	"karst/world/worldtest"
)

// drawnAt returns the chunk that shows a point to an eye, or one round it that is all air.
func drawnAt(g world.Generator, eye, point mgl64.Vec3) (key world.ChunkKey, air bool) {
	for level := world.Shell(world.MaxShells - 1).Top(); ; level-- {
		key = world.ChunkAt(world.PosAt(point), level)
		var away mgl64.Vec3
		for axis, e := range world.PosAt(eye) {
			away[axis] = float64(max(key.Box().Min[axis]-e, e-key.Box().Max[axis]+1, 0))
		}
		if air = g.Untouched(key); air || level == 0 || away.Len() >= math.Ldexp(world.DefaultDetail, level-1) {
			return key, air
		}
	}
}

// castFar is the plain twin of the walk through the shells. It steps from cell to cell in float64.
func castFar(v world.View, eye, dir mgl64.Vec3) render.Sighting {
	const reach, nudge = 4e8, 1e-5
	for t := 0.0; t < reach; {
		point := eye.Add(dir.Mul(t))
		key, air := drawnAt(v.World.Layers[0].Generator, eye, point)
		shift, cell := key.Level, world.PosAt(point)
		if air || v.Chunk(key) == nil {
			shift += world.ChunkShift
		} else if id := v.Chunk(key).At(cell.Shr(shift)); id != world.Air {
			return render.Sighting{Found: true, Level: key.Level, Hit: world.Hit{Cell: cell, Distance: float32(t), Material: id}}
		}
		box, step := world.Cube(cell.Shr(shift).Shl(shift), 1<<shift), math.Inf(1)
		for axis, d := range dir {
			if d != 0 {
				step = min(step, max((float64(box.Min[axis])-point[axis])/d, (float64(box.Max[axis])-point[axis])/d))
			}
		}
		t += step + nudge
	}
	return render.Sighting{}
}

func TestHitsOnAnEarthEqualTheGoWalk(t *testing.T) {
	const size = 12
	w := must(procgen.NewTemplate("planet", 1, procgen.Choices{})).World
	store, globe := world.NewStore(world.StoreOptions{}), w.Globe()
	r, v := newRig(t, render.Options{Store: store, BudgetBytes: 256 << 20}), world.View{World: w, Store: store}
	// It is on land, on the far side, and no axis is up there.
	up := mgl64.Vec3{-0.48, 0.36, -0.8}
	for globe.Land.Elevation(up) < 100 {
		up = mgl64.Rotate3DY(0.02).Mul3x1(up)
	}
	levels, exact := map[int]bool{}, 0
	for _, clearance := range []float64{150, 2e4, 1e6, 5e7} {
		eye := globe.Above(up, clearance)
		s := scene(w, eye, eye.Add(globe.Compass(eye).Mul3x1(mgl64.Vec3{0, 100, -100 * math.Tan(globe.Dip(clearance)+0.4)})), size)
		s.View = render.Depth
		r.Reset()
		r.still(s, 1)
		lens, differ := s.Lens(), 0
		var near []world.Ray
		for i, got := range must(r.Hits()) {
			x, y := (float64(i%size)+0.5)/size, (float64(i/size)+0.5)/size
			want := castFar(v, eye, lens.Direction(x, y).Normalize())
			// A far hit is taken on to where the ground is under its coarse cell, which a grazing ray takes 35 cells to reach.
			beyond := math.Ldexp(float64(got.Distance-want.Distance), -want.Level)
			if got.Unknown || got.Found != want.Found || got.Level != want.Level || got.Material != want.Material || beyond < -0.05 || beyond > 0.05 && !got.Far || beyond > 35 {
				differ++
			}
			if levels[got.Level] = true; got.Found && got.Distance < 900 {
				near = append(near, lens.Ray(x, y))
			}
		}
		if differ > 1 { // the GPU aims its own rays, whose rounding may tip one across an edge
			t.Errorf("%d pixels differ from the Go walk, %g voxels up", differ, clearance)
		}
		if near != nil {
			exact += r.matchWalk(v, near)
		}
	}
	if len(levels) < 12 || exact < 50 {
		t.Errorf("only %d levels were met, and %d hits compared to the bit", len(levels), exact)
	}
}

// ridge is level ground with a wall along Y.
type ridge struct {
	worldtest.Ground
	wall world.Box
}

func (g *ridge) Untouched(key world.ChunkKey) bool {
	return g.Ground.Untouched(key) && !g.wall.Overlaps(key.Box())
}

func (g *ridge) Generate(key world.ChunkKey) world.Patch {
	if !g.Ground.Untouched(key) {
		return world.Patch{Solid: world.UniformChunk(1)}
	}
	return world.Patch{Solid: world.UniformChunk(1).Clip(g.wall.Moved(world.Pos{}.Sub(key.Corner())).Coarsen(key.Level))}
}

func TestFarLandIsLitAsNearLandIsAndCastsItsShadow(t *testing.T) {
	const distance, height = 100_000, 20_480
	land := &ridge{wall: world.Box{Min: world.Pos{distance, -1 << 20, 0}, Max: world.Pos{distance + 2400, 1 << 20, height}}}
	w := withMaterials(world.Plain("", 255, 255, 255)).Push(world.Layer{Generator: land})
	r := newRig(t, render.Options{})
	// The sun is behind the wall, whose shadow ends 10,000 voxels beyond the eye.
	elevation := math.Atan2(height, distance+10_000)
	seen := func(x float64) float64 {
		s := pencil(w, [3]float64{0, 0, 3000}, [3]float64{x, 100, 0})
		s.Width, s.Height = 8, 8
		s = set(s, "sun.strength=3", "sun.manual=true", "sun.azimuth=90", "sun.size=0.1")
		s.Look.Sun.Elevation = mgl64.RadToDeg(elevation)
		return mean(r.still(s, 2))[1]
	}
	lit := seen(-12_000)
	if lit < 0.01 {
		t.Fatalf("the ground beyond the shadow has %g", lit)
	}
	within(t, "the far ground", seen(-200_000), lit, 0.02)
	for _, x := range []float64{-8000, 500, 60_000} {
		if got := seen(x); got > 0.01*lit {
			t.Errorf("the ground at %g has %g in the wall's shadow, and %g out of it", x, got, lit)
		}
	}
}

func TestTheSkylineIsSquareToTheSunUnderAGradientAllRoundAGlobe(t *testing.T) {
	r := newRig(t, render.Options{})
	s := onBall(bareBall(earthRadius, earthAir), mgl64.Vec3{1, -2, -3}, zenith, mgl64.Vec3{0, 9, 0}, "sky.kind=gradient", "sun.azimuth=70", "sun.elevation=10")
	s.View = render.Depth
	r.still(s, 1)
	if sun, across := r.SkylineAxes(); math.Abs(float64(mgl32.Vec3(sun).Dot(across))) > 1e-5 || mgl32.Vec3(across).Len() < 0.999 {
		t.Errorf("the sun is at %v, and its skyline runs along %v", sun, across)
	}
}
