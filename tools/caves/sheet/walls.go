package sheet

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/parallel"
	"karst/procgen"
	"karst/tools/caves"
	"karst/world"
)

// splays is how many shots go round a station in each plane, as a surveyor's go to the walls.
const splays = 24

// A star is the voxels from a station to the wall, along each splay.
type star [splays]float64

// The two views.
const (
	plan = iota
	profile
)

// axesOf has the world's axes that run right and up in each view.
var axesOf = [2][2]int{plan: {0, 1}, profile: {0, 2}}

// sound measures the walls about each station from the voxels, in both views.
func sound(ctx context.Context, s *caves.Survey, v world.View, progress func(float64)) ([][2]star, error) {
	stars, next := make([][2]star, len(s.Stations)), s.Neighbours()
	parallel.Each(ctx, len(stars), progress, func(i int) {
		st, longest := s.Stations[i], 0.0
		for _, j := range next[i] {
			longest = max(longest, s.Length(caves.Branch{i, j}))
		}
		// A shot that meets no wall has gone along the passage, or into another, and stops where the next station takes over.
		wide, up, down := float64(st.HalfWidth), float64(st.Up), float64(st.Down)
		if !st.Entrance {
			wide, up, down = max(1.3*wide+2, 0.7*longest), 1.3*up+2, 1.3*down+2
		}
		if st.Form == procgen.Shaft {
			up, down = min(up, 0.7*longest), min(down, max(wide, longest))
		}
		if st.Entrance { // which has no roof to stop a shot
			up = min(up, wide, max(longest, 10))
		}
		for n := range splays {
			way := heading(n, splays)
			// A passage may be widest well above or below its station.
			for _, rise := range [...]float64{0, 0.35 * up, -0.35 * down} {
				from := st.Point().Add(mgl64.Vec3{0, 0, rise})
				stars[i][plan][n] = max(stars[i][plan][n], shoot(v, from, mgl64.Vec3{way[0], way[1], 0}, wide))
			}
			tall := max(down, 1)
			if way[1] > 0 {
				tall = max(up, 1)
			}
			reach := min(max(wide, 1)/math.Abs(way[0]), tall/math.Abs(way[1]), max(wide, tall))
			stars[i][profile][n] = shoot(v, st.Point(), mgl64.Vec3{way[0], 0, way[1]}, reach)
		}
		stars[i] = [2]star{stars[i][plan].smoothed(), stars[i][profile].smoothed()}
	})
	return stars, ctx.Err()
}

func shoot(v world.View, from, way mgl64.Vec3, reach float64) float64 {
	if hit, found := v.Cast(world.NewRay(from, way), float32(reach)); found {
		return min(float64(hit.Distance), reach)
	}
	return reach
}

// smoothed passes over the one shot that has met a stalagmite.
func (s star) smoothed() (out star) {
	for n, length := range s {
		out[n] = max(length, min(s[(n+1)%splays], s[(n+splays-1)%splays]))
	}
	return out
}

// towards returns the voxels to the wall in a direction of the view, with Y up.
func (s *star) towards(way point) float64 {
	return s[int(math.Round(math.Atan2(way[1], way[0])/(2*math.Pi)*splays)+splays)%splays]
}

// ground returns the land over the cave from west to east, as X and Z, or nothing if there is no sky. It follows the highest station at each step.
func ground(ctx context.Context, s *caves.Survey, v world.View) (line []point) {
	if !v.World.Outdoors() {
		return nil
	}
	const steps, highest = 160, 1500 // the second in voxels over a station
	bounds := s.Bounds()
	top := map[int]caves.Station{}
	for _, st := range s.Stations {
		step := int(int64(st.At[0]-bounds.Min[0]) * steps / int64(bounds.Size()[0]))
		if other, taken := top[step]; !taken || st.At[2] > other.At[2] {
			top[step] = st
		}
	}
	for step := range steps {
		st, ok := top[step]
		if !ok || ctx.Err() != nil {
			continue
		}
		for from := st.At.Add(world.Pos{2: highest}); from[2] > st.At[2]-int32(st.Down)-2; from[2]-- {
			hit, found := v.Cast(world.NewRay(from.Middle(), [3]float64{2: -1}), 2*highest)
			if from = hit.Cell; !found {
				break
			}
			if v.World.Materials.At(hit.Material).RoofsCaves(true) {
				line = append(line, point{float64(st.At[0]), float64(hit.Cell[2] + 1)})
				break
			}
		}
	}
	return line
}
