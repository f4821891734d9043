package play

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/scene"
	"karst/tools/chart"
	"karst/tools/objects"
	"karst/tools/walker"
	"karst/viewport"
	"karst/world"
)

// spawnFeet returns the air voxel where the feet start, if there is a spawn.
func (e *play) spawnFeet() (world.Pos, bool) {
	if p, has := e.Doc.Shown().Spawn(); has {
		return p.Feet(), true
	}
	return world.Pos{}, false
}

func (e *play) hasSpawn() bool {
	_, has := e.spawnFeet()
	return has
}

// spawnIsClear reports that there is a spawn, and that no edit or new seed has buried it.
func (e *play) spawnIsClear() bool {
	feet, has := e.spawnFeet()
	level := e.level().About(feet)
	return has && !level.Ground(nil).Solid(level.FeetAt(feet))
}

// putSpawn proposes that the spawn in use, or a new one, be at a voxel, and reports whether it may.
// One that is new, or is turned, faces as the camera does.
func (e *play) putSpawn(feet world.Pos, turned bool) bool {
	fresh := scene.Spawn.New(feet.Point())
	g, lens := e.Stage.Globe(), e.Stage.Lens()
	fresh.Pose.Turn[2] = math.Round(scene.HeadingOn(g, fresh.Pose.At, lens.Zenith.Cross(lens.Level))) // that stays level however steeply the camera looks
	fresh.Pose = fresh.Pose.Upright(g)
	p, has := e.objects.Ahead().Spawn()
	if !has {
		return e.objects.Propose("Add "+fresh.Name, func(d *scene.Document) objects.Plan { return objects.Add(d, fresh) })
	}
	pose := p.InWorld
	pose.At = fresh.Pose.At
	if turned || g.Round() {
		pose.Turn, pose.Mirror = fresh.Pose.Turn, [3]bool{}
	}
	return e.objects.Propose("Move "+p.Name, func(d *scene.Document) objects.Plan { return objects.SetPose(d, p.ID, pose) })
}

// announceSpawn is [play.putSpawn] that also says where.
func (e *play) announceSpawn(feet world.Pos, turned bool) bool {
	allowed := e.putSpawn(feet, turned)
	if allowed {
		e.Notices.Toast(kit.Info, fmt.Sprintf("The spawn is at %d, %d, %d.", feet[0], feet[1], feet[2]))
	}
	return allowed
}

// spawnAtCamera reports whether the spawn could be put there.
func (e *play) spawnAtCamera() bool {
	w := walker.New(e.level())
	if !w.Place(e.Stage.Rig.Camera().Eye) {
		e.Notices.Toast(kit.Warning, "There is nowhere to stand near the camera. Point at a floor and press "+e.Actions.Key("play.spawn-at-cursor")+" to put the spawn there.")
		return false
	}
	return e.announceSpawn(w.Feet(), true)
}

func (e *play) spawnAtCursor() {
	const within = 32 // voxels from the cursor that room to stand is looked for
	body, at := e.body(), e.pointed
	level := e.level().About(at.Cell)
	if corner, ok := level.Ground(nil).NearestStand(level.FeetAt(at.Cell.Add(at.Normal)), within); ok {
		e.announceSpawn(level.Chart.Voxel(body.Feet(corner)), false)
	} else {
		e.Notices.Toast(kit.Warning, "There is no room to stand there. Point at a floor.")
	}
}

// bodyAt returns the cells that the body fills at a spawn, in the chart about that.
func (e *play) bodyAt(spawn scene.Placed) (chart.Chart, world.Box) {
	body, c := e.body(), chart.At(e.Stage.Globe(), spawn.InWorld.At)
	return c, body.Box(c.Cell(spawn.Feet()).Sub(body.Feet(world.Pos{})))
}

// walkFromSpawn starts from the chosen spawn, or else the newest, and faces as it does.
func (e *play) walkFromSpawn() {
	spawn, chosen := e.Selection.Object(scene.Spawn)
	if !chosen {
		spawn, _ = e.Doc.Shown().Spawn()
	}
	e.Stage.ComeInside()
	about, box := e.bodyAt(spawn)
	c, eye := e.Stage.Rig.Camera(), about.World(walker.EyeAt(e.body(), box.Min))
	c.Eye, c.Target = eye, eye.Add(spawn.InWorld.Direction(mgl64.Vec3{0, min(e.Stage.Rig.Distance(), world.MaxWalk), 0}))
	e.Stage.Rig.Set(c)
	e.Stage.SetMode(viewport.Walk)
	e.beginPlaytest()
}

// seenBody returns the edges of the body at a spawn and the top of its head, unless the camera is within it.
func (e *play) seenBody(spawn scene.Placed) (edges []viewport.Line, top mgl64.Vec3, seen bool) {
	c, box := e.bodyAt(spawn)
	for edge := range viewport.Edges(box) {
		edges = append(edges, viewport.Line{c.World(edge[0]), c.World(edge[1])})
	}
	size := box.Size().Point()
	return edges, c.World(mgl64.Vec3{size[0] / 2, size[1] / 2, size[2]}.Add(box.Min.Point())), !box.Grow(2).Contains(world.PosAt(c.Local(e.Stage.Lens().Eye)))
}

func (e *play) drawBody(list *imgui.DrawList, spawn scene.Placed) {
	if edges, _, seen := e.seenBody(spawn); seen {
		for _, edge := range edges {
			e.Stage.DrawEdged(list, edge, kit.ColorAccent)
		}
	}
}

// drawSpawn outlines and names the spawn that is in use.
func (e *play) drawSpawn() {
	spawn, has := e.Doc.Shown().Spawn()
	if !has {
		return
	}
	edges, head, seen := e.seenBody(spawn)
	if !seen {
		return
	}
	e.Stage.DrawEdges(slices.Values(edges), kit.ColorText)
	if e.Stage.Planning() && e.Stage.Rig.Parallel {
		return // the plan names every object itself
	}
	if top, visible := e.Stage.PixelOf(head); visible {
		e.Stage.DrawPill(top.Sub(imgui.Vec2{Y: kit.Px(22)}), "Spawn", kit.ColorText)
	}
}
