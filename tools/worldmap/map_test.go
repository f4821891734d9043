package worldmap

import (
	"context"
	"errors"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen"
	"karst/tools/reach"
	"karst/tools/walker"
	"karst/world"
	"karst/world/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func room(x, y, z int32) world.Edit {
	return world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{x - 30, y - 30, z}, Max: world.Pos{x + 30, y + 30, z + 30}}}
}

func (m *Map) at(x, y float64) (int, int) {
	px, py := m.Pixel(mgl64.Vec3{x, y, 0})
	return int(px), int(py)
}

func (m *Map) light(x, y float64) int {
	c := m.Image.RGBAAt(m.at(x, y))
	return int(c.R) + int(c.G) + int(c.B)
}

func TestACaveIsAFloorPlan(t *testing.T) {
	w := worldtest.OnGround(2000).Apply(1, room(0, 0, 1)).Apply(1, room(0, 0, -60)).Apply(1, room(100, 0, -99)).Apply(1, room(0, 100, 71))
	for _, width := range []float64{300, 1000, 2048} {
		m := must(Draw(t.Context(), world.NewView(w), Request{Centre: mgl64.Vec2{20, 30}, Width: width, Eye: mgl64.Vec3{0, 0, 17}}))
		if here, stone := m.light(0, 0), m.light(0, -100); m.Outdoors || max(m.light(100, 0), m.light(0, 100)) > here*2/3 || min(m.light(100, 0), m.light(0, 100)) <= stone {
			t.Errorf("width %v: lights of %d here, %d below, %d above and %d in rock", width, here, m.light(100, 0), m.light(0, 100), stone)
		}
		for _, feet := range []mgl64.Vec3{{0, 0, 1}, {100, 0, -99}, {0, 100, 71}} {
			x, y := m.at(feet[0], feet[1])
			eye, ok := m.Destination(x, y, reach.Person)
			if d := eye.Sub(feet); !ok || d.Vec2().Len() > m.scale()+1 || math.Abs(d[2]-18*walker.EyeShare) > 1e-9 {
				t.Errorf("width %v: a click on %v leads to %v, %v", width, feet, eye, ok)
			}
		}
		x, y := m.at(0, -100)
		if _, ok := m.Destination(x, y, reach.Person); ok {
			t.Error("a click on rock leads somewhere")
		}
	}
}

func TestOutdoorsShowsTheTopOfEveryColumn(t *testing.T) {
	hill := world.Edit{Shape: world.Sphere{Radius: 90}, Material: 3}
	for _, w := range []*world.World{worldtest.OnGround(0).Apply(1, hill), worldtest.Blank(3).Apply(0, hill)} {
		v := world.NewView(w)
		m := must(Draw(t.Context(), v, Request{Width: 200, Eye: mgl64.Vec3{150, 0, 16}, Pixels: 150}))
		for i := range 150 * 150 {
			got, found := m.Floor(i%150, i/150)
			hit, want := v.Cast(world.Ray{Cell: world.Pos{got[0], got[1], 200}, Frac: [3]float32{0.5, 0.5, 0.5}, Dir: [3]float32{0, 0, -1}}, 400)
			if found != want || found && got[2] != hit.Cell[2]+1 {
				t.Fatalf("the floor is %v, %v, but a ray meets %v, %v", got, found, hit.Cell, want)
			}
		}
		if m.light(-40, 40) <= m.light(40, -40) {
			t.Error("the hill is not lit from the top left")
		}
	}
}

func TestRefusals(t *testing.T) {
	v := world.NewView(worldtest.OnGround(0))
	for _, r := range []Request{{}, {Width: 9, Pixels: -1}, {Width: 9, Eye: mgl64.Vec3{math.NaN()}}, {Width: 9, Centre: mgl64.Vec2{1e9}}} {
		if _, err := Draw(t.Context(), v, r); err == nil {
			t.Errorf("%+v was drawn", r)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Draw(ctx, v, Request{Width: 100}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

// BenchmarkDraw leaves its pictures in the folder KARST_PICTURES, if that is set.
func BenchmarkDraw(b *testing.B) {
	for _, name := range []string{"cavern", "terrain"} {
		t := must(procgen.NewTemplate(name, 1, procgen.Choices{}))
		v, eye := world.NewView(t.World), mgl64.Vec3(t.Cameras[0].Eye)
		r := Request{Centre: eye.Vec2(), Width: 1000, Eye: eye}
		m := must(Draw(b.Context(), v, r))
		b.Run(name+"/cached", func(b *testing.B) {
			for b.Loop() {
				must(Draw(b.Context(), v, r))
			}
		})
		b.Run(name+"/cold", func(b *testing.B) {
			for b.Loop() {
				must(Draw(b.Context(), world.NewView(t.World), r))
			}
		})
		if folder := os.Getenv("KARST_PICTURES"); folder != "" {
			f := must(os.Create(filepath.Join(folder, "plan-"+name+".png")))
			if err := errors.Join(png.Encode(f, m.Image), f.Close()); err != nil {
				b.Fatal(err)
			}
		}
	}
}
