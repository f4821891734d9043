package viewport

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/render/look"
	"karst/scene"
	"karst/vox"
	"karst/world"
)

// OpeningFOV returns the field of view that a document with no view of its own is first seen with.
func OpeningFOV(d *scene.Document) float64 {
	if d.Look.Ground.On {
		return cmp.Or(vox.FieldOfView(d), studioFOV)
	}
	return cmp.Or(vox.FieldOfView(d), DefaultFOV)
}

// studioFOV is a longer lens, which does not distort a model that fills the picture.
const studioFOV = 30

// Opening returns the first view of a document that has none. It is from a front corner, with the sun to one side,
// unless another corner shows twice the detail, as the open side of a room does.
func Opening(d *scene.Document, store *world.Store, fov, aspect float64) world.Camera {
	const longest = 512 // in voxels; looking round a larger scene would hold up the frame
	if g := d.Globe(); g.Round() {
		return FromOrbit(world.Camera{Eye: g.Centre.Add(mgl64.Vec3{0, 0, g.Radius}), Target: g.Centre, FOV: fov, Globe: g}, aspect)
	}
	v, box := world.View{World: d.World, Store: store}, d.Sweep()
	sides := corners(d.Look)
	if size := box.Size(); d.Objects.Count(scene.Prefab) < 2 || max(size[0], size[1], size[2]) > longest {
		sides = sides[:1]
	}
	best := openSide(v, box, sides, fov, aspect)
	if d.Frames() > 1 {
		return best
	}
	return Tightly(v, best, aspect)
}

// corners returns the four directions that a model may be seen along, the best first.
func corners(l look.Look) []mgl64.Vec3 {
	x, y, z := threeQuarters.Elem()
	all := []mgl64.Vec3{{x, y, z}, {-x, y, z}, {x, -y, z}, {-x, -y, z}}
	if l.Sun.Manual && behindTheEye(l.Sun.Azimuth, all[0]) {
		all[0], all[1] = all[1], all[0]
	}
	return all
}

// openSide frames a box along the first of some directions, or along another that shows twice the detail.
func openSide(v world.View, box world.Box, sides []mgl64.Vec3, fov, aspect float64) world.Camera {
	best := fit(box, world.Camera{Target: sides[0], FOV: fov}, aspect)
	if len(sides) == 1 {
		return best
	}
	toBeat := 2*detailSeen(v, best, aspect) + 20
	for _, along := range sides[1:] {
		c := fit(box, world.Camera{Target: along, FOV: fov}, aspect)
		if seen := detailSeen(v, c, aspect); seen > toBeat {
			best, toBeat = c, seen
		}
	}
	return best
}

// behindTheEye reports whether a sun at a bearing, in degrees, would light a view so squarely that it looks flat.
func behindTheEye(bearing float64, along mgl64.Vec3) bool {
	const squarely = 33 // degrees
	sin, cos := math.Sincos(mgl64.DegToRad(bearing))
	return -along.Vec2().Normalize().Dot(mgl64.Vec2{sin, cos}) > math.Cos(mgl64.DegToRad(squarely))
}

// detailSeen counts the changes of material along the rows of a coarse picture.
func detailSeen(v world.View, c world.Camera, aspect float64) (changes int) {
	const rays = 40 // along each side of the picture
	lens, last := render.NewLens(c, aspect), world.Air
	for i := range rays * rays {
		x, y := (float64(i%rays)+0.5)/rays, (float64(i/rays)+0.5)/rays
		pick, _ := PickAt(v, lens, world.Sight{}, x, y)
		if pick.Material != last && pick.Material != world.Air && last != world.Air {
			changes++
		}
		last = pick.Material
	}
	return changes
}

// Tightly moves a camera, without turning it, to where a world's voxels fill the middle of its picture.
// It goes by the world's box if that is too large to look through at once.
func Tightly(v world.View, c world.Camera, aspect float64) world.Camera {
	const margin, mostChunks = 1.14, 2048
	box := v.World.Region()
	if box.Empty() || v.World.Endless() || v.Exceeds(box, mostChunks) {
		return fit(box, c, aspect)
	}
	// The picture's four sides are planes, each of which is brought up to the voxels.
	lens := render.NewLens(c, aspect)
	across, half := [2]mgl64.Vec3{lens.Right, lens.Up}, [2]float64{lens.HalfWidth / margin, lens.HalfHeight / margin}
	lean := float64(1)
	if c.Orthographic {
		lean = 0
	}
	measure := func() [5]float64 {
		outwards := [5]mgl64.Vec3{4: lens.Forward.Mul(-1)}
		for axis := range across {
			back := lens.Forward.Mul(lean * half[axis])
			outwards[2*axis], outwards[2*axis+1] = across[axis].Sub(back), across[axis].Mul(-1).Sub(back)
		}
		return reaches(v, box, outwards)
	}
	reach := measure()
	if math.IsInf(reach[0], -1) {
		return fit(box, c, aspect)
	}

	middle := Point(box.Min).Add(Point(box.Max)).Mul(0.5).Dot(lens.Forward)
	distance := middle + reach[4] + 2
	for axis := range across {
		distance = max(distance, (reach[2*axis]+reach[2*axis+1])/2/half[axis]+lean*middle)
	}
	// In perspective, the axis with room to spare has to be measured again at the width that the voxels really take.
	for range int(3 * lean) {
		for axis := range across {
			half[axis] = (reach[2*axis]+reach[2*axis+1])/2/distance + half[axis]*middle/distance
		}
		reach = measure()
	}
	target := lens.Forward.Mul(middle)
	for axis := range across {
		target = target.Add(across[axis].Mul((reach[2*axis] - reach[2*axis+1]) / 2))
	}
	c.Eye, c.Target = target.Sub(lens.Forward.Mul(distance)), target
	return c
}

// reaches returns how far the voxels of a box go in each of some directions.
func reaches(v world.View, box world.Box, directions [5]mgl64.Vec3) (reach [5]float64) {
	for i := range reach {
		reach[i] = math.Inf(-1)
	}
	extends := func(b world.Box, keep bool) (further bool) {
		for i, d := range directions {
			far := 0.0
			for axis, step := range d {
				far += max(step*float64(b.Min[axis]), step*float64(b.Max[axis]))
			}
			if further = further || far > reach[i]; keep {
				reach[i] = max(reach[i], far)
			}
		}
		return further
	}
	for key := range v.Keys(box, 0) {
		if !extends(key.Box().Intersect(box), false) {
			continue
		}
		for i, brick := range v.Chunk(key).Bricks {
			if cube := world.Cube(key.Corner().Add(world.BrickCorner(i)), world.BrickSize); extends(cube, false) {
				for p := range brick.Solid().Bounds().Positions {
					if brick.At(p) != world.Air {
						extends(world.Cube(cube.Min.Add(p), 1), true)
					}
				}
			}
		}
	}
	return reach
}
