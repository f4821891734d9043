package bench

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"karst/internal/files"
	"karst/procgen"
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
}

func (r *Rig) stage(state projects.State, err error) (*stage, error) {
	if err != nil {
		return nil, err
	}
	s := &stage{rig: r, store: r.NewStore()}
	s.scene = render.Scene{World: state.World(), Camera: state.View, Look: state.Look, Width: r.Width, Height: r.Height}
	s.scene.Look.Quality.Auto = false
	s.Renderer, err = render.New(r.Device, render.Options{Store: s.store, BudgetBytes: r.BudgetBytes})
	return s, err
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

// Launch measures from the start of the process, so it must come first.
func (r *Rig) Launch() error {
	r.time("launch.device", time.Since(started), "from launch until the Vulkan device is open")
	s, err := r.stage(files.FromTemplate("cavern", 1))
	if err != nil {
		return err
	}
	defer s.close()
	// A frame learns what the last one's rays wanted, so it takes two calm ones to know that all is there.
	for frames, calm := 0, 0; calm < 2; frames++ {
		status, _, err := s.frame()
		if err != nil {
			return err
		}
		if frames == 0 {
			r.time("launch.first_frame", time.Since(started), "until the cavern's first frame is drawn")
		}
		if calm++; status.Loading || frames == 0 {
			calm = 0
		}
	}
	r.time("launch.whole_picture", time.Since(started), "until every chunk in view is there in full detail")
	return r.Device.SaveCache()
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
	totals  []time.Duration
	denoise []time.Duration
}

// parts lists the median of each pass, in milliseconds.
func (m motion) parts(s *stage) (list string) {
	for _, p := range s.Metrics().Passes {
		if times := m.passes[p.Name]; len(times) > 0 {
			list += fmt.Sprintf(" %s %.2f", p.Name, quantile(times, 0.5).Seconds()*1000)
		}
	}
	return list
}

// move swings the camera to one side and back, so that the timed frames see what the scene's own camera does.
func (s *stage) move() (m motion, err error) {
	home := s.scene.Camera
	defer func() { s.scene.Camera = home }()
	m.passes = map[string][]time.Duration{}
	forward := s.scene.Lens().Forward
	for i := range warmFrames + timedFrames {
		along := float64(i - warmFrames - timedFrames/2)
		var rig viewport.Rig
		rig.Set(world.Camera{Eye: forward.Mul(along * stepAFrame).Add(home.Eye), Target: forward.Mul(along * stepAFrame).Add(home.Target), FOV: home.FOV})
		rig.Turn(rig.Camera().Eye, along*turnAFrame, 0)
		s.scene.Camera = rig.Camera()
		s.ResetTimers()
		if _, _, err := s.frame(); err != nil {
			return m, err
		}
		if metrics := s.Metrics(); i >= warmFrames {
			var denoise time.Duration
			for _, p := range metrics.Passes {
				if m.passes[p.Name] = append(m.passes[p.Name], p.GPU); slices.Contains([]string{"temporal", "filter", "compose"}, p.Name) {
					denoise += p.GPU
				}
			}
			m.totals, m.denoise = append(m.totals, metrics.FrameGPU), append(m.denoise, denoise)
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

// Walk measures the rays alone.
func (r *Rig) Walk(load Loader) error {
	s, err := r.stage(load())
	if err != nil {
		return err
	}
	defer s.close()
	return s.walk()
}

// Picture measures the GPU's passes under a moving camera, and a stroke's way to the screen.
func (r *Rig) Picture(load Loader) error {
	s, err := r.loaded(load())
	if err != nil {
		return err
	}
	defer s.close()
	moving, err := s.move()
	if err != nil {
		return err
	}
	m := s.Metrics()
	for _, p := range m.Passes {
		r.time("pass."+p.Name, quantile(moving.passes[p.Name], 0.5), "GPU time, median of 41 moving frames")
	}
	r.time("frame.moving", quantile(moving.totals, 0.5), "all passes")
	r.bytes("gpu.voxels", m.VoxelBytes, "in the pool")
	r.bytes("gpu.targets", m.TargetBytes, "of the picture's own buffers and the light cache")
	if err := s.countAllocations(); err != nil {
		return err
	}
	return s.stroke()
}

// walk times the rays alone, and then the whole of a plain sample, from the scene's own camera.
func (s *stage) walk() error {
	var primary, paths []time.Duration
	var rays int64
	var plain time.Duration
	if err := s.Still(s.rig.Ctx, s.scene, render.StillOptions{Samples: 8}); err != nil {
		return err
	}
	for _, p := range s.Metrics().Passes {
		plain += p.GPU * time.Duration(s.rig.Width*s.rig.Height) / time.Duration(s.Metrics().PrimaryRays)
	}
	for range timedFrames {
		first, _, err := s.TimeWalk(0)
		if err != nil {
			return err
		}
		all, walked, err := s.TimeWalk(3)
		if err != nil {
			return err
		}
		primary, paths, rays = append(primary, first), append(paths, all), walked
	}
	s.rig.time("walk.primary", quantile(primary, 0.5), "GPU time of a ray a pixel, median of 41")
	s.rig.time("walk.paths", quantile(paths, 0.5), "of that and three diffuse bounces")
	s.rig.Add(Figure{"walk.rate", float64(rays) / max(quantile(paths, 0.5).Seconds(), 1e-9) / 1e6, "M/s", "rays in those paths"})
	s.rig.time("sample.plain", plain, "GPU time of one unbiased sample, with its light")
	return nil
}

func (s *stage) countAllocations() error {
	var before, after runtime.MemStats
	least := ^uint64(0)
	for i := range timedFrames {
		s.scene.Camera.Eye[2] += 1e-4 * float64(1-i%2*2)
		runtime.ReadMemStats(&before)
		if _, err := s.Frame(s.scene); err != nil {
			return err
		}
		runtime.ReadMemStats(&after)
		least = min(least, after.Mallocs-before.Mallocs)
	}
	s.rig.Add(Figure{"frame.allocations", float64(least), "", "in a moving frame in which no chunk arrives"})
	return s.Wait()
}

// stroke carves and paints with light across the picture, a dab a frame.
func (s *stage) stroke() error {
	table, glow, err := s.scene.World.Materials.Append(world.Glowing("", 255, 200, 140, 2))
	if err != nil {
		return err
	}
	s.scene.World = s.scene.World.WithMaterials(table)
	start, lens := world.View{World: s.scene.World, Store: s.store}, s.scene.Lens()
	var walls, lights []time.Duration
	const dabs = 200
	for i := range dabs {
		pick, ok := viewport.PickAt(start, lens, world.Sight{}, 0.1+0.8*float64(i%(dabs/2))/(dabs/2), 0.45+0.3*float64(i/(dabs/2)))
		if !ok || pick.Ground {
			continue
		}
		edit := world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: pick.Cell, Radius: 16}}
		if i >= dabs/2 {
			edit.Op, edit.Material = world.Paint, glow
		}
		editing := timed(func() {
			w, layer := s.scene.World.StrokeLayer()
			s.scene.World = w.Apply(layer, edit)
		})
		_, wall, err := s.frame()
		if err != nil {
			return err
		}
		walls, lights = append(walls, editing+wall), append(lights, s.Metrics().LightSync)
	}
	if len(walls) > 0 {
		s.rig.time("frame.stroke", quantile(walls, 0.5), "wall time from a dab of radius 16 to its lit picture, in one frame")
		s.rig.time("frame.stroke_lights_p99", quantile(lights, 0.99), "of that, finding glowing faces and building the light tree")
	}
	return nil
}

// Templates measures the moving frame of each template that has a landscape, at two scales.
func (r *Rig) Templates() error {
	for _, t := range procgen.Templates() {
		if t.Name == "rock" || t.Name == "empty" {
			continue
		}
		s, err := r.loaded(files.FromTemplate(t.Name, 1))
		if err != nil {
			return err
		}
		err = s.scales(t.Name)
		if s.close(); err != nil {
			return err
		}
	}
	return nil
}

func (s *stage) scales(name string) error {
	for _, scale := range []float64{1, 1.5} {
		s.scene.Look.Quality.Scale = scale
		m, err := s.move()
		if err != nil {
			return err
		}
		s.rig.time(fmt.Sprintf("%s.frame_%g", name, scale), quantile(m.totals, 0.5), "GPU time of a moving frame:"+m.parts(s))
		if scale == 1 {
			s.rig.time(name+".denoise", quantile(m.denoise, 0.5), "of that, the denoiser")
		}
	}
	return nil
}
