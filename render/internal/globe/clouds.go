package globe

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/internal/sky"
	"karst/render/look"
	"karst/world"
)

// Clouds is the shell that a globe's clouds lie in.
type Clouds struct {
	Base, Depth float64 // voxels over the sea, and from there to the top
	Tiles       float64 // of the clouds' map, in one radius
	perMetre    float64 // radians that they drift with each metre of wind
}

// mostTiles keeps a billow many steps of a float wide.
const mostTiles = 2000

// CloudsOf fits a look's clouds to a globe that has air. They are as the look says on the Earth, and shrink with a shallower
// air, though by less, so that they stay above a walker.
func CloudsOf(g world.Globe, voxelMetres float64, c *look.Clouds) Clouds {
	small := smallness(g, voxelMetres)
	voxels := min(math.Pow(small, 0.3), 4) / small / voxelMetres // for each of the look's metres
	return Clouds{c.Height * voxels, c.Thickness * voxels, min(g.Radius/(c.Size*sky.CloudsInTile*voxels), mostTiles), voxels / g.Radius}
}

// Drift returns the rotation that takes a direction to where its clouds were, before the wind at the globe's top had gone so many metres.
func (c Clouds) Drift(blown mgl64.Vec2) mgl64.Mat3 {
	if blown.Len() == 0 {
		return mgl64.Ident3()
	}
	return mgl64.HomogRotate3D(-blown.Len()*c.perMetre, mgl64.Vec3{-blown[1], blown[0], 0}.Normalize()).Mat3()
}

// RainAt returns the share of the rain that falls past a height.
func (c Clouds) RainAt(height float64) float64 { return sky.Smoothstep(c.Base+c.Depth, c.Base, height) }

// Fair returns how far a front opens over an eye. One that has daylight wherever it is should not find that hidden, though from orbit it sees the weather as it is.
func Fair(g world.Globe, eye mgl64.Vec3, s *look.Sky) float64 {
	if !s.Local {
		return 0
	}
	return sky.Smoothstep(12, 0.5, g.Height(eye)/g.Air)
}
