package bench

import (
	"math"
	"strings"
	"time"

	"karst/exchange"
	"karst/projects"
	"karst/render/look"
	"karst/scene"
)

// Outdoors measures what each part of the sky and the air adds to a moving frame.
func (r *Rig) Outdoors() error {
	const bare, rainy = "sky.aerial=0 clouds.cover=0 ", "sky.aerial=1 clouds.cover=0.5 fog.density=2 fog.ground=60 fog.ground_top=-6 weather.rain=6"
	var volumes []string
	for _, at := range []string{"-60,0,20", "-20,30,30", "20,-30,30", "60,0,40"} {
		volumes = append(volumes, "ball,"+at+",80,80,40,150")
	}
	err := r.outdoorSteps("terrain", []outdoorStep{
		{"", bare + "sky.kind=gradient", "", nil},
		{"sky", bare, "the atmosphere, against a gradient", nil},
		{"clouds", bare + "clouds.cover=0.5", "the atmosphere with half of it under cloud, against a gradient", nil},
		{"haze", bare + "sky.aerial=1", "aerial perspective", airPasses},
		{"fog", "sky.aerial=1 fog.density=2 fog.ground=60 fog.ground_top=-6", "both layers of fog and haze, lit by sun and sky", airPasses},
		{"drops", rainy, "falling rain", []string{"weather"}},
		{"all", rainy, "clouds, haze, fog and rain together, against a gradient", nil},
	})
	if err != nil {
		return err
	}
	if err := r.wholeGlade(); err != nil {
		return err
	}
	return r.outdoorSteps("cavern", []outdoorStep{
		{"dust", "fog.density=10 fog.height=1000 sun.strength=1 sky.strength=1", "dust lit by ore, sun and sky", airPasses},
		{"volumes", "fog.volumes=" + strings.Join(volumes, ";"), "four volumes lit by ore", airPasses},
	})
}

// wholeGlade measures the glade with every part of the outdoors on: from its pond, and over a kilometre of forest.
func (r *Rig) wholeGlade() error {
	state, err := exchange.FromTemplate("glade", 1)
	if err != nil {
		return err
	}
	d := state.Document().WithSettings(func(s *scene.Settings) {
		err = setAll(&s.Look, "clouds.cover=0.5 fog.density=2 fog.ground=20 weather.rain=3 surface.leaves=0.45 surface.tufts=0.1")
	})
	if err != nil {
		return err
	}
	state, cameras := projects.NewState(d), d.Cameras()
	for _, view := range []struct {
		name   string
		camera int
	}{{"pond", 0}, {"forest", len(cameras) - 1}} {
		state.View = cameras[view.camera]
		s, err := r.loaded(state, nil)
		if err != nil {
			return err
		}
		m, err := s.move()
		if err == nil {
			r.time("outdoors.glade_"+view.name, quantile(m.totals, 0.5), "GPU time of a moving frame:"+m.parts())
		}
		if s.close(); err != nil {
			return err
		}
	}
	return nil
}

// setAll applies KEY=VALUE pairs that are parted by spaces.
func setAll(l *look.Look, settings string) error {
	for pair := range strings.FieldsSeq(settings) {
		key, value, _ := strings.Cut(pair, "=")
		if err := l.Set(key, value); err != nil {
			return err
		}
	}
	return nil
}

var airPasses = []string{"fog", "fog_filter", "fog_veil"}

// An outdoorStep times some passes or, with none, the whole frame less that of the step with no name.
type outdoorStep struct {
	name, settings, what string
	passes               []string
}

func (r *Rig) outdoorSteps(template string, steps []outdoorStep) error {
	s, err := r.loaded(exchange.FromTemplate(template, 1))
	if err != nil {
		return err
	}
	defer s.close()
	original, base := s.scene.Look, time.Duration(0)
	for _, step := range steps {
		s.scene.Look = original
		if err := setAll(&s.scene.Look, step.settings); err != nil {
			return err
		}
		m, err := s.settledMove()
		if err != nil {
			return err
		}
		spent := quantile(m.totals, 0.5) - base
		if step.passes != nil {
			spent = 0
		}
		for _, pass := range step.passes {
			spent += quantile(m.passes[pass], 0.5)
		}
		if step.name == "" {
			base = spent
			r.time("outdoors.frame", base, "GPU time of a moving frame of the "+template+" under a gradient:"+m.parts())
		} else {
			r.time("outdoors."+step.name, spent, "GPU time that is added to the "+template+" by "+step.what)
		}
	}
	return nil
}

// settledMove moves until the frames bring in no more chunks to speak of, since one that does is not thinned.
func (s *stage) settledMove() (m motion, err error) {
	const mostTries, alike = 4, 0.03
	for range mostTries {
		last := m
		if err = s.Load(s.rig.Ctx, s.scene); err == nil {
			m, err = s.move()
		}
		if err != nil || last.totals != nil && math.Abs(float64(quantile(m.totals, 0.5))/float64(quantile(last.totals, 0.5))-1) < alike {
			break
		}
	}
	return m, err
}
