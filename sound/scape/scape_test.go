package scape

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/property"
	"karst/sound/clip"
	"karst/sound/mix"
	"karst/sound/soundtest"
	"karst/sound/synth"
	"karst/tools/reach"
	"karst/world"
	"karst/world/worldtest"
)

const (
	rock world.MaterialID = iota + 1
	calcite
	pool
	stream
	fall
	planks
	gravel
	fern
)

func box(x0, y0, z0, x1, y1, z1 int32, m world.MaterialID) world.Edit {
	return world.Edit{Shape: world.Box{Min: world.Pos{x0, y0, z0}, Max: world.Pos{x1, y1, z1}}, Material: m}
}

// inAHall returns a listener who stands in a bare one, 12 m square and a chunk high, after some edits.
func inAHall(edits ...world.Edit) *Listener {
	water := world.Plain("Water", 0, 0, 0).With(world.Water)
	w := worldtest.Blank(1).WithMaterials(world.Materials{
		{}, {Name: "Rock"}, {Name: "Calcite"}, water, water.Running(world.Current{Speed: 2, Foam: 1}), water.Running(world.Current{Falling: true}),
		{Name: "Oak planks"}, {Name: "River gravel"}, {Name: "Fern", Traits: world.Leaves},
	})
	for _, e := range append([]world.Edit{box(-128, -128, -64, 256, 128, 128, rock), box(-60, -60, 0, 60, 60, 64, world.Air)}, edits...) {
		w = w.Apply(0, e)
	}
	return &Listener{View: world.NewView(w), Eye: mgl64.Vec3{0, 0, 16.5}, Hears: true, Walks: true, Body: scene.DefaultBody}
}

// heard returns the voices once a survey has had time to look about.
func (s *survey) heard(t *testing.T, l *Listener) (voices []mix.Placed) {
	for range 6 {
		voices = s.hear(t.Context(), l, 0).Voices
	}
	return voices
}

func TestWaterIsHeardFromWhereItRuns(t *testing.T) {
	if voices := new(survey).heard(t, inAHall()); len(voices) > 0 {
		t.Errorf("a dry hall has %d voices", len(voices))
	}
	s, l := new(survey), inAHall(box(25, -60, -3, 38, 60, 0, stream), box(-50, -4, 0, -47, 4, 50, fall))
	pathOf := func(sound int) (p mix.Path) {
		for _, v := range s.heard(t, l) {
			if v.Voice == s.nature.waters[sound] {
				p = v.Path
			}
		}
		return p
	}
	far, falls := pathOf(running), pathOf(falling)
	if far.From[0] < 0.4 || far.Width < 0.3 || falls.From[0] > -0.8 || falls.Direct[1] < far.Direct[1] {
		t.Errorf("the stream is %+v, and the fall %+v", far, falls)
	}
	l.Eye[0] = 24
	if near := pathOf(running); near.Direct[1] < 1.2*far.Direct[1] {
		t.Errorf("on its bank the stream is %g, and 3 m off %g", near.Direct[1], far.Direct[1])
	}
	l.View.World = l.View.World.Apply(0, box(-20, -60, 0, -10, 60, 64, rock))
	if walled := pathOf(falling); walled.Direct != (mix.Bands{}) {
		t.Errorf("behind a metre of rock the fall is %+v", walled)
	}
}

func TestDripsFallFromTipsAndFromWetRoofs(t *testing.T) {
	for name, c := range map[string]struct {
		edit      world.Edit
		intoWater bool
	}{
		"a stalactite":  {box(30, 30, 40, 32, 32, 64, rock), false},
		"calcite":       {box(10, 10, 64, 50, 50, 66, calcite), false},
		"over the pool": {box(0, 0, -5, 60, 60, 0, pool), true},
	} {
		s := new(survey)
		voices, under := s.heard(t, inAHall(c.edit)), c.edit.Shape.Bounds()
		if len(voices) == 0 || len(voices) != len(s.near.drips) {
			t.Errorf("%s has %d drips and %d voices", name, len(s.near.drips), len(voices))
		}
		for _, d := range s.near.drips {
			if !under.Contains(world.Pos{d.lands[0], d.lands[1], under.Min[2]}) || d.lands[2] != 0 || d.intoWater != c.intoWater {
				t.Errorf("%s has %+v", name, d)
			}
		}
	}
}

func TestTheWeatherIsHeardUnderTheSkyAlone(t *testing.T) {
	loudness := func(l *Listener, wind, rain, degrees float64) (sum float64) {
		l.Weather.Wind, l.Weather.Rain, l.Weather.Temperature = wind, rain, degrees
		for _, v := range new(survey).hear(t.Context(), l, 0).Voices {
			sum += v.Path.Direct[1]
		}
		return sum
	}
	open, shaft := inAHall(box(-128, -128, 0, 256, 128, 128, world.Air)), inAHall(box(-40, -40, 0, 40, 40, 128, world.Air))
	rising := []float64{loudness(inAHall(), 15, 9, 9) + 1e-3, loudness(shaft, 3, 0, 9), loudness(open, 3, 0, 9), loudness(open, 15, 0, 9), loudness(open, 15, 9, 9) - 0.1}
	if !slices.IsSorted(rising) || loudness(open, 0, 9, -5) != 0 {
		t.Errorf("a shut hall, a shaft, a breeze, a gale and a storm are at %.3f; and snow should be silent", rising)
	}
}

func TestAnObjectFallsOffAsItsPropertiesSay(t *testing.T) {
	var news []News
	ready, bell := withBell(t)
	ready.tell = func(n News) { news = append(news, n) }
	s, l, o := &survey{objects: *ready}, inAHall(), scene.Sound.New([3]float64{})
	o.Values = o.Values.With("file", bell)
	heard := func(x float64, pairs ...string) []mix.Placed {
		for i := 0; i < len(pairs); i += 2 {
			if err := o.Set(pairs[i], pairs[i+1]); err != nil {
				t.Fatal(err)
			}
		}
		o.Pose.At = [3]float64{x, 0, l.Eye[2]}
		l.Objects = l.Objects.With(o)
		return s.hear(t.Context(), l, 0).Voices
	}
	for _, c := range []struct {
		x, want float64
		set     []string
	}{{15, 1, nil}, {40, 0.5, nil}, {40, 0.25, []string{"volume", "-6.02"}}, {45, 0.25, []string{"near", "50", "reach", "60"}}, {-55, 0.5, []string{"reach", "999", "near", "99"}}, {90, 0.5, []string{"ambient", "on"}}} {
		if voices := heard(c.x, c.set...); len(voices) != 1 || math.Abs(voices[0].Path.Direct[1]-c.want) > 0.01 {
			t.Errorf("%+v gives %+v", c, voices)
		}
	}
	m := mix.New()
	m.Set(mix.Scene{Voices: heard(10, "ambient", "off", "loop", "off")})
	m.Read(make([]float32, mix.Rate/2))
	if over, away, back := heard(11), heard(2000), heard(10); len(over)+len(away) != 0 || len(back) != 1 {
		t.Errorf("played once, it has %d voices; far off, %d; and on coming back, %d", len(over), len(away), len(back))
	}
	if heard(10, "file", "lost.wav"); len(heard(10)) > 0 || len(news) != 1 {
		t.Errorf("with its file lost, the news is %v", news)
	}
}

// withBell returns objects that are ready to play a short file.
func withBell(t *testing.T) (*objects, property.Value) {
	o := &objects{clips: clip.NewLibrary(func() {}), tell: func(News) {}}
	t.Cleanup(o.clips.Close)
	file := property.File{Path: "a.wav", Contents: new(string(soundtest.Sine(8000, 440, 0.5, 0.05)))}
	c, err := clip.Decode(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	o.clips.Put(file, c)
	return o, property.FileValue(file)
}

func TestOnlyTheLoudestHoldTheirRecordingsAndOneWithNoneTakesNoPlace(t *testing.T) {
	o, bell := withBell(t)
	l := new(Listener)
	for i := range 8 * MaxObjects {
		each := scene.Sound.New([3]float64{float64(i), 30, 0})
		if i%2 == 0 {
			each.Values = each.Values.With("file", bell).With("loop", property.Switch(i%4 == 0))
		}
		l.Objects = l.Objects.With(each)
	}
	for ; l.Eye[0] < 8*MaxObjects; l.Eye[0] += 8 {
		placed, _ := o.within(l, 0)
		held := 0
		for _, p := range o.playing {
			if p.voice != nil || p.player != nil {
				held++
			}
		}
		if len(placed) != MaxObjects || held != MaxObjects {
			t.Fatalf("at %g, %d are heard and %d hold a recording", l.Eye[0], len(placed), held)
		}
	}
}

func TestAnAuditionPlaysOnceHoweverLateItsEndIsHeardOf(t *testing.T) {
	o, bell := withBell(t)
	once, m := scene.Sound.New([3]float64{}), mix.New()
	once.Values = once.Values.With("file", bell).With("loop", property.Switch(false))
	l := &Listener{Objects: scene.Objects{}.With(once), Audition: once.ID}
	for update := range 4 {
		voices := o.audition(l)
		if (len(voices) > 0) != (update == 0) {
			t.Fatalf("update %d has %d voices", update, len(voices))
		}
		m.Set(mix.Scene{Voices: voices})
		m.Read(make([]float32, mix.Rate/2))
	}
}

func TestFeetKnowTheirFloor(t *testing.T) {
	for want, edits := range map[synth.Footfall][]world.Edit{
		{Floor: synth.Rock}:                 nil,
		{Floor: synth.Wood}:                 {box(-9, -9, -9, 9, 9, 0, world.Air), box(2, -9, -1, 9, 9, 0, planks)}, // under its edge alone
		{Floor: synth.Gravel, Plants: true}: {box(-9, -9, -1, 9, 9, 0, gravel), box(-9, -9, 0, 9, 9, 4, fern)},
		{Floor: synth.Rock, Water: 0.4}:     {box(-9, -9, 0, 9, 9, 4, stream)},
	} {
		if got := underfoot(inAHall(edits...)); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestFeetKeepThePaceOfTheGait(t *testing.T) {
	l := inAHall()
	travel := func(f *feet, gait reach.Gait, velocity mgl64.Vec3, frames int, seconds float64) (treads []tread) {
		for range frames {
			l.Gait, l.Eye = gait, l.Eye.Add(velocity.Mul(10*seconds/float64(frames)))
			if t, falls := f.advance(l, seconds/float64(frames)); falls {
				treads = append(treads, t)
			}
		}
		return treads
	}
	for _, c := range []struct {
		gait          reach.Gait
		speed, effort float64
		steps         int
	}{{reach.Walking, 3, 1, 23}, {reach.Walking, 6.5, 1.53, 30}, {reach.Walking, 1.5, 0.5, 16}, {reach.Crouching, 1.5, 0.45, 16}, {reach.Swimming, 2, 1, 11}} {
		for _, frames := range []int{100, 1440} {
			if treads := travel(new(feet), c.gait, mgl64.Vec3{c.speed}, frames, 10); max(len(treads)-c.steps, c.steps-len(treads)) > 1 || math.Abs(treads[1].effort-c.effort) > 0.01 || treads[1].side == treads[2].side {
				t.Errorf("%+v in %d frames gives %v", c, frames, treads)
			}
		}
	}
	f := new(feet)
	treads := slices.Concat(travel(f, reach.Walking, mgl64.Vec3{}, 2, 1), travel(f, reach.Falling, mgl64.Vec3{2: 4}, 5, 0.2), travel(f, reach.Falling, mgl64.Vec3{2: -6}, 5, 0.2),
		travel(f, reach.Walking, mgl64.Vec3{}, 2, 1), travel(f, reach.Walking, mgl64.Vec3{900}, 1, 0.02))
	if len(treads) != 2 || treads[0].lands || !treads[1].lands || treads[1].effort < 2 {
		t.Errorf("a jump, a landing and being put elsewhere give %v", treads)
	}
}
