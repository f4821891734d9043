package bench

import "karst/render/look"

// Grade measures what lies between the picture and the screen, with ever more of it turned on.
func (r *Rig) Grade(load Loader) error {
	s, err := r.loaded(load())
	if err != nil {
		return err
	}
	defer s.close()
	l, c := &s.scene.Look, s.scene.Camera
	for _, step := range []struct {
		name, what string
		change     func()
		passes     []string
	}{
		{"plain", "the tone curve alone", func() { l.Exposure.Metered, l.Grade, l.Focus.Aperture = false, look.PlainGrade(), 0 }, []string{"display"}},
		{"default", "the default grade", func() { l.Exposure, l.Grade = look.Default().Exposure, look.Default().Grade }, []string{"meter", "bloom", "display"}},
		{"full", "balance, wheels, vignette, rods and a 30 cm lens as well", func() {
			l.Grade.Temperature, l.Grade.Gamma, l.Grade.Vignette, l.Grade.Rods, l.Focus = 5000, 1.1, 1, 1, look.Focus{Aperture: 30, Distance: 5}
		}, []string{"lens", "display"}},
	} {
		step.change()
		s.scene.Camera = c
		m, err := s.move()
		if err != nil {
			return err
		}
		for _, pass := range step.passes {
			r.time("grade."+step.name+"."+pass, quantile(m.passes[pass], 0.5), "GPU time in a moving frame, with "+step.what)
		}
	}
	return nil
}
