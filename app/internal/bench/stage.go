package bench

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"karst/exchange"
	"karst/projects"
	"karst/render"
	"karst/viewport"
	"karst/world"
)

// A stage is a renderer showing a world.
type stage struct {
	*render.Renderer
	rig   *Rig
	store *world.Store
	scene render.Scene
	clock time.Time // that the eye adapts by, which runs at 60 frames a second
}

func (r *Rig) stage(state projects.State, err error) (*stage, error) {
	return r.stageWith(render.Options{}, state, err)
}

// window returns a stage of a template that compiles its kernels as the editor's window does.
func (r *Rig) window(template string) (*stage, error) {
	state, err := exchange.FromTemplate(template, 1)
	return r.stageWith(render.Options{Background: true}, state, err)
}

func (r *Rig) stageWith(o render.Options, state projects.State, err error) (*stage, error) {
	if err != nil {
		return nil, err
	}
	s := &stage{rig: r, store: r.NewStore()}
	s.show(state)
	o.Store, o.BudgetBytes, o.Clock = s.store, r.BudgetBytes, func() time.Time { return s.clock }
	if s.Renderer, err = render.New(r.Device, o); err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	return s, nil
}

func (s *stage) show(state projects.State) {
	d := state.Document()
	s.scene = render.Scene{World: d.World, Lights: render.NewLights(d.Lamps()...), Camera: state.View, Look: d.WithFog(d.Look), Width: s.rig.Width, Height: s.rig.Height}
	s.scene.Look.Quality.Auto = false
}

func (s *stage) close() {
	s.Close()
	_ = s.store.Close() // at worst a spill file is left in the cache
}

// frame takes one live frame and waits for the GPU, so that its wall time is the whole of it.
func (s *stage) frame() (status render.Status, wall time.Duration, err error) {
	wall = timed(func() {
		status, err = s.Frame(s.scene)
		err = errors.Join(err, s.Wait(), s.rig.Ctx.Err())
	})
	return status, wall, err
}

// shownFrame is frame for a window. One that has only waited for kernels lasts as long as the display would make it.
func (s *stage) shownFrame() (status render.Status, wall time.Duration, err error) {
	if status, wall, err = s.frame(); status.Samples == 0 {
		time.Sleep(time.Second/60 - wall)
	}
	return status, wall, err
}

const timedFrames = 41

// The moving camera turns and walks this far in a frame: at 60 Hz, 17 degrees and 3 m in a second.
const (
	turnAFrame = 0.005 // radians
	stepAFrame = 0.5   // voxels
)

// warmFrames is how many moving frames go untimed, while kernels compile and the light cache fills.
const warmFrames = 24

// motion is the GPU's times over moving frames.
type motion struct {
	passes  map[string][]time.Duration
	order   []string // of the passes
	totals  []time.Duration
	denoise []time.Duration
	passing *image.RGBA // the screen as the camera passes the scene's own
}

// add takes in the times of one frame.
func (m *motion) add(frame render.Metrics) {
	if m.passes == nil {
		m.passes = map[string][]time.Duration{}
	}
	var denoise time.Duration
	for _, p := range frame.Passes {
		if m.passes[p.Name] == nil {
			m.order = append(m.order, p.Name)
		}
		if m.passes[p.Name] = append(m.passes[p.Name], p.GPU); slices.Contains([]string{"temporal", "filter", "compose"}, p.Name) {
			denoise += p.GPU
		}
	}
	m.totals, m.denoise = append(m.totals, frame.FrameGPU), append(m.denoise, denoise)
}

// parts lists the median of each pass, in milliseconds.
func (m *motion) parts() (list string) {
	for _, name := range m.order {
		list += fmt.Sprintf(" %s %.2f", name, quantile(m.passes[name], 0.5).Seconds()*1000)
	}
	return list
}

// move swings the camera to one side and back, so that the timed frames see what the scene's own camera does.
func (s *stage) move() (m motion, err error) {
	home := s.scene.Camera
	defer func() { s.scene.Camera = home }()
	forward := s.scene.Lens().Forward
	for i := range warmFrames + timedFrames {
		along := float64(i - warmFrames - timedFrames/2)
		var rig viewport.Rig
		rig.Set(world.Camera{Eye: forward.Mul(along * stepAFrame).Add(home.Eye), Target: forward.Mul(along * stepAFrame).Add(home.Target), FOV: home.FOV})
		rig.Turn(rig.Camera().Eye, along*turnAFrame, 0)
		s.scene.Camera = rig.Camera()
		if s.scene.Blow != 0 {
			s.scene.Blow += 1.0 / 60
		}
		s.ResetTimers()
		if _, _, err := s.frame(); err != nil {
			return m, err
		}
		s.clock = s.clock.Add(time.Second / 60)
		if along == 0 {
			if m.passing, err = s.Screen(); err != nil {
				return m, err
			}
		}
		if i >= warmFrames {
			m.add(s.Metrics())
		}
	}
	return m, nil
}

// loaded returns a stage with all that its camera sees, and all that it will see when it moves.
func (r *Rig) loaded(state projects.State, err error) (*stage, error) {
	s, err := r.stage(state, err)
	if err != nil {
		return nil, err
	}
	if err = s.Load(r.Ctx, s.scene); err == nil {
		_, err = s.move()
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}
