package acoustics

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen"
	"karst/world"
)

// A hall whose walls lie on the borders of chunks, and a closet behind one voxel of rock.
var hall, closet = box(0, 0, 0, 128, 128, 64), box(129, 10, 0, 149, 30, 22)

func TestASurveyPaintsEachRoomsWallsByItsTime(t *testing.T) {
	w := hollow(rock, hall, closet)
	view := world.NewView(w)
	s := must(NewSurvey(t.Context(), view, w.Region().Grow(8), nil))
	for _, room := range []world.Box{hall, closet} {
		want := must(Hear(t.Context(), view, room.Min.Offset(9).Middle())).RT60[Mid]
		for _, at := range []world.Pos{room.Min, room.Max.Offset(-1), room.Min.Offset(15)} {
			got, _ := s.At(at)
			near(t, "the time", got, want, 0.1)
		}
	}
	if seconds, known := s.At(world.Pos{60, 60, 68}); seconds != 0 || !known {
		t.Errorf("on the roof it rings for %g s", seconds)
	}
	if _, known := s.At(world.Pos{-1, 5, 5}); known {
		t.Error("a time is known in rock")
	}
	colour := func(seconds float64) world.MaterialID { return 1 + world.MaterialID(min(seconds/2, 1)) }
	painted := must(s.Painted(t.Context(), world.Sculpt{}.Apply(world.Edit{Shape: box(900, 0, 0, 901, 1, 1), Material: 1}), colour))
	counts := must(world.NewView(world.New().WithMaterials(table).Push(world.Layer{Sculpt: painted})).Summarise(t.Context(), world.Everywhere)).Counts
	faces := func(b world.Box) int64 { _, surface := measures(b, 1); return int64(surface) }
	if shared := int64(20 * 22); counts[1]+counts[2] != faces(hall)+faces(closet)-shared || counts[1] < faces(closet)-shared || counts[1] > faces(closet) {
		t.Errorf("%d voxels are painted as short and %d as long", counts[1], counts[2])
	}
	if again := must(s.Painted(t.Context(), painted, colour)); again != painted {
		t.Error("the same paint is not shared")
	}
}

func TestEachRoomIsAZone(t *testing.T) {
	w := hollow(rock, hall, closet, box(135, 60, 0, 140, 65, 5))
	zones, left, err := must(NewSurvey(t.Context(), world.NewView(w), w.Region(), nil)).Zones(t.Context())
	if err != nil || left != 0 || len(zones) != 2 || zones[0].Box != hall || zones[1].Box != closet {
		t.Fatalf("the zones are %v: %v", zones, err)
	}
	for _, z := range zones {
		volume, surface := measures(z.Box, 0.1)
		near(t, "the time", z.RT60[Mid], eyring(volume, surface, 0.07), 0.15)
	}
}

func TestAQuarryIsOutdoorsAndAWellIsNot(t *testing.T) {
	for pit, rings := range map[world.Box]bool{box(0, 0, 0, 32, 32, 16): false, box(0, 0, 0, 3, 3, 16): true} {
		w := filled(filled(nil, rock, box(-2, -2, -2, 34, 34, 16)), world.Air, pit)
		w.VoxelMetres = 1
		if seconds, _ := must(NewSurvey(t.Context(), world.NewView(w), w.Region(), nil)).At(world.Pos{}); (seconds > 0) != rings {
			t.Errorf("the corner of %v rings for %g s", pit, seconds)
		}
	}
}

func TestAHugeRegionIsRefused(t *testing.T) {
	if _, err := NewSurvey(t.Context(), world.NewView(must(procgen.NewTemplate("cavern", 1, procgen.Choices{})).World), world.Everywhere, nil); err == nil {
		t.Error("all of an endless cave was surveyed")
	}
}

// BenchmarkSurvey is the overlay after an edit, when the chunks are at hand. It also says how well the zones fit.
func BenchmarkSurvey(b *testing.B) {
	for _, name := range []string{"cavern", "limestone", "glade"} {
		b.Run(name, func(b *testing.B) {
			start := must(procgen.NewTemplate(name, 1, procgen.Choices{}))
			view, at := world.NewView(start.World), world.PosAt(mgl64.Vec3(start.Cameras[0].Eye))
			region := box(-448, -448, -256, 448, 448, 256).Moved(at.Shr(6).Shl(6))
			s := must(NewSurvey(b.Context(), view, region, nil))
			for b.Loop() {
				s = must(NewSurvey(b.Context(), view, region, nil))
				must(s.Painted(b.Context(), world.Sculpt{}, func(float64) world.MaterialID { return 1 }))
			}
			zones, _, _ := s.Zones(b.Context())
			rings, _ := s.smoothed()
			var air, fitted float64
			for p, ring := range rings {
				var holds Zone
				for _, z := range zones {
					if z.Box.Contains(p.ear) {
						holds = z
					}
				}
				if air += p.voxels; math.Abs(math.Log(holds.RT60[Mid])-ring) < math.Log(alike) {
					fitted += p.voxels
				}
			}
			b.ReportMetric(float64(len(zones)), "zones")
			b.ReportMetric(100*fitted/max(air, 1), "%fitted")
		})
	}
}
