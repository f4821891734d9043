package viewport

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/scene/course"
	"karst/world"
	"karst/world/worldtest"
)

const earth = 63_710_000

var balls = map[string]*worldtest.Ball{"earth": {Radius: earth, Hills: 40_000}, "asteroid": {Radius: 300, Hills: 12}}

func rigOver(g world.Globe, up mgl64.Vec3, clearance, yaw, pitch float64) *Rig {
	r, eye := new(Rig), g.Above(up.Normalize(), clearance)
	r.SetGlobe(g)
	r.Set(world.Camera{Eye: eye, Target: eye.Add(mgl64.Vec3{clearance}), FOV: 50, Globe: g}.Turned(yaw, pitch))
	return r
}

// turnOf returns the radians between the orientations of two pictures.
func turnOf(a, b render.Lens) float64 {
	return math.Acos(mgl64.Clamp((a.Right.Dot(b.Right)+a.Up.Dot(b.Up)+a.Forward.Dot(b.Forward)-1)/2, -1, 1))
}

func checkUpright(t *testing.T, l render.Lens) {
	t.Helper()
	if up := l.Eye.Normalize(); math.Abs(l.Right.Dot(up)) > 1e-5 || l.Up.Dot(up) < -1e-5 {
		t.Fatalf("at %v the picture has right %v and up %v", l.Eye, l.Right, l.Up)
	}
}

func TestThePictureIsUprightAnywhereOnAGlobe(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, b := range balls {
		for range 200 {
			up, yaw, pitch := mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize(), 360*random.Float64()-180, 170*random.Float64()-85
			r := rigOver(b.Globe(), up, 50, yaw, pitch)
			lens := r.Lens(1)
			checkUpright(t, lens)
			north := mgl64.Vec3{0, 1, 0}.Sub(up.Mul(up[1])).Normalize()
			sin, cos := math.Sincos(mgl64.DegToRad(pitch))
			if math.Abs(lens.Gaze.Dot(up)+sin) > 1e-6 || math.Abs(lens.Gaze.Dot(north)-cos*math.Cos(mgl64.DegToRad(yaw))) > 1e-6 {
				t.Fatalf("yaw %g and pitch %g at %v look along %v", yaw, pitch, up, lens.Gaze)
			}
			down := render.NewLens(world.Camera{Eye: up.Mul(3 * b.Radius), FOV: 40, Globe: b.Globe()}, 1)
			if down.Up.Sub(north).Len() > 1e-6 {
				t.Fatalf("straight down from %v, the picture's top is %v and north is %v", up, down.Up, north)
			}
		}
	}
}

func TestAFlightGoesRoundAGlobeAndOverItsPolesWithNoFlip(t *testing.T) {
	const steps = 720
	for name, b := range balls {
		for _, pitch := range []float64{0, 90} {
			r := rigOver(b.Globe(), mgl64.Vec3{0, 0, 1}, b.Radius/10, 0, pitch)
			first := r.Lens(1)
			stride, last, farthestNorth := 2*math.Pi*first.Eye.Len()/steps, first, 0.0
			for range steps {
				if pitch == 0 {
					r.Move(0, stride, 0)
				} else {
					r.Pan(0, 1.0/steps, r.Globe().Clearance(last.Eye))
				}
				lens := r.Lens(1)
				checkUpright(t, lens)
				if turn := turnOf(last, lens); turn > 2.01*math.Pi/steps {
					t.Fatalf("%s, pitch %g: the picture turned by %g at %v", name, pitch, turn, lens.Eye)
				}
				last, farthestNorth = lens, max(farthestNorth, lens.Zenith[1])
			}
			if pitch == 0 && (farthestNorth < 0.9999 || last.Eye.Sub(first.Eye).Len() > 1e-5*b.Radius || turnOf(first, last) > 1e-4) {
				t.Errorf("%s: it came as far north as %g, and back to %v from %v", name, farthestNorth, last.Eye, first.Eye)
			}
		}
		r := rigOver(b.Globe(), mgl64.Vec3{0, 1, -0.01}, 2*b.Radius, 0, 90)
		for last, i := r.Lens(1), 0; i < 100; i++ {
			r.Pan(0, 0.001, 2*b.Radius)
			if turn := turnOf(last, r.Lens(1)); turn > 0.01 {
				t.Fatalf("%s: dragging over the pole turned the picture by %g", name, turn)
			}
			last = r.Lens(1)
		}
		if eye := r.Camera().Eye; eye[2] <= 0 {
			t.Errorf("%s: dragging got only to %v", name, eye)
		}
	}
}

func TestOrbitingOnAGlobeKeepsThePivotInItsPlace(t *testing.T) {
	for name, b := range balls {
		r := rigOver(b.Globe(), mgl64.Vec3{-1, 1, -1}, b.Radius/4, 30, 70)
		pivot, _ := Sightline{r.Camera().Eye, r.Lens(1).Direction(0.6, 0.4)}.OnLand(b.Globe())
		for last, i := r.Lens(1), 0; i < 100; i++ {
			r.Turn(pivot, 0.02, 0.02*math.Copysign(1, float64(i-60))) // on past straight down, if it could
			lens := r.Lens(1)
			if u, v, _ := lens.Project(pivot); math.Hypot(u-0.6, v-0.4) > 1e-4 || turnOf(last, lens) > 0.04 {
				t.Fatalf("%s, step %d: the pivot is at %g, %g, and the picture turned by %g", name, i, u, v, turnOf(last, lens))
			}
			last = lens
		}
	}
}

func TestTheWheelGoesFromOrbitToTheGroundAndBack(t *testing.T) {
	for name, b := range balls {
		for _, at := range [][2]float64{{0.5, 0.5}, {0.62, 0.3}, {0.4, 0.72}} {
			g, store := b.Globe(), world.NewStore(world.StoreOptions{})
			r, v := rigOver(g, mgl64.Vec3{0.1, -1, -0.2}, 100, 0, 0), world.View{World: worldtest.OnBall(*b), Store: store}
			r.Set(FromOrbit(r.Camera(), 1))
			goal, _ := Sightline{r.Camera().Eye, r.Lens(1).Direction(at[0], at[1])}.OnLand(g)
			if pick, _ := PickAt(v, r.Lens(1), world.Sight{}, at[0], at[1]); b.Radius == earth && (!pick.Far || pick.Point.Sub(goal).Len() > 1 || store.Stats().Generated > 0) {
				t.Fatalf("from orbit the pick is %+v, and made %d chunks", pick, store.Stats().Generated)
			}
			for last, notch := r.Lens(1), 0; notch < 120; notch++ {
				r.Zoom(goal, 1)
				lens := r.Lens(1)
				if u, v, _ := lens.Project(goal); math.Hypot(u-at[0], v-at[1]) > 1e-3 || g.Clearance(lens.Eye) <= 0 || turnOf(last, lens) > 0.2 {
					t.Fatalf("%s, notch %d: the goal is at %g, %g, the eye %g up, and it turned by %g", name, notch, u, v, g.Clearance(lens.Eye), turnOf(last, lens))
				}
				last = lens
			}
			if away := goal.Sub(r.Camera().Eye).Len(); away > 2 {
				t.Fatalf("%s: the wheel stopped %g from the ground", name, away)
			}
			for range 130 {
				r.Zoom(goal, -1)
			}
			if u, v, depth := r.Lens(1).Project(g.Centre); !r.FarOut() || depth < 0 || math.Hypot(u-0.5, v-0.5) > 0.5 {
				t.Errorf("%s: backing out left the eye at %v, with the centre at %g, %g", name, r.Camera().Eye, u, v)
			}
		}
	}
}

func TestALeapIsSmoothAndStaysOverTheGround(t *testing.T) {
	const steps = 600
	for name, b := range balls {
		g := b.Globe()
		start := rigOver(g, mgl64.Vec3{1, 1, 1}, Standing, 40, 5).Camera()
		for _, ends := range [][2]world.Camera{
			{FromOrbit(start, 1), Landed(start, g.Above(mgl64.Vec3{0, 1, 0}, 0))},
			{start, FromOrbit(start, 1)},
			{start, Landed(start, g.Above(g.Up(start.Eye).Mul(-1), 0))},
		} {
			last := render.NewLens(ends[0], 1)
			for i := 1; i <= steps; i++ {
				lens := render.NewLens(course.Leap(g, ends[0], ends[1], float64(i)/steps), 1)
				checkUpright(t, lens)
				height := g.Clearance(lens.Eye)
				if moved := lens.Eye.Sub(last.Eye).Len(); height < Standing/2-1e-3 || moved > 0.2*(height+100) || turnOf(last, lens) > 0.08 {
					t.Fatalf("%s, step %d: %g over the ground it moved by %g and turned by %g", name, i, height, moved, turnOf(last, lens))
				}
				last = lens
			}
			if last.Eye != ends[1].Eye {
				t.Errorf("%s: it ends at %v, not %v", name, last.Eye, ends[1].Eye)
			}
		}
	}
}
