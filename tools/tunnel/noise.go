package tunnel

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
	h = (h ^ h>>32) * multiplier
	return float64(int32(h>>32)) / (1 << 31)
}

func smooth(u float64) float64 { return u * u * (3 - 2*u) }

func lerp(a, b, u float64) float64 { return a + (b-a)*u }

// An octave is one size of the walls' relief. Its depth stays well under its width,
// so a wall never folds back over itself and leaves no rock afloat.
type octave struct {
	width float64 // voxels between features
	depth float64 // the most it moves a wall, in voxels
	share float64 // and as a share of the radius
}

var (
	swells   = octave{70, 20, 0.36} // the passage widens, narrows and wanders
	pockets  = octave{26, 7, 0.26}  // hollows that meet in sharp ribs, as water dissolves them
	crags    = octave{10, 2.2, 0.2}
	bedding  = octave{44, 6, 0.2} // ledges along the strata, in walls only
	hummocks = octave{30, 2, 0.1} // of a floor
)

// bedThickness is the height of one stratum, in voxels.
const bedThickness = 9

// inward is the share of its depth by which relief may narrow a passage, so that it never closes one.
const inward = 0.5

func (o octave) at(radius float64) float64 { return min(o.depth, o.share*radius) }

// maxRelief bounds relief.
func maxRelief(radius float64) float64 {
	return swells.at(radius) + pockets.at(radius) + crags.at(radius) + bedding.at(radius)
}

// relief returns how far, in voxels, the wall at p lies outside a smooth one. Upright
// is 1 on a wall and 0 on a ceiling.
func relief(seed uint64, p vec, radius, upright float64) float64 {
	// A turned lattice keeps the features from lining up with the voxels.
	x, y, z := 0.8*p[0]+0.6*p[1], 0.64*p[1]-0.48*p[0]+0.6*p[2], 0.36*p[0]-0.48*p[1]+0.8*p[2]
	swell := noise(seed, x*(1/swells.width), y*(1/swells.width), z*(1/swells.width))
	pocket := 2*math.Abs(noise(seed+1, y*(1/pockets.width), z*(1/pockets.width), x*(1/pockets.width))) - 1
	crag := noise(seed+2, z*(1/crags.width), x*(1/crags.width), y*(1/crags.width))
	height := p[2] + 0.08*x + 4*swell // the strata dip and bend a little
	ledge := noise(seed+3, p[0]*(1/bedding.width), p[1]*(1/bedding.width), height*(1.0/bedThickness))
	sum := swell*swells.at(radius) + pocket*pockets.at(radius) + crag*crags.at(radius) + ledge*upright*bedding.at(radius)
	return max(sum, inward*sum)
}

// floorRelief returns the height of a floor's hummocks, in voxels.
func floorRelief(seed uint64, p vec, radius float64) float64 {
	return hummocks.at(radius) * noise(seed+4, (0.8*p[0]+0.6*p[1])/hummocks.width, (0.8*p[1]-0.6*p[0])/hummocks.width, 0)
}
