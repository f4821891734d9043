package bench

import (
	"fmt"
	"math/rand/v2"
	"time"

	"karst/projects"
	"karst/render/look"
	"karst/scene"
	"karst/world"
)

// Glow measures one hall with a hundred thousand glowing faces, and with ten times as many. The rock is the same.
func (r *Rig) Glow() error {
	var frames [2]time.Duration
	for i, share := range []int{1, 10} {
		s, err := r.loaded(speckledHall(share))
		if err != nil {
			return err
		}
		m, err := s.move()
		faces := s.Metrics().GlowingFaces
		if s.close(); err != nil {
			return err
		}
		frames[i] = quantile(m.totals, 0.5)
		r.time(fmt.Sprintf("glow.frame_%dx", share), frames[i], fmt.Sprintf("GPU time of a moving frame with %d glowing faces", faces))
	}
	r.ratio("glow.ten_times", frames[1], frames[0], "the one against the other")
	return nil
}

// speckledHall is a hall 100 m square whose floor and roof are strewn with patches in ten materials, of which so many glow.
func speckledHall(glowing int) (projects.State, error) {
	const half, height, patch, patches = 504, 120, 12, 10_000 // voxels
	w := world.New().Push(world.Layer{Name: "Hall"})
	table := append(w.Materials, world.Plain("rock", 150, 140, 130))
	for i := range 10 {
		table = append(table, world.Glowing("ore", 255, uint8(130+12*i), 120, float32(min(max(glowing-i, 0), 1))))
	}
	inside := world.Box{Min: world.Pos{-half, -half, 4}, Max: world.Pos{half, half, height}}
	w = w.WithMaterials(table).Apply(0, world.Edit{Shape: inside.Grow(3), Material: 1}).Apply(0, world.Edit{Op: world.Erase, Shape: inside})
	random := rand.New(rand.NewPCG(1, 1))
	for i := range patches {
		at := world.Pos{random.Int32N(2*half-patch) - half, random.Int32N(2*half-patch) - half, [2]int32{3, height}[i/10%2]}
		w = w.Apply(0, world.Edit{Shape: world.Box{Min: at, Max: at.Add(world.Pos{patch, patch, 1})}, Material: world.MaterialID(2 + i%10)})
	}
	neutral, err := look.Preset("neutral")
	state := projects.NewState(scene.New(w).WithSettings(func(s *scene.Settings) { s.Look = neutral }))
	state.View = world.Camera{Eye: [3]float64{-300, -400, 40}, Target: [3]float64{0, 0, 40}, FOV: 60}
	return state, err
}
