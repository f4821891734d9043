package play

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/scene"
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
	return has && !e.level().Ground(nil).Solid(feet)
}

// putSpawn proposes that the spawn in use, or a new one, be at a voxel, and reports whether it may.
// One that is new, or is turned, faces as the camera does.
func (e *play) putSpawn(feet world.Pos, turned bool) bool {
	fresh := scene.Spawn.New(feet.Point())
	_, heading := scene.Bearing(mgl64.Vec3{0, 0, 1}.Cross(e.Stage.Lens().Level)) // that stays level however steeply the camera looks
	fresh.Pose.Turn[2] = math.Round(heading)
	p, has := e.objects.Ahead().Spawn()
	if !has {
		return e.objects.Propose("Add "+fresh.Name, func(d *scene.Document) objects.Plan { return objects.Add(d, fresh) })
	}
	pose := p.InWorld
	pose.At = fresh.Pose.At
	if turned {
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
	if corner, ok := e.level().Ground(nil).NearestStand(at.Cell.Add(at.Normal), within); ok {
		e.announceSpawn(body.Feet(corner), false)
	} else {
		e.Notices.Toast(kit.Warning, "There is no room to stand there. Point at a floor.")
	}
}

// bodyAt returns the voxels that the body fills at a spawn.
func (e *play) bodyAt(spawn scene.Placed) world.Box {
	body := e.body()
	return body.Box(spawn.Feet().Sub(body.Feet(world.Pos{})))
}

// walkFromSpawn starts from the chosen spawn, or else the newest, and faces as it does.
func (e *play) walkFromSpawn() {
	spawn, chosen := e.Selection.Object(scene.Spawn)
	if !chosen {
		spawn, _ = e.Doc.Shown().Spawn()
	}
	e.Stage.ComeInside()
	c, eye := e.Stage.Rig.Camera(), walker.EyeAt(e.body(), e.bodyAt(spawn).Min)
	c.Eye, c.Target = eye, eye.Add(spawn.InWorld.Direction(mgl64.Vec3{0, e.Stage.Rig.Distance(), 0}))
	e.Stage.Rig.Set(c)
	e.Stage.SetMode(viewport.Walk)
}

// seenBody returns the body at a spawn, unless the camera is within it.
func (e *play) seenBody(spawn scene.Placed) (world.Box, bool) {
	box := e.bodyAt(spawn)
	return box, !box.Grow(2).Contains(world.PosAt(e.Stage.Lens().Eye))
}

func (e *play) drawBody(list *imgui.DrawList, spawn scene.Placed) {
	if box, seen := e.seenBody(spawn); seen {
		for edge := range viewport.Edges(box) {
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
	box, seen := e.seenBody(spawn)
	if !seen {
		return
	}
	e.Stage.DrawBox(box, kit.ColorText)
	if e.Stage.Planning() && e.Stage.Rig.Parallel {
		return // the plan names every object itself
	}
	size := box.Size().Point()
	if top, visible := e.Stage.PixelOf(mgl64.Vec3{size[0] / 2, size[1] / 2, size[2]}.Add(box.Min.Point())); visible {
		e.Stage.DrawPill(top.Sub(imgui.Vec2{Y: kit.Px(22)}), "Spawn", kit.ColorText)
	}
}
