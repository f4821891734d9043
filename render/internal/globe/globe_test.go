package globe

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/internal/sky"
	"karst/render/look"
	"karst/world"
)

var (
	earth = world.Globe{Radius: 63_600_000, Air: 80_000}
	small = world.Globe{Radius: 6000, Air: 250}
)

var atmospheres = map[world.Globe]*Atmosphere{}

func atmosphereOf(g world.Globe) (*Atmosphere, *look.Outdoors) {
	l := look.Default()
	if atmospheres[g] == nil {
		atmospheres[g] = new(Atmosphere)
	}
	atmospheres[g].Update(g, &l.Outdoors)
	return atmospheres[g], &l.Outdoors
}

// Blue light is all but spared the ozone, so with no dust it follows Chapman's function.
func TestAGrazingRayHasChapmansDepth(t *testing.T) {
	for _, g := range []world.Globe{earth, small} {
		air := AirOf(g, 0)
		molecules, _, _ := air.coefficients(0)
		want := molecules[2] * math.Sqrt(math.Pi*air.Ratio/2) * (1 + 3/(8*air.Ratio))
		shadow := sky.Smoothstep(-air.Penumbra(), air.Penumbra()/3, 0)
		if got := -math.Log(air.sunlight(0, 0)[2] / shadow); math.Abs(got/want-1) > 0.01 {
			t.Errorf("with a radius of %g the depth along the ground is %g, want %g", g.Radius, got, want)
		}
	}
}

func TestTheTableOfSunlightMatchesASlowWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range []world.Globe{earth, small} {
		a, _ := atmosphereOf(g)
		for range 60 {
			height := 5 * math.Pow(random.Float64(), 3)
			lowest := a.air.horizon(height) + a.air.Penumbra()/3
			sine := lowest + (1-lowest)*math.Pow(random.Float64(), 3)
			var depth rgb
			const step = 0.02
			at, dir := mgl64.Vec2{0, a.air.Ratio + height}, mgl64.Vec2{math.Sqrt(1 - sine*sine), sine}.Mul(step)
			for at = at.Add(dir.Mul(0.5)); at.Len() < a.air.Ratio+top; at = at.Add(dir) {
				_, _, extinction := a.air.coefficients(at.Len() - a.air.Ratio)
				depth = depth.Add(extinction.Mul(step))
			}
			if got, want := a.direct(height, sine), sky.Decay(depth); got.Sub(want).Len() > 0.01 {
				t.Errorf("at a height of %.2f and a sine of %.3f, %v gets through, want %v", height, sine, got, want)
			}
		}
	}
}

func TestTheGroundOfAnEarthIsLitAsAFlatWorldIs(t *testing.T) {
	a, o := atmosphereOf(earth)
	for _, o.Sky.Hour = range []float64{0, 7, 12, 17.5, 18.2} {
		var flat, round sky.Light
		flat.Update(o, nil)
		a.Shine(&round, earth, mgl64.Vec3{0, 0, earth.Radius + 17}, o)
		onGround := func(l *sky.Light, through rgb) float64 {
			return sky.Luminance(l.Mean.Add(sky.Times(l.Beam.Light, through).Mul(max(l.Beam.Dir[2], 0) / math.Pi)))
		}
		if got, want := onGround(&round, a.direct(0, round.Beam.Dir[2])), onGround(&flat, sky.Grey(1)); math.Abs(got/want-1) > 0.08 {
			t.Errorf("at %g h white ground has %g, want %g", o.Sky.Hour, got, want)
		}
	}
}

// The sun and the moon share one shadow ray, and dusk is lifted by where the eye is. None of that may show as a jump.
func TestTheLightChangesSmoothlyOnTheWayDownAndRound(t *testing.T) {
	for _, g := range []world.Globe{earth, small, {Radius: 300}} {
		a, o := atmosphereOf(g)
		var l sky.Light
		lightAt := func(turn, height float64) float64 {
			up := mgl64.Rotate3DY(turn).Col(2)
			a.Shine(&l, g, up.Mul(g.Radius+height), o)
			return math.Log2(sky.Luminance(l.Mean.Add(sky.Times(l.Beam.Light, a.direct(0, up.Dot(l.Beam.Dir))).Mul(max(up.Dot(l.Beam.Dir), 0) / math.Pi))))
		}
		for turn := 1.5; turn < math.Pi; turn += 0.002 {
			if jump := lightAt(turn+0.002, 17) - lightAt(turn, 17); !(math.Abs(jump) < 0.5) {
				t.Fatalf("on a radius of %g the light jumps by %.2f stops at %.3f radians", g.Radius, jump, turn)
			}
		}
		for turn := 1.7; turn < 4; turn += 0.8 {
			for height := g.Radius / 1000; height < 4*g.Radius; height *= 1.02 {
				if jump := lightAt(turn, 1.02*height) - lightAt(turn, height); !(math.Abs(jump) < 0.5) {
					t.Fatalf("on a radius of %g the light jumps by %.2f stops at %.1f radians and %.0f voxels up", g.Radius, jump, turn, height)
				}
			}
		}
	}
}

func TestALocalHourFollowsTheEye(t *testing.T) {
	_, o := atmosphereOf(small)
	flat, eye := sky.Locate(o).Sun, mgl64.Vec3{0, 0, -7000}
	if fixed := Locate(small, eye, o).Sun; fixed != flat {
		t.Errorf("a fixed sun is at %v, want %v", fixed, flat)
	}
	o.Sky.Local = true
	if got, want := Locate(small, eye, o).Sun, (mgl64.Vec3{-flat[0], flat[1], -flat[2]}); got.Sub(want).Len() > 1e-9 {
		t.Errorf("on the far side a local sun is at %v, want %v", got, want)
	}
}

func TestTheWeatherHasNoSeam(t *testing.T) {
	words, known, below := Weather(), map[[3]int]byte{}, 0
	for i, word := range words {
		face, x, y := i/weatherEdge/weatherEdge, i%weatherEdge, i/weatherEdge%weatherEdge
		if byte(word) < 64 {
			below++
		}
		for corner := range 4 {
			if x, y := x+corner%2, y+corner/2; x%weatherEdge == 0 || y%weatherEdge == 0 {
				dir, rank := onCube(face, x, y).Mul(1e5), byte(word>>(8*corner))
				key := [3]int{int(math.Round(dir[0])), int(math.Round(dir[1])), int(math.Round(dir[2]))}
				if other, met := known[key]; met && other != rank {
					t.Fatalf("two faces have %d and %d at %v", other, rank, key)
				}
				known[key] = rank
			}
		}
	}
	if share := float64(below) / WeatherWords; math.Abs(share-0.25) > 0.01 || len(known) != 12*(weatherEdge-1)+8 {
		t.Errorf("%.3f is in the lowest quarter, and the cube's edges have %d points", share, len(known))
	}
}

func TestCloudsDriftDownwind(t *testing.T) {
	l := look.Default()
	// After a kilometre of west wind, the clouds over the top are those that were a kilometre west of it.
	from := CloudsOf(earth, 0.1, &l.Clouds).Drift(mgl64.Vec2{1000, 0}).Col(2).Mul(earth.Radius)
	if math.Abs(from[0]+10_000) > 1 || math.Abs(from[1]) > 1 {
		t.Errorf("they came from %v", from)
	}
}

func BenchmarkTables(b *testing.B) {
	for b.Loop() {
		clear(atmospheres)
		atmosphereOf(earth)
	}
}
