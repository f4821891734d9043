package reach

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/tools/chart"
	"karst/world"
)

// In returns a round world's level as a chart has it, where Z is up and so a [Ground] can make its moves. All its places are cells of that.
func (l *Level) In(c chart.Chart) *Level {
	if !c.Round() {
		return l
	}
	g := l.Gameplay
	for _, list := range []*[]scene.Entity{&g.Keys, &g.Ladders, &g.Exits, &g.Checkpoints, &g.Pickups} {
		*list = slices.Clone(*list)
		for i, e := range *list {
			(*list)[i].InWorld = c.LocalPose(e.InWorld)
		}
	}
	g.Doors = slices.Clone(g.Doors)
	for i, door := range g.Doors {
		g.Doors[i].InWorld = c.LocalPose(door.InWorld)
	}
	flat := NewLevel(c.View(l.View), l.Body, g)
	flat.Chart = c
	return flat
}

// About is [Level.In] for the chart about a voxel. In a flat world it is l itself.
func (l *Level) About(voxel world.Pos) *Level {
	return l.In(chart.At(l.View.World.Globe(), voxel.Point()))
}

// FeetAt returns the level's cell for feet at a voxel of the world. That of a chart is lifted clear of the ground's steps.
func (l *Level) FeetAt(voxel world.Pos) world.Pos {
	const most = 2
	feet := l.Chart.Cell(voxel)
	for rise := int32(0); l.Chart.Round() && rise <= most; rise++ {
		if !l.rock.has(above(feet, rise)) {
			return above(feet, rise)
		}
	}
	return feet
}

// spot returns one of the world as the level's chart has it.
func (l *Level) spot(s Spot) Spot {
	name := s.String()
	if s.entity == nil {
		s.Feet = l.FeetAt(s.Feet)
	} else {
		e := *s.entity
		e.InWorld = l.Chart.LocalPose(e.InWorld)
		s = At(e)
	}
	s.name = name
	return s
}

// routeOver is [Level.Route] on a globe, in the chart about the place half way between the ends.
func (l *Level) routeOver(ctx context.Context, g world.Globe, q Question) (Answer, error) {
	from, to := mgl64.Vec3(q.From.Feet.Middle()), mgl64.Vec3(q.To.Feet.Middle())
	axis, angle := g.Arc(from, to)
	c := chart.At(g, g.Centre.Add(mgl64.QuatRotate(angle/2, axis).Rotate(from.Sub(g.Centre))))
	flat := l.In(c)
	q.From, q.To, q.Region = flat.spot(q.From), flat.spot(q.To), c.LocalBox(q.Region)
	a, err := flat.Route(ctx, q)
	a.Region = c.WorldBox(a.Region)
	for i, leg := range a.Route.Legs {
		line := make([]mgl64.Vec3, len(leg.Line))
		for n, p := range leg.Line {
			line[n] = c.World(p)
		}
		a.Route.Legs[i].Line = line
	}
	return a, err
}

// islandReach is how far from the spawn, in voxels, a globe's floating islands are looked for.
const islandReach = 256

// surveyOver is [Level.Survey] on a globe. The islands are found among the world's own voxels, since a chart may part those that only just touch.
func (l *Level) surveyOver(ctx context.Context, spawn world.Pos, region world.Box, progress func(float64)) (*Report, error) {
	const share = 0.8 // of the time that the floors take
	flat := l.About(spawn)
	c, feet := flat.Chart, flat.FeetAt(spawn)
	if !region.Empty() {
		region = RegionAbout(feet, region.Size()[0])
	}
	report, err := flat.Survey(ctx, feet, region, func(done float64) { progress(share * done) })
	if err != nil {
		return nil, err
	}
	report.Region, report.Floors = c.WorldBox(report.Region), floorsInWorld(ctx, c, l.View, report.Floors)
	for i, t := range report.Tally {
		report.Tally[i].Bounds = c.WorldBox(t.Bounds)
	}
	loose, err := l.Islands(ctx, world.Cube(spawn, 1).Grow(islandReach), func(done float64) { progress(share + (1-share)*done) })
	if err != nil {
		return nil, err
	}
	report.Islands, report.IslandCount, report.AllIslands = loose.Islands, loose.IslandCount, loose.AllIslands
	return report, nil
}

// floorsInWorld gives each voxel that is within a cell of a chart's floor, up or down, that floor's class.
func floorsInWorld(ctx context.Context, c chart.Chart, v world.View, floors world.Sculpt) (all world.Sculpt) {
	chunks, made := map[world.Pos]*world.Chunk{}, map[world.Pos]*world.Builder{}
	var corners []world.Pos
	for at := range floors.Chunks() {
		key := world.ChunkKey{Pos: at}
		chunks[at] = floors.Patch(key).Solid
		for i := range chunks[at].Bricks {
			corners = append(corners, key.Corner().Add(world.BrickCorner(i)))
		}
	}
	for corner := range c.Bricks(slices.Values(corners)) {
		solid := v.Chunk(world.ChunkAt(corner, 0)).Brick(world.BrickIndex(corner)).Solid()
		if solid.Empty() || ctx.Err() != nil {
			continue
		}
		var classes [world.BrickVoxels]world.MaterialID
		for voxel, cell := range c.Cells(corner) {
			for _, rise := range [...]int32{0, -1, 1} {
				if class := &classes[voxel.InBrick()]; *class == 0 && solid.Has(voxel) {
					*class = chunks[keyOf(above(cell, rise))].At(above(cell, rise))
				}
			}
		}
		if made[keyOf(corner)] == nil {
			made[keyOf(corner)] = new(world.Builder)
		}
		made[keyOf(corner)].Set(world.BrickIndex(corner), world.NewBrick(&classes))
	}
	for at, b := range made {
		all = all.With(at, world.Patch{Solid: b.Chunk()})
	}
	return all
}
