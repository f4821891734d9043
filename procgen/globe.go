package procgen

import (
	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen/internal/planet"
	"karst/world"
)

// Globe implements [world.Rounded]. A box shows a part of the same globe, but a generator that only carves makes none.
func (g *generator) Globe() world.Globe {
	source, round := g.source.(ball)
	if !round || g.spec.Mode == world.Carve {
		return world.Globe{}
	}
	globe := source.of.Globe()
	globe.Centre, globe.Land = g.spec.Pose.Move.Point(), posedLand{source.of, g.spec.Pose.Turn}
	return globe
}

// posedLand is a planet's, turned about Z by so many degrees.
type posedLand struct {
	of   *planet.Generator
	turn int32
}

func (l posedLand) Elevation(up mgl64.Vec3) float64 {
	if l.turn != 0 {
		up = world.GeneratorPose{Turn: l.turn}.Back(up)
	}
	return l.of.Elevation(up)
}

// Reshaped reports whether two globes are one planet in one place, before and after a change that may have moved its ground.
func Reshaped(from, to world.Globe) bool {
	a, was := from.Land.(posedLand)
	b, is := to.Land.(posedLand)
	return was && is && a.of != b.of && a.turn == b.turn && from.Centre == to.Centre
}

// Regrounded returns a camera over the same latitude and longitude of a planet that has been [Reshaped]. Near the surface it keeps its
// height over it, and farther off that scales with the radius. One that was underground comes up, unless the surface is where it was.
func Regrounded(c world.Camera, from, to world.Globe) world.Camera {
	const near, standing = 600, 17 // voxels
	up, ratio := from.Up(c.Eye), to.Radius/from.Radius
	if ratio == 1 && from.Ground(up) == to.Ground(up) {
		return c
	}
	over, gaze := from.Clearance(c.Eye), mgl64.Vec3(c.Target).Sub(c.Eye)
	switch {
	case over < 0:
		over = standing
	case over > near:
		gaze = gaze.Mul((near + (over-near)*ratio) / over)
		over = near + (over-near)*ratio
	}
	eye := to.Above(up, over)
	c.Eye, c.Target = eye, eye.Add(gaze)
	return c
}
