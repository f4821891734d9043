package terrain

import (
	"karst/procgen/internal/fixed"
	"karst/world"
)

const (
	bedKinds = int(DarkBed-PaleBed) + 1
	// strataCells is the height after which beds repeat, in cells of any level.
	strataCells = 1024
)

// strata has, for each level and kind of bed, a bit for each height at which bare rock is of that kind.
type strata [world.MaxStreamLevel + 1][bedKinds][strataCells / 64]uint64

// bedAt returns the bed at a height in voxels. Neighbouring kinds are close in colour, and so are neighbouring beds.
func bedAt(seed fixed.Seed, z int) int {
	thick, thin := seed.Shaft(0, 0), seed.Shaft(fixed.One, 0)
	return fixed.Clamp((3*thick.At(z*fixed.One/47)+2*thin.At(z*fixed.One/7)+4*fixed.One)/2>>fixed.Shift, 0, bedKinds-1)
}

func newStrata(seed fixed.Seed) (s strata) {
	for level := range s {
		for cell := range strataCells {
			s[level][bedAt(seed, (cell-strataCells/2)<<level)][cell>>6] |= 1 << (cell & 63)
		}
	}
	return s
}

// paint gives cells of a column the beds at their heights, which are lowered by dip voxels.
func (s *strata) paint(c *canvas, x, y, dip int, cells uint64) {
	if cells == 0 {
		return
	}
	from := (c.bottom + dip>>c.Level + strataCells/2) & (strataCells - 1)
	word, shift := from>>6, uint(from&63)
	for kind := range bedKinds {
		bed := &s[min(c.Level, world.MaxStreamLevel)][kind]
		c.paint(x, y, PaleBed+Role(kind), cells&(bed[word]>>shift|bed[(word+1)%len(bed)]<<(64-shift)))
	}
}
