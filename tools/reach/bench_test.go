package reach

import (
	"fmt"
	"strings"
	"testing"

	"karst/procgen"
	"karst/scene"
	"karst/world"
)

// eachTemplate gives a benchmark a world, and the feet under its opening view.
func eachTemplate(b *testing.B, run func(b *testing.B, w *world.World, feet world.Pos)) {
	for _, name := range []string{"cavern", "terrain"} {
		b.Run(name, func(b *testing.B) {
			t, err := procgen.NewTemplate(name, 1, procgen.Choices{})
			if err != nil {
				b.Fatal(err)
			}
			hit, _ := world.NewView(t.World).Cast(world.NewRay(t.Cameras[0].Eye, [3]float64{0, 0, -1}), 1000)
			run(b, t.World, above(hit.Cell, 1))
		})
	}
}

func BenchmarkSurvey(b *testing.B) {
	eachTemplate(b, func(b *testing.B, w *world.World, feet world.Pos) {
		for b.Loop() {
			r, err := Survey(b.Context(), world.NewView(w), scene.DefaultBody, feet, world.Box{}, nil)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(r.Tally[Walkable].SquareMetres, "m²-walkable")
			b.ReportMetric(float64(r.IslandCount), "islands")
		}
	})
}

// BenchmarkGenerateRegion is the part of BenchmarkSurvey that is the generator's.
func BenchmarkGenerateRegion(b *testing.B) {
	eachTemplate(b, func(b *testing.B, w *world.World, feet world.Pos) {
		for b.Loop() {
			_ = world.NewView(w).Each(b.Context(), RegionAbout(feet, 1024), func(world.ChunkKey, *world.Chunk) error { return nil })
		}
	})
}

func BenchmarkReachable(b *testing.B) {
	eachTemplate(b, func(b *testing.B, w *world.World, feet world.Pos) {
		goal, _ := NearestStand(world.NewView(w), Person, feet.Add(world.Pos{1000, 0, 0}), 256)
		for b.Loop() {
			a, _ := Reachable(b.Context(), world.NewView(w), scene.DefaultBody, feet, Person.Feet(goal), world.Box{})
			b.ReportMetric(float64(a.Length), "voxels-walked")
		}
	})
}

// BenchmarkUnreachable is the worst case: every place in the default region is tried.
func BenchmarkUnreachable(b *testing.B) {
	eachTemplate(b, func(b *testing.B, w *world.World, feet world.Pos) {
		cell := world.Cube(above(feet, -200), 40)
		w = w.Apply(1, world.Edit{Shape: cell, Material: 1}).Apply(1, world.Edit{Op: world.Erase, Shape: cell.Grow(-1)})
		for b.Loop() {
			if a, _ := Reachable(b.Context(), world.NewView(w), scene.DefaultBody, feet, cell.Min.Offset(1), world.Box{}); !strings.Contains(a.Reason, "sealed") {
				b.Fatal(a)
			}
		}
	})
}

// BenchmarkCave has jumps on, in a square of the cavern that is 60 m wide and in one with ten times the area.
// The chunks are made beforehand. The goal is on a shelf that no jump gets to, so that every flight is tried.
func BenchmarkCave(b *testing.B) {
	t, err := procgen.NewTemplate("cavern", 1, procgen.Choices{})
	if err != nil {
		b.Fatal(err)
	}
	v := world.NewView(t.World)
	hit, _ := v.Cast(world.NewRay(t.Cameras[0].Eye, [3]float64{0, 0, -1}), 1000)
	feet := above(hit.Cell, 1)
	v.World = v.World.Apply(1, world.Edit{Op: world.Erase, Shape: box(-5, -5, 0, 5, 5, 240).Moved(feet)}).Apply(1, world.Edit{Op: world.Erase, Shape: box(-5, -5, 150, 20, 5, 170).Moved(feet)})
	for _, width := range []int32{600, 1900} {
		region := RegionAbout(feet, width)
		level := func() *Level { return NewLevel(v, scene.DefaultBody, scene.Gameplay{}) }
		var x *Exploration
		for name, run := range map[string]func(){
			"explore": func() { x, _ = level().Explore(b.Context(), feet, region) },
			"no-way": func() {
				a, _ := level().Route(b.Context(), Question{From: AtFeet(feet), To: AtFeet(feet.Add(world.Pos{15, 0, 150})), Region: region})
				if !strings.Contains(a.Reason, "jumps of up to") {
					b.Fatal(a.Reason)
				}
			},
		} {
			b.Run(fmt.Sprintf("%s/%dm", name, width/10), func(b *testing.B) {
				if x == nil {
					x, _ = level().Explore(b.Context(), feet, region)
				}
				for b.Loop() {
					run()
				}
				b.ReportMetric(float64(len(x.stages[0].places))/100, "m²-reached")
			})
		}
	}
}
