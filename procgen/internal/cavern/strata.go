package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

const (
	// period is the height in voxels after which the beds repeat.
	period = 512
	// maxLedge is how far a bed stands out or is cut back, in quarter voxels.
	maxLedge = 18
	// maxGrain is the height of the rock's small bumps, in sixteenths.
	maxGrain = 40
	// grainTile is the edge of the table of bumps, in points four voxels apart.
	grainTile = 32
	// dipPeriod is the length in voxels of the waves that tilt the beds.
	dipPeriod = 2048
)

// strata is the layering of the rock. Exposed rock shows thin beds that dip.
// Buried rock has level ones, a whole number of bricks thick, which cost no memory.
type strata struct {
	buried   [period / world.BrickSize]Role
	tone     [period]Role
	ledge    [period]raster.Lanes // quarter voxels, at four heights from the index up
	waves    [3][dipPeriod]int16  // sixteenths of a voxel
	grain    [grainTile * grainTile * grainTile]int8
	scallops *scallopTile // nil in version 1
}

// terraces is what flattens a floor into steps of two and three voxels, in quarter voxels.
var terraces = [2]raster.Lanes{raster.Pack(-4, 0, 4, -2), raster.Pack(2, -4, 0, 4)}

// formations lists thick beds from the hall's floor up, each with the tone of its thin partings.
var formations = [...][2]Role{
	{slate, shale}, {sandstone, ironstone}, {limestone, sandstone}, {ironstone, sandstone},
	{limestone, shale}, {shale, slate}, {sandstone, limestone}, {shale, limestone},
}

func (s *strata) lay(seed fixed.Seed, ledgePercent int) {
	r := seed.Rand()
	var ledge [period]int
	for z, i := 0, 0; z < period; i++ {
		tones := formations[i%len(formations)]
		top := min(z+r.Range(2, 3)*world.BrickSize, period)
		for parting := false; z < top; parting = !parting {
			tone, thickness, out := tones[0], r.Range(4, 16), r.Range(-2, maxLedge)
			if parting {
				tone, thickness, out = tones[1], r.Range(2, 4), -r.Range(4, maxLedge)
			}
			for end := min(z+thickness, top); z < end; z++ {
				s.buried[z/world.BrickSize], s.tone[z], ledge[z] = tones[0], tone, out*ledgePercent/100
			}
		}
	}
	for z := range s.ledge {
		s.ledge[z] = raster.Pack(ledge[z], ledge[(z+1)%period], ledge[(z+2)%period], ledge[(z+3)%period])
	}
	for axis := range s.waves {
		for _, wave := range [...]struct{ count, height int }{{3, 150}, {7, 70}, {19, 22}, {67, 9}} {
			phase := r.Range(0, 359)
			for i := range dipPeriod {
				s.waves[axis][i] += int16(fixed.Sin(phase+i*wave.count*360/dipPeriod) * wave.height >> fixed.Shift)
			}
		}
	}
	s.roughen(seed)
}

// roughen fills the tile of bumps with random values, each summed with its neighbours.
func (s *strata) roughen(seed fixed.Seed) {
	var raw [len(s.grain)]int8
	for i := range raw {
		raw[i] = int8(seed.At(i, 0, 0))
	}
	for i := range raw {
		x, y, z, sum := i%grainTile, i/grainTile, i/(grainTile*grainTile), 0
		for j := range 8 {
			sum += int(raw[grainIndex(x+j&1, y+j>>1&1, z+j>>2)])
		}
		s.grain[i] = int8(fixed.Clamp(sum/11, -maxGrain, maxGrain))
	}
}

func grainIndex(x, y, z int) int {
	const wrap = grainTile - 1
	return x&wrap + y&wrap*grainTile + z&wrap*grainTile*grainTile
}

// dip returns the voxels to add to a height to find its bed.
func (s *strata) dip(x, y int) int {
	const wrap = dipPeriod - 1
	return int(s.waves[0][x&wrap]+s.waves[1][y&wrap]+s.waves[2][(x-y)&wrap]) >> 4
}

// roughened adds the bump at a point of the four-voxel grid. Floors get less of it.
func (s *strata) roughened(at sample, x, y, z int) int {
	return at.depth + int(s.grain[grainIndex(x>>2, y>>2, z>>2)])*(min(at.gain, 0)+fullGain+2)/(fullGain+2)
}

// relief returns what ledges, scallops or terraces add to the depth of four voxels from z up, in sixty-fourths.
func (s *strata) relief(gain, x, y, z, dip int) raster.Lanes {
	if gain < 0 {
		return terraces[z>>2&1] * raster.Lanes(-gain)
	}
	relief := s.ledge[(z+dip)&(period-1)] * raster.Lanes(gain)
	if s.scallops != nil {
		relief += s.scallops.at(x, y, z) * raster.Lanes(fullGain-gain)
	}
	return relief
}
