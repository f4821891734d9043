package cavern

import (
	"sync"

	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

const (
	// scallopEdge is that of the tile in which scallops repeat, in voxels.
	scallopEdge = 64
	// How far a scallop's crest stands out, and how deep its hollow is under that, in quarter voxels. Neither passes a ledge.
	scallopCrest, scallopDepth = 8, 26
)

// A scallopTile has the dimples that eddies leave in a wall, in quarter voxels, for each 4x4x4 voxels.
type scallopTile [scallopEdge / 4][scallopEdge / 4][scallopEdge / 4]raster.Lanes

func (t *scallopTile) at(x, y, z int) raster.Lanes {
	const wrap = scallopEdge/4 - 1
	return t[z>>2&wrap][y>>2&wrap][x>>2&wrap]
}

// scallops grows with the square of the distance from the nearest of some scattered points, so it has round hollows and sharp crests.
var scallops = sync.OnceValue(func() *scallopTile {
	const along, up = 3, 5        // points in the tile; a scallop is longer than it is high
	const crest, bottom = 200, 24 // squared distances from a point
	var nearest [scallopEdge][scallopEdge / 4][scallopEdge / 4]int
	r, shift := fixed.Seed(1).Rand(), 0
	for i := range along * along * up {
		if i%(along*along) == 0 {
			shift += r.Range(8, 14) // each course lies over the gaps of the last
		}
		px, py := i%along*scallopEdge/along+shift+r.Spread(4), i/along%along*scallopEdge/along+shift+r.Spread(4)
		pz := i/(along*along)*scallopEdge/up + r.Spread(3)
		for z := pz - 9; z <= pz+9; z++ {
			for y := py>>2 - 3; y <= py>>2+4; y++ {
				for x := px>>2 - 3; x <= px>>2+4; x++ {
					// It is kept as a depth under the crests, so that zero is far from any point.
					depth := &nearest[z&(scallopEdge-1)][y&15][x&15]
					*depth = max(*depth, crest-max((4*x-px)*(4*x-px)+(4*y-py)*(4*y-py)+(z-pz)*(z-pz)*5/2, bottom))
				}
			}
		}
	}
	t := new(scallopTile)
	for i := range 16 * 16 * 16 {
		x, y, z := i&15, i>>4&15, i>>8
		lane := func(k int) int { return scallopCrest - nearest[4*z+k][y][x]*scallopDepth/(crest-bottom) }
		t[z][y][x] = raster.Pack(lane(0), lane(1), lane(2), lane(3))
	}
	return t
})
