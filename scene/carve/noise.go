package carve

import "math"

// noise is smooth value noise from -1 to 1, with features one unit apart.
func noise(seed uint64, x, y, z float64) float64 {
	const px, py, pz = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9 // odd, with well-mixed bits
	fx, fy, fz := math.Floor(x), math.Floor(y), math.Floor(z)
	h := seed + uint64(int64(fx))*px + uint64(int64(fy))*py + uint64(int64(fz))*pz
	u, v := smooth(x-fx), smooth(y-fy)
	plane := func(h uint64) float64 {
		return lerp(lerp(scatter(h), scatter(h+px), u), lerp(scatter(h+py), scatter(h+py+px), u), v)
	}
	return lerp(plane(h), plane(h+pz), smooth(z-fz))
}

// scatter hashes to a number from -1 to 1.
func scatter(h uint64) float64 {
	const multiplier = 0xD6E8FEB86659FD93
	h = (h ^ h>>32) * multiplier
	return float64(int32(h>>32)) / (1 << 31)
}

func smooth(u float64) float64 { return u * u * (3 - 2*u) }

func lerp(a, b, u float64) float64 { return a + (b-a)*u }

// An octave is one size of the walls' relief.
type octave struct {
	width float64 // voxels between features
	depth float64 // the most it moves a wall, in voxels
	share float64 // and as a share of the radius
}

var (
	swells   = octave{56, 40, 0.8}  // the passage widens, narrows and wanders
	pockets  = octave{26, 12, 0.55} // hollows that meet in sharp ribs, as water dissolves them
	crags    = octave{9, 4, 0.35}
	bedding  = octave{44, 9, 0.45}   // ledges along the strata, in walls only
	hummocks = octave{22, 2.5, 0.12} // of a floor
)

// bedThickness is the height of one stratum, in voxels.
const bedThickness = 8

// The most that relief widens and narrows a passage, in radii. It never closes one.
const (
	outward = 0.8
	inward  = 0.35
)

func (o octave) at(radius float64) float64 { return min(o.depth, o.share*radius) }

// maxRelief returns the most that a wall moves outwards, in voxels.
func maxRelief(radius, roughness float64) float64 {
	return min(outward*radius, swells.depth) * math.Sqrt(roughness)
}

// relief returns how far, in voxels, the wall lies outside the smooth one at p, which is at a height.
// Upright is 1 on a wall and 0 on a ceiling.
func relief(seed uint64, p vec, height, radius, roughness, upright float64) float64 {
	const meanRidge = 0.37 // of the noise's magnitude
	// A turned lattice keeps the features from lining up with the voxels.
	x, y, z := 0.8*p[0]+0.6*p[1], 0.64*p[1]-0.48*p[0]+0.6*p[2], 0.36*p[0]-0.48*p[1]+0.8*p[2]
	swell := noise(seed, x/swells.width, y/swells.width, z/swells.width)
	pocket := 2 * (math.Abs(noise(seed+1, y/pockets.width, z/pockets.width, x/pockets.width)) - meanRidge)
	crag := noise(seed+2, z/crags.width, x/crags.width, y/crags.width)
	height = height + 0.08*x + 4*swell // the strata dip and bend a little
	ledge := noise(seed+3, p[0]/bedding.width, p[1]/bedding.width, height/bedThickness)
	sum := roughness * (swell*swells.at(radius) + pocket*pockets.at(radius) + crag*crags.at(radius) + ledge*upright*bedding.at(radius))
	limit := maxRelief(radius, roughness)
	if sum < 0 {
		limit *= inward / outward
	}
	return sum * limit / math.Sqrt(sum*sum+limit*limit) // eases into the limit
}

// floorRelief returns the height of a floor's hummocks, in voxels. In a flat world p has no height.
func floorRelief(seed uint64, p vec, radius float64) float64 {
	return hummocks.at(radius) * noise(seed+4, (0.8*p[0]+0.6*p[1])/hummocks.width, (0.8*p[1]-0.6*p[0])/hummocks.width, p[2]/hummocks.width)
}
