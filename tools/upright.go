package tools

import (
	"karst/scene"
	"karst/tools/chart"
	"karst/world"
)

// Upright returns the chart about a hit, in which Z is up as placing takes it to be, and the hit there.
func Upright(v world.View, hit world.Hit) (chart.Chart, world.Hit) {
	c := chart.Near(v.World.Globe(), hit.Cell.Middle())
	if !c.Round() {
		return c, hit
	}
	return c, c.Hit(v, hit, NormalAround(v, hit))
}

// InWorld returns the world's placement for one in a chart.
func InWorld(c chart.Chart, p world.Placement) world.Placement {
	if !c.Round() {
		return p
	}
	return c.WorldPose(scene.PoseOf(p)).Onto(p)
}
