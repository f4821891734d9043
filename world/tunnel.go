package world

import "fmt"

// Profile is the cross-section of a tunnel.
type Profile uint8

// The profiles. Their numbers are stored in projects.
const (
	Round     Profile = iota // a tube
	Arch                     // taller than wide, on a level floor
	Canyon                   // a high, narrow slot
	FlatFloor                // wide and low, on a level floor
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
}

// A Tunnel is a passage along a smooth curve. Package karst/scene/carve carves it.
// Like the rest of a world, its points are copied on write.
type Tunnel struct {
	Points    []TunnelPoint
	Profile   Profile
	Roughness float64 // 0 is smooth, 1 is craggy
	Seed      int64   // of the roughness
}
