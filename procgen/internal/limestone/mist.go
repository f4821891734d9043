package limestone

import (
	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/fixed"
	"karst/world"
)

// mistReach is how far from the eye there is mist, in voxels. It fades over the last third.
const mistReach = 750

// AppendMists implements [world.Misty]. Spray hangs at the foot of each fall, and thinly through its pit and the canyon below, where it shows the sun's rays.
func (g *Generator) AppendMists(to []world.Mist, eye world.Pos) (_ []world.Mist, misty bool) {
	if g.mistPercent == 0 {
		return to, false
	}
	near := fixed.Vec{X: int(eye[0]), Y: int(eye[1]), Z: int(eye[2])}
	add := func(at fixed.Vec, width, height int, depth float32) {
		if fade := fixed.Ramp(mistReach-max(fixed.Apart(at, near), fixed.Abs(at.Z-near.Z)), 0, mistReach/3); fade > 0 {
			depth *= float32(fade) / fixed.One * float32(g.mistPercent) / 100
			to = append(to, world.Mist{At: world.Pos{int32(at.X), int32(at.Y), int32(at.Z)}, Width: int32(width), Height: int32(height), Depth: depth})
		}
	}
	box := fixed.Around(near, near).Grow(mistReach)
	g.Net.LandmarkRooms(&box, func(room *cavenet.Room) {
		switch radius := room.Lobes[0].Radius; {
		case room.Kind == cavenet.Rift:
			add(room.At.Raised(80), 400, 340, 0.08)
		case room.Fall != nil:
			add(room.At.Towards(room.Fall.Heading, -radius*7/10).Raised(4), radius*3/2, radius*3/5, 1.5)
			add(room.At.Raised(radius), radius*5/2, radius*4, 0.08)
		}
	})
	return to, true
}
