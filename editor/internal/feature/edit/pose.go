package edit

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/stamp"
)

// longNudge is how many voxels a nudge goes with Shift.
const longNudge = 10

func (e *edit) poseActions() []shell.Action {
	posed := func() bool { return e.Features.Subject().Repose != nil }
	all := []shell.Action{
		{ID: "prefab.turn-left", Title: "Turn left", Keys: shell.Keys(","), Icon: icons.ImageRotateLeft, Enabled: posed,
			Help: "A quarter turn about the vertical.", Run: func() { e.turn([3]float64{2: 90}) }},
		{ID: "prefab.turn-right", Title: "Turn right", Keys: shell.Keys("."), Icon: icons.ImageRotateRight, Enabled: posed,
			Help: "A quarter turn about the vertical.", Run: func() { e.turn([3]float64{2: -90}) }},
		{ID: "prefab.tip", Title: "Tip over", Keys: shell.Keys("/"), Icon: icons.ImageRotate90DegreesCCW, Enabled: posed,
			Help: "A quarter turn about X.", Run: func() { e.turn([3]float64{0: 90}) }},
		{ID: "prefab.mirror", Title: "Mirror", Keys: shell.Keys("M"), Icon: icons.ImageFlip, Enabled: posed,
			Help: "Swap its left and right.", Run: e.mirror},
	}
	for _, n := range []struct {
		name, key string
		way       mgl64.Vec3 // right, away, up
	}{
		{"left", "Left", mgl64.Vec3{-1, 0, 0}}, {"right", "Right", mgl64.Vec3{1, 0, 0}}, {"away", "Up", mgl64.Vec3{0, 1, 0}}, {"closer", "Down", mgl64.Vec3{0, -1, 0}},
		{"up", "Ctrl+Up", mgl64.Vec3{0, 0, 1}}, {"down", "Ctrl+Down", mgl64.Vec3{0, 0, -1}},
	} {
		all = append(all, shell.Action{
			ID: "edit.nudge-" + n.name, Title: "Nudge " + n.name, Repeats: true, Enabled: posed,
			Keys: shell.Keys(n.key, strings.Replace("Shift+"+n.key, "Shift+Ctrl", "Ctrl+Shift", 1)),
			Help: fmt.Sprintf("Move what is chosen by one voxel, or with Shift by %d, along the axis nearest to that way.", longNudge), Run: func() { e.nudge(n.way) },
		})
	}
	return all
}

func (e *edit) turn(degrees [3]float64) {
	e.Features.Subject().Repose("Turn", func(p scene.Pose) scene.Pose {
		g := e.Stage.Globe()
		p = p.Laid(g)
		p.Turn = stamp.Rotation(degrees).Times(stamp.Rotation(p.Turn)).Degrees()
		p = p.Upright(g)
		return p
	})
}

func (e *edit) mirror() {
	e.Features.Subject().Repose("Mirror", func(p scene.Pose) scene.Pose {
		p.Mirror[0] = !p.Mirror[0]
		return p
	})
}

// nudge moves the subject a way that is given as the camera sees it.
func (e *edit) nudge(way mgl64.Vec3) {
	var right mgl64.Vec3
	seen, up := e.Stage.Lens().Level, mgl64.Vec3(e.Stage.Globe().UpStep(e.Stage.Lens().Eye).Point())
	seen = seen.Sub(up.Mul(seen.Dot(up)))
	axis := stage.LongestAxis(seen)
	right[axis] = math.Copysign(1, seen[axis])
	by := right.Mul(way[0]).Add(up.Cross(right).Mul(way[1])).Add(up.Mul(way[2]))
	if e.Stage.Pointer.Shifted() {
		by = by.Mul(longNudge)
	}
	e.Features.Subject().Repose("Move", func(p scene.Pose) scene.Pose {
		p.At = by.Add(p.At)
		return p
	})
}
