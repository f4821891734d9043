package texture

import "math"

// lattice returns a number from 0 to 1 for a point of a grid that repeats after so many cells, a power of two.
func lattice(x, y, cells int, salt uint32) float32 {
	h := (uint32(x&(cells-1))*0x9e3779b1 ^ uint32(y&(cells-1))*0x85ebca77 ^ salt*0xc2b2ae3d) * 0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float32((h^h>>13)*0x297a2d39>>8) / (1 << 24)
}

// noise is smooth, from -0.5 to 0.5, and repeats when u or v grows by 1.
func noise(u, v float32, cells int, salt uint32) float32 {
	x, y := (u+1)*float32(cells), (v+1)*float32(cells)
	i, j := int(x), int(y)
	x, y = x-float32(i), y-float32(j)
	x, y = x*x*(3-2*x), y*y*(3-2*y)
	low := lattice(i, j, cells, salt)*(1-x) + lattice(i+1, j, cells, salt)*x
	high := lattice(i, j+1, cells, salt)*(1-x) + lattice(i+1, j+1, cells, salt)*x
	return low*(1-y) + high*y - 0.5
}

// flake breaks the plane into tilted plates. It returns the height of the nearest, and how far away its edge is, in cells.
func flake(u, v float32, cells int, salt uint32) (height, edge float32) {
	x, y := (u+1)*float32(cells), (v+1)*float32(cells)
	nearest, next := float32(9), float32(9)
	for n := range 9 {
		i, j := int(x)+n%3-1, int(y)+n/3-1
		dx, dy := float32(i)+lattice(i, j, cells, salt)-x, float32(j)+lattice(i, j, cells, salt+1)-y
		distance := float32(math.Sqrt(float64(dx*dx + dy*dy)))
		if next = min(next, max(distance, nearest)); distance < nearest {
			nearest, height = distance, dx*(lattice(i, j, cells, salt+2)-0.5)+dy*(lattice(i, j, cells, salt+3)-0.3)
		}
	}
	return height, next - nearest
}

// rock is plates that have split off at two sizes, with cracks between some, under a fine roughness.
func rock(x, y, side int) texel {
	u, v := float32(x)/float32(side), float32(y)/float32(side)
	var rough float32
	for cells, weight := 8, float32(1); cells <= 256; cells, weight = cells*2, weight*0.56 {
		rough += weight * noise(u, v, cells, uint32(cells))
	}
	u, v = u+0.05*noise(u, v, 8, 1)+0.01*rough, v+0.05*noise(u, v, 8, 2)-0.01*rough
	large, largeEdge := flake(u, v, 4, 10)
	small, smallEdge := flake(u, v, 16, 20)
	crack := max(1-largeEdge*22, 0) * min(max(0.4+2.5*noise(u, v, 4, 3), 0), 1)
	height := 0.5 + 0.6*large*min(largeEdge*9, 1) + 0.16*small*min(smallEdge*5, 1) + 0.2*rough - 0.15*crack
	shade := plainGrey * (1 + 0.35*rough + 0.22*large + 0.15*small + 0.16*noise(u, v, 128, 4)) * (1 - 0.5*crack)
	warmth := 0.14 * noise(u, v, 4, 5)
	return texel{shade * (1 + warmth), shade, shade * (1 - warmth), height}
}
