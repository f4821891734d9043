package scene

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
	"karst/world"
)

// The twin keeps keys in a map, and searches it a frame at a time.
func TestPosesAndModelsAtEachFrameMatchAPlainTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		o, keys, model := Prefab.New([3]float64{}), map[int]Pose{}, &world.Prefab{From: r.IntN(3)}
		for range 1 + r.IntN(5) {
			k := Key{Frame: r.IntN(20), Pose: Pose{At: [3]float64{r.Float64(), 9 * r.Float64(), -4}, Turn: [3]float64{2: 90 * float64(r.IntN(4))}, Scale: 1}}
			keys[k.Frame] = k.Pose
			o.SetKey(k)
			model.Later = append(model.Later, &world.Prefab{From: model.Frame(len(model.Later)).From + 1 + r.IntN(4)})
		}
		o.Prefab = model
		all, index, last := Objects{}.With(o), 0, 0
		for frame := range 25 {
			before, after := frame, frame
			for ; before >= 0 && keys[before].Scale == 0; before-- {
			}
			for ; after < 25 && keys[after].Scale == 0; after++ {
			}
			want := keys[before]
			if before < 0 {
				want = keys[after]
			} else if after < 25 && after > before {
				for axis, to := range keys[after].At {
					want.At[axis] += math.Round((to - want.At[axis]) * float64(frame-before) / float64(after-before))
				}
			}
			if index < len(model.Later) && model.Later[index].From == frame {
				index, last = index+1, frame
			} else if before == frame {
				last = frame
			}
			all = all.AtFrame(r.IntN(25)).AtFrame(frame)
			if got := all.Get(o.ID); got.ModelFrame != index || got.Pose.Turn != want.Turn || mgl64.Vec3(got.Pose.At).Sub(want.At).Len() > 1e-8 {
				t.Fatalf("frame %d of %v has %v and model %d; want %v and %d", frame, o.Keys, got.Pose, got.ModelFrame, want, index)
			}
		}
		if all.Frames() != last+1 {
			t.Fatalf("%d frames, want %d", all.Frames(), last+1)
		}
	}
}

func TestACameraTurnsEvenlyTheShortWayRound(t *testing.T) {
	o := Camera.New([3]float64{})
	o.Keys = []Key{{Pose: Pose{Turn: [3]float64{-20, 0, 160}, Scale: 1}}, {Frame: 4, Pose: Pose{Turn: [3]float64{-20, 0, -160}, Scale: 1}}}
	for frame := range 5 {
		rise, heading := Bearing(o.PoseAt(frame).Direction(mgl64.Vec3{0, 1, 0}))
		if math.Abs(rise+20) > 1e-4 || math.Abs(math.Remainder(heading-160-10*float64(frame), 360)) > 1e-4 {
			t.Errorf("at frame %d it rises by %g, and heads %g", frame, rise, heading)
		}
	}
}

func TestTheSweepHoldsAModelAtEveryFrame(t *testing.T) {
	cube := func(z int32) world.Sculpt {
		return world.Sculpt{}.Apply(world.Edit{Shape: world.Cube(world.Pos{2: z}, 4), Material: 1})
	}
	o := NewPrefab(world.Placement{Prefab: &world.Prefab{Voxels: cube(0), Later: []*world.Prefab{{From: 1, Voxels: cube(20)}, {From: 2, Voxels: cube(0)}}}})
	d, err := New(world.New().WithMaterials(world.Materials{{}, world.Plain("Grey", 9, 9, 9)})).Put(o)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := d.Sweep(), (world.Box{Max: world.Pos{4, 4, 24}}); got != want {
		t.Errorf("it is %v, not %v", got, want)
	}
	aloft, err := d.AtFrame(t.Context(), 1)
	if ground := aloft.Pictured(look.Studio()).Ground; err != nil || aloft.World.Region().Min[2] != 20 || ground.UnderModel || ground.Height != 0 {
		t.Errorf("the ground has followed the model's jump: %+v, %v", ground, err)
	}
}
