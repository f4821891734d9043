package terrain

import (
	"image"
	"image/color"
	"maps"
	"sync"
	"weak"

	"github.com/zeebo/xxh3"

	"karst/procgen/internal/fixed"
)

// MaxMapSide is the most pixels along a heightmap's edge. Tools that export terrain often add one to a power of two.
const MaxMapSide = 4097

// A Heightmap is a picture's brightness, from 0 to 65,535.
type Heightmap struct {
	// grids[k] has the least and the greatest of each square of 2^k pixels.
	grids []grid
}

type grid struct {
	width, height int
	lo, hi        []uint16
}

func (g *grid) index(x, y int) int {
	return fixed.Clamp(y, 0, g.height-1)*g.width + fixed.Clamp(x, 0, g.width-1)
}

// decoded shares a heightmap between the generators of one history, which would each take a second to read it.
var decoded = struct {
	sync.Mutex
	maps map[xxh3.Uint128]weak.Pointer[Heightmap]
}{maps: map[xxh3.Uint128]weak.Pointer[Heightmap]{}}

// ReadHeightmap reads a file in one of the mapFormats, which give the same heights on every machine.
func ReadHeightmap(data string) (*Heightmap, error) {
	decoded.Lock()
	defer decoded.Unlock()
	key := xxh3.HashString128(data)
	if m := decoded.maps[key].Value(); m != nil {
		return m, nil
	}
	picture, err := decodePicture(data)
	if err != nil {
		return nil, err
	}
	m := heightmapOf(picture)
	maps.DeleteFunc(decoded.maps, func(_ xxh3.Uint128, p weak.Pointer[Heightmap]) bool { return p.Value() == nil })
	decoded.maps[key] = weak.Make(m)
	return m, nil
}

func heightmapOf(picture image.Image) *Heightmap {
	box := picture.Bounds()
	g := grid{width: box.Dx(), height: box.Dy(), lo: make([]uint16, box.Dx()*box.Dy())}
	pixels, direct := picture.(image.RGBA64Image)
	for i := range g.lo {
		// The picture's top is north, which is +Y.
		if x, y := box.Min.X+i%g.width, box.Max.Y-1-i/g.width; direct {
			c := pixels.RGBA64At(x, y)
			g.lo[i] = uint16((19595*uint32(c.R) + 38470*uint32(c.G) + 7471*uint32(c.B) + 1<<15) >> 16) // as color.Gray16Model, with no allocation
		} else {
			g.lo[i] = color.Gray16Model.Convert(picture.At(x, y)).(color.Gray16).Y
		}
	}
	g.hi = g.lo
	m := &Heightmap{[]grid{g}}
	for g.width > 1 || g.height > 1 {
		half := grid{width: (g.width + 1) / 2, height: (g.height + 1) / 2}
		half.lo, half.hi = make([]uint16, half.width*half.height), make([]uint16, half.width*half.height)
		for i := range half.lo {
			half.lo[i], half.hi[i] = g.extremes(i%half.width*2, i/half.width*2)
		}
		g, m.grids = half, append(m.grids, half)
	}
	return m
}

// extremes returns the least and the greatest of two by two squares.
func (g *grid) extremes(x, y int) (lo, hi uint16) {
	a, b, c, d := g.index(x, y), g.index(x+1, y), g.index(x, y+1), g.index(x+1, y+1)
	return min(g.lo[a], g.lo[b], g.lo[c], g.lo[d]), max(g.hi[a], g.hi[b], g.hi[c], g.hi[d])
}

// mapped is land in the shape of a heightmap, whose middle is at the origin. Beyond its edges it sinks to height 0.
type mapped struct {
	*Heightmap
	scale, tall int // voxels for a pixel, and from black to white
}

// half returns the voxels from the origin to the last pixel along X and Y.
func (m *mapped) half() (x, y int) {
	return (m.grids[0].width - 1) * m.scale / 2, (m.grids[0].height - 1) * m.scale / 2
}

func (m *mapped) height(p patch) int {
	g := &m.grids[0]
	halfX, halfY := m.half()
	pixel := func(v, pixels int) int { return fixed.Clamp(v<<fixed.Shift/m.scale, 0, (pixels-1)<<fixed.Shift) }
	reach := fixed.Abs(p.reach)
	u, v := pixel(p.x+halfX-reach, g.width), pixel(p.y+halfY-reach, g.height)
	x, y := u>>fixed.Shift, v>>fixed.Shift
	var grey int // with eight more bits
	if reach == 0 {
		at := func(x, y int) int { return int(g.lo[g.index(x, y)]) << 8 }
		u, v = u&(fixed.One-1), v&(fixed.One-1)
		grey = fixed.Lerp(fixed.Lerp(at(x, y), at(x+1, y), u), fixed.Lerp(at(x, y+1), at(x+1, y+1), u), v)
	} else {
		level := 0
		for 1<<level < 2*reach/m.scale+2 && level < len(m.grids)-1 {
			level++
		}
		lo, hi := m.grids[level].extremes(x>>level, y>>level)
		if grey = int(lo) << 8; p.reach > 0 {
			grey = int(hi) << 8
		}
	}
	beyond := max(fixed.Abs(p.x)-halfX, fixed.Abs(p.y)-halfY) - p.reach
	return grey * m.tall * voxel / (0xffff << 8) * (fixed.One - fixed.Ramp(beyond, 0, 3*m.tall+1)) >> fixed.Shift
}
