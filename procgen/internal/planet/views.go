package planet

import (
	"math"

	"karst/procgen/internal/fixed"
	"karst/world"
)

// A View is a place worth looking from, in voxels.
type View struct {
	Name        string
	Eye, Target fixed.Vec
	FOV         int
}

// surface returns the height of the ground or the sea.
func (g *Generator) surface(dir fixed.Vec) int {
	if g.wet() {
		return max(g.ground(dir), 0)
	}
	return g.ground(dir)
}

// over returns the place so many voxels over the surface.
func (g *Generator) over(dir fixed.Vec, voxels int) fixed.Vec {
	return g.at(dir, g.surface(dir)+voxels*voxel)
}

// highestAbout returns the direction of the highest of some places at up to so many voxels from one.
func (g *Generator) highestAbout(dir fixed.Vec, voxels int) (highest fixed.Vec) {
	const places = 64
	f, most := frameAt(dir), math.MinInt
	for i := range places {
		out := fixed.Heading(i*137, 0).Times(voxels * voxel * (places + i) / (2 * places))
		there := direction(g.at(dir, 0).Add(f.vector(out)))
		if height := g.ground(there); height > most {
			highest, most = there, height
		}
	}
	return highest
}

// farSide returns a direction near the bottom, of land among hills if there is any.
func (g *Generator) farSide() (best fixed.Vec) {
	const places = 3000
	most := math.MinInt
	for i := range places {
		dir := spread(i, places)
		if dir.Z > -unit*3/4 {
			continue
		}
		s := g.spot(dir)
		score := -dir.Z>>(unitShift-fractionShift) - 2*fixed.Abs(s.rugged-one*2/5) + g.woods(&s, 0, one)/2
		if s.height > 0 {
			score += 4 * one
		}
		if score > most {
			best, most = dir, score
		}
	}
	return best
}

// Views lists the best views, the opening one first.
func (g *Generator) Views() []View {
	eye, ahead := g.over(top, 26), min(g.radius/2, 1000)*voxel
	// On a small world the ground falls away, and the view with it.
	views := []View{{"Ground", eye, eye.Add(fixed.Vec{Y: ahead, Z: ahead/9 - ahead*150/g.radius}), 55}}

	outer := g.radius*voxel + max(g.whole.hi, 0)/2
	views = append(views, View{"Orbit", g.at(direction(fixed.Vec{X: 22, Y: 26, Z: 100}), outer*5/2-g.radius*voxel), fixed.Vec{}, 52})

	aloft, summit := g.tallest+g.massif/40, g.highestAbout(g.summit(), g.massif/6)
	eye = g.nearTop(g.massif*6/10, g.massif/6)
	views = append(views, View{"Mountains", g.at(eye, max(g.surface(eye)+aloft*voxel, g.surface(summit))), g.over(summit, -g.massif/10), 50})

	if way := g.homeCave.way; len(way) > 0 {
		const head = 16 * voxel
		before := direction(way[0].floor.Sub(way[0].ahead.Times(porch * voxel * 2 / 3)))
		from, to := &way[len(way)-7], &way[len(way)-1]
		views = append(views, View{"Cave mouth", g.over(before, 20), way[8].middle(), 62},
			View{"Cave", from.floor.Add(from.up.Times(head)), to.floor.Add(to.up.Times(head + 6*voxel)), 72})
	}

	far := g.highestAbout(g.farSide(), g.massif/12)
	target := g.highestAbout(far, max(g.massif/2, 4*g.tallest))
	views = append(views, View{"Far side", g.over(far, g.tallest+g.massif/1000), g.at(target, (g.surface(target)+3*g.surface(far))/4), 55})
	for i := range views {
		views[i].Eye, views[i].Target = shr(views[i].Eye, voxelShift), shr(views[i].Target, voxelShift)
	}
	return views
}

// Home returns the box about the ground at the top, with room for its trees and the way into its cave, or that about all of a small asteroid.
func (g *Generator) Home() world.Box {
	if g.radius <= wholeRadius {
		return world.Box{Max: world.Pos{1, 1, 1}}.Grow(int32(g.radius + g.sky(g.whole.hi, 0)>>voxelShift))
	}
	ground := int32(g.radius+g.ground(top)>>voxelShift) &^ (world.ChunkSize - 1)
	return world.Box{Min: world.Pos{-256, -256, ground - 128}, Max: world.Pos{256, 256, ground + 192}}
}
