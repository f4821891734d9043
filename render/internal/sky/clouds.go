package sky

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

// The sizes of the two repeating textures that shaders/sky_clouds.glsl reads.
const (
	mapEdge    = 256
	billowEdge = 32
	// CloudWords is the length of [CloudShapes].
	CloudWords = mapEdge*mapEdge + billowEdge*billowEdge*billowEdge
	// CloudsInTile is how many large clouds fit across the map before it repeats.
	CloudsInTile = 12
)

// CloudShapes returns a map of where clouds form first, and then a block of billows that are carved out of them.
// A word holds the four corners of a texel, so that one load is enough to blend them.
var CloudShapes = sync.OnceValue(func() []uint32 {
	random := rand.New(rand.NewPCG(1, 2))
	field := billows(random, mapEdge, 1, []octave{{4, 0.7}, {CloudsInTile - 2, 1}, {23, 0.55}, {47, 0.3}, {90, 0.12}})
	// By rank, so that any share of the map is above the matching level.
	order := make([]int, len(field))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(field[a], field[b]), a-b) })
	for rank, i := range order {
		field[i] = float64(rank) / float64(len(order)-1)
	}
	return append(corners(field, mapEdge), corners(billows(random, billowEdge, billowEdge, []octave{{4, 0.68}, {9, 0.32}}), billowEdge)...)
})

type octave struct {
	cells  int
	weight float64
}

// billows sums octaves of the distance to the nearest of scattered points, turned so that each point is a dome.
func billows(random *rand.Rand, edge, layers int, octaves []octave) []float64 {
	field := make([]float64, edge*edge*layers)
	for _, o := range octaves {
		n, deep := o.cells, min(layers-1, 1)
		points := make([]mgl64.Vec3, n*n*max(n*deep, 1))
		for i := range points {
			points[i] = mgl64.Vec3{random.Float64(), random.Float64(), random.Float64() * float64(deep)}
		}
		for i := range field {
			at := mgl64.Vec3{float64(i % edge), float64(i / edge % edge), float64(i / edge / edge)}.Mul(float64(n) / float64(edge))
			nearest := math.Inf(1)
			for z := int(at[2]) - deep; z <= int(at[2])+deep; z++ {
				for y := int(at[1]) - 1; y <= int(at[1])+1; y++ {
					for x := int(at[0]) - 1; x <= int(at[0])+1; x++ {
						p := &points[(x+n)%n+n*((y+n)%n+n*((z+n)%n))]
						dx, dy, dz := p[0]+float64(x)-at[0], p[1]+float64(y)-at[1], p[2]+float64(z)-at[2]
						nearest = min(nearest, dx*dx+dy*dy+dz*dz)
					}
				}
			}
			field[i] += o.weight * max(1-nearest*1.3, 0)
		}
	}
	return field
}

func corners(field []float64, edge int) []uint32 {
	words := make([]uint32, len(field))
	for i := range words {
		layer := i - i%(edge*edge)
		for corner := range 4 {
			x, y := (i+corner%2)%edge, (i/edge+corner/2)%edge
			words[i] |= uint32(min(field[layer+y*edge+x], 1)*255+0.5) << (8 * corner)
		}
	}
	return words
}
