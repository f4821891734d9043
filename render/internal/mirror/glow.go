package mirror

import (
	"math"
	"slices"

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

// leastCluster is the width, in cells, below which a cluster is not worth splitting: a torch's flame.
const leastCluster = 4

// bounds is a box, Max included.
type bounds struct{ min, max [3]float32 }

func (b bounds) union(o bounds) bounds {
	for axis := range 3 {
		b.min[axis], b.max[axis] = min(b.min[axis], o.min[axis]), max(b.max[axis], o.max[axis])
	}
	return b
}

func (b bounds) ball() (centre [3]float32, radius float32) {
	for axis := range 3 {
		half := (b.max[axis] - b.min[axis]) / 2
		centre[axis], radius = b.min[axis]+half, radius+half*half
	}
	return centre, float32(math.Sqrt(float64(radius)))
}

type cluster struct {
	faces  []face
	bounds bounds
	power  float32
}

func newCluster(faces []face, luminance []float32) cluster {
	c, least, most := cluster{faces: faces}, [3]uint32{63, 63, 63}, [3]uint32{}
	for _, f := range faces {
		for axis := range 3 {
			least[axis], most[axis] = min(least[axis], f.along(axis)), max(most[axis], f.along(axis))
		}
		c.power += luminance[f>>faceMaterialShift]
	}
	for axis := range 3 {
		c.bounds.min[axis], c.bounds.max[axis] = float32(least[axis]), float32(most[axis]+1)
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

// split halves a cluster across its longest side.
func (c *cluster) split(luminance []float32) (low, high cluster) {
	axis, width := c.longest()
	middle, n := uint32(c.bounds.min[axis]+width/2), 0
	for i, f := range c.faces {
		if f.along(axis) < middle {
			c.faces[n], c.faces[i] = f, c.faces[n]
			n++
		}
	}
	return newCluster(c.faces[:n], luminance), newCluster(c.faces[n:], luminance)
}

// newGlow finds a chunk's glowing faces and gathers them into clusters, splitting first where one is bright and wide.
func newGlow(c *world.Chunk, t world.Materials) (g glow) {
	faces, ids := glowingFaces(c, t)
	if len(faces) == 0 {
		return g
	}
	luminance := make([]float32, len(ids))
	for i, id := range ids {
		luminance[i] = t[id].Emission * Luminance(t[id].Linear())
	}
	clusters := append(make([]cluster, 0, maxClusters), newCluster(faces, luminance))
	g.glowSummary = glowSummary{materials: len(ids), faces: len(faces), power: clusters[0].power, bounds: clusters[0].bounds}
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
		low, high := clusters[worst].split(luminance)
		clusters[worst], clusters = low, append(clusters, high)
	}

	g.clusters, g.words = len(clusters), make([]uint32, 0, len(ids)+3*len(clusters)+len(faces))
	for _, id := range slices.Backward(ids) {
		g.words = append(g.words, uint32(id))
	}
	end := 0
	for _, c := range clusters {
		centre, radius := c.bounds.ball()
		end += len(c.faces)
		ball := uint32(2*centre[0]) | uint32(2*centre[1])<<8 | uint32(2*centre[2])<<16 | uint32(2*radius+1)<<24
		g.words = append(g.words, ball, math.Float32bits(c.power), uint32(end))
	}
	for _, c := range clusters {
		for _, f := range c.faces {
			g.words = append(g.words, uint32(f))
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
