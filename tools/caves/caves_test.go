package caves

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"karst/procgen"
	"karst/scene"
	"karst/tools/caves/cavetest"
	"karst/tools/objects"
	"karst/tools/toolstest"
	"karst/tools/tunnel"
	"karst/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func surveyOf(t *testing.T, d *scene.Document) *Survey {
	t.Helper()
	v := world.NewView(d.World)
	s := must(Of(t.Context(), d, v.Store, nil))
	for _, each := range s.Stations {
		if v.At(each.At) != world.Air {
			t.Fatalf("the station at %v is in rock", each.At)
		}
	}
	return s
}

func TestTheMeasuresAreThoseOnPaper(t *testing.T) {
	// Branches of 20, 20 and 28 m, the last with a chord of 20. Three ends about one junction are a star, whose correlation is -1.
	want := Measures{
		Length: 68, Entrances: 1, Branches: 3, Parts: 1,
		Tortuosity: (1 + 1 + 1.4) / 3, LengthVariation: math.Sqrt(64.0/3) / (68.0 / 3), MeanDegree: 1.5, DegreeCorrelation: -1,
	}
	got := surveyOf(t, cavetest.New(nil)).Measure()
	for _, m := range []*Measures{&got, &want} {
		for _, v := range []*float64{&m.Length, &m.Tortuosity, &m.LengthVariation, &m.DegreeCorrelation} {
			*v = math.Round(*v * 1e6)
		}
	}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestASurveyFollowsThePoseTheBoxAndTheEdits(t *testing.T) {
	d := cavetest.New(func(spec *world.GeneratorSpec) {
		spec.Pose, spec.Within = world.GeneratorPose{Move: world.Pos{1000, 0, 50}, Turn: 90}, world.Box{Min: world.Pos{0, -500, 0}, Max: world.Pos{2000, 110, 99}}
	})
	s := surveyOf(t, d)
	// The bar now runs north, and the box ends it after 100 voxels and the stem's bend after 100 more.
	if m := s.Measure(); s.Stations[s.Entrances()[0]].At != (world.Pos{999, -200, 50}) || math.Round(m.Length) != 20+10+12+10 {
		t.Errorf("the entrance is at %v, of %+v", s.Stations[s.Entrances()[0]].At, m)
	}
	plugged := d.WithWorld(d.World.Apply(1, world.Edit{Shape: world.Cube(world.Pos{999, -100, 50}, 1).Grow(15), Material: 2}))
	if m := surveyOf(t, plugged).Measure(); m.Parts != 2 || math.Round(m.Length) != 48 {
		t.Errorf("with a plug it is %+v", m)
	}
}

func TestATunnelJoinsThePassagesThatItOpensInto(t *testing.T) {
	link := tunnel.New(world.TunnelPoint{At: [3]float64{140, 5, 0}, Radius: 8}, world.TunnelPoint{At: [3]float64{140, 115, 0}, Radius: 8})
	d, _, err := toolstest.Carve(cavetest.New(nil), 0, link)
	if m := surveyOf(t, must(d, err)).Measure(); m.Parts != 1 || m.Loops != 1 || math.Abs(m.Length-80) > 0.5 {
		t.Errorf("got %+v", m)
	}
}

func TestAGeneratorWithNoNetworkIsNamed(t *testing.T) {
	d := scene.New(must(procgen.NewTemplate("rock", 1, procgen.Choices{})).World)
	if _, err := Of(t.Context(), d, world.NewView(d.World).Store, nil); !errors.Is(err, ErrNoNetwork) || !strings.Contains(err.Error(), "version 1 of the rock generator") {
		t.Errorf("got %v", err)
	}
}

func TestPassagesBecomeTunnelsThatChangeTheCave(t *testing.T) {
	before := cavetest.New(nil)
	s := surveyOf(t, before)
	stem, _ := s.BranchNear(s.Branches(), func(each Station) float64 { return each.Point().Sub([3]float64{80, 120, 0}).Len() })
	d, made, err := s.ToTunnels(t.Context(), before, world.NewView(before.World).Store, stem, nil)
	if err != nil || len(made) != 1 {
		t.Fatal(made, err)
	}
	after := surveyOf(t, d)
	if m := after.Measure(); m.Parts != 1 || m.Loops != 0 || math.Abs(m.Length-68) > 3 || slices.ContainsFunc(after.Stations, func(each Station) bool { return each.At[1] > 30 && each.Tunnel == 0 }) {
		t.Errorf("afterwards the cave is %+v", m)
	}
	dug := world.NewView(d.World)
	for _, i := range stem {
		if dug.At(s.Stations[i].At) != world.Air {
			t.Errorf("the tunnel misses %v", s.Stations[i].At)
		}
	}

	// Without its tunnel nothing is left of the stem, and the bar is as it was.
	was, is := world.NewView(before.World), world.NewView(must(objects.Remove(d, made...).Do(t.Context(), nil)).World)
	for p := range (world.Box{Min: world.Pos{-30, -20, -15}, Max: world.Pos{180, 140, 15}}).Positions {
		if p[1] <= cavetest.Radius && is.At(p) != was.At(p) || p[1] > cavetest.Radius+4 && is.At(p) != cavetest.Rock {
			t.Fatalf("%v is %d, and was %d", p, is.At(p), was.At(p))
		}
	}
	if _, _, err := after.ToTunnels(t.Context(), d, dug.Store, after.Where(func(p world.Pos) bool { return p[1] > 30 }), nil); !errors.Is(err, ErrNoPassage) {
		t.Errorf("a second time gives %v", err)
	}
}

func TestTunnelsKeepTheirPassagesWaterAndDripstone(t *testing.T) {
	before := scene.New(must(procgen.NewTemplate("limestone", 1, procgen.Choices{Set: []string{"dripstone=200"}})).World)
	was := world.NewView(before.World)
	s := must(Of(t.Context(), before, was.Store, nil))
	// Six stations of a stream that lies beyond the pit.
	var stream Branch
	for _, b := range s.Branches() {
		b = slices.DeleteFunc(b, func(i int) bool {
			return s.Stations[i].Water == 0 || s.Stations[i].At[1] < 900 || s.Stations[i].Form == procgen.Hall
		})
		if stream == nil && len(b) >= 10 {
			stream = b[2:8]
		}
	}
	after, _, err := s.ToTunnels(t.Context(), before, was.Store, stream, nil)
	is, table := world.NewView(must(after, err).World), before.World.Materials
	var box world.Box
	was = world.NewView(before.World)
	for _, i := range stream {
		at := s.Stations[i]
		if box = box.Union(at.about(0)); !table[is.At(at.At.Sub(world.Pos{2: int32(at.Down - at.Water + 1)}))].Liquid() {
			t.Errorf("the stream under %v is gone", at.At)
		}
	}
	var stone [2]int
	for i, v := range []reader{{was, map[world.ChunkKey]*world.Chunk{}}, {is, map[world.ChunkKey]*world.Chunk{}}} {
		for p := range box.Positions {
			m := &table[v.At(p)]
			if (m.Name == "Calcite" || m.Name == "Flowstone") && slices.ContainsFunc(faces, func(step world.Pos) bool { return v.At(p.Add(step)) == world.Air }) {
				stone[i]++
			}
			if m.Liquid() && m.Current.Foam == 0 && slices.ContainsFunc(faces[1:], func(step world.Pos) bool { return v.At(p.Add(step)) == world.Air }) {
				t.Fatalf("the water at %v is not held", p)
			}
		}
	}
	if stone[0] < 50 || stone[1] < stone[0]/2 {
		t.Errorf("%d voxels of dripstone showed, and %d do now", stone[0], stone[1])
	}
}
