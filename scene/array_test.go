package scene

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/scenetest"
	"karst/world"
)

var peg = scenetest.Voxels{}.Fill(scenetest.Box(-1, -1, 0, 1, 2, 3), 1).Prefab("peg")

func arrayOf(settings string, points ...mgl64.Vec3) Placed {
	o := Array.New(points[0])
	o.Prefab = peg
	for pair := range strings.FieldsSeq(settings) {
		key, value, _ := strings.Cut(pair, "=")
		must(0, o.Set(key, value))
	}
	o = WithPoints(Placed{Object: &o, InWorld: o.Pose}, points)
	return Placed{Object: &o, InWorld: o.Pose, Shown: true}
}

// Each case is a piece of z = a cosh(x/a), along which the length from the vertex is a sinh(x/a).
func TestSagIsACatenaryWithCopiesEvenAlongIt(t *testing.T) {
	for _, c := range []struct{ a, from, to float64 }{{200, -100, 100}, {40, -90, 90}, {80, -30, 150}, {150, 40, 260}, {5000, -300, 200}} {
		height := func(x float64) float64 { return c.a * math.Cosh(x/c.a) }
		length := func(x float64) float64 { return c.a * math.Sinh(x/c.a) }
		on := func(x float64) mgl64.Vec3 { return mgl64.Vec3{0.6 * x, 0.8 * x, height(x)} }
		sag := (height(c.from)+height(c.to))/2 - height((c.from+c.to)/2)
		p := arrayOf("spread=count count=21 pitch=true sag="+formatted(sag), on(c.from), on(c.to))
		whole := length(c.to) - length(c.from)
		if got := CourseOf(p).Length(); math.Abs(got-whole) > 1e-4*whole {
			t.Errorf("%v is %g long, want %g", c, got, whole)
		}
		for i, pose := range PosesOf(p) {
			x := c.a * math.Asinh((length(c.from)+whole*float64(i)/20)/c.a)
			slope := mgl64.Vec3{0.6, 0.8, math.Sinh(x / c.a)}.Normalize()
			if on(x).Sub(pose.At).Len() > 0.9 || pose.Direction(mgl64.Vec3{0, 1, 0}).Sub(slope).Len() > 0.03 {
				t.Errorf("copy %d of %v is at %+v, want %v along %v", i, c, pose, on(x), slope)
			}
		}
		arch := arrayOf("sag="+formatted(-sag), mgl64.Vec3{c.from, 0, -height(c.from)}, mgl64.Vec3{c.to, 0, -height(c.to)})
		for _, corner := range CourseOf(arch).Corners {
			if math.Abs(corner[2]+height(corner[0])) > 1e-6 {
				t.Fatalf("the arch of %v passes through %v", c, corner)
			}
		}
	}
}

func formatted(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func TestRingsRowsAndSpacing(t *testing.T) {
	ring := PosesOf(arrayOf("path=ring spread=count count=8", mgl64.Vec3{5, 5, 2}, mgl64.Vec3{105, 5, 2}))
	for i, pose := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 8)
		if pose.At != [3]float64{math.Round(5 + 100*cos), math.Round(5 + 100*sin), 2} || pose.Direction(mgl64.Vec3{1, 0, 0}).Sub(mgl64.Vec3{cos, sin, 0}).Len() > 1e-6 {
			t.Errorf("copy %d of the ring is %+v", i, pose)
		}
	}
	var got [][3]float64
	for _, pose := range PosesOf(arrayOf("spacing=12 rows=2 gap=10 lift=3 follow=false", mgl64.Vec3{}, mgl64.Vec3{30, 0, 0})) {
		got = append(got, pose.At)
	}
	want := [][3]float64{{0, 5, 3}, {10, 5, 3}, {20, 5, 3}, {30, 5, 3}, {0, -5, 3}, {10, -5, 3}, {20, -5, 3}, {30, -5, 3}}
	if len(ring) != 8 || !slices.Equal(got, want) {
		t.Errorf("the ring has %d, and the rows are %v", len(ring), got)
	}
	points := []mgl64.Vec3{{}, {50, 0, 0}, {50, 60, 10}, {45, 62, 10}}
	corners := CourseOf(arrayOf("path=curve", points...)).Corners
	for i := 2; i < len(corners); i++ {
		if corners[i].Sub(corners[i-1]).Normalize().Dot(corners[i-1].Sub(corners[i-2]).Normalize()) < 0.99 {
			t.Fatalf("the curve has a kink at %v", corners[i-1])
		}
	}
	if slices.ContainsFunc(points, func(p mgl64.Vec3) bool { return !slices.Contains(corners, p) }) {
		t.Error("the curve misses a point")
	}
}

func TestJitterKeepsToItsBoundsAndItsSeed(t *testing.T) {
	with := func(more string) []Pose {
		return PosesOf(arrayOf("spacing=10 "+more, mgl64.Vec3{}, mgl64.Vec3{0, 500, 0}))
	}
	even, strayed := with(""), with("jitter=3 jitter_turn=20")
	for i, pose := range strayed {
		if off := mgl64.Vec3(pose.At).Sub(even[i].At); max(math.Abs(off[0]), math.Abs(off[1])) > 3 || off[2] != 0 || math.Abs(pose.Turn[2]) > 20 {
			t.Errorf("copy %d is %+v", i, pose)
		}
	}
	if slices.Equal(strayed, even) || !slices.Equal(strayed, with("jitter=3 jitter_turn=20")) || slices.Equal(strayed, with("jitter=3 jitter_turn=20 seed=2")) {
		t.Error("the jitter does not follow its seed alone")
	}
}

func TestAnArrayPastALimitIsRefused(t *testing.T) {
	lamp := Light.New([3]float64{})
	lit := arrayOf("spread=count count=5000", mgl64.Vec3{}, mgl64.Vec3{9, 0, 0})
	lamp.Parent = lit.ID
	for says, all := range map[string][]Object{
		"copies": {*arrayOf("spacing=1", mgl64.Vec3{}, mgl64.Vec3{1e6, 0, 0}).Object},
		"points": {*arrayOf("", mgl64.Vec3{}).Object},
		"origin": {*arrayOf("", mgl64.Vec3{}, mgl64.Vec3{math.NaN(), 0, 0}).Object},
		"lights": {*lit.Object, lamp},
	} {
		if _, err := New(world.New()).Put(all...); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error about %s", err, says)
		}
	}
}
