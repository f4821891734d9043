package scene

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// matrixOf is the twin of a pose, from the library's own matrices.
func matrixOf(p Pose) mgl64.Mat4 {
	scale := mgl64.Vec3{p.Scale, p.Scale, p.Scale}
	for axis, flips := range p.Mirror {
		if flips {
			scale[axis] = -scale[axis]
		}
	}
	turn := mgl64.Vec3(p.Turn).Mul(mgl64.DegToRad(1))
	return mgl64.Translate3D(p.At[0], p.At[1], p.At[2]).Mul4(mgl64.HomogRotate3DZ(turn[2])).Mul4(mgl64.HomogRotate3DY(turn[1])).
		Mul4(mgl64.HomogRotate3DX(turn[0])).Mul4(mgl64.Scale3D(scale.Elem()))
}

func randomPose(r *rand.Rand, step int) (p Pose) {
	for axis := range 3 {
		p.At[axis], p.Turn[axis], p.Mirror[axis] = float64(r.IntN(2001)-1000), float64(r.IntN(360/step)*step), r.IntN(3) == 0
	}
	p.Scale = []float64{1, 1, 0.5, 2}[r.IntN(4)]
	return p
}

func near(a, b mgl64.Mat4) bool {
	return a.ApproxFuncEqual(b, func(x, y float64) bool { return mgl64.Abs(x-y) < 1e-5 })
}

func TestPosesComposeAsMatricesDo(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 2000 {
		step := []int{1, 90}[i%2]
		p, q, v := randomPose(r, step), randomPose(r, step), mgl64.Vec3{3, -5, 7}
		if !near(matrixOf(p.Times(q)), matrixOf(p).Mul4(matrixOf(q))) || !near(matrixOf(q.Under(p)), matrixOf(p).Inv().Mul4(matrixOf(q))) {
			t.Fatalf("%+v and %+v", p, q)
		}
		if p.Point(v).Sub(mgl64.TransformCoordinate(v, matrixOf(p))).Len() > 1e-6 {
			t.Fatalf("%+v puts a point at %v", p, p.Point(v))
		}
		// Regrouping must never move a prefab to another voxel, nor spoil a quarter turn.
		back := p.Times(q.Under(p))
		if back.Onto(world.Placement{}).At != world.PosAt(q.At) || step == 90 && back.Orientation() != q.Orientation() {
			t.Fatalf("%+v under %+v comes back as %+v", q, p, back)
		}
	}
}

func TestLightsAndCamerasComeBackAsTheyWere(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	ways := []mgl64.Vec3{{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {0, -1, 0}}
	for range 200 {
		ways = append(ways, mgl64.Vec3{float64(r.IntN(200) - 100), float64(r.IntN(200) - 100), float64(1 + r.IntN(100))})
	}
	for _, way := range ways {
		camera := world.Camera{Name: "c", Eye: [3]float64{1.5, -20, 300}, FOV: 62, Look: "dusk", Orthographic: true}
		camera.Target = way.Add(camera.Eye)
		o := NewCamera(camera)
		if got := CameraOf(Objects{}.Place(&o)); got != camera {
			t.Fatalf("%+v comes back as %+v", camera, got)
		}
		lamp := world.Lamp{Name: "l", At: camera.Eye, Aim: way, Colour: [3]uint8{1, 2, 3}, Power: 0.1, Radius: 2, Cone: 30, Blend: 0.3, Off: true}
		o = NewLight(lamp)
		got := LampOf(Objects{}.Place(&o))
		off := way.Normalize().Sub(got.Aim).Len()
		if got.Aim = way; got != lamp || off > 1e-8 {
			t.Fatalf("%+v comes back as %+v, aimed %g off", lamp, got, off)
		}
	}
}
