package world

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Profile is the cross-section of a tunnel.
type Profile uint8

// The profiles. Their numbers are stored in projects.
const (
	Round     Profile = iota // a tube
	Arch                     // taller than wide, on a level floor
	Canyon                   // a high, narrow slot
	FlatFloor                // wide and low, on a level floor
	// Channel is that of a river while its curve is edited, whose points are on its floor. No tunnel has it.
	Channel
)

var profileNames = [...]string{"round", "arch", "canyon", "flat floor"}

func (p Profile) String() string {
	if int(p) < len(profileNames) {
		return profileNames[p]
	}
	return fmt.Sprintf("profile %d", uint8(p))
}

// A TunnelPoint is a place that the middle of a tunnel passes through.
type TunnelPoint struct {
	At     [3]float64 // voxel coordinates; the centre of voxel 0,0,0 is at 0.5, 0.5, 0.5
	Radius float64    // voxels
	Tie    uint64     // the id of the room that it follows, or 0
}

// A Tunnel is a passage along a smooth curve. Package karst/scene/carve carves it.
// Like the rest of a world, its points are copied on write.
type Tunnel struct {
	Points    []TunnelPoint
	Profile   Profile
	Roughness float64 // 0 is smooth, 1 is craggy
	Seed      int64   // of the roughness
	Coat      Coat
	Tidy      bool // rock that is left afloat where it meets another, or itself, is taken away
	Pin       *Pin // nil unless it keeps its walls wherever it goes
	// OnGlobe says that up is away from Centre, and not along Z.
	OnGlobe bool
	Centre  [3]float64
}

// A Coat is the paint on a tunnel's walls. The zero Coat is none, and a part that is [Air] is left bare.
type Coat struct {
	Floor, Wall, Ceiling MaterialID
	Depth                int // voxels
}

// A Pin has a tunnel carved in one place, and its voxels taken from there to where it is.
type Pin struct {
	Points []TunnelPoint // where it is carved
	Origin Pos           // of the pose, there
	Pose   Placement     // it has no prefab
}

// Dormant reports whether the tunnel is a doorway: two points on one spot, of which only one follows a room.
// It digs nothing until they part.
func (t Tunnel) Dormant() bool {
	if len(t.Points) != 2 || t.Points[0].Tie == t.Points[1].Tie {
		return false
	}
	a, b := t.Points[0].At, t.Points[1].At
	return math.Abs(a[0]-b[0])+math.Abs(a[1]-b[1])+math.Abs(a[2]-b[2]) < 0.5
}

// Up returns the unit direction against gravity at a point of the tunnel.
func (t Tunnel) Up(at [3]float64) mgl64.Vec3 {
	if !t.OnGlobe {
		return mgl64.Vec3{0, 0, 1}
	}
	return Globe{Centre: t.Centre, Radius: 1}.Up(at)
}
