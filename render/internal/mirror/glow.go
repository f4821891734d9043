package mirror

import (
	"math"
	"slices"
	"sync"

	"karst/world"
)

// A glow is a chunk's glowing faces as shaders/lights.glsl reads them:
//
//	the glowing materials, a word each, last first
//	the clusters, three words each: a ball in half cells, a byte for each of x, y, z
//	    and radius; the power; and the number of faces up to the cluster's end
//	the faces, cluster by cluster
type glow struct {
	words []uint32
	glowSummary
}

// A glowSummary is what the tree needs to know of a glow.
type glowSummary struct {
	materials, clusters, faces int
	power                      float32 // the faces' luminance, summed
	bounds                     bounds  // cells
}

// maxClusters is how many a ray weighs in the chunk that it picks.
const maxClusters = 12

// leastCluster is the width, in cells, below which a cluster is not worth splitting: that of a patch.
const leastCluster = 4

// bounds is a box, Max included.
type bounds struct{ min, max [3]float32 }

// include uses comparisons, because the built-in min and max are slow to mind NaNs.
func (b *bounds) include(o *bounds) {
	for axis := range 3 {
		if o.min[axis] < b.min[axis] {
			b.min[axis] = o.min[axis]
		}
		if o.max[axis] > b.max[axis] {
			b.max[axis] = o.max[axis]
		}
	}
}

func (b bounds) ball() (centre [3]float32, radius float32) {
	for axis := range 3 {
		half := (b.max[axis] - b.min[axis]) / 2
		centre[axis], radius = b.min[axis]+half, radius+half*half
	}
	return centre, float32(math.Sqrt(float64(radius)))
}

type cluster struct {
	patches []*patch
	bounds  bounds
	power   float32
	faces   int
}

func newCluster(patches []*patch) cluster {
	c := cluster{patches: patches, bounds: patches[0].bounds}
	for _, p := range patches {
		c.bounds.include(&p.bounds)
		c.power, c.faces = c.power+p.power, c.faces+p.count
	}
	return c
}

func (c *cluster) longest() (axis int, width float32) {
	for a := range 3 {
		if w := c.bounds.max[a] - c.bounds.min[a]; w > width {
			axis, width = a, w
		}
	}
	return axis, width
}

// split halves a cluster across its longest side, which is wider than any patch.
func (c *cluster) split() (low, high cluster) {
	axis, _ := c.longest()
	twiceMiddle, n := c.bounds.min[axis]+c.bounds.max[axis], 0
	for i, p := range c.patches {
		if p.bounds.min[axis]+p.bounds.max[axis] < twiceMiddle {
			c.patches[n], c.patches[i] = p, c.patches[n]
			n++
		}
	}
	return newCluster(c.patches[:n]), newCluster(c.patches[n:])
}

// patchRoom spares a stroke the time of growing a list for each chunk.
var patchRoom = sync.Pool{New: func() any { return new([]patch) }}

// newGlow finds a chunk's glowing faces and gathers them into clusters, splitting first where one is bright and wide.
func newGlow(c *world.Chunk, t world.Materials) (g glow) {
	room := patchRoom.Get().(*[]patch)
	defer patchRoom.Put(room)
	patches, ids := glowingPatches(c, t, (*room)[:0])
	if *room = patches; len(patches) == 0 {
		return g
	}
	order := make([]*patch, len(patches))
	for i := range patches {
		order[i] = &patches[i]
	}
	clusters := append(make([]cluster, 0, maxClusters), newCluster(order))
	g.glowSummary = glowSummary{materials: len(ids), faces: clusters[0].faces, power: clusters[0].power, bounds: clusters[0].bounds}
	for len(clusters) < maxClusters {
		worst, most := -1, float32(0)
		for i := range clusters {
			if _, width := clusters[i].longest(); width > leastCluster && clusters[i].power*width*width > most {
				worst, most = i, clusters[i].power*width*width
			}
		}
		if worst < 0 {
			break
		}
		low, high := clusters[worst].split()
		clusters[worst], clusters = low, append(clusters, high)
	}

	g.clusters, g.words = len(clusters), make([]uint32, 0, len(ids)+3*len(clusters)+g.faces)
	for _, id := range slices.Backward(ids) {
		g.words = append(g.words, uint32(id))
	}
	end := 0
	for _, c := range clusters {
		centre, radius := c.bounds.ball()
		end += c.faces
		ball := uint32(2*centre[0]) | uint32(2*centre[1])<<8 | uint32(2*centre[2])<<16 | uint32(2*radius+1)<<24
		g.words = append(g.words, ball, math.Float32bits(c.power), uint32(end))
	}
	for _, c := range clusters {
		for _, p := range c.patches {
			g.words = p.appendFaces(g.words)
		}
	}
	return g
}

// near is the distance, in cells, at which a cluster of the chunk covers about a steradian.
func (g glowSummary) near() float32 {
	return max(0.5*float32(math.Sqrt(float64(g.faces)/float64(g.clusters))), 1.5)
}

// Luminance is that of a colour in linear sRGB.
func Luminance(rgb [3]float32) float32 { return 0.2126*rgb[0] + 0.7152*rgb[1] + 0.0722*rgb[2] }
