package bench

import (
	"errors"
	"math"
	"time"

	"karst/editor/files"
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
	s.Renderer, err = render.New(r.Device, render.Options{Store: s.store, BudgetBytes: r.BudgetBytes, FullSize: true})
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

// Picture measures the GPU's passes on a camera that turns a hair each frame, and a stroke's way to the screen.
func (r *Rig) Picture(load Loader) error {
	s, err := r.stage(load())
	if err != nil {
		return err
	}
	defer s.close()
	if err := s.Load(r.Ctx, s.scene); err != nil {
		return err
	}
	passes, totals := map[string][]time.Duration{}, []time.Duration{}
	var rig viewport.Rig
	rig.Set(s.scene.Camera)
	for i := range timedFrames + 3 {
		rig.Turn(rig.Camera().Eye, 1e-5, 0)
		s.scene.Camera = rig.Camera()
		s.ResetTimers()
		if _, _, err := s.frame(); err != nil {
			return err
		}
		if m := s.Metrics(); i >= 3 { // the first ones compile kernels
			for _, p := range m.Passes {
				passes[p.Name] = append(passes[p.Name], p.GPU)
			}
			totals = append(totals, m.FrameGPU)
		}
	}
	m := s.Metrics()
	for _, p := range m.Passes {
		r.time("pass."+p.Name, quantile(passes[p.Name], 0.5), "GPU time, median of 41 moving frames")
	}
	r.Add(Figure{"primary_rays", float64(r.Width*r.Height) / max(quantile(passes["hit"], 0.5).Seconds(), 1e-9) / 1e6, "M/s", "in the hit pass"})
	r.time("frame.moving", quantile(totals, 0.5), "all passes")
	r.bytes("gpu.voxels", m.VoxelBytes, "in the pool")
	r.bytes("gpu.targets", m.TargetBytes, "of the picture's own buffers")
	return s.stroke()
}

// stroke carves across the middle of the picture, a dab a frame.
func (s *stage) stroke() error {
	start, lens := world.View{World: s.scene.World, Store: s.store}, s.scene.Lens()
	var walls []time.Duration
	for i := range timedFrames {
		pick, ok := viewport.PickAt(start, lens, world.Sight{}, 0.3+0.4*float64(i)/timedFrames, 0.6)
		if !ok || pick.Ground {
			continue
		}
		editing := timed(func() {
			w, layer := s.scene.World.StrokeLayer()
			s.scene.World = w.Apply(layer, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: pick.Cell, Radius: 8}})
		})
		_, wall, err := s.frame()
		if err != nil {
			return err
		}
		walls = append(walls, editing+wall)
	}
	if len(walls) > 0 {
		s.rig.time("frame.stroke", quantile(walls, 0.5), "wall time from a dab of radius 8 to its lit picture")
	}
	return nil
}

// The flight is at 120 m/s if frames come at 60 Hz, and 15 m above the ground ahead.
const (
	flightStep   = 20  // voxels a frame
	flightHeight = 150 // voxels
)

// Flight measures streaming over the terrain template. Frames are taken as fast as they come.
func (r *Rig) Flight(km float64) error {
	s, err := r.stage(files.FromTemplate("terrain", 1))
	if err != nil {
		return err
	}
	defer s.close()
	frames := max(int(km*1000/s.scene.World.VoxelMetres/flightStep), 4)
	heights := groundAlong(s.scene.World, frames)
	var syncs, walls []time.Duration
	var gpuPeak, ramPeak int64
	for i := range frames {
		x := float64(i * flightStep)
		s.scene.Camera = world.Camera{Eye: [3]float64{x, 0.5, heights[i]}, Target: [3]float64{x + 100, 0.5, heights[i] - 18}, FOV: 55}
		if i == 0 {
			if err := s.Still(r.Ctx, s.scene, render.StillOptions{Samples: 2, Denoise: true}); err != nil {
				return err
			}
		}
		_, wall, err := s.frame()
		if err != nil {
			return err
		}
		m, held := s.Metrics(), s.store.Stats()
		syncs, walls = append(syncs, m.Sync), append(walls, wall)
		gpuPeak, ramPeak = max(gpuPeak, m.VoxelBytes), max(ramPeak, held.Bytes+held.KeptBytes)
		if name := map[int]string{frames/4 - 1: "quarter", frames/2 - 1: "half", frames - 1: "end"}[i]; name != "" {
			r.bytes("flight.heap_"+name, liveHeap(), "of live Go heap")
			r.bytes("flight.gpu_"+name, m.VoxelBytes, "in the pool")
		}
	}
	r.bytes("flight.store_peak", ramPeak, "of chunks in RAM")
	r.bytes("flight.gpu_peak", gpuPeak, "in the pool")
	r.time("flight.sync_median", quantile(syncs, 0.5), "CPU time to bring the mirror up to date")
	r.time("flight.sync_p99", quantile(syncs, 0.99), "at the 99th percentile")
	r.time("flight.frame_median", quantile(walls, 0.5), "wall time of a frame, CPU and GPU in turn")
	r.time("flight.frame_p99", quantile(walls, 0.99), "at the 99th percentile")
	r.time("flight.frame_worst", quantile(walls, 1), "the slowest")
	return nil
}

// groundAlong returns the eye's height for each frame: a smooth line over the ground.
func groundAlong(w *world.World, frames int) []float64 {
	const every, ceiling = 16, 20_000 // frames; voxels
	view, posts := world.NewView(w), make([]float64, frames/every+3)
	for i := range posts {
		hit, _ := view.Cast(world.NewRay([3]float64{float64(i * every * flightStep), 0.5, ceiling}, [3]float64{0, 0, -1}), 2*ceiling)
		posts[i] = float64(hit.Cell[2])
	}
	heights := make([]float64, frames)
	for i := range heights {
		post := i / every
		_, between := math.Modf(float64(i) / every)
		heights[i] = flightHeight + (1-between)*max(posts[max(post-1, 0)], posts[post], posts[post+1]) + between*max(posts[post], posts[post+1], posts[post+2])
	}
	return heights
}
