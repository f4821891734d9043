package problems

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/tools/entities"
	"karst/tools/objects"
	"karst/tools/reach"
	"karst/world"
)

const (
	// standWithin is how far, in voxels, room to stand is looked for about something that is buried.
	standWithin = 64
	// mostChunks bounds what is checked, as it does a survey.
	mostChunks = 10_000
)

func fits(region world.Box) bool {
	size := region.Coarsen(world.ChunkShift).Size()
	return float64(size[0])*float64(size[1])*float64(size[2]) <= mostChunks
}

// chooseRegion takes all of a bounded world and else a survey's region, and then each entity that the limit leaves room for.
func (c *checking) chooseRegion() {
	const margin = 128 // voxels about an entity, for the way to it
	var middle world.Pos
	if spawn, has := c.d.Spawn(); has {
		middle = spawn.Feet()
	}
	if !c.d.World.Endless() && !c.d.Globe().Round() {
		if c.region = c.level.Whole().Union(world.Cube(middle, 1)); fits(c.region) {
			return
		}
	}
	c.region = reach.RegionAbout(middle, int32(min(max(c.d.Playtest.Extent, 1024), 2048)))
	for _, e := range c.all {
		if wider := c.region.Union(world.Cube(e.Feet(), 1).Grow(margin)); fits(wider) {
			c.region = wider
		}
	}
	c.region = c.region.Intersect(world.Everywhere)
}

func (c *checking) solid(p mgl64.Vec3) bool { return entities.Solid(c.level.View, world.PosAt(p)) }

// explore sets the body down at the spawn, and notes why it cannot be.
func (c *checking) explore() {
	spawn, has := c.d.Spawn()
	if !has {
		p := Problem{Check: NoSpawn, Text: "There is no spawn, so what can be reached is not checked.", Bounds: world.Cube(world.Pos{}, 1)}
		if len(c.all) > 0 {
			p.At, p.Bounds = c.all[0].Feet(), world.Cube(c.all[0].Feet(), 1)
		}
		if feet, found := c.standNear(p.At); found {
			p.Fixes = []Fix{planned("Add a spawn", func(d *scene.Document) objects.Plan { return objects.Add(d, scene.Spawn.New(feet.Point())) })}
		}
		c.Problems = append(c.Problems, p)
		return
	}
	var err error
	if c.found, err = c.level.Explore(c.ctx, spawn.Feet(), c.region); err == nil {
		if c.found.Bounded {
			c.Notes = append(c.Notes, fmt.Sprintf("A player can go further than was checked. The checks took the box %v, in voxels.", c.region))
		}
		return
	}
	e := c.d.EntityOf(spawn)
	if c.solid(spawn.InWorld.At) {
		c.with(e, Buried, " is buried in the rock, so what can be reached is not checked", c.digOut(e)...)
	} else {
		c.with(e, NoSpawn, " cannot be started from: "+err.Error(), c.digOut(e)...)
	}
}

// standNear returns feet near a voxel, and where the body gets to if it can.
func (c *checking) standNear(p world.Pos) (world.Pos, bool) {
	if c.sought++; c.sought > mostSuggestions {
		return p, false
	}
	if c.found != nil {
		return c.onFloor(c.found.NearestSafe(p)), true
	}
	corner, found := c.level.Ground(nil).NearestStand(p, standWithin)
	return c.level.Body.Feet(corner), found
}

// onFloor lowers feet to the floor, as the body may rest on a bump beside them.
func (c *checking) onFloor(feet world.Pos) world.Pos {
	if floor := entities.Floor(c.level.View, feet); feet[2]-floor[2] <= int32(c.level.Body.Step) {
		return floor
	}
	return feet
}

// moveTo offers to stand an entity on the floor that is nearest to it.
func (c *checking) moveTo(e scene.Entity, title string) []Fix {
	feet, found := c.standNear(world.PosAt(entities.Bottom(e)))
	if !found {
		return nil
	}
	moved := *e.Object
	moved.Pose, c.stands[e.ID] = e.InWorld, &feet
	entities.Stand(c.d, &moved, feet)
	title = fmt.Sprintf(title, c.metres(mgl64.Vec3(moved.Pose.At).Sub(e.InWorld.At).Len()))
	return []Fix{planned(title, func(d *scene.Document) objects.Plan { return objects.SetPose(d, moved.ID, moved.Pose) })}
}

func (c *checking) digOut(e scene.Entity) []Fix { return c.moveTo(e, "Move it %s to a floor") }

func (c *checking) checkBuried() {
	for _, e := range c.all {
		switch {
		case c.ctx.Err() != nil:
			return
		case e.Kind == scene.Path:
			c.checkPath(e)
		case c.isBuried(e):
			c.buried[e.ID] = true
			c.with(e, Buried, " is buried in the rock", append(c.digOut(e), unchecked(e.ID))...)
		}
	}
}

func (c *checking) isBuried(e scene.Entity) bool {
	shape := e.Shape()
	if e.Kind == scene.Marker {
		ankle := entities.Bottom(e).Add(mgl64.Vec3{2: min(shape.Half()[2], 2.5)}) // a little up, as floors are rough
		return (c.solid(shape.Pose.At) || c.solid(ankle)) && !c.inOwnModel(e)
	}
	const across = 5 // points that are tried along each axis
	for p := range world.Cube(world.Pos{}, across).Positions {
		var own mgl64.Vec3
		for axis := range own {
			own[axis] = shape.Size[axis] * ((float64(p[axis])+0.5)/across - 0.5)
		}
		if point := shape.Pose.Point(own); shape.Contains(point) && !c.solid(point) {
			return false
		}
	}
	return c.found == nil || !c.found.Reaches(reach.At(e)) // a narrow passage may go between those points
}

// inOwnModel reports whether a marker is among the voxels of a prefab that it belongs to, as a torch's sound is.
func (c *checking) inOwnModel(e scene.Entity) bool {
	for up := range c.d.Objects.Above(e.Object) {
		if up.Kind.PlacesModel() && up.Kind.Stamp.Touches(c.d.Objects.Place(up), world.PosAt(e.Shape().Pose.At)) {
			return true
		}
	}
	return false
}

func (c *checking) checkPath(e scene.Entity) {
	points, first, buried := scene.PointsOf(e.Placed), -1, 0
	mended := slices.Clone(points)
	for i, p := range points {
		if !c.solid(p.Add(mgl64.Vec3{2: 0.5})) {
			continue
		}
		if buried++; first < 0 {
			first = i
		}
		if feet, found := c.standNear(world.PosAt(p)); found {
			mended[i] = feet.Point()
		}
	}
	if buried == 0 {
		return
	}
	fixes := []Fix{unchecked(e.ID)}
	if !slices.Equal(mended, points) {
		fixes = slices.Insert(fixes, 0, planned("Move them to a floor", func(d *scene.Document) objects.Plan { return objects.SetPoints(d, e.ID, mended) }))
	}
	c.with(e, Buried, fmt.Sprintf(" has %d of its %d points in the rock", buried, len(points)), fixes...)
	p := &c.Problems[len(c.Problems)-1]
	p.At, p.Beside = world.PosAt(points[first]), world.PosAt(mended[first])
	p.Bounds = world.Cube(p.At, 1)
}

func (c *checking) isMuted(p world.Pos) bool {
	return slices.ContainsFunc(c.muted, func(s scene.Shape) bool { return s.Contains(mgl64.Vec3{0.5, 0.5, 0.5}.Add(p.Point())) })
}

// mute offers a volume in which places are not checked.
func mute(box world.Box) Fix {
	return Fix{Ignore, func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
		o := scene.Volume.New(mgl64.Vec3(box.Min.Point()).Add(box.Max.Point()).Mul(0.5))
		o.Name = "Unchecked"
		entities.Resize(&o, box.Grow(1).Size().Point())
		if err := o.Set(UncheckedKey, "true"); err != nil {
			return d, err
		}
		return objects.Add(d, o).Do(ctx, nil)
	}}
}
