package offline

import (
	"context"
	"errors"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/internal/sky"
	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

func TestALightThatTurnsStaysWhereItIsInThePicture(t *testing.T) {
	for _, manual := range []bool{false, true} {
		l := look.Default()
		l.Sun.Manual, l.Sky.Heading = manual, 170
		f := Film{Keys: []Key{{world.Camera{Eye: [3]float64{0, -50, 20}}, l}}, Length: 5, TurnsLight: true}
		for frame := 1; frame <= f.Length; frame++ {
			key := f.at(frame)
			back := mgl64.Rotate3DZ(-math.Pi/2 - math.Atan2(key.Camera.Eye[1], key.Camera.Eye[0]))
			if got, want := back.Mul3x1(sky.Locate(&key.Look.Outdoors).Sun), sky.Locate(&l.Outdoors).Sun; got.Sub(want).Len() > 1e-9 {
				t.Errorf("by hand %t: frame %d has the sun at %v, want %v", manual, frame, got, want)
			}
		}
	}
}

func twoKeys(key string, from, to float64) scene.Tracks {
	return scene.Tracks{{Property: key, Keys: []scene.ValueKey{{Value: property.Number(from)}, {Frame: 4, Value: property.Number(to)}}}}
}

func TestAFilmPlaysTracksBetweenTheirFrames(t *testing.T) {
	p := yard()
	rail, lamp := scene.NewCamera(p.Camera), scene.Light.New([3]float64{})
	rail.Tracks, lamp.Tracks = twoKeys("fov", 20, 60), twoKeys("power", 0, 8)
	d := must(scene.New(p.World).WithSettings(func(s *scene.Settings) { s.LookTracks = twoKeys("sky.hour", 6, 14) }).Put(rail, lamp))
	view := d.Cameras()[0]
	view.Roll = 7
	f := Film{Keys: []Key{{view, p.Look}}, Length: 10, Rate: 2 * scene.DefaultRate, Animation: &Animation{Document: d, Camera: rail.ID}}
	now, picture, err := f.posed(t.Context(), p, 4) // half way from frame 1 to 2
	if key := now.at(4); err != nil || key.Camera.FOV != 35 || key.Camera.Roll != 7 || key.Look.Sky.Hour != 9 || picture.Lights.Lamps()[0].Power != 3 {
		t.Errorf("it has %+v at %g h, and %+v: %v", key.Camera, key.Look.Sky.Hour, picture.Lights.Lamps(), err)
	}
}

func TestTheMeterFollowsTheHourButLetsALightFade(t *testing.T) {
	s, p := newStudio(t), yard()
	p.Width, p.Height, p.Samples, p.Look.Light.Bounces = 32, 18, 2, 0
	gain := func(tracks scene.Tracks) float64 { // in stops, from the first frame to the last
		d := scene.New(p.World).WithSettings(func(s *scene.Settings) { s.LookTracks = tracks })
		f := Film{Keys: []Key{{p.Camera, p.Look}}, Length: 5, Animation: &Animation{Document: d}}
		m, stops := f.newMeter(), map[int]float64{}
		for _, frame := range []int{1, 5} {
			l := d.LookAt(p.Look, frame-1)
			check(t, m.expose(t.Context(), s, p, f, frame, &l))
			stops[frame] = l.Exposure.EV
		}
		return stops[5] - stops[1]
	}
	if dusk, dimmed, keyed := gain(twoKeys("sky.hour", 12, 18)), gain(twoKeys("sun.strength", 2, 0.1)), gain(twoKeys("exposure.ev", -1, 2)); dusk < 0.3 || dimmed != 0 || math.Abs(keyed-3) > 0.011 {
		t.Errorf("dusk gains %g stops, a dimmed sun %g, and three keyed stops %g", dusk, dimmed, keyed)
	}
}

func TestAFlightIsMeteredAlongItsWay(t *testing.T) {
	s, p := newStudio(t), yard()
	p.Width, p.Height, p.Samples, p.Look.Exposure.Follow = 32, 18, 2, 1
	f := Film{Keys: []Key{{p.Camera, p.Look}, {p.Camera, p.Look}}, Length: 120}
	if m := f.newMeter(); m == nil || !m.follows || m.steps != 10 {
		t.Fatalf("a flight of 120 frames has the meter %+v", m)
	}
	f.Keys[1].Look.Sun.Strength, f.Keys[1].Look.Sky.Strength, f.Keys[1].Look.Light.Headlamp = 0.01, 0.01, 0.01
	got := f.at(60)
	want := must(s.reading(t.Context(), p, got))
	check(t, f.newMeter().expose(t.Context(), s, p, f, 60, &got.Look))
	if math.Abs(got.Look.Exposure.EV-want) > 0.1 {
		t.Errorf("half way its exposure is %g, where the meter reads %g", got.Look.Exposure.EV, want)
	}
	if f.First, f.Last = 60, 60; must(s.WriteFilm(t.Context(), p, f, "way.png")) != 1 {
		t.Error("its frame was not written")
	}
}

func TestAStoppedFilmKeepsTheRecordOfTheFrameThatItDidNotReplace(t *testing.T) {
	s, p := newStudio(t), yard()
	p.Width, p.Height, p.Samples, p.Look.Exposure.Metered = 16, 16, 2, false
	f := Film{Keys: []Key{{p.Camera, p.Look}}, Length: 3, First: 3, Last: 3}
	must(s.WriteFilm(t.Context(), p, f, "#.png"))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := s.WriteFilm(stopped, p, f, "#.png"); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	f.Length, f.First, f.Last = 2, 1, 2
	must(s.WriteFilm(t.Context(), p, f, "#.png"))
	if _, err := os.Stat(FramePath("#.png", 3)); err == nil {
		t.Error("a shorter film leaves that frame behind")
	}
}
