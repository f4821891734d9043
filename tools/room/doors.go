package room

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/carve"
	"karst/tools/tunnel"
	"karst/world"
)

// leastOpening is the voxels of the smallest gap that counts as a way in. Less is a crack.
const leastOpening = 40

// newDoorway returns a tunnel that digs nothing until the room moves, and then leads from where it is to where the room has gone.
func newDoorway(room scene.ID, t world.Tunnel, at world.TunnelPoint) scene.Object {
	tied := at
	at.Tie, tied.Tie = 0, uint64(room)
	t.Points = []world.TunnelPoint{at, tied}
	o := scene.NewTunnel(t)
	o.Name = "Doorway"
	return o
}

// doorwaysAt returns one for each group of touching voxels, standing on its floor. It empties the set.
func doorwaysAt(g world.Globe, room scene.ID, open map[world.Pos]bool) (doorways []scene.Object) {
	const roughness, widest = 0.3, 20 // voxels of radius
	seeds := make([]world.Pos, 0, len(open))
	for p := range open {
		seeds = append(seeds, p)
	}
	slices.SortFunc(seeds, func(a, b world.Pos) int { return slices.Compare(a[:], b[:]) })
	for _, seed := range seeds {
		if !open[seed] {
			continue
		}
		delete(open, seed)
		gap, middle := []world.Pos{seed}, mgl64.Vec3{}
		for i := 0; i < len(gap); i++ {
			middle = middle.Add(gap[i].Point())
			for next := range world.Cube(gap[i], 1).Grow(1).Positions {
				if open[next] {
					delete(open, next)
					gap = append(gap, next)
				}
			}
		}
		if len(gap) < leastOpening {
			continue
		}
		middle = middle.Mul(1 / float64(len(gap)))
		// The floor is the lowest voxel of the column that is nearest to the middle.
		zenith := g.Up(middle)
		floor := slices.MinFunc(gap, func(a, b world.Pos) int {
			rank := func(p world.Pos) []float64 {
				if g.Round() { // where no column is plumb, so all within a voxel of it count as one
					return []float64{max(middle.Sub(p.Point()).Cross(zenith).Len(), 1), g.Height(p.Point())}
				}
				return []float64{math.Hypot(float64(p[0])-middle[0], float64(p[1])-middle[1]), float64(p[2])}
			}
			return slices.Compare(rank(a), rank(b))
		})
		t := tunnel.New()
		_, up, down := carve.Extent(t.Profile)
		heights := make([]float64, len(gap))
		for i, p := range gap {
			heights[i] = g.Height(p.Point())
		}
		radius := mgl64.Clamp(math.Ceil(max((slices.Max(heights)-slices.Min(heights)+1)/(up+down), math.Sqrt(float64(len(gap))/math.Pi))), carve.MinRadius, widest)
		t.Roughness = roughness
		doorways = append(doorways, newDoorway(room, t, tunnel.Over(floor.Point(), zenith, radius, t.Profile)))
	}
	return doorways
}

// openings returns the voxels of a room's air from which air that stays behind can be reached.
// stays tells that air, in the box or just outside it.
func openings(box world.Box, air field, stays func(world.Pos) bool) map[world.Pos]bool {
	open := map[world.Pos]bool{}
	for corner := range bricksOf(box) {
		m := *air.brick(corner).Solid()
		if m.Full() && box.Covers(world.Cube(corner, world.BrickSize).Grow(1)) == world.All && surrounded(air, corner) {
			continue
		}
		for p := range m.Positions {
			p = p.Add(corner)
			if slices.ContainsFunc(world.Faces[:], func(step world.Pos) bool { return !air.has(p.Add(step)) && stays(p.Add(step)) }) {
				open[p] = true
			}
		}
	}
	return open
}

func surrounded(air field, corner world.Pos) bool {
	return !slices.ContainsFunc(world.Faces[:], func(step world.Pos) bool { return !air.brick(corner.Add(step.Shl(world.BrickShift))).Solid().Full() })
}

// passingSpot returns the place on a tunnel's curve, in a room's air, that is nearest to its origin.
func passingSpot(t world.Tunnel, origin world.Pos, air field) (spot world.TunnelPoint, found bool) {
	const spacing = 4 // voxels
	nearest := math.Inf(1)
	for _, s := range carve.Sample(t, spacing) {
		if away := mgl64.Vec3(s.At).Sub(origin.Point()).Len(); away < nearest && air.has(world.PosAt(s.At)) {
			spot, found, nearest = s.TunnelPoint, true, away
		}
	}
	return spot, found
}
