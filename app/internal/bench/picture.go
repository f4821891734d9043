package bench

import (
	"runtime"
	"time"

	"karst/viewport"
	"karst/world"
)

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
